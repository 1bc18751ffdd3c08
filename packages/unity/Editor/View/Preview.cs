// The export as a server will find it, worked out by the engine itself. Nothing here touches Unity.

using System;
using System.Collections.Generic;

namespace Wayfold.Export
{
    internal sealed class Preview : IDisposable
    {
        public const string MissingLibrary =
            "The preview needs Wayfold's native library, which is missing; exporting does not. In Wayfold's " +
            "repository, run `cargo xtask unity-plugin PROJECT` with this project's folder, and restart the editor.";

        /// <summary>Repair moves no point of a triangle further than this, in metres.</summary>
        private const double Weld = 0.05;

        /// <summary>The edges of the triangles, as pairs of points.</summary>
        public readonly List<Point> Kept = new(), Dropped = new();

        /// <summary>What the user should know: warnings, or why there is nothing to draw.</summary>
        public readonly List<string> Messages = new();

        private readonly World world;
        private readonly Searcher searcher;

        public Preview(Func<NavMeshFile> read)
        {
            try
            {
                NavMeshFile file = read();
                Messages.AddRange(file.Warnings);
                using Map map = Map.Read(file.ToBytes());
                Messages.AddRange(map.Notes);
                (world, searcher) = (new World(map), new Searcher(new SearchOptions { Partial = true }));
                SortTriangles(file);
            }
            catch (Exception error) when (error is DllNotFoundException or EntryPointNotFoundException)
            {
                Messages.Insert(0, MissingLibrary);
            }
            catch (Exception error) when (error is ExportException or WayfoldException)
            {
                Messages.Insert(0, $"No preview: {error.Message}");
            }
        }

        public bool IsReady => searcher != null;

        /// <summary>The route, as far as it gets, and a caption for it.</summary>
        public (Point[] Points, string Caption) Route(Point from, Point to)
        {
            Route route = searcher.FindPath(world, from, to, out Point[] points);
            bool isComplete = route.Status == Status.Complete;
            return (points, isComplete ? $"{route.Length:0.##} m, cost {route.Cost:0.##}" : searcher.LastReason());
        }

        public void Dispose()
        {
            searcher?.Dispose();
            world?.Dispose();
        }

        /// <summary>Ground that an obstacle covers is still kept, so this asks a map that has none.</summary>
        private void SortTriangles(NavMeshFile file)
        {
            file.Obstacles.Clear();
            using Map map = Map.Read(file.ToBytes());
            using var bare = new World(map);
            foreach (Triangle triangle in file.Triangles)
            {
                var (a, b, c) = (triangle.Corners[0], triangle.Corners[1], triangle.Corners[2]);
                bool isKept = searcher.NearestPoint(bare, triangle.Middle)?.DistanceTo(triangle.Middle) <= Weld;
                (isKept ? Kept : Dropped).AddRange(new[] { a, b, b, c, c, a });
            }
        }
    }
}
