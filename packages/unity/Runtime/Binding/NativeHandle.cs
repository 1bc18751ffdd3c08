// Owns one handle of the native library.

using System;
using System.Runtime.InteropServices;

namespace Wayfold
{
    internal sealed class NativeHandle : SafeHandle
    {
        // Handles have 64 bits even where pointers have 32, so the base class cannot hold one.
        private readonly ulong value;
        private readonly Func<ulong, WayfoldError> free;

        public NativeHandle(ulong value, Func<ulong, WayfoldError> free) : base(IntPtr.Zero, true) =>
            (this.value, this.free) = (value, free);

        public override bool IsInvalid => value == 0;

        /// <summary>Keeps the object from being freed until the lease ends.</summary>
        /// <exception cref="ObjectDisposedException">If it has been.</exception>
        public Lease Use()
        {
            bool isHeld = false;
            DangerousAddRef(ref isHeld);
            return new Lease(this);
        }

        protected override bool ReleaseHandle() => free(value) == WayfoldError.None;

        public readonly struct Lease : IDisposable
        {
            private readonly NativeHandle owner;

            public Lease(NativeHandle owner) => this.owner = owner;

            public static implicit operator ulong(Lease lease) => lease.owner.value;

            public void Dispose() => owner.DangerousRelease();
        }
    }
}
