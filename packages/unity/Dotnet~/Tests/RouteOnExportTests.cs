// From a scene, through the exported file, to a route.

using UnityEngine;

namespace Wayfold.Tests;

internal static class RouteOnExportTests
{
    public static void AServerFindsTheRouteThroughMudAndALift()
    {
        using var level = new Level();
        level.Export();
        using var map = Map.Open(level.File);
        using var world = new World(map);
        using var searcher = new Searcher(new SearchOptions { Radius = 0.35 });
        Route route = searcher.FindPath(world, new(1, 0, 1), new(19, 5, 1), out _);
        Assert.Near(9 + 3 + 5 + 6, route.Length);
        Assert.Near(9 + 3 * 2.5 + 5 * 2 + 6, route.Cost);
        Assert.Says("\"Lift\"", searcher.LastAnswer());
        Assert.Says("dropped 1 island", map.Notes.Single());
    }

    public static void TheGizmosDrawKeptAndDroppedTrianglesAndTheRoute()
    {
        using var level = new Level();
        (level.Settings.routeFrom, level.Settings.routeTo) = (Level.At(11, 0, 1), Level.At(19, 5, 1));
        level.Draw();
        Assert.Equal((6 * 6, 2 * 6, 3 * 2), (Gizmos.Drawn[Color.green].Length, Gizmos.Drawn[Color.red].Length, Gizmos.Drawn[Color.yellow].Length));
        Assert.That(Gizmos.Drawn[Color.red].All(corner => corner.x < 0), "the roof is what was dropped");
        Assert.Says("13 m, cost 21", Level.Said);

        (level.Lift.enabled, level.Settings.keepIsland) = (false, null);
        level.Draw();
        Assert.Equal(0, Gizmos.Drawn[Color.red].Length);
        Assert.Says("island", Debug.Said[^1]);
    }
}
