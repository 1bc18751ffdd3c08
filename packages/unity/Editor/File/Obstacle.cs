// An obstacle of the export, in world space: one of the engine's upright shapes.

using System.Collections.Generic;
using System.Linq;

namespace Wayfold.Export
{
    internal sealed class Obstacle
    {
        public readonly string Name;
        private readonly (string Key, string Value) shape;

        private Obstacle(string name, string kind, params (string Key, string Value)[] entries) =>
            (Name, shape) = (name, (kind, Json.Object(entries)));

        /// <summary><paramref name="yaw"/> is in radians, and turns +X toward -Z as Unity does.</summary>
        public static Obstacle Box(string name, Point center, Point size, double yaw) =>
            new(name, "box", ("center", center.ToString()), ("size", size.ToString()), ("yaw", Json.Number(yaw)));

        public static Obstacle Cylinder(string name, Point center, double radius, double height) =>
            new(name, "cylinder", ("center", center.ToString()), ("radius", Json.Number(radius)), ("height", Json.Number(height)));

        public static Obstacle Polygon(string name, IEnumerable<Point> outline, double bottom, double top)
        {
            var points = outline.Select(it => Json.List(new[] { Json.Number(it.X), Json.Number(it.Z) }));
            return new(name, "polygon", ("points", Json.List(points)), ("bottom", Json.Number(bottom)), ("top", Json.Number(top)));
        }

        public string ToJson(string id) => Json.Object(("id", Json.Text(id)), shape);
    }
}
