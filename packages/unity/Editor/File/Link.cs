// A link of the export, in world space.

namespace Wayfold.Export
{
    internal sealed class Link
    {
        public string Name;
        public Point From, To;
        public bool Bidirectional;
        public int Area;

        /// <summary>As in Unity: the cost of a metre, or negative for the cost of the area.</summary>
        public float CostModifier;

        public string ToJson(string id) => Json.Object(
            ("id", Json.Text(id)),
            ("from", From.ToString()),
            ("to", To.ToString()),
            ("bidirectional", Json.Boolean(Bidirectional)),
            ("area", Json.Number(Area)),
            ("cost", CostModifier < 0 ? null : Json.Number(CostModifier * From.DistanceTo(To))));
    }
}
