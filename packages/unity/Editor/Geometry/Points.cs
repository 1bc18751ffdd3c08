// Arithmetic on points, in double precision.

using System;

namespace Wayfold.Export
{
    internal static class Points
    {
        public static Point Plus(this Point point, Point step, double times = 1) =>
            new(point.X + step.X * times, point.Y + step.Y * times, point.Z + step.Z * times);

        public static Point Toward(this Point from, Point to, double share) => from.Plus(to.Plus(from, -1), share);

        public static Point AtHeight(this Point point, double height) => new(point.X, height, point.Z);

        /// <summary>The distance in plan view.</summary>
        public static double Aside(this Point from, Point to) => from.DistanceTo(to.AtHeight(from.Y));

        /// <summary>Twice the signed area of a triangle in plan view.</summary>
        public static double Orient(Point a, Point b, Point c) => (b.X - a.X) * (c.Z - a.Z) - (b.Z - a.Z) * (c.X - a.X);

        public static Point Middle(Point a, Point b, Point c) => a.Toward(b, 0.5).Toward(c, 1.0 / 3);

        /// <summary>Whether the engine takes it as a position. Not a number is no position.</summary>
        public static bool IsInRange(this Point point) =>
            Math.Abs(point.X) <= Limits.Coordinate && Math.Abs(point.Y) <= Limits.Coordinate && Math.Abs(point.Z) <= Limits.Coordinate;
    }
}
