// The most that the engine reads. Unity's inspectors let larger values through.

namespace Wayfold.Export
{
    internal static class Limits
    {
        public const double Coordinate = 1e9, LinkCost = 1e15, LinkWidth = 1000;
        public const float LeastAreaCost = 1e-6f, AreaCost = 1e6f;
        public const int Triangles = 20_000_000, Links = 100_000;

        /// <summary>In characters. Even with a number after it, such a name is a short enough id.</summary>
        public const int Name = 300;
    }
}
