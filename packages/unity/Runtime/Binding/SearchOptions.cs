// The options of a searcher.

using System.Collections.Generic;
using System.Linq;

namespace Wayfold
{
    /// <summary>Which length a route minimises.</summary>
    public enum Measure
    {
        /// <summary>As seen from above, so that hills and stairs add nothing.</summary>
        Plan,

        /// <summary>Over the ground, in 3D.</summary>
        Surface,
    }

    /// <summary>The options of a <see cref="Searcher"/>. One that a map cannot honour is an error, never ignored.</summary>
    public sealed class SearchOptions
    {
        /// <summary>When the goal cannot be reached, go to the reachable point nearest to it.</summary>
        public bool Partial { get; set; }

        /// <summary>The agent's whole radius; by default, the one that the map was made for.</summary>
        public double? Radius { get; set; }

        /// <summary>On a baked map, the headroom that the agent needs.</summary>
        public double? Height { get; set; }

        /// <summary>On a baked map, the highest step that the agent takes.</summary>
        public double? Climb { get; set; }

        /// <summary>On a baked map, the steepest slope that the agent walks, in degrees.</summary>
        public double? Slope { get; set; }

        /// <summary>Whether the vehicle carries a load, for a graph whose edges have load restrictions.</summary>
        public bool Loaded { get; set; }

        /// <summary>Which length to minimise.</summary>
        public Measure Measure { get; set; }

        /// <summary>What each metre climbed adds to a route's cost.</summary>
        public double AscentCost { get; set; }

        /// <summary>The most polygons, cells or nodes that one search may expand.</summary>
        public int? Budget { get; set; }

        /// <summary>The cost of a metre in an area, in place of the map's own.</summary>
        public Dictionary<byte, double> AreaCosts { get; } = new();

        /// <summary>Areas to keep off.</summary>
        public List<byte> ExcludedAreas { get; } = new();

        internal string ToJson() => Json.Object(
            ("partial", Json.Boolean(Partial)),
            ("loaded", Json.Boolean(Loaded)),
            ("radius", Radius is double radius ? Json.Number(radius) : null),
            ("height", Height is double height ? Json.Number(height) : null),
            ("climb", Climb is double climb ? Json.Number(climb) : null),
            ("slope", Slope is double slope ? Json.Number(slope) : null),
            ("measure", Json.Text(Measure == Measure.Surface ? "surface" : "plan")),
            ("ascent_cost", Json.Number(AscentCost)),
            ("budget", Budget is int budget ? Json.Number(budget) : null),
            ("area_costs", Json.Object(AreaCosts.Select(it => (Json.Number(it.Key), Json.Number(it.Value))).ToArray())),
            ("excluded_areas", Json.List(ExcludedAreas.Select(it => Json.Number(it)))));
    }
}
