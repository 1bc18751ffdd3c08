// A triangle of the export, in world space.

using System.Collections.Generic;
using System.Linq;

namespace Wayfold.Export
{
    internal sealed class Triangle
    {
        public Point[] Corners;
        public int Area;

        /// <summary>The number of the navmesh that it is part of.</summary>
        public int Surface;

        /// <summary>The corners of smaller triangles that give its heights. None if it lies on the ground.</summary>
        public List<Point[]> Detail = new();

        /// <summary>A point of it that is on the ground.</summary>
        public Point Middle
        {
            get
            {
                Point[] facet = Detail.Count == 0 ? Corners : Detail[Detail.Count / 2];
                return Points.Middle(facet[0], facet[1], facet[2]);
            }
        }

        public string DetailToJson(int number)
        {
            var (vertices, indices) = Indexed(Detail);
            var rounded = vertices.Select(it => Json.List(new[] { it.X, it.Y, it.Z }.Select(value => Json.Typed((float)value))));
            return Json.Object(("triangle", Json.Number(number)), ("vertices", Json.List(rounded)), ("indices", Json.List(indices)));
        }

        /// <summary>Each point once, and for each triangle the JSON of its three indices.</summary>
        public static (List<Point> Vertices, List<string> Indices) Indexed(IEnumerable<Point[]> triangles)
        {
            var (vertices, numbers) = (new List<Point>(), new Dictionary<Point, int>());
            string Index(Point point)
            {
                if (numbers.TryAdd(point, vertices.Count)) vertices.Add(point);
                return Json.Number(numbers[point]);
            }
            return (vertices, triangles.Select(corners => Json.List(corners.Select(Index))).ToList());
        }
    }
}
