// The binding, as a server uses it.

using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Wayfold.Tests;

internal static class BindingTests
{
    private static readonly Point West = new(1, 0, 1), East = new(9, 0, 1);

    public static void RoutesGoRoundObstaclesAndSayWhyNot()
    {
        using World world = Floor();
        using var searcher = new Searcher();
        world.PutBox("Tür", new(5, 0, 0), new(2, 2, 6));
        Assert.Equal(Status.Complete, searcher.FindPath(world, West, East, out Point[] points).Status);
        Assert.Equal("[1, 0, 1] [4, 0, 3] [6, 0, 3] [9, 0, 1]", string.Join(' ', points));

        using World before = world.Snapshot();
        world.PutCylinder("Tür", new(5, 0, 2), 2.5, 2);
        Assert.Equal(Reason.Blocked, searcher.FindPath(world, West, East, out points).Reason);
        Assert.Says("Tür", searcher.LastReason());
        world.RemoveObstacle("Tür");
        Assert.Equal((2, 4), (searcher.FindPath(world, West, East, out _).Count, searcher.FindPath(before, West, East, out _).Count));
    }

    public static void APieceAddsFloorAndASceneLosesItsOwn()
    {
        using Map map = Map.Read("o Floor\nv 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\no Wall\nv 3 0 0\nv 3 0 4\nv 3 3 4\nv 3 3 0\nf 5 6 7 8\n"u8.ToArray());
        using var world = new World(map);
        using var searcher = new Searcher(new SearchOptions { AreaCosts = { [3] = 2 } });
        Point[] deck = { new(4, 0, 0), new(4, 0, 4), new(10, 0, 4), new(10, 0, 0) };
        Assert.Equal(true, world.HasIndex);
        world.PutPiece("Deck", deck, new[] { 0, 1, 2, 0, 2, 3 }, new byte[] { 3, 3 });
        Assert.Equal(Reason.Disconnected, searcher.FindPath(world, West, East, out _).Reason);
        world.RemovePiece("Wall");
        Assert.Equal(13, Math.Round(searcher.FindPath(world, West, East, out _).Cost, 6));
    }

    public static void OptionsReachTheEngine()
    {
        using World world = Floor();
        using Searcher dear = new(new SearchOptions { AreaCosts = { [0] = 2.5 }, Budget = 1000 }), shy = new(new SearchOptions { ExcludedAreas = { 0 } });
        Assert.Equal(20, dear.FindPath(world, West, East, out _).Cost);
        Assert.Equal(null, shy.NearestPoint(world, West));
    }

    public static void HeightsCountWhenTheyAreAskedTo()
    {
        using Map ramp = Map.Read("""{"vertices": [0,0,0, 0,0,4, 12,5,4, 12,5,0], "indices": [0,1,2, 0,2,3]}"""u8);
        using World world = new(ramp);
        using Searcher walker = new(new SearchOptions { Measure = Measure.Surface, AscentCost = 2 });
        Assert.Equal(23, walker.FindPath(world, new(0, 0, 2), new(12, 5, 2), out _).Cost);
        Assert.Equal(13, walker.FindPath(world, new(12, 5, 2), new(0, 0, 2), out _).Cost);
    }

    public static void AnEncodingAVehicleTypeAndALoadReachTheEngine()
    {
        byte[] lif = System.Text.Encoding.Latin1.GetBytes("""
            {"layouts": [{"nodes": [
              {"nodeId": "Tür", "nodePosition": {"x": 0, "y": 0}, "vehicleTypeNodeProperties": [{"vehicleTypeId": "tug"}, {"vehicleTypeId": "lift"}]},
              {"nodeId": "B", "nodePosition": {"x": 5, "y": 0}, "vehicleTypeNodeProperties": [{"vehicleTypeId": "tug"}]}],
             "edges": [{"startNodeId": "Tür", "endNodeId": "B", "vehicleTypeEdgeProperties": [
              {"vehicleTypeId": "tug", "loadRestriction": {"unloaded": false, "loaded": true}}]}]}]}
            """);
        using Map map = Map.Read(lif, new LoadOptions { Encoding = "windows-1252", VehicleType = "tug" });
        using var world = new World(map);
        using Searcher empty = new(), loaded = new(new SearchOptions { Loaded = true });
        Assert.Equal(Reason.Disconnected, empty.FindPath(world, new(0, 0, 0), new(5, 0, 0), out _).Reason);
        Assert.Says("from \"Tür\"", empty.LastReason());
        Assert.Equal(5, loaded.FindPath(world, new(0, 0, 0), new(5, 0, 0), out _).Cost);
    }

    public static void ASceneGetsTheDropsThatItsOptionsAskFor()
    {
        byte[] scene = System.Text.Encoding.UTF8.GetBytes(
            "v 0 1 0\nv 0 1 4\nv 4 1 4\nv 4 1 0\nf 1 2 3 4\nv 4 0 0\nv 4 0 4\nv 9 0 4\nv 9 0 0\nf 5 6 7 8\n");
        using Map map = Map.Read(scene, new LoadOptions { Drop = 2, Jump = 1 });
        using var world = new World(map);
        using var searcher = new Searcher();
        Assert.Equal(Status.Complete, searcher.FindPath(world, new(1, 1, 2), new(8, 0, 2), out _).Status);
        Assert.Says("\"kind\":\"drop\"", searcher.LastAnswer());
    }

    public static void AShortSpanIsReportedAndNotOverrun()
    {
        using World world = Floor();
        using var searcher = new Searcher();
        var points = new Point[2];
        Assert.Equal((false, 2, default(Point)), (searcher.TryFindPath(world, West, East, points.AsSpan(0, 1), out Route route), route.Count, points[1]));
        searcher.CopyLastPoints(points);
        Assert.Equal(East, points[1]);
        Assert.Throws<ArgumentException>("shorter than the route", () => searcher.CopyLastPoints(new Point[1]));
        Assert.Throws<ArgumentException>("room for 1 of 2", () => searcher.Slide(world, new Move[2], new Landing[1]));
    }

    public static void HotCallsAllocateNothing()
    {
        using World world = Floor();
        using var searcher = new Searcher();
        var (points, agents) = (new Point[8], new Agent[1]);
        world.Crowd.PutAgent("orc", West, 0.3, 1);
        long Tick()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            world.PutBox("cart", new(5, 0, 0), new(2, 2, 6));
            searcher.TryFindPath(world, West, East, points, out _);
            searcher.Slide(world, West, East);
            searcher.Raycast(world, West, East);
            world.Crowd.Chase("orc", East);
            world.Crowd.Step(0.05);
            world.Crowd.CopyTo(agents);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Tick();
        Assert.Equal(0, Tick());
    }

    public static void MovesAndRaysStopAtWalls()
    {
        using World world = Floor();
        using var searcher = new Searcher();
        Assert.Near(0, searcher.Slide(world, East, new(12, 0, 3)).Point.DistanceTo(new(10, 0, 3)));
        RayResult ray = searcher.Raycast(world, East, new(13, 0, 1));
        Assert.Near(0.25, ray.Share);
        Assert.Equal((new Point(-1, 0, 0), false, true), (ray.Normal, ray.IsClear, searcher.Raycast(world, West, East).IsClear));
        Assert.Equal(Reason.StartOffMap, searcher.Slide(world, new(50, 0, 0), West).Reason);
    }

    public static void AgentsDoAsTheyAreTold()
    {
        using World world = Floor();
        Crowd crowd = world.Crowd;
        string[] ids = ["gone", "walker", "hunter", "guard", "sleeper"];
        for (int at = 0; at < ids.Length; at++) crowd.PutAgent(ids[at], new(1, 0, 0.8 * at), 0.2, 2);
        crowd.RemoveAgent("gone");
        crowd.GoTo("walker", new(9, 0, 0.8));
        crowd.Chase("hunter", new(9, 0, 1.6), 3);
        crowd.Patrol("guard", [new(4, 0, 2.4), new(1, 0, 2.4)]);
        crowd.GoTo("sleeper", East);
        crowd.Stop("sleeper");
        for (int tick = 0; tick < 100; tick++) crowd.Step(0.05);

        Agent[] agents = crowd.CopyTo(new Agent[9]).ToArray();
        Assert.Equal((4, new Point(9, 0, 0.8)), (crowd.Count, agents[0].Position));
        Assert.Equal("Arrived Arrived Moving Idle", string.Join(' ', agents.Select(it => it.State)));
        Assert.That(agents[1].Position.X is > 5.9 and < 6.5, "the hunter keeps its distance");
        Assert.Throws<ArgumentException>("room for 1 of 4", () => crowd.CopyTo(new Agent[1]));
        Assert.Throws<WayfoldException>("no agent \"gone\"", () => crowd.Stop("gone"));
    }

    public static void BadInputThrows()
    {
        using World world = Floor();
        var searcher = new Searcher();
        Assert.Equal(ErrorCode.InvalidMap, Assert.Throws<WayfoldException>("höhle.obj: there is no such file", () => Map.Open("höhle.obj")).Code);
        Assert.Equal(ErrorCode.InvalidRequest, Assert.Throws<WayfoldException>("not valid JSON", () => searcher.Request(world, "{")).Code);
        Assert.Throws<WayfoldException>("no obstacle", () => world.RemoveObstacle(new string('x', 500)));
        Assert.Throws<ArgumentException>("NUL", () => world.RemoveObstacle("a\0b"));
        Assert.Throws<ArgumentNullException>("world", () => searcher.NearestPoint(null, West));
        searcher.Dispose();
        Assert.Throws<ObjectDisposedException>("", () => searcher.NearestPoint(world, West));
    }

    public static void WhatIsNotDisposedIsFreedByTheCollector()
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static nuint Leak()
        {
            World world = Floor();
            nuint live = Native.wayfold_live_handles();
            GC.KeepAlive(world);
            return live;
        }
        Assert.That(Leak() > 0, "the world has a handle");
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Assert.Equal(0u, Native.wayfold_live_handles());
    }

    /// <summary>The public structs are written by hand, and the native ones are generated.</summary>
    public static void PublicTypesMatchTheGeneratedOnes()
    {
        static string Layout(Type type) => type.IsEnum
            ? string.Join(' ', Enum.GetNames(type))
            : Marshal.SizeOf(type) + string.Concat(type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .Select(field => $" {field.Name.ToLowerInvariant()}@{Marshal.OffsetOf(type, field.Name)}"));
        (Type, Type)[] pairs =
        [
            (typeof(WayfoldPoint), typeof(Point)), (typeof(WayfoldRoute), typeof(Route)), (typeof(WayfoldMove), typeof(Move)),
            (typeof(WayfoldLanding), typeof(Landing)), (typeof(WayfoldRay), typeof(RayResult)),
            (typeof(WayfoldAgent), typeof(Agent)), (typeof(WayfoldAgentState), typeof(AgentState)),
            (typeof(WayfoldStatus), typeof(Status)), (typeof(WayfoldReason), typeof(Reason)),
        ];
        foreach (var (generated, ours) in pairs) Assert.Equal(Layout(generated), Layout(ours));
    }

    private static World Floor()
    {
        using Map map = Map.Read("""{"vertices": [0,0,0, 0,0,4, 10,0,4, 10,0,0], "indices": [0,1,2, 0,2,3]}"""u8), indexed = map.WithIndex();
        return new World(indexed);
    }
}
