// Chooses the agent type to export, its navmeshes and its size.

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.AI;

namespace Wayfold.Export
{
    internal static class AgentChoice
    {
        /// <summary>The type called <paramref name="name"/>, or else the only one that has a navmesh.</summary>
        public static int TypeOf(string name, List<BakedNavMesh> baked)
        {
            var all = Enumerable.Range(0, NavMesh.GetSettingsCount()).Select(at => NavMesh.GetSettingsByIndex(at).agentTypeID).ToList();
            if (!string.IsNullOrWhiteSpace(name))
            {
                var named = all.FindAll(it => NameOf(it).Equals(name.Trim(), StringComparison.OrdinalIgnoreCase));
                if (named.Count == 1) return named[0];
                throw new ExportException($"{named.Count} agent types are called \"{name}\"; the project has {Names(all)}");
            }
            var used = baked.Count == 0 ? new() { BakedNavMesh.Humanoid } : all.FindAll(type => baked.Exists(it => it.Agent.agentTypeID == type));
            if (used.Count == 1) return used[0];
            if (used.Count == 0) throw new ExportException("the scene was baked for an agent type that no longer exists");
            throw new ExportException(
                $"the scene has navmeshes for {Names(used)}; name one in a Wayfold Export component, or with -wayfoldAgent");
        }

        /// <summary>A legacy navmesh beside a surface is the leftover of an older bake, so it counts only where there is none.</summary>
        public static List<BakedNavMesh> NavMeshesOf(int type, List<BakedNavMesh> surfaces, List<BakedNavMesh> legacy, List<string> warnings)
        {
            (surfaces, legacy) = (surfaces.FindAll(it => it.Agent.agentTypeID == type), legacy.FindAll(it => it.Agent.agentTypeID == type));
            if (surfaces.Count == 0) return legacy;
            warnings.AddRange(legacy.Select(it =>
                $"the legacy navmesh of the scene \"{it.Name}\" is left out, since there are surfaces; if it is needed, " +
                "convert it with Window > AI > NavMesh Updater"));
            return surfaces;
        }

        /// <summary>Where the bakes differ, the agent that all of them have room for.</summary>
        public static (string Name, float Radius, float Height, float Climb) SizeOf(int type, List<BakedNavMesh> baked, List<string> warnings)
        {
            NavMeshBuildSettings now = NavMesh.GetSettingsByID(type);
            foreach (BakedNavMesh it in baked)
            {
                if (!it.KnowsItsAgent)
                    warnings.Add($"\"{it.Name}\" does not tell the size that it was baked for, so that of \"{NameOf(type)}\" is assumed");
                else if (it.Agent.agentRadius != now.agentRadius || it.Agent.agentHeight != now.agentHeight)
                    warnings.Add($"\"{it.Name}\" was baked for {Size(it.Agent)}, but \"{NameOf(type)}\" has {Size(now)}; the export goes by the bake");
            }
            return (NameOf(type), baked.Min(it => it.Agent.agentRadius), baked.Min(it => it.Agent.agentHeight), baked.Max(it => it.Agent.agentClimb));
        }

        public static string NameOf(int type) => NavMesh.GetSettingsNameFromID(type);

        private static string Names(List<int> types) => string.Join(", ", types.Select(it => $"\"{NameOf(it)}\""));

        private static string Size(NavMeshBuildSettings agent) =>
            $"a radius of {Json.Typed(agent.agentRadius)} and a height of {Json.Typed(agent.agentHeight)}";
    }
}
