// The exporter, run without the native library.

using System.Text.Json;
using Unity.AI.Navigation;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using Wayfold.Authoring;
using Wayfold.Export;
using static Wayfold.Tests.Level;

namespace Wayfold.Tests;

internal static class ExportTests
{
    public static void OneAgentTypeIsExportedWithoutItsHoles()
    {
        using var level = new Level();
        Assert.Equal("[0, 0, 7, 7, 0, 0, 0, 0]", level.Export().GetProperty("areas").GetRawText());
        level.Settings.keepIsland = null;
        JsonElement ogre = level.Export("ogre");
        Assert.Equal((2, 0), (ogre.GetProperty("indices").GetArrayLength(), ogre.GetProperty("links").GetArrayLength()));
        Assert.Equal(1.5, ogre.GetProperty("agent").GetProperty("radius").GetDouble());
        Assert.Equal(level.File, Directory.GetFiles(Path.GetDirectoryName(level.File)).Single());
    }

    public static void NumbersAndNamesAreExactInAnyCulture()
    {
        using var level = new Level();
        JsonElement file = level.Export();
        Assert.Equal(new Point(Level.Awkward, 1.1920929e-7f, 0), PointOf(file.GetProperty("vertices")[10]));
        Assert.Says("\"radius\": 0.35, \"height\": 1.8", file.GetProperty("agent").GetRawText());
        Assert.Equal("""{"area": 7, "name": "Schlamm \"zäh\"", "cost": 2.5}""", file.GetProperty("area_defaults")[3].GetRawText());
    }

    public static void TheSceneIsRestoredEvenAfterAFailure()
    {
        using var level = new Level();
        level.Export();
        byte[] before = File.ReadAllBytes(level.File);
        level.Settings.keepIsland = Level.At(40, 0, 40);
        Assert.Throws<ExportException>("\"Marker\" marks the island to keep, but is over 2 m", () => level.Export());
        Assert.Equal((2, true, false), (NavMesh.Loaded.Count, level.Crate.carving, level.Cart.carving));
        Assert.That(before.SequenceEqual(File.ReadAllBytes(level.File)), "the old file was changed");
    }

    public static void ALinkTakesPositionAndRotationButNotScale()
    {
        using var level = new Level();
        JsonElement link = level.Export().GetProperty("links")[0];
        Assert.Near(0, PointOf(link.GetProperty("from")).DistanceTo(new(13, 0, 1)));
        Assert.Near(0, PointOf(link.GetProperty("to")).DistanceTo(new(13, 5, 1)));
        Assert.That(!link.TryGetProperty("cost", out _), "a negative modifier must leave the cost to the area");
    }

    public static void ATransformOverridesAPointAndAModifierIsForEachMetre()
    {
        using var level = new Level();
        (level.Lift.endTransform, level.Lift.costModifier) = (Level.At(13, 4, 4), 1.5f);
        JsonElement link = level.Export().GetProperty("links")[0];
        Assert.Equal(new Point(13, 4, 4), PointOf(link.GetProperty("to")));
        Assert.Near(5 * 1.5, link.GetProperty("cost").GetDouble());
    }

    public static void OnlyLinksThatTheAgentCanTakeAreExported()
    {
        using var level = new Level();
        Level.Add<NavMeshLink>("Off").activated = false;
        Level.Add<NavMeshLink>("Disabled").enabled = false;
        Level.Add<NavMeshLink>("Hidden").gameObject.activeInHierarchy = false;
        Level.Add<NavMeshLink>("Not walkable").area = 1;
        Level.Add<NavMeshLink>("Lift");
        Level.Add<OffMeshLink>("Without ends");
        var ids = level.Export().GetProperty("links").EnumerateArray().Select(link => link.GetProperty("id").GetString());
        Assert.Equal("Lift, Lift #2", string.Join(", ", ids));
    }

    public static void ALinkHasItsWidthInPlanViewAtAnyScale()
    {
        using var level = new Level();
        level.Lift.width = 6;
        level.Export();
        Assert.Says("\"Lift\" goes straight up, so only its centre line is used", Level.Said);
        level.Lift.endPoint = new(0, 0, 4);
        Assert.Equal(6, level.Export().GetProperty("links")[0].GetProperty("width").GetDouble());
        level.Lift.transform.rotation = Quaternion.Euler(0, 90, 60);
        Assert.Near(3, level.Export().GetProperty("links")[0].GetProperty("width").GetDouble());
    }

    public static void AnOffMeshLinkIsTheDefaultAgentsLink()
    {
        using var level = new Level();
        var old = Level.Add<OffMeshLink>("Old");
        (old.startTransform, old.endTransform, old.biDirectional, old.costOverride, old.area) = (At(1, 0, 1), At(5, 0, 1), false, 3, 2);
        const string expected = """{"id": "Old", "from": [1, 0, 1], "to": [5, 0, 1], "bidirectional": false, "area": 2, "cost": 12}""";
        Assert.Equal(expected, level.Export().GetProperty("links")[1].GetRawText());
        Assert.Equal(0, level.Export("Ogre").GetProperty("links").GetArrayLength());
        Assert.Says("the OffMeshLink \"Old\" is left out", Level.Said);
    }

    public static void WhatCannotBeExportedSaysWhy()
    {
        using var level = new Level();
        void Refuses(string words, string agentType) => Assert.Throws<ExportException>(words, () => level.Export(agentType));
        Refuses("navmeshes for \"Humanoid\", \"Ogre\"; name one", "");
        Refuses("the project has \"Humanoid\", \"Ogre\"", "Troll");
        level.Field.RemoveData();
        level.Field.enabled = false;
        Refuses("no navmesh for \"Ogre\"", "Ogre");
        level.Ground.enabled = false;
        Refuses("belongs to no NavMeshSurface", "Ogre");
        Application.isPlaying = true;
        Refuses("leave Play mode", null);
    }

    public static void TheMenuAsksForAFileAndShowsFailures()
    {
        using var level = new Level();
        EditorUtility.ChosenPath = level.File;
        Exporter.FromMenu();
        Assert.Says("exported 8 triangles, 1 links and 1 obstacles for Humanoid", Level.Said);
        Level.Add<WayfoldExport>("Second").agentType = "Ogre";
        Exporter.FromMenu();
        Assert.Says("Nothing was exported: the scene has 2 Wayfold Export components", Level.Said);
        Assert.That(!level.Export("Ogre").TryGetProperty("keep_island", out _), "the ogre's component has no marker");
    }

    public static void BatchModeFindsItsOptionsAmongTheEditors()
    {
        using var level = new Level();
        string opened = null;
        UnityEditor.SceneManagement.EditorSceneManager.OnOpen = path => opened = path;
        Exporter.RunBatch(["Unity", "-batchmode", "-wayfoldScene", "A.unity", "-quit", "-wayfoldagent", "Ogre", "-wayfoldOutput", level.File]);
        Assert.Equal("A.unity", opened);
        Assert.Says("\"Ogre\"", File.ReadAllText(level.File));
        Assert.Throws<ExportException>("-wayfoldScene has no value", () => Exporter.RunBatch(["-wayfoldScene", "-quit"]));
        Assert.Throws<ExportException>("no option -wayfoldOut;", () => Exporter.RunBatch(["-wayfoldOut", "a"]));
        Assert.Throws<ExportException>("give -wayfoldScene", Exporter.Batch);
    }
}

internal static class MissingLibraryTests
{
    public static void TheGizmosSayHowToBuildTheLibrary()
    {
        using var level = new Level();
        level.Draw();
        Assert.Says("cargo xtask unity-plugin", Level.Said);
        Assert.Equal(0, Gizmos.Drawn.Count);
    }
}
