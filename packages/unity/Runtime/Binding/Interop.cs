// Carries error codes, texts and points across the boundary.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Wayfold
{
    internal static unsafe class Interop
    {
        /// <summary>An id that is shorter than this is passed on the stack.</summary>
        public const int IdBytes = 128;

        public delegate WayfoldError TextCall(ulong handle, byte* text, nuint capacity, nuint* length);

        public static void Check(WayfoldError code)
        {
            if (code == WayfoldError.None) return;
            throw new WayfoldException((ErrorCode)code, Marshal.PtrToStringUTF8((IntPtr)Native.wayfold_last_error()));
        }

        /// <summary>As <see cref="Check"/>, but a buffer that was too short gives false.</summary>
        public static bool Fits(WayfoldError code)
        {
            if (code != WayfoldError.ShortBuffer) Check(code);
            return code == WayfoldError.None;
        }

        /// <summary>Asks for the length, and then for the text.</summary>
        public static string ReadText(NativeHandle owner, TextCall call)
        {
            using var handle = owner.Use();
            nuint length;
            Fits(call(handle, null, 0, &length));
            fixed (byte* text = new byte[length + 1])
            {
                Check(call(handle, text, length + 1, &length));
                return Encoding.UTF8.GetString(text, (int)length);
            }
        }

        /// <summary>The text as C takes it: in <paramref name="room"/> if it fits there.</summary>
        public static Span<byte> ToUtf8(string text, string name, Span<byte> room = default)
        {
            if (text == null) throw new ArgumentNullException(name);
            if (text.Contains('\0')) throw new ArgumentException("It contains a NUL character.", name);
            int size = Encoding.UTF8.GetByteCount(text) + 1;
            if (size > room.Length) room = new byte[size];
            room[Encoding.UTF8.GetBytes(text, room)] = 0;
            return room;
        }

        public static WayfoldPoint ToNative(this Point point) => new() { x = point.X, y = point.Y, z = point.Z };

        public static void CheckRoom(int items, int results)
        {
            if (results < items) throw new ArgumentException($"It has room for {results} of {items} results.", nameof(results));
        }
    }
}
