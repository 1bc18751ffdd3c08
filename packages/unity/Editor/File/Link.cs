// A link of the export, in world space.

using System;

namespace Wayfold.Export
{
    internal sealed class Link
    {
        public string Name;
        public Point From, To;
        public bool Bidirectional;
        public int Area;
        public float Width;

        /// <summary>As in Unity: the cost of a metre, or negative for the cost of the area.</summary>
        public float CostModifier = -1;

        /// <summary>Of the whole link. Unity lets a modifier be infinite, to make a link the last resort.</summary>
        private double Cost => Math.Min(Math.Min(CostModifier, Limits.LinkCost) * From.DistanceTo(To), Limits.LinkCost);

        public string ToJson(string id) => Json.Object(
            ("id", Json.Text(id)),
            ("from", From.ToString()),
            ("to", To.ToString()),
            ("width", Width > 0 ? Json.Typed(Width) : null),
            ("bidirectional", Json.Boolean(Bidirectional)),
            ("area", Json.Number(Area)),
            ("cost", CostModifier >= 0 ? Json.Number(Cost) : null));
    }
}
