// Stands in for Unity's navigation, with its traps: one triangulation and one sampling for all that is
// loaded, triangles without the ground's detail, and holes that stay until the data is loaded again.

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
        /// <summary>Rectangles, each one polygon, with the height of their ground. Carving takes away the first.</summary>
        public readonly List<(float X0, float Z0, float X1, float Z1, Func<float, float, float> Y, int Area)> Floors = new();

        public readonly NavMeshBuildSettings Agent;

        public NavMeshData(NavMeshBuildSettings agent)
        {
            Agent = agent;
            Fields["m_AgentTypeID"] = agent.agentTypeID;
            Fields["m_NavMeshBuildSettings"] = new Dictionary<string, object>
                { ["agentRadius"] = agent.agentRadius, ["agentHeight"] = agent.agentHeight, ["agentClimb"] = agent.agentClimb };
            Fields["m_OffMeshLinks"] = new List<object>();
        }

        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; } = Quaternion.Euler(0, 0, 0);
    }

    public sealed class LoadedNavMesh
    {
        public NavMeshData Data;
        public Vector3 Position;
        public Quaternion Rotation;
        public bool IsCarved;

        public Vector3 ToWorld(float x, float y, float z) => Position + Rotation * new Vector3(x, y, z);
    }

    public struct NavMeshDataInstance
    {
        internal LoadedNavMesh Loaded;

        public bool valid => NavMesh.Loaded.Contains(Loaded);

        public void Remove() => NavMesh.Loaded.Remove(Loaded);
    }

    public enum NavMeshObstacleShape { Capsule, Box }

    public sealed class NavMeshObstacle : Behaviour
    {
        public bool carving { get; set; }
        public NavMeshObstacleShape shape { get; set; } = NavMeshObstacleShape.Box;
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = new(1, 1, 1);
    }

    public sealed class OffMeshLink : Behaviour
    {
        public bool activated { get; set; } = true;
        public bool biDirectional { get; set; } = true;
        public float costOverride { get; set; } = -1;
        public int area { get; set; }
        public Transform startTransform { get; set; }
        public Transform endTransform { get; set; }
    }

    public static class NavMesh
    {
        public const int AllAreas = -1, Ogre = -334000983;

        public static readonly List<LoadedNavMesh> Loaded = new();

        /// <summary>The project's 32 areas.</summary>
        public static (string Name, float Cost)[] Areas;

        public static float GetAreaCost(int areaIndex) => Areas[areaIndex].Cost;

        public static int GetSettingsCount() => 2;

        public static NavMeshBuildSettings GetSettingsByIndex(int index) => index == 0
            ? new() { agentTypeID = 0, agentRadius = 0.35f, agentHeight = 1.8f, agentClimb = 0.4f }
            : new() { agentTypeID = Ogre, agentRadius = 1.5f, agentHeight = 4, agentClimb = 1 };

        public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) => GetSettingsByIndex(agentTypeID == 0 ? 0 : 1);

        public static string GetSettingsNameFromID(int agentTypeID) => agentTypeID == 0 ? "Humanoid" : "Ogre";

        public static NavMeshDataInstance AddNavMeshData(NavMeshData navMeshData, Vector3 position, Quaternion rotation)
        {
            Loaded.Add(new() { Data = navMeshData, Position = position, Rotation = rotation });
            return new() { Loaded = Loaded[^1] };
        }

        public static NavMeshTriangulation CalculateTriangulation()
        {
            var floors = Loaded.SelectMany(mesh => mesh.Data.Floors.Skip(mesh.IsCarved ? 1 : 0), (mesh, it) => (
                it.Area,
                Corners: new[] { (X: it.X0, Z: it.Z0), (X: it.X0, Z: it.Z1), (X: it.X1, Z: it.Z1), (X: it.X1, Z: it.Z0) }
                    .Select(at => mesh.ToWorld(at.X, it.Y(at.X, at.Z), at.Z)))).ToList();
            return new()
            {
                vertices = floors.SelectMany(it => it.Corners).ToArray(),
                indices = floors.SelectMany((_, at) => new[] { 0, 1, 2, 0, 2, 3 }.Select(corner => 4 * at + corner)).ToArray(),
                areas = floors.SelectMany(it => new[] { it.Area, it.Area }).ToArray(),
            };
        }

        /// <summary>The nearest ground along each navmesh's own up axis; or, with none in reach, the nearest beside it.</summary>
        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, NavMeshQueryFilter filter)
        {
            hit = default;
            (bool IsBeside, float Distance)? best = null;
            foreach (LoadedNavMesh mesh in Loaded)
            {
                if (mesh.Data.Agent.agentTypeID != filter.agentTypeID) continue;
                Vector3 local = Quaternion.Inverse(mesh.Rotation) * (sourcePosition - mesh.Position);
                foreach (var floor in mesh.Data.Floors)
                {
                    var (x, z) = (Math.Clamp(local.x, floor.X0, floor.X1), Math.Clamp(local.z, floor.Z0, floor.Z1));
                    if ((filter.areaMask >> floor.Area & 1) == 0 || Math.Abs(x - local.x) + Math.Abs(z - local.z) > 2 * maxDistance) continue;
                    Vector3 point = mesh.ToWorld(x, floor.Y(x, z), z);
                    var rank = (IsBeside: x != local.x || z != local.z, Distance: (point - sourcePosition).magnitude);
                    if (rank.Distance <= maxDistance && !(best?.CompareTo(rank) <= 0)) (best, hit) = (rank, new() { position = point });
                }
            }
            return best != null;
        }
    }
}

namespace Unity.AI.Navigation
{
    public class NavMeshSurface : MonoBehaviour
    {
        private NavMeshDataInstance instance;

        public int agentTypeID { get; set; }
        public NavMeshData navMeshData { get; set; }

        public void AddData()
        {
            if (!instance.valid) instance = NavMesh.AddNavMeshData(navMeshData, transform.position, transform.rotation);
        }

        public void RemoveData() => instance.Remove();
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
