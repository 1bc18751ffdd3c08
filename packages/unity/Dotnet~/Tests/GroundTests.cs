// The export follows the ground that Unity's triangles cut through.

using Unity.AI.Navigation;
using UnityEngine;

namespace Wayfold.Tests;

internal static class GroundTests
{
    private const float Tile = 32;

    public static void OnHillsRoutesCartsAndLinksAreAllOnTheGround()
    {
        foreach (float height in new[] { 2, 4 })
        {
            using var level = new Level();
            float Hills(float x, float z) => height * MathF.Sin(x / 6 + 1) * MathF.Sin(z / 8 + 2);
            Bake(level, (0, 0, Tile, Tile, Hills), (Tile, 0, 2 * Tile, 11, Hills), (Tile, 11, 2 * Tile, Tile, Hills));
            var random = new Random(6);
            Point On(double x, double z) => new(x, Hills((float)x, (float)z), z);
            Point Anywhere() => On(4 + (2 * Tile - 8) * random.NextDouble(), 4 + (Tile - 8) * random.NextDouble());
            for (int count = 0; count < 20; count++)
            {
                var link = Level.Add<NavMeshLink>("Hop");
                (link.startPoint, link.endPoint, link.costModifier) = (Vector(Anywhere()), Vector(Anywhere()), 100);
            }
            using var server = new Server(level);
            Assert.Equal("", string.Join("; ", server.Map.Notes));
            for (int count = 0; count < 50; count++)
            {
                Point from = Anywhere();
                Assert.Equal(Status.Complete, server.Searcher.FindPath(server.World, from, Anywhere(), out Point[] points).Status);
                AssertOnGround(points, Hills);
                using var world = new World(server.Map);
                world.PutBox("cart", new(from.X, from.Y + 0.4, from.Z), new(1, 0.8, 2));
                server.Searcher.FindPath(world, On(from.X - 3, from.Z), On(from.X + 3, from.Z), out points);
                Assert.That(points.Any(it => Math.Abs(it.Z - from.Z) > 1), $"the cart at {from} blocks nothing");
            }
        }
    }

    public static void AValleyIsFoundUnderABridgeThatItsTrianglesPassThrough()
    {
        using var level = new Level();
        static float Valley(float x, float z) => -6 * MathF.Pow(MathF.Sin(x * MathF.PI / Tile), 2);
        Bake(level, (0, 0, Tile, 8, Valley), (8, -2, 24, 10, (_, _) => 0));
        using var server = new Server(level);
        server.Searcher.FindPath(server.World, new(1, 0, 1), new(31, 0, 7), out Point[] points);
        AssertOnGround(points, Valley);
        Assert.Near(14, server.Route(new(9, 0, 4), new(23, 0, 4)).Length);
    }

    public static void AMoundIsFoundInALevelTriangleAndTreadsInARamp()
    {
        static float Mound(float x, float z) => MathF.Max(0, 1 - 0.8f * MathF.Sqrt((x - 7) * (x - 7) + (z - 20) * (z - 20)));
        static float Stairs(float x, float z) => 0.3f * MathF.Floor(x);
        foreach (var (ground, width, z) in new (Func<float, float, float>, float, float)[] { (Mound, Tile, 20), (Stairs, 1, 0.5f) })
        {
            using var level = new Level();
            Bake(level, (0, 0, 15.5f, width, ground));
            using var server = new Server(level);
            for (float x = 0.2f; x < 15; x += 0.2f)
            {
                var point = new Point(x, ground(x, z), z);
                bool isAtRiser = width == 1 && Math.Abs(x - MathF.Round(x)) < 0.125;
                Assert.That(isAtRiser || server.Searcher.NearestPoint(server.World, point)?.DistanceTo(point) <= 0.1, $"{point} is off the export");
            }
        }
    }

    public static void ASurfaceThatIsMovedTurnedAndTiltedIsSampledWhereItIs()
    {
        using var level = new Level();
        static float Hill(float x, float z) => 2 * MathF.Sin(x / 5) * MathF.Sin(z / 5);
        Bake(level, (0, 0, 16, 16, Hill));
        Transform pose = level.Ground.transform;
        (pose.position, pose.rotation) = (new(3000, 200, -2000), Quaternion.Euler(15, 40, 0));
        using var server = new Server(level);
        Assert.That(!Level.Said.Contains("no height"), Level.Said);
        for (float at = 1; at < 16; at += 0.5f)
        {
            Vector3 on = pose.TransformPoint(new(at, Hill(at, 8), 8));
            var point = new Point(on.x, on.y, on.z);
            Assert.That(server.Searcher.NearestPoint(server.World, point)?.DistanceTo(point) <= 0.1, $"{point} is off the export");
        }
    }

    /// <summary>Leaves the level with nothing but these floors.</summary>
    private static void Bake(Level level, params (float X0, float Z0, float X1, float Z1, Func<float, float, float> Y)[] floors)
    {
        (level.Settings.keepIsland, level.Lift.enabled, level.Crate.enabled) = (null, false, false);
        level.Ground.navMeshData.Floors.Clear();
        level.Ground.navMeshData.Floors.AddRange(floors.Select(it => (it.X0, it.Z0, it.X1, it.Z1, it.Y, 0)));
    }

    private static void AssertOnGround(Point[] route, Func<float, float, float> ground)
    {
        Assert.That(route.Length > 1, "there is no route");
        foreach (var (a, b) in route.Zip(route.Skip(1)))
        {
            for (double share = 0; share <= 1; share += 0.125)
            {
                var (x, y, z) = (a.X + (b.X - a.X) * share, a.Y + (b.Y - a.Y) * share, a.Z + (b.Z - a.Z) * share);
                double error = y - ground((float)x, (float)z);
                Assert.That(Math.Abs(error) <= 0.1, $"the route is {error} m off the ground at {x}, {z}");
            }
        }
    }

    private static Vector3 Vector(Point point) => new((float)point.X, (float)point.Y, (float)point.Z);
}
