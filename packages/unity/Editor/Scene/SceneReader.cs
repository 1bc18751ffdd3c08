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
        /// <summary>How far from the navmesh the marker of the island may be, in metres.</summary>
        private const float MarkerReach = 2;

        /// <summary>The cosine of 60°. A surface that is tilted further is a wall or a ceiling.</summary>
        private const float LeastUpright = 0.5f;

        /// <summary><paramref name="spacing"/> is that of <see cref="HeightDetail"/>.</summary>
        public static NavMeshFile Read(string agentType, Transform keepIsland, double spacing)
        {
            if (Application.isPlaying)
                throw new ExportException("leave Play mode first: reading the navmesh would take it from under the agents");
            var file = new NavMeshFile();
            var surfaces = OpenScenes.Enabled<NavMeshSurface>().FindAll(it => it.navMeshData != null);
            var (placed, legacy) = (surfaces.ConvertAll(it => new BakedNavMesh(it)), BakedNavMesh.Legacy());
            int type = AgentChoice.TypeOf(agentType, placed.Count > 0 ? placed : legacy);
            var chosen = AgentChoice.NavMeshesOf(type, placed, legacy, file.Warnings).FindAll(it => IsUpright(it, file.Warnings));
            LinkReader.Read(type, file);
            bool hasStray = false;
            Isolate(surfaces, () =>
            {
                hasStray = legacy.Count == 0 && NavMesh.CalculateTriangulation().indices.Length > 0;
                chosen.ForEach(it => ReadNavMesh(it, keepIsland, spacing, file));
            });
            const string stray = "a navmesh is loaded that belongs to no NavMeshSurface and no scene";
            if (file.Triangles.Count == 0)
                throw new ExportException(hasStray
                    ? $"{stray}, so its agent is unknown; give its data to a NavMeshSurface"
                    : $"the scene has no navmesh for \"{AgentChoice.NameOf(type)}\"; bake a NavMeshSurface first");
            if (hasStray) file.Warnings.Add($"{stray}; it is left out");
            if (keepIsland != null && file.Keep == null)
                throw new ExportException($"\"{keepIsland.name}\" marks the island to keep, but is over {MarkerReach} m from the navmesh");
            file.Agent = AgentChoice.SizeOf(type, chosen, file.Warnings);
            AreaReader.Read(file);
            ObstacleReader.Read(file);
            return file;
        }

        private static bool IsUpright(BakedNavMesh baked, List<string> warnings)
        {
            if ((baked.Rotation * Vector3.up).y >= LeastUpright) return true;
            warnings.Add($"\"{baked.Name}\" is left out: it is a wall or a ceiling, and Wayfold walks with +Y up");
            return false;
        }

        /// <summary>Runs <paramref name="read"/> while no surface is loaded, and nothing carves what is loaded next.</summary>
        private static void Isolate(List<NavMeshSurface> surfaces, Action read)
        {
            var carvers = ObstacleReader.Carvers();
            try
            {
                carvers.ForEach(it => it.carving = false);
                surfaces.ForEach(it => it.RemoveData());
                read();
            }
            finally
            {
                surfaces.ForEach(it => it.AddData());
                carvers.ForEach(it => it.carving = true);
            }
        }

        private static void ReadNavMesh(BakedNavMesh baked, Transform marker, double spacing, NavMeshFile file)
        {
            using var probe = new NavMeshProbe(baked);
            var detail = new HeightDetail(probe.HeightNear, spacing, baked.Agent.agentHeight);
            detail.AddTo(probe.Triangles);
            if (detail.Unknown.Count > 0)
                file.Warnings.Add(
                    $"Unity gave no height for {detail.Unknown.Count} points of \"{baked.Name}\", such as {detail.Unknown.First()}; " +
                    "round them the export may be off the ground");
            int surface = file.Triangles.Count == 0 ? 0 : file.Triangles[^1].Surface + 1;
            probe.Triangles.ForEach(it => it.Surface = surface);
            file.Triangles.AddRange(probe.Triangles);
            GeneratedLinkReader.Read(baked, probe, file);
            if (marker == null) return;
            Point mark = marker.position.ToPoint();
            if (probe.Nearest(mark, MarkerReach) is Point hit && !(file.Keep?.DistanceTo(mark) <= hit.DistanceTo(mark))) file.Keep = hit;
        }
    }
}
