// The result of one bake, as a surface or a scene places it.

using System.Collections.Generic;
using Unity.AI.Navigation;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

namespace Wayfold.Export
{
    internal sealed class BakedNavMesh
    {
        /// <summary>The default agent type.</summary>
        public const int Humanoid = 0;

        public readonly string Name;
        public readonly NavMeshData Data;
        public readonly Vector3 Position;
        public readonly Quaternion Rotation;

        /// <summary>
        /// What it was baked for. The surface's agent type and that type's size can have been changed
        /// since, and a scene's own bake has a size of its own.
        /// </summary>
        public readonly NavMeshBuildSettings Agent;

        /// <summary>False if the asset does not tell the agent's size, so that it is the project's.</summary>
        public readonly bool KnowsItsAgent = true;

        public BakedNavMesh(NavMeshSurface surface)
            : this(surface.name, surface.navMeshData, surface.transform.position, surface.transform.rotation, surface.agentTypeID) { }

        private BakedNavMesh(string name, NavMeshData data, Vector3 position, Quaternion rotation, int agentType)
        {
            (Name, Data, Position, Rotation) = (name, data, position, rotation);
            using var asset = new SerializedObject(data);
            agentType = asset.FindProperty("m_AgentTypeID")?.intValue ?? agentType;
            Agent = NavMesh.GetSettingsByID(agentType);
            Agent.agentTypeID = agentType;
            float? Setting(string field) => asset.FindProperty($"m_NavMeshBuildSettings.{field}")?.floatValue;
            if (Setting("agentRadius") is float radius && Setting("agentHeight") is float height && Setting("agentClimb") is float climb)
                (Agent.agentRadius, Agent.agentHeight, Agent.agentClimb) = (radius, height, climb);
            else KnowsItsAgent = false;
        }

        /// <summary>Those that were baked into the open scenes, before there were surfaces.</summary>
        public static List<BakedNavMesh> Legacy()
        {
            var (all, active) = (new List<BakedNavMesh>(), SceneManager.GetActiveScene());
            try
            {
                foreach (Scene scene in OpenScenes.Loaded())
                {
                    // Unity shows only the active scene's settings. Its own updater reads them in this way.
                    SceneManager.SetActiveScene(scene);
#pragma warning disable 618
                    using var settings = new SerializedObject(UnityEditor.AI.NavMeshBuilder.navMeshSettingsObject);
#pragma warning restore 618
                    var data = settings.FindProperty("m_NavMeshData")?.objectReferenceValue as NavMeshData;
                    // Scenes that were baked together share one asset.
                    if (data != null && !all.Exists(it => it.Data == data))
                        all.Add(new BakedNavMesh(scene.name, data, data.position, data.rotation, Humanoid));
                }
            }
            finally
            {
                SceneManager.SetActiveScene(active);
            }
            return all;
        }
    }
}
