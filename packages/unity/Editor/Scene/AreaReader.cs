// Reads the project's areas.

using System;
using UnityEditor;
using UnityEngine.AI;

namespace Wayfold.Export
{
    internal static class AreaReader
    {
        private const int Count = 32;

        /// <summary>By number, as the Navigation window does: Unity's calls by name cannot tell two of one name apart.</summary>
        public static void Read(NavMeshFile file)
        {
            using var settings = new SerializedObject(Unsupported.GetSerializedAssetInterfaceSingleton("NavMeshProjectSettings"));
            for (int area = 0; area < Count; area++)
            {
                string name = settings.FindProperty("areas")?.GetArrayElementAtIndex(area)?.FindPropertyRelative("name")?.stringValue;
                float given = NavMesh.GetAreaCost(area);
                float cost = float.IsNaN(given) ? 1 : Math.Clamp(given, Limits.LeastAreaCost, Limits.AreaCost);
                if (!string.IsNullOrWhiteSpace(name) || cost != 1) file.AreaTypes.Add((area, name, cost));
                if (cost != given)
                    file.Warnings.Add($"area {area}, \"{name}\", costs {Json.Typed(given)}, which is out of range; it is exported as {Json.Typed(cost)}");
            }
        }
    }
}
