// Turns a box or a capsule that lies at any angle into the engine's upright shapes.

using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfold.Export
{
    internal static class Solids
    {
        /// <summary>A shape whose ends are this near to one vertical line is upright, in metres.</summary>
        private const double Plumb = 0.005;

        /// <summary>The least half size, so that a flat shape has an outline too.</summary>
        private const double Thinnest = 0.001;

        /// <summary>A leaning shape is cut into layers of about this height, but no more than so many.</summary>
        private const double Layer = 0.5, MostLayers = 16;

        /// <summary>Points round a capsule's waist. It has half as many steps from pole to pole.</summary>
        private const int Sides = 16;

        /// <summary><paramref name="axes"/> are its three directions, and <paramref name="halves"/> its half size along each.</summary>
        public static IEnumerable<Obstacle> Box(string name, Point center, Point[] axes, double[] halves, double agentHeight)
        {
            int up = Enumerable.Range(0, 3).OrderBy(at => axes[at].Aside(default)).First();
            if (axes[up].Aside(default) * halves.Max() <= Plumb)
            {
                var (across, along) = (up == 0 ? 1 : 0, up == 2 ? 1 : 2);
                var size = new Point(2 * halves[across], 2 * halves[up], 2 * halves[along]);
                return new[] { Obstacle.Box(name, center, size, Math.Atan2(0 - axes[across].Z, axes[across].X)) };
            }
            Point Corner(int signs) => Enumerable.Range(0, 3)
                .Aggregate(center, (point, at) => point.Plus(axes[at], Math.Max(halves[at], Thinnest) * (2 * (signs >> at & 1) - 1)));
            return Leaning(name, Enumerable.Range(0, 8).Select(Corner).ToList(), agentHeight);
        }

        /// <summary><paramref name="half"/> is from its middle to a tip. One that is shorter than it is wide is a sphere.</summary>
        public static IEnumerable<Obstacle> Capsule(string name, Point center, Point axis, double radius, double half, double agentHeight)
        {
            double shaft = Math.Max(half - radius, 0);
            if (axis.Aside(default) * shaft <= Plumb)
                return new[] { Obstacle.Cylinder(name, center, radius, 2 * (shaft * Math.Abs(axis.Y) + radius)) };
            const double step = 2 * Math.PI / Sides;
            // The sides between the points must be outside the sphere.
            double reach = Math.Max(radius, Thinnest) / Math.Cos(step / 2);
            var points =
                from end in new[] { -shaft, shaft }
                from tilt in Enumerable.Range(0, Sides / 2 + 1).Select(at => at * step)
                from turn in Enumerable.Range(0, Sides).Select(at => at * step)
                let level = reach * Math.Sin(tilt)
                select center.Plus(axis, end).Plus(new Point(level * Math.Cos(turn), radius * Math.Cos(tilt), level * Math.Sin(turn)));
            return Leaning(name, points.ToList(), agentHeight);
        }

        /// <summary>
        /// The prism round <paramref name="points"/>; or one for each layer, if that would take much
        /// ground where an agent can walk under the shape.
        /// </summary>
        private static IEnumerable<Obstacle> Leaning(string name, List<Point> points, double agentHeight)
        {
            var (bottom, top, whole) = (points.Min(it => it.Y), points.Max(it => it.Y), Hull(points));
            if (top - bottom > agentHeight)
            {
                int count = (int)Math.Min(Math.Ceiling((top - bottom) / Layer), MostLayers);
                double Level(int at) => bottom + (top - bottom) * at / count;
                var layers = Enumerable.Range(0, count).Select(at => Hull(Between(points, Level(at), Level(at + 1)))).ToList();
                if (layers.Average(Ground) < Ground(whole) / 2)
                    return layers.Select((outline, at) => Obstacle.Polygon(name, outline, Level(at), Level(at + 1)));
            }
            return new[] { Obstacle.Polygon(name, whole, bottom, top) };
        }

        /// <summary>Points whose hull is the part of that of <paramref name="points"/> between two heights.</summary>
        private static IEnumerable<Point> Between(List<Point> points, double low, double high) =>
            points.Where(it => low <= it.Y && it.Y <= high).Concat(
                from level in new[] { low, high }
                from below in points.Where(it => it.Y < level)
                from above in points.Where(it => it.Y > level)
                select below.Toward(above, (level - below.Y) / (above.Y - below.Y)));

        /// <summary>The convex outline in plan view (Andrew, 1979).</summary>
        private static List<Point> Hull(IEnumerable<Point> points)
        {
            // In whole tenths of a millimetre, each turn is told exactly, so the outline cannot cross itself.
            const double units = 1e4;
            var sorted = points.Select(it => new Point(Math.Round(it.X * units), 0, Math.Round(it.Z * units)))
                .Distinct().OrderBy(it => it.X).ThenBy(it => it.Z).ToList();
            return Chain(sorted).Concat(Chain(Enumerable.Reverse(sorted))).Select(it => new Point(it.X / units, 0, it.Z / units)).ToList();
        }

        private static IEnumerable<Point> Chain(IEnumerable<Point> sorted)
        {
            var chain = new List<Point>();
            foreach (Point next in sorted)
            {
                while (chain.Count > 1 && Points.Orient(chain[^2], chain[^1], next) <= 0) chain.RemoveAt(chain.Count - 1);
                chain.Add(next);
            }
            return chain.SkipLast(1);
        }

        private static double Ground(List<Point> outline) =>
            outline.Skip(1).Select((point, before) => Points.Orient(outline[0], outline[before], point)).Sum() / 2;
    }
}
