// Which navmeshes a scene has, what they were baked for, and the links that their bakes generated.

using System.Text.Json;
using UnityEngine;
using UnityEngine.AI;

namespace Wayfold.Tests;

internal static class SceneTests
{
    public static void ALegacyNavMeshIsKeptOutOfTheSurfacesAndTheirHeights()
    {
        using var level = new Level();
        // The mud has a mound, whose top is further from its triangles than the legacy navmesh is.
        level.Ground.navMeshData.Floors[1] = (10, 0, 14, 2, (x, _) => 0.5f - Math.Abs(x - 12) / 4, 0);
        string alone = level.Export().GetRawText();
        Level.BakeLegacy(0.2f);
        Assert.Equal(alone, level.Export().GetRawText());
        Assert.Says("the legacy navmesh of the scene \"Level\" is left out", Level.Said);
        Assert.Equal(2, level.Export("Ogre").GetProperty("indices").GetArrayLength());
        Assert.Equal(3, NavMesh.Loaded.Count);
    }

    public static void ALegacyNavMeshAloneHasItsOwnAgentAndNoHoles()
    {
        using var level = new Level();
        level.Ground.RemoveData();
        level.Ground.enabled = false;
        Level.BakeLegacy(0);
        JsonElement file = level.Export();
        Assert.Equal((4, 0.2), (file.GetProperty("indices").GetArrayLength(), Radius(file)));
    }

    public static void TheBakeTellsTheAgentTypeWhateverTheSurfaceNowSays()
    {
        using var level = new Level();
        level.Field.agentTypeID = 0;
        JsonElement file = level.Export();
        Assert.Equal((8, 0.35), (file.GetProperty("indices").GetArrayLength(), Radius(file)));
        Assert.Equal(1.5, Radius(level.Export("Ogre")));
    }

    public static void TheRadiusIsTheLeastThatWasBakedFor()
    {
        using var level = new Level();
        NavMeshData stale = Level.Surface(0, (50, 0, 60, 9, 0, 0)).navMeshData;
        ((Dictionary<string, object>)stale.Fields["m_NavMeshBuildSettings"])["agentRadius"] = 0.1f;
        Assert.Equal(0.1, Radius(level.Export()));
        Assert.Says("was baked for a radius of 0.1 and a height of 1.8, but \"Humanoid\" has a radius of 0.35", Level.Said);
        stale.Fields.Clear();
        Assert.Equal(0.35, Radius(level.Export()));
        Assert.Says("does not tell the size that it was baked for", Level.Said);
        Assert.Says("any links that were generated for \"Surface\" are left out", Level.Said);
    }

    public static void GeneratedLinksMoveWithTheirSurfaceAndThoseInDoubtAreCounted()
    {
        using var level = new Level();
        var surface = Level.Surface(0, (0, 0, 2, 2, 3, 0), (3, 0, 9, 2, 0, 0));
        surface.transform.position = new(100, 10, 0);
        static object Drop(float end, int direction) => new Dictionary<string, object>
            { ["m_Start"] = new Vector3(2, 3, 1), ["m_End"] = new Vector3(end, 0, 1), ["m_Area"] = 2, ["m_LinkDirection"] = direction };
        surface.navMeshData.Fields["m_OffMeshLinks"] = new List<object> { Drop(4, 0), Drop(40, 0), Drop(4, 9), new Dictionary<string, object>() };
        JsonElement file = level.Export();
        const string expected = """{"id": "Generated", "from": [102, 13, 1], "to": [104, 10, 1], "bidirectional": false, "area": 2}""";
        Assert.Equal(expected, file.GetProperty("links")[1].GetRawText());
        Assert.Equal((2, 3), (file.GetProperty("links").GetArrayLength(), file.GetProperty("unread_links").GetInt32()));
        Assert.Says("3 of the 4 links that were generated for \"Surface\" cannot be read", Level.Said);
    }

    public static void AWallAndANavMeshWithNoOwnerAreLeftOutWithAWarning()
    {
        using var level = new Level();
        Level.Surface(0, (0, 0, 9, 9, 0, 0)).transform.rotation = Quaternion.Euler(90, 0, 0);
        Level.Surface(0, (0, 0, 9, 9, 0, 0)).enabled = false;
        Assert.Equal(8, level.Export().GetProperty("indices").GetArrayLength());
        Assert.Says("it is a wall or a ceiling", Level.Said);
        Assert.Says("belongs to no NavMeshSurface and no scene; it is left out", Level.Said);
    }

    public static void GroundThatUnityDoesNotFindIsReported()
    {
        using var level = new Level();
        level.Ground.navMeshData.Floors.Add((50, 0, 60, 10, (x, _) => x is > 54 and < 56 ? float.NaN : 0, 0));
        level.Export();
        Assert.Says("Unity gave no height for", Level.Said);
    }

    private static double Radius(JsonElement file) => file.GetProperty("agent").GetProperty("radius").GetDouble();
}
