// Worlds, and the edits that a game makes on every tick.

using System;

namespace Wayfold
{
    /// <summary>
    /// A map in play, with its own obstacles, links and crowd. Many worlds can share one map. Any number of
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

        /// <summary>Takes away an obstacle, which must exist.</summary>
        public void RemoveObstacle(string id)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_remove_obstacle(world, text));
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
