// From a scene, through the exported file, to a route.

using Unity.AI.Navigation;
using UnityEngine;
using UnityEngine.AI;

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

    public static void ACarvingObstacleBlocksUntilTheServerRemovesIt()
    {
        using var level = new Level();
        (level.Crate.transform.position, level.Crate.size) = (new(5, 0.5f, 1), new(1, 1, 3));
        using var server = new Server(level);
        Assert.Equal(Status.Unreachable, server.Route(new(1, 0, 1), new(9, 0, 1)).Status);
        Assert.Says("Crate", server.Searcher.LastReason());
        server.Searcher.Request(server.World, """{"remove_obstacle": "Crate"}""");
        Assert.Near(8, server.Route(new(1, 0, 1), new(9, 0, 1)).Length);
    }

    public static void AnAgentWalksUnderTheHighEndOfALeaningObstacle()
    {
        using var level = new Level();
        // A pole of 10 m, whose foot is at x = 2 and which leans along +X.
        (level.Crate.center, level.Crate.size) = (new(0, 5, 0), new(0.2f, 10, 0.2f));
        (level.Crate.transform.position, level.Crate.transform.rotation) = (new(2, 0, 1), Quaternion.Euler(0, 0, -45));
        using var server = new Server(level);
        Assert.That(server.Route(new(3, 0, 0.1), new(3, 0, 1.9)).Length > 2, "its foot is in the way");
        Assert.Near(1.8, server.Route(new(6, 0, 0.1), new(6, 0, 1.9)).Length);
    }

    public static void TheEngineTakesObstaclesAtAnyAngle()
    {
        using var level = new Level();
        var random = new Random(7);
        float Side() => random.Next(4) == 0 ? 0 : 8 * random.NextSingle();
        float Angle() => random.Next(3) == 0 ? 45 * random.Next(8) : 360 * random.NextSingle();
        for (int count = 0; count < 300; count++)
        {
            var it = Level.Add<NavMeshObstacle>("Rubble");
            (it.carving, it.shape, it.size) = (true, (NavMeshObstacleShape)random.Next(2), new(Side(), Side(), Side()));
            (it.transform.position, it.transform.rotation) = (new(1000 + Side(), 0, Side()), Quaternion.Euler(Angle(), Angle(), Angle()));
        }
        using var server = new Server(level);
        Assert.Says("\"Rubble #300\"", server.Searcher.Request(server.World, """{"ask": "world"}"""));
    }

    public static void SurfacesThatTouchAreJoinedOnlyByALinkAlongAllItsWidth()
    {
        using var level = new Level();
        level.Settings.keepIsland = null;
        Level.Surface(0, (100, 0, 110, 40, 0, 0));
        Level.Surface(0, (110, 0, 120, 40, 0, 0));
        using (var apart = new Server(level)) Assert.Equal(Status.Unreachable, apart.Route(new(108.5, 0, 2), new(111.5, 0, 2)).Status);
        var gate = Level.Add<NavMeshLink>("Gate");
        (gate.startPoint, gate.endPoint, gate.width) = (new(109.5f, 0, 20), new(110.5f, 0, 20), 40);
        using var server = new Server(level);
        Assert.Near(3, server.Route(new(108.5, 0, 2), new(111.5, 0, 2)).Length);
    }

    public static void WhateverTheInspectorsAllowTheEngineReads()
    {
        using var level = new Level();
        (NavMesh.Areas[3], NavMesh.Areas[4], NavMesh.Areas[5], NavMesh.Areas[7]) = (("Mud", 0), ("Mud", float.PositiveInfinity), ("", 2e6f), ("Mud", 3));
        (level.Lift.costModifier, level.Lift.width, level.Lift.name) = (float.PositiveInfinity, 1e9f, new string('\u20ac', 2000));
        Level.Add<NavMeshLink>("Lost").endPoint = new(1e20f, 0, 0);
        (level.Crate.size, level.Cart.carving, level.Cart.name) = (new(float.PositiveInfinity, 1, 1), true, " ");
        using var server = new Server(level);
        Assert.Near(2 * 3, server.Route(new(10.5, 0, 1), new(12.5, 0, 1)).Cost);
        Assert.Says("\"area\": 7, \"name\": \"Mud #3\"", File.ReadAllText(level.File));
        string[] warnings =
            ["area 3, \"Mud\", costs 0, which", "area 4,", "area 5,", "is narrowed", "link \"Lost\" is left out", "obstacle \"Crate\" is left out"];
        Array.ForEach(warnings, words => Assert.Says(words, Level.Said));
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
