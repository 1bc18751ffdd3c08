// Lists what is in the open scenes.

using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Wayfold.Export
{
    internal static class OpenScenes
    {
        public static IEnumerable<Scene> Loaded() =>
            Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).Where(scene => scene.isLoaded);

        /// <summary>In the order of the Hierarchy, so that two exports of one scene are alike.</summary>
        public static List<T> Enabled<T>() where T : Behaviour =>
            Loaded()
                .SelectMany(scene => scene.GetRootGameObjects())
                .SelectMany(root => root.GetComponentsInChildren<T>())
                // A component whose script is missing is listed as null.
                .Where(it => it != null && it.enabled && it.gameObject.activeInHierarchy)
                .ToList();

        public static Point ToPoint(this Vector3 vector) => new(vector.x, vector.y, vector.z);

        public static Vector3 ToVector(this Point point) => new((float)point.X, (float)point.Y, (float)point.Z);
    }
}
