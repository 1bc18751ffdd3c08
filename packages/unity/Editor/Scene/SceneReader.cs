// Reads one agent type's navmesh out of the open scenes, and leaves them as they were.

using System;
using System.Collections.Generic;
using System.Linq;
using Unity.AI.Navigation;
using UnityEngine;
using UnityEngine.AI;

namespace Wayfold.Export
{
    internal static class SceneReader
    {
        /// <summary>The agent type of a navmesh that was baked into the scene, without a surface.</summary>
        private const int Humanoid = 0;

        /// <summary>How far from the navmesh the marker of the island may be, in metres.</summary>
        private const float MarkerReach = 2;

        public static NavMeshFile Read(string agentType, Transform keepIsland)
        {
            if (Application.isPlaying)
                throw new ExportException("leave Play mode first: reading the navmesh would take it from under the agents");
            var surfaces = OpenScenes.Enabled<NavMeshSurface>().FindAll(it => it.navMeshData != null);
            NavMeshBuildSettings agent = ChooseAgent(agentType, surfaces);
            var file = new NavMeshFile
            {
                Agent = (NameOf(agent), agent.agentRadius, agent.agentHeight, agent.agentClimb),
            };
            foreach (string name in AreaNames())
            {
                int area = NavMesh.GetAreaFromName(name);
                if (area >= 0) file.AreaTypes.Add((area, name, NavMesh.GetAreaCost(area)));
            }
            LinkReader.Read(agent.agentTypeID, file);
            Isolate(agent.agentTypeID, surfaces, file.Warnings, () =>
            {
                ReadTriangles(file);
                if (keepIsland != null) file.Keep = Land(keepIsland, agent.agentTypeID);
            });
            return file;
        }

        private static NavMeshBuildSettings ChooseAgent(string name, List<NavMeshSurface> surfaces)
        {
            var all = Enumerable.Range(0, NavMesh.GetSettingsCount()).Select(NavMesh.GetSettingsByIndex).ToList();
            if (!string.IsNullOrWhiteSpace(name))
            {
                var named = all.FindAll(it => NameOf(it).Equals(name.Trim(), StringComparison.OrdinalIgnoreCase));
                if (named.Count == 1) return named[0];
                throw new ExportException($"{named.Count} agent types are called \"{name}\"; the project has {Names(all)}");
            }
            var ids = surfaces.Select(it => it.agentTypeID).DefaultIfEmpty(Humanoid);
            var baked = all.FindAll(it => ids.Contains(it.agentTypeID));
            if (baked.Count == 1) return baked[0];
            if (baked.Count == 0) throw new ExportException("the scene was baked for an agent type that no longer exists");
            throw new ExportException(
                $"the scene has navmeshes for {Names(baked)}; name one in a Wayfold Export component, or with -wayfoldAgent");
        }

        /// <summary>
        /// Runs <paramref name="read"/> while Unity has only one agent type's navmesh, uncarved. Turning
        /// carving off closes a hole only on the next frame, so the baked data is also loaded afresh.
        /// </summary>
        private static void Isolate(int agentType, List<NavMeshSurface> surfaces, List<string> warnings, Action read)
        {
            var carvers = OpenScenes.Enabled<NavMeshObstacle>().FindAll(it => it.carving);
            try
            {
                carvers.ForEach(it => it.carving = false);
                surfaces.ForEach(it => it.RemoveData());
                if (NavMesh.CalculateTriangulation().indices.Length > 0)
                {
                    const string stray = "a navmesh is loaded that belongs to no NavMeshSurface";
                    const string advice = "convert it with Window > AI > NavMesh Updater";
                    if (agentType != Humanoid) throw new ExportException($"{stray}, and cannot be kept out; {advice}");
                    if (carvers.Count > 0) warnings.Add($"{stray}, so carved holes may remain in it; {advice}");
                }
                surfaces.FindAll(it => it.agentTypeID == agentType).ForEach(it => it.AddData());
                read();
            }
            finally
            {
                // This does nothing to a surface whose data is loaded.
                surfaces.ForEach(it => it.AddData());
                carvers.ForEach(it => it.carving = true);
            }
        }

        private static void ReadTriangles(NavMeshFile file)
        {
            NavMeshTriangulation mesh = NavMesh.CalculateTriangulation();
            if (mesh.indices.Length == 0)
                throw new ExportException($"the scene has no navmesh for \"{file.Agent.Name}\"; bake a NavMeshSurface first");
            file.Vertices = Array.ConvertAll(mesh.vertices, it => it.ToPoint());
            (file.Indices, file.Areas) = (mesh.indices, mesh.areas);
        }

        private static Point Land(Transform marker, int agentType)
        {
            var filter = new NavMeshQueryFilter { agentTypeID = agentType, areaMask = NavMesh.AllAreas };
            if (NavMesh.SamplePosition(marker.position, out NavMeshHit hit, MarkerReach, filter)) return hit.position.ToPoint();
            throw new ExportException($"\"{marker.name}\" marks the island to keep, but is over {MarkerReach} m from the navmesh");
        }

        private static string[] AreaNames() =>
#if UNITY_6000_0_OR_NEWER
            NavMesh.GetAreaNames();
#else
            UnityEditor.GameObjectUtility.GetNavMeshAreaNames();
#endif

        private static string NameOf(NavMeshBuildSettings agent) => NavMesh.GetSettingsNameFromID(agent.agentTypeID);

        private static string Names(List<NavMeshBuildSettings> agents) => string.Join(", ", agents.Select(it => $"\"{NameOf(it)}\""));
    }
}
