// Stands in for UnityEditor.

using System;
using UnityEngine;

namespace UnityEditor
{
    public class Editor
    {
        public UnityEngine.Object target { get; set; }

        public virtual void OnInspectorGUI() { }

        public bool DrawDefaultInspector() => false;
    }

    [Flags]
    public enum GizmoType { Selected = 4, NonSelected = 32 }

    public enum MessageType { Warning = 2 }

    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }

    public sealed class CustomEditor : Attribute { public CustomEditor(Type inspectedType) { } }

    public sealed class DrawGizmo : Attribute { public DrawGizmo(GizmoType gizmo) { } }

    public static class EditorUtility
    {
        /// <summary>What the user picks in the file dialog; empty to cancel.</summary>
        public static string ChosenPath = "";

        public static string SaveFilePanel(string title, string directory, string defaultName, string extension) => ChosenPath;

        public static bool DisplayDialog(string title, string message, string ok)
        {
            Debug.Log(message);
            return true;
        }
    }

    public static class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => Debug.Log(message);
    }

    public static class Handles
    {
        public static void Label(Vector3 position, string text) => Debug.Log(text);
    }

    public static class SceneView
    {
        public static void RepaintAll() { }
    }
}

namespace UnityEditor.SceneManagement
{
    public static class EditorSceneManager
    {
        /// <summary>Called with the path of each scene that is opened.</summary>
        public static Action<string> OnOpen;

        public static UnityEngine.SceneManagement.Scene OpenScene(string scenePath)
        {
            OnOpen(scenePath);
            return default;
        }
    }
}
