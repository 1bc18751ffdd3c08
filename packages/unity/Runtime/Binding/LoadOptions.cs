// The options with which a map is read.

namespace Wayfold
{
    /// <summary>What a <see cref="Map"/>'s file does not say itself. One that its format cannot honour is an error.</summary>
    public sealed class LoadOptions
    {
        /// <summary>The encoding of a text file, such as <c>windows-1252</c>; by default, what its byte order mark or XML declaration says, or else UTF-8.</summary>
        public string Encoding { get; set; }

        /// <summary>The vehicle type whose lanes to read from a LIF file that has several.</summary>
        public string VehicleType { get; set; }

        /// <summary>For a scene: the greatest fall, in metres, for which ledges get one-way links down.</summary>
        public double? Drop { get; set; }

        /// <summary>For a scene: the widest gap, in metres, that gets two-way links across.</summary>
        public double? Jump { get; set; }

        /// <summary>Whether to index a map that has no index; by default, only a scene that is baked on the way.</summary>
        public bool? Index { get; set; }

        /// <summary>Whether a scene is baked so that it takes pieces, as by default; or into a smaller map that takes none.</summary>
        public bool? Pieces { get; set; }

        internal string ToJson() => Json.Object(
            ("encoding", Encoding == null ? null : Json.Text(Encoding)),
            ("vehicle_type", VehicleType == null ? null : Json.Text(VehicleType)),
            ("drop", Drop == null ? null : Json.Number(Drop.Value)),
            ("jump", Jump == null ? null : Json.Number(Jump.Value)),
            ("index", Index == null ? null : Json.Boolean(Index.Value)),
            ("pieces", Pieces == null ? null : Json.Boolean(Pieces.Value)));
    }
}
