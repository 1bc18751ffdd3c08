// Covers a navmesh's triangles with smaller ones that follow the ground.
//
// A facet that strays from the ground is halved at its longest edge, and so is any that has a halved
// edge, which leaves no cracks (Rivara, 1984). Every height is found by walking from one that is known:
// a triangle can pass nearer to a bridge or a cave than to its own ground.

using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfold.Export
{
    /// <summary>The height of the navmesh's ground of <paramref name="area"/> that is just above or below a point.</summary>
    internal delegate double? HeightNear(Point point, int area);

    internal sealed class HeightDetail
    {
        /// <summary>Metres between the places at which the ground is compared: for an export, and for a preview.</summary>
        public const double Fine = 0.25, Rough = 2;

        /// <summary>How far a facet may be from the ground at those places. It is less than is promised in between.</summary>
        private const double Tolerance = 0.06;

        /// <summary>A corner this near the ground keeps Unity's own height.</summary>
        private const double OnGround = 0.01;

        /// <summary>How far inside its triangle a point is sampled, lest rounding put it off the navmesh.</summary>
        private const double Inset = 0.004;

        /// <summary>Millimetres keep the file short, and free of the noise of floats.</summary>
        private const int Decimals = 3;

        /// <summary>The points for which Unity gave no height, and that keep the triangle's.</summary>
        public readonly HashSet<Point> Unknown = new();

        private readonly Dictionary<Point, Point> corners = new();
        private readonly Dictionary<(Point, Point), Point> middles = new();
        private readonly HeightNear heightNear;
        private readonly double spacing, stride;

        public HeightDetail(HeightNear heightNear, double spacing, double agentHeight)
        {
            // In one stride, the steepest ground rises far less than the way to the next storey.
            (this.heightNear, this.spacing, stride) = (heightNear, spacing, Math.Max(agentHeight / 8, OnGround));
        }

        /// <summary>Puts the corners of <paramref name="triangles"/> on the ground, and gives them their detail.</summary>
        public void AddTo(List<Triangle> triangles)
        {
            triangles.ForEach(it => it.Corners = Array.ConvertAll(it.Corners, corner => Grounded(corner, it)));
            var facets = triangles.ConvertAll(it => new List<Facet> { new(it.Corners[0], it.Corners[1], it.Corners[2]) });
            for (int before = -1; before != middles.Count;)
            {
                before = middles.Count;
                for (int at = 0; at < triangles.Count; at++)
                {
                    var finer = new List<Facet>();
                    foreach (Facet facet in facets[at]) Refine(facet, triangles[at], finer);
                    facets[at] = finer;
                }
            }
            for (int at = 0; at < triangles.Count; at++)
                if (facets[at].Count > 1) triangles[at].Detail = facets[at].ConvertAll(it => new[] { it.A, it.B, it.C });
        }

        private Point Grounded(Point corner, Triangle source)
        {
            if (corners.TryGetValue(corner, out Point known)) return known;
            double? height = Sample(corner, source);
            if (height == null) Unknown.Add(corner);
            return corners[corner] = Math.Abs((height ?? corner.Y) - corner.Y) > OnGround ? corner.AtHeight(height.Value) : corner;
        }

        private void Refine(Facet facet, Triangle source, List<Facet> finished)
        {
            var (a, b, c) = (facet.A, facet.B, facet.C);
            bool isCracked = middles.ContainsKey(Edge(a, b)) || middles.ContainsKey(Edge(b, c)) || middles.ContainsKey(Edge(c, a));
            if (!isCracked && (facet.IsChecked || IsGoodEnough(facet, source)))
            {
                facet.IsChecked = true;
                finished.Add(facet);
                return;
            }
            Point middle = Halve(a, b, source);
            Refine(new Facet(a, middle, c), source, finished);
            Refine(new Facet(middle, b, c), source, finished);
        }

        private bool IsGoodEnough(Facet facet, Triangle source)
        {
            var (a, b, c) = (facet.A, facet.B, facet.C);
            // No facet is small enough to follow the riser of a step.
            if (a.Aside(b) <= spacing / 2 || Unknown.Contains(a) || Unknown.Contains(b) || Unknown.Contains(c)) return true;
            return Places(a, b, c).All(place => Sample(place, source) is double height && Math.Abs(height - place.Y) <= Tolerance);
        }

        /// <summary>The likeliest places to stray, and then rows along the longest edge.</summary>
        private IEnumerable<Point> Places(Point a, Point b, Point c)
        {
            yield return Points.Middle(a, b, c);
            yield return a.Toward(b, 0.5);
            yield return b.Toward(c, 0.5);
            yield return c.Toward(a, 0.5);
            double rows = Math.Ceiling(Math.Abs(Points.Orient(a, b, c)) / a.Aside(b) / spacing);
            for (int row = 0; row < rows; row++)
            {
                var (from, to) = (a.Toward(c, row / rows), b.Toward(c, row / rows));
                double steps = Math.Ceiling(from.Aside(to) / spacing);
                for (int step = 0; step <= steps; step++) yield return from.Toward(to, step / steps);
            }
        }

        private Point Halve(Point a, Point b, Triangle source)
        {
            (a, b) = Edge(a, b);
            if (middles.TryGetValue((a, b), out Point known)) return known;
            // Each new point makes two more facets.
            if (2 * middles.Count + corners.Count >= Limits.Triangles)
                throw new ExportException($"the ground's detail is past the limit of {Limits.Triangles} triangles; export a smaller part");
            Point middle = a.Toward(b, 0.5);
            double strides = Math.Ceiling(a.Aside(middle) / stride), last = a.Y;
            double? height = null;
            for (int step = 1; step <= strides; step++)
            {
                height = Sample(a.Toward(middle, step / strides).AtHeight(last), source);
                last = height ?? last;
            }
            if (height == null) Unknown.Add(middle);
            return middles[(a, b)] = middle.AtHeight(Math.Round(height ?? middle.Y, Decimals));
        }

        private double? Sample(Point point, Triangle source)
        {
            Point inside = Points.Middle(source.Corners[0], source.Corners[1], source.Corners[2]).AtHeight(point.Y);
            return heightNear(point.Toward(inside, Inset / Math.Max(point.Aside(inside), Inset)), source.Area);
        }

        private static (Point, Point) Edge(Point a, Point b) => a.X < b.X || (a.X == b.X && a.Z < b.Z) ? (a, b) : (b, a);

        /// <summary>Its longest edge, in plan view, runs from A to B.</summary>
        private struct Facet
        {
            public readonly Point A, B, C;
            public bool IsChecked;

            public Facet(Point a, Point b, Point c)
            {
                var (ab, bc, ca) = (a.Aside(b), b.Aside(c), c.Aside(a));
                (A, B, C) = ab >= bc && ab >= ca ? (a, b, c) : bc >= ca ? (b, c, a) : (c, a, b);
                IsChecked = false;
            }
        }
    }
}
