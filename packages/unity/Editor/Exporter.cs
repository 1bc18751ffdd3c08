// The ways to start an export: the menu, batch mode, and other editor scripts.

using System;
using System.IO;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using Wayfold.Authoring;

namespace Wayfold.Export
{
    /// <summary>Writes the open scenes' navmesh to a file that Wayfold reads. It needs no native library.</summary>
    public static class Exporter
    {
        private const string Title = "Export navmesh for Wayfold";

        /// <summary>
        /// Exports to <paramref name="path"/>, as the scene's <see cref="WayfoldExport"/> says if it has
        /// one. <paramref name="agentType"/> overrides that component's.
        /// </summary>
        /// <exception cref="ExportException">If the scene cannot be exported.</exception>
        public static void Export(string path, string agentType = null) => Save(FindSettings(agentType), agentType, path);

        /// <summary>For <c>-executeMethod</c>. An exception makes the editor exit with a failure.</summary>
        public static void Batch() => RunBatch(Environment.GetCommandLineArgs());

        internal static void RunBatch(string[] arguments)
        {
            BatchOptions options = BatchOptions.Parse(arguments);
            EditorSceneManager.OpenScene(options.Scene);
            Export(options.Output, options.Agent);
        }

        [MenuItem("Tools/Wayfold/Export NavMesh...")]
        internal static void FromMenu() => AskAndSave(() => FindSettings(null));

        internal static void AskAndSave(Func<WayfoldExport> findSettings)
        {
            try
            {
                WayfoldExport settings = findSettings();
                string name = SceneManager.GetActiveScene().name + NavMeshFile.Extension;
                string path = EditorUtility.SaveFilePanel(Title, "", name, "json");
                if (path.Length > 0) Save(settings, null, path);
            }
            catch (Exception error) when (error is ExportException or IOException or UnauthorizedAccessException)
            {
                EditorUtility.DisplayDialog(Title, $"Nothing was exported: {error.Message}", "OK");
            }
        }

        private static void Save(WayfoldExport settings, string agentType, string path)
        {
            NavMeshFile file = settings == null
                ? SceneReader.Read(agentType, null, HeightDetail.Fine)
                : SceneReader.Read(agentType ?? settings.agentType, settings.keepIsland, HeightDetail.Fine);
            file.Save(path);
            file.Warnings.ForEach(warning => Debug.LogWarning($"Wayfold: {warning}"));
            Debug.Log(
                $"Wayfold: exported {file.Triangles.Count} triangles, {file.Links.Count} links and " +
                $"{file.Obstacles.Count} obstacles for {file.Agent.Name} to {path}");
        }

        /// <summary>A scene may have one component for each agent type.</summary>
        private static WayfoldExport FindSettings(string agentType)
        {
            var all = OpenScenes.Enabled<WayfoldExport>();
            if (all.Count <= 1) return all.Count == 0 ? null : all[0];
            var named = all.FindAll(it => it.agentType.Trim().Equals(agentType, StringComparison.OrdinalIgnoreCase));
            if (named.Count == 1) return named[0];
            throw new ExportException(
                $"the scene has {all.Count} Wayfold Export components; press Export on one, or name its agent type with -wayfoldAgent");
        }
    }
}
