// The inspector of a Wayfold Export component, and its gizmos in the Scene view.

using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Wayfold.Authoring;

namespace Wayfold.Export
{
    [CustomEditor(typeof(WayfoldExport))]
    internal sealed class ExportInspector : Editor
    {
        /// <summary>Unity draws gizmos through a static method, which finds the preview here.</summary>
        private static readonly List<ExportInspector> Open = new();

        private Preview preview;
        private Vector3[] kept, dropped;

        private WayfoldExport Settings => (WayfoldExport)target;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (GUILayout.Button("Refresh preview")) Refresh();
            if (GUILayout.Button("Export..."))
            {
                Exporter.AskAndSave(() => Settings);
                // A dialog breaks the layout that was in progress.
                GUIUtility.ExitGUI();
            }
            preview.Messages.ForEach(message => EditorGUILayout.HelpBox(message, MessageType.Warning));
        }

        internal void OnEnable()
        {
            Refresh();
            Open.Add(this);
        }

        internal void OnDisable()
        {
            Open.Remove(this);
            preview?.Dispose();
        }

        [DrawGizmo(GizmoType.Selected | GizmoType.NonSelected)]
        internal static void DrawGizmos(WayfoldExport settings, GizmoType _) => Open.Find(it => it.target == settings)?.Draw();

        private void Refresh()
        {
            preview?.Dispose();
            preview = new Preview(() => SceneReader.Read(Settings.agentType, Settings.keepIsland, HeightDetail.Rough));
            (kept, dropped) = (ToVectors(preview.Kept), ToVectors(preview.Dropped));
            SceneView.RepaintAll();
        }

        private void Draw()
        {
            if (!preview.IsReady)
            {
                Handles.Label(Settings.transform.position, preview.Messages[0]);
                return;
            }
            DrawLines(Color.green, kept);
            DrawLines(Color.red, dropped);
            if (Settings.routeFrom == null || Settings.routeTo == null) return;
            var (points, caption) = preview.Route(Settings.routeFrom.position.ToPoint(), Settings.routeTo.position.ToPoint());
            DrawLines(Color.yellow, ToVectors(points.Skip(1).SelectMany((point, before) => new[] { points[before], point })));
            Handles.Label(Settings.routeTo.position, caption);
        }

        private static void DrawLines(Color color, Vector3[] pairs)
        {
            Gizmos.color = color;
            Gizmos.DrawLineList(pairs);
        }

        private static Vector3[] ToVectors(IEnumerable<Point> points) => points.Select(it => it.ToVector()).ToArray();
    }
}
