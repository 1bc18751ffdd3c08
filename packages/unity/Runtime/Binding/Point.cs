// A position, laid out as the native library has it.

using System;
using System.Runtime.InteropServices;

namespace Wayfold
{
    /// <summary>A position or a vector, in the map's own axes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point : IEquatable<Point>
    {
        /// <summary>A coordinate, in metres.</summary>
        public readonly double X, Y, Z;

        /// <summary>The point with these coordinates.</summary>
        public Point(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <summary>The length of the straight line to <paramref name="other"/>.</summary>
        public double DistanceTo(Point other)
        {
            double x = other.X - X, y = other.Y - Y, z = other.Z - Z;
            return Math.Sqrt(x * x + y * y + z * z);
        }

        /// <inheritdoc/>
        public bool Equals(Point other) => (X, Y, Z).Equals((other.X, other.Y, other.Z));

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Point other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <summary>The point as JSON, exactly and in any locale, for use in a request.</summary>
        public override string ToString() => $"[{Json.Number(X)}, {Json.Number(Y)}, {Json.Number(Z)}]";
    }
}
