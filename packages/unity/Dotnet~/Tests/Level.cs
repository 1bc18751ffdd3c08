// A scene in the stand-in, with everything that makes an export go wrong.

using System.Text.Json;
using Unity.AI.Navigation;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;
using Wayfold.Authoring;
using Wayfold.Export;

namespace Wayfold.Tests;

/// <summary>A yard that a crate has carved away, mud beside it, a lift to a balcony, a roof, and an ogre's field.</summary>
internal sealed class Level : IDisposable
{
    public const float Awkward = -1234.5677f;

    public readonly string Folder = Directory.CreateTempSubdirectory("wayfold").FullName;
    public readonly NavMeshObstacle Crate, Cart;
    public readonly NavMeshSurface Ground, Field;
    public readonly NavMeshLink Lift;
    public readonly WayfoldExport Settings;

    public Level()
    {
        NavMesh.Areas = [("Walkable", 1), ("Not Walkable", 1), ("Jump", 2), .. Enumerable.Repeat(("", 1f), 29)];
        NavMesh.Areas[7] = ("Schlamm \"zäh\"", 2.5f);
        Ground = Surface(0, (0, 0, 10, 2, 0, 0), (10, 0, 14, 2, 0, 7), (10, 0, 20, 2, 5, 0), (Awkward, 0, -1230, 2, 1.1920929e-7f, 0));
        Field = Surface(NavMesh.Ogre, (0, 0, 50, 50, 0, 0));
        (Crate, Cart) = (Add<NavMeshObstacle>("Crate"), Add<NavMeshObstacle>("Cart"));
        (Crate.carving, Crate.transform.position, NavMesh.Loaded[0].IsCarved) = (true, new(5, 0.5f, -1), true);

        // From (13, 0, 1) to (13, 5, 1).
        Lift = Add<NavMeshLink>("Lift");
        (Lift.transform.position, Lift.transform.rotation) = (new(12, 0, 1), Quaternion.Euler(0, 90, 0));
        (Lift.transform.localScale, Lift.startPoint, Lift.endPoint, Lift.area) = (new(3, 3, 3), new(0, 0, 1), new(0, 5, 1), 2);

        Settings = Add<WayfoldExport>("Wayfold");
        (Settings.agentType, Settings.keepIsland) = ("Humanoid", At(1, 1.5f, 1));
    }

    public string File => Path.Combine(Folder, "Server maps", "level.navmesh.json");

    public static T Add<T>(string name) where T : Component, new() => new GameObject(name).AddComponent<T>();

    public static Transform At(float x, float y, float z)
    {
        Transform marker = new GameObject("Marker").transform;
        marker.position = new(x, y, z);
        return marker;
    }

    public static string Said => string.Join('\n', Debug.Said);

    public JsonElement Export(string agentType = null)
    {
        Exporter.Export(File, agentType);
        return JsonDocument.Parse(System.IO.File.ReadAllBytes(File)).RootElement;
    }

    /// <summary>Selects the component, and lets Unity draw its inspector and its gizmos.</summary>
    public void Draw()
    {
        var inspector = new ExportInspector { target = Settings };
        inspector.OnEnable();
        inspector.OnInspectorGUI();
        ExportInspector.DrawGizmos(Settings, UnityEditor.GizmoType.Selected);
        inspector.OnDisable();
    }

    public void Dispose()
    {
        Directory.Delete(Folder, true);
        SceneManager.Roots.Clear();
        NavMesh.Loaded.Clear();
        UnityEditor.AI.NavMeshBuilder.navMeshSettingsObject.Fields.Clear();
        Debug.Said.Clear();
        Gizmos.Drawn.Clear();
        Application.isPlaying = false;
    }

    public static NavMeshSurface Surface(int agentType, params (float X0, float Z0, float X1, float Z1, float Y, int Area)[] floors)
    {
        var surface = Add<NavMeshSurface>("Surface");
        (surface.agentTypeID, surface.navMeshData) = (agentType, new NavMeshData(NavMesh.GetSettingsByID(agentType)));
        foreach (var it in floors) surface.navMeshData.Floors.Add((it.X0, it.Z0, it.X1, it.Z1, (_, _) => it.Y, it.Area));
        surface.AddData();
        return surface;
    }

    /// <summary>Bakes a yard and a lawn into the scene itself, for an agent that no type has. The yard is carved away.</summary>
    public static void BakeLegacy(float height)
    {
        var data = new NavMeshData(new() { agentRadius = 0.2f, agentHeight = 1, agentClimb = 0.3f });
        data.Floors.AddRange([(0, 0, 10, 2, (_, _) => height, 0), (10, 0, 30, 2, (_, _) => height, 0)]);
        UnityEditor.AI.NavMeshBuilder.navMeshSettingsObject.Fields["m_NavMeshData"] = data;
        NavMesh.AddNavMeshData(data, data.position, data.rotation);
        NavMesh.Loaded[^1].IsCarved = true;
    }

    public static Point PointOf(JsonElement list) => new(list[0].GetDouble(), list[1].GetDouble(), list[2].GetDouble());
}
