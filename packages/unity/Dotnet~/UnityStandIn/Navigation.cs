// Stands in for Unity's navigation, with its traps: one triangulation for all agent types, and
// holes that stay until the data is loaded again.

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace UnityEngine.AI
{
    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices, areas;
    }

    public struct NavMeshBuildSettings
    {
        public int agentTypeID { get; set; }
        public float agentRadius { get; set; }
        public float agentHeight { get; set; }
        public float agentClimb { get; set; }
    }

    public struct NavMeshQueryFilter
    {
        public int agentTypeID { get; set; }
        public int areaMask { get; set; }
    }

    public struct NavMeshHit
    {
        public Vector3 position { get; set; }
    }

    public sealed class NavMeshData : Object
    {
        /// <summary>Level rectangles. Carving takes away the first.</summary>
        public readonly List<(float X0, float Z0, float X1, float Z1, float Y, int Area)> Floors = new();

        public bool IsCarved;
    }

    public sealed class NavMeshObstacle : Behaviour
    {
        public bool carving { get; set; }
    }

    public sealed class OffMeshLink : Behaviour { }

    public static class NavMesh
    {
        public const int AllAreas = -1, Ogre = -334000983;

        public static readonly List<NavMeshData> Loaded = new();

        private static readonly (int Area, string Name, float Cost)[] Areas =
            { (0, "Walkable", 1), (1, "Not Walkable", 1), (2, "Jump", 2), (7, "Schlamm \"zäh\"", 2.5f) };

        public static string[] GetAreaNames() => Areas.Select(it => it.Name).ToArray();

        public static int GetAreaFromName(string areaName) => Areas.Single(it => it.Name == areaName).Area;

        public static float GetAreaCost(int areaIndex) => Areas.Single(it => it.Area == areaIndex).Cost;

        public static int GetSettingsCount() => 2;

        public static NavMeshBuildSettings GetSettingsByIndex(int index) => index == 0
            ? new() { agentTypeID = 0, agentRadius = 0.35f, agentHeight = 1.8f, agentClimb = 0.4f }
            : new() { agentTypeID = Ogre, agentRadius = 1.5f, agentHeight = 4, agentClimb = 1 };

        public static string GetSettingsNameFromID(int agentTypeID) => agentTypeID == 0 ? "Humanoid" : "Ogre";

        public static NavMeshTriangulation CalculateTriangulation()
        {
            var floors = Loaded.SelectMany(data => data.Floors.Skip(data.IsCarved ? 1 : 0)).ToList();
            return new()
            {
                vertices = floors.SelectMany(it => new Vector3[]
                    { new(it.X0, it.Y, it.Z0), new(it.X0, it.Y, it.Z1), new(it.X1, it.Y, it.Z1), new(it.X1, it.Y, it.Z0) }).ToArray(),
                indices = floors.SelectMany((_, at) => new[] { 0, 1, 2, 0, 2, 3 }.Select(corner => 4 * at + corner)).ToArray(),
                areas = floors.SelectMany(it => new[] { it.Area, it.Area }).ToArray(),
            };
        }

        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, NavMeshQueryFilter filter)
        {
            var (x, y, z) = (sourcePosition.x, sourcePosition.y, sourcePosition.z);
            var near = Loaded.SelectMany(data => data.Floors)
                .Where(it => it.X0 <= x && x <= it.X1 && it.Z0 <= z && z <= it.Z1 && Math.Abs(it.Y - y) <= maxDistance).ToList();
            hit = new() { position = new(x, near.FirstOrDefault().Y, z) };
            return near.Count > 0;
        }
    }
}

namespace Unity.AI.Navigation
{
    public class NavMeshSurface : MonoBehaviour
    {
        public int agentTypeID { get; set; }
        public NavMeshData navMeshData { get; set; }

        public void AddData()
        {
            if (NavMesh.Loaded.Contains(navMeshData)) return;
            navMeshData.IsCarved = false;
            NavMesh.Loaded.Add(navMeshData);
        }

        public void RemoveData() => NavMesh.Loaded.Remove(navMeshData);
    }

    public class NavMeshLink : MonoBehaviour
    {
        public int agentTypeID { get; set; }
        public int area { get; set; }
        public bool activated { get; set; } = true;
        public bool bidirectional { get; set; } = true;
        public float costModifier { get; set; } = -1;
        public float width { get; set; }
        public Vector3 startPoint { get; set; }
        public Vector3 endPoint { get; set; }
        public Transform startTransform { get; set; }
        public Transform endTransform { get; set; }
    }
}
