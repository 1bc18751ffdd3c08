// The shapes that carving obstacles are exported as.

using System.Text.Json;
using UnityEngine;
using UnityEngine.AI;
using static Wayfold.Tests.Level;

namespace Wayfold.Tests;

internal static class ObstacleTests
{
    public static void ABoxTakesItsCentreSizeRotationAndScale()
    {
        JsonElement box = Shape("box", NavMeshObstacleShape.Box, new(1, 2, 3), Quaternion.Euler(0, 90, 0));
        Assert.Near(0, PointOf(box.GetProperty("center")).DistanceTo(new(10, 3, 12)));
        Assert.Equal(new Point(2, 6, 12), PointOf(box.GetProperty("size")));
        Assert.Near(Math.PI / 2, box.GetProperty("yaw").GetDouble());
    }

    public static void ABoxOnItsSideIsStillABox()
    {
        JsonElement box = Shape("box", NavMeshObstacleShape.Box, new(1, 2, 3), Quaternion.Euler(-90, 30, 0));
        Assert.Equal(new Point(2, 12, 6), PointOf(box.GetProperty("size")));
        Assert.Near(Math.PI / 6, box.GetProperty("yaw").GetDouble());
    }

    public static void ACapsuleTakesTheLargerScaleForItsRadiusAndIsNoLowerThanASphere()
    {
        foreach (var (height, exported) in new[] { (2f, 6.0), (0.1f, 4.0) })
        {
            JsonElement cylinder = Shape("cylinder", NavMeshObstacleShape.Capsule, new(1, height, 1), Quaternion.Euler(0, 0, 0));
            Assert.Equal(new Point(8, 3, 10), PointOf(cylinder.GetProperty("center")));
            Assert.Equal((2, exported), (cylinder.GetProperty("radius").GetDouble(), cylinder.GetProperty("height").GetDouble()));
        }
    }

    public static void ACapsuleThatLiesDownIsThePrismRoundIt()
    {
        JsonElement prism = Shape("polygon", NavMeshObstacleShape.Capsule, new(0.25f, 2, 0.25f), Quaternion.Euler(90, 0, 0));
        Assert.Near(-0.5, prism.GetProperty("bottom").GetDouble());
        Assert.Near(0.5, prism.GetProperty("top").GetDouble());
        foreach (var (axis, expected) in new[] { (0, 1.0), (1, 6.0) })
        {
            var all = prism.GetProperty("points").EnumerateArray().Select(point => point[axis].GetDouble()).ToList();
            Assert.That(all.Max() - all.Min() - expected is >= 0 and < 0.03, $"it spans {all.Max() - all.Min()}, not {expected}");
        }
    }

    /// <summary>The only obstacle of the export, since the cart does not carve.</summary>
    private static JsonElement Shape(string key, NavMeshObstacleShape shape, Vector3 size, Quaternion rotation)
    {
        using var level = new Level();
        Transform transform = level.Crate.transform;
        (level.Crate.shape, level.Crate.center, level.Crate.size) = (shape, new(1, 1, 0), size);
        (transform.position, transform.rotation, transform.localScale) = (new(10, 0, 10), rotation, new(-2, 3, 4));
        return level.Export().GetProperty("obstacles").EnumerateArray().Single().GetProperty(key);
    }
}
