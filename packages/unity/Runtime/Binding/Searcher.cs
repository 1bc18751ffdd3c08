// Routes, questions about the ground, and JSON requests.

using System;
using System.Text;

namespace Wayfold
{
    /// <summary>
    /// One thread's search options, scratch memory and last answer. Keep one for each thread and kind of
    /// agent, and use it on any number of worlds. Bad input throws <see cref="WayfoldException"/>.
    /// </summary>
    public sealed unsafe class Searcher : IDisposable
    {
        private readonly NativeHandle handle;

        /// <summary>A searcher with these options, or the defaults.</summary>
        public Searcher(SearchOptions options = null) : this(options?.ToJson() ?? "{}") { }

        /// <summary>A searcher with the options of a JSON query that has no "from" and "to".</summary>
        public Searcher(string options)
        {
            ulong searcher;
            fixed (byte* json = Interop.ToUtf8(options, nameof(options))) Interop.Check(Native.wayfold_searcher_new(json, &searcher));
            handle = new NativeHandle(searcher, Native.wayfold_searcher_free);
        }

        /// <summary>Finds the best route, and gives its points in a new array.</summary>
        public Route FindPath(World world, Point from, Point to, out Point[] points)
        {
            TryFindPath(world, from, to, default, out Route route);
            points = new Point[route.Count];
            CopyLastPoints(points);
            return route;
        }

        /// <summary>
        /// Finds the best route, allocating nothing. It returns false only if <paramref name="points"/> is too
        /// short: <paramref name="route"/> is then still set, and <see cref="CopyLastPoints"/> needs no second search.
        /// </summary>
        public bool TryFindPath(World world, Point from, Point to, Span<Point> points, out Route route)
        {
            using NativeHandle.Lease searcher = handle.Use(), state = World.Use(world);
            fixed (Point* start = points)
            fixed (Route* summary = &route)
            {
                return Interop.Fits(Native.wayfold_find_path(
                    searcher, state, from.ToNative(), to.ToNative(), (WayfoldRoute*)summary, (WayfoldPoint*)start, (nuint)points.Length));
            }
        }

        /// <summary>Writes the points of the route that was just found.</summary>
        public void CopyLastPoints(Span<Point> points)
        {
            using var searcher = handle.Use();
            fixed (Point* start = points)
            {
                if (!Interop.Fits(Native.wayfold_last_points(searcher, (WayfoldPoint*)start, (nuint)points.Length)))
                    throw new ArgumentException("It is shorter than the route.", nameof(points));
            }
        }

        /// <summary>Why the route that was just found is not complete, for people; empty if it is.</summary>
        public string LastReason() => Interop.ReadText(handle, Native.wayfold_last_reason);

        /// <summary>The last route or request's answer as JSON, with such details as which legs are links.</summary>
        public string LastAnswer() => Interop.ReadText(handle, Native.wayfold_last_answer);

        /// <summary>Where a move ends if it slides along what it meets. However long, it passes through no wall.</summary>
        public Landing Slide(World world, Point from, Point to)
        {
            Span<Landing> result = stackalloc Landing[1];
            Slide(world, stackalloc[] { new Move(from, to) }, result);
            return result[0];
        }

        /// <summary>Slides each of <paramref name="moves"/>, in one call.</summary>
        public void Slide(World world, ReadOnlySpan<Move> moves, Span<Landing> results)
        {
            Interop.CheckRoom(moves.Length, results.Length);
            using NativeHandle.Lease searcher = handle.Use(), state = World.Use(world);
            fixed (Move* input = moves)
            fixed (Landing* output = results)
                Interop.Check(Native.wayfold_slide(searcher, state, (WayfoldMove*)input, (nuint)moves.Length, (WayfoldLanding*)output));
        }

        /// <summary>Follows the surface straight toward a point, until a wall or an obstacle stops it.</summary>
        public RayResult Raycast(World world, Point from, Point to)
        {
            Span<RayResult> result = stackalloc RayResult[1];
            Raycast(world, stackalloc[] { new Move(from, to) }, result);
            return result[0];
        }

        /// <summary>Casts a ray along each of <paramref name="moves"/>, in one call.</summary>
        public void Raycast(World world, ReadOnlySpan<Move> moves, Span<RayResult> results)
        {
            Interop.CheckRoom(moves.Length, results.Length);
            using NativeHandle.Lease searcher = handle.Use(), state = World.Use(world);
            fixed (Move* input = moves)
            fixed (RayResult* output = results)
                Interop.Check(Native.wayfold_raycast(searcher, state, (WayfoldMove*)input, (nuint)moves.Length, (WayfoldRay*)output));
        }

        /// <summary>The walkable point nearest to <paramref name="point"/>, however far; null if nothing is walkable.</summary>
        public Point? NearestPoint(World world, Point point)
        {
            using NativeHandle.Lease searcher = handle.Use(), state = World.Use(world);
            Landing result;
            Interop.Check(Native.wayfold_nearest_point(searcher, state, (WayfoldPoint*)&point, 1, (WayfoldLanding*)&result));
            return result.Reason == Reason.None ? result.Point : null;
        }

        /// <summary>
        /// Carries out any question, edit or command to the crowd, and gives the JSON answer. The
        /// request has its own options; the searcher's do not apply.
        /// </summary>
        public string Request(World world, string json)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(json ?? throw new ArgumentNullException(nameof(json)));
            using NativeHandle.Lease searcher = handle.Use(), state = World.Use(world);
            nuint length;
            fixed (byte* start = bytes) Interop.Fits(Native.wayfold_request(searcher, state, start, (nuint)bytes.Length, null, 0, &length));
            return LastAnswer();
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
