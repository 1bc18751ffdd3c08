// Loading maps.

using System;
using System.Collections.Generic;

namespace Wayfold
{
    /// <summary>Walkable space. It never changes, and any thread may use it.</summary>
    public sealed unsafe class Map : IDisposable
    {
        internal readonly NativeHandle Handle;

        private Map(ulong handle) => Handle = new NativeHandle(handle, Native.wayfold_map_free);

        /// <summary>What loading assumed or left out. Put it in the server's log.</summary>
        public IReadOnlyList<string> Notes =>
            Interop.ReadText(Handle, Native.wayfold_map_notes).Split('\n', StringSplitOptions.RemoveEmptyEntries);

        /// <summary>Loads the map in a file of any format that Wayfold reads.</summary>
        /// <exception cref="WayfoldException">If the file cannot be read, or holds no valid map.</exception>
        public static Map Open(string path, LoadOptions options = null)
        {
            ulong map;
            fixed (byte* text = Interop.ToUtf8(path, nameof(path)), json = ToUtf8(options))
                Interop.Check(Native.wayfold_map_open_with(text, json, &map));
            return new Map(map);
        }

        /// <summary>As <see cref="Open"/>, from the content of a file.</summary>
        public static Map Read(ReadOnlySpan<byte> bytes, LoadOptions options = null)
        {
            ulong map;
            fixed (byte* start = bytes, json = ToUtf8(options))
                Interop.Check(Native.wayfold_map_read_with(start, (nuint)bytes.Length, json, &map));
            return new Map(map);
        }

        /// <summary>A second map that has an index, and so finds the same routes faster. This can take seconds.</summary>
        public Map WithIndex()
        {
            using var map = Handle.Use();
            ulong indexed;
            Interop.Check(Native.wayfold_map_with_index(map, &indexed));
            return new Map(indexed);
        }

        /// <summary>The map's size, islands and repairs, as JSON.</summary>
        public string Report() => Interop.ReadText(Handle, Native.wayfold_map_report);

        /// <summary>Its worlds stay usable.</summary>
        public void Dispose() => Handle.Dispose();

        private static Span<byte> ToUtf8(LoadOptions options) => Interop.ToUtf8(options?.ToJson() ?? "{}", nameof(options));
    }
}
