// Worlds, and the edits that a game makes on every tick.

using System;

namespace Wayfold
{
    /// <summary>
    /// A map in play, with its own pieces, obstacles, links and crowd. Many worlds can share one map. Any number of
    /// threads may search a world at once; an edit waits for them. <see cref="Searcher.Request"/> makes
    /// every other kind of edit.
    /// </summary>
    public sealed unsafe class World : IDisposable
    {
        private readonly NativeHandle handle;

        /// <summary>A world with the obstacles and links that the map stores.</summary>
        public World(Map map) : this(New(map ?? throw new ArgumentNullException(nameof(map)))) { }

        private World(ulong world)
        {
            handle = new NativeHandle(world, Native.wayfold_world_free);
            Crowd = new Crowd(handle);
        }

        /// <summary>The agents in this world.</summary>
        public Crowd Crowd { get; }

        /// <summary>Whether it has an index now. Pieces cost it the one that it had, until another is built.</summary>
        public bool HasIndex
        {
            get
            {
                using var world = handle.Use();
                bool hasIndex;
                Interop.Check(Native.wayfold_world_has_index(world, &hasIndex));
                return hasIndex;
            }
        }

        /// <summary>A cheap copy of this world as it is now, without its agents. Searches on it do not hold up edits.</summary>
        public World Snapshot()
        {
            using var world = handle.Use();
            ulong snapshot;
            Interop.Check(Native.wayfold_world_snapshot(world, &snapshot));
            return new World(snapshot);
        }

        /// <summary>
        /// Adds an obstacle, or moves it: an upright box of this whole size, turned by <paramref name="yaw"/>
        /// radians from +X toward -Z. In Unity that is <c>eulerAngles.y * Mathf.Deg2Rad</c>.
        /// </summary>
        public void PutBox(string id, Point center, Point size, double yaw = 0)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_put_box(world, text, center.ToNative(), size.ToNative(), yaw));
        }

        /// <summary>Adds an obstacle, or moves it: an upright cylinder whose centre is halfway up.</summary>
        public void PutCylinder(string id, Point center, double radius, double height)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_put_cylinder(world, text, center.ToNative(), radius, height));
        }

        /// <summary>Switches an obstacle on or off, as a door shuts or opens. It may be so already.</summary>
        public void SwitchObstacle(string id, bool enabled)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_switch_obstacle(world, text, enabled));
        }

        /// <summary>Takes away an obstacle, which must exist.</summary>
        public void RemoveObstacle(string id)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_remove_obstacle(world, text));
        }

        /// <summary>
        /// Adds a piece of the level, or replaces it, and bakes what it touches. The map must be a scene, or a file
        /// from <c>wayfold bake --editable</c>. Other threads search and step the world as it was until that is done.
        /// </summary>
        /// <param name="id">A scene's own named objects are pieces too.</param>
        /// <param name="vertices">In the map's own axes.</param>
        /// <param name="indices">Three vertices for each triangle, as in Unity's <c>Mesh.triangles</c>.</param>
        /// <param name="areas">The area of each triangle, or nothing for area 0.</param>
        /// <param name="obstacle">Whether none of it is floor.</param>
        public void PutPiece(string id, ReadOnlySpan<Point> vertices, ReadOnlySpan<int> indices,
            ReadOnlySpan<byte> areas = default, bool obstacle = false)
        {
            int triangles = indices.Length / 3;
            if (indices.Length % 3 != 0)
                throw new ArgumentException($"It has {indices.Length} numbers, but needs three for each triangle.", nameof(indices));
            if (!areas.IsEmpty && areas.Length != triangles)
                throw new ArgumentException($"It has {areas.Length} areas for {triangles} triangles.", nameof(areas));
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]), marks = areas)
            fixed (Point* points = vertices)
            fixed (int* corners = indices)
                Interop.Check(Native.wayfold_put_piece(world, text, (WayfoldPoint*)points, (nuint)vertices.Length,
                    (uint*)corners, (nuint)triangles, marks, obstacle));
        }

        /// <summary>Takes away a piece, which must exist.</summary>
        public void RemovePiece(string id)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_remove_piece(world, text));
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        private static ulong New(Map source)
        {
            using var map = source.Handle.Use();
            ulong world;
            Interop.Check(Native.wayfold_world_new(map, &world));
            return world;
        }

        internal static NativeHandle.Lease Use(World world) => (world ?? throw new ArgumentNullException(nameof(world))).handle.Use();
    }
}
