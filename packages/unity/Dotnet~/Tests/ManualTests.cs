// The C# of the README and the manual, word for word.

namespace Wayfold.Tests;

internal static class ManualTests
{
    private const string Floor = """{"vertices": [0,0,0, 0,0,10, 10,0,10, 10,0,0], "indices": [0,1,2, 0,2,3]}""";

    public static void TheReadmeFindsARoute() => Beside("Level.navmesh.json", () =>
    {
        using var map = Map.Open("Level.navmesh.json");
        using var world = new World(map);
        using var searcher = new Searcher();
        Route route = searcher.FindPath(world, new(1, 0, 1), new(9, 0, 9), out Point[] points);

        Assert.Near(8 * Math.Sqrt(2), route.Length);
        Assert.Equal(2, points.Length);
    });

    public static void TheGuideGoesRoundACartAndMovesAnOrc() => Beside("level.wayfold", () =>
    {
        using var map = Map.Open("level.wayfold");
        using var world = new World(map);                  // one for each instance
        using var searcher = new Searcher(new SearchOptions { Partial = true });   // one for each thread

        world.PutBox("cart", center: new(5, 0.5, 5), size: new(1, 1, 2));
        Route route = searcher.FindPath(world, new(1, 0, 1), new(9, 0, 9), out Point[] points);
        Console.WriteLine(route.Status == Status.Complete ? $"{route.Length} m" : searcher.LastReason());

        world.Crowd.PutAgent("orc", new(1, 0, 1), radius: 0.4, speed: 3);
        world.Crowd.Chase("orc", new(9, 0, 9));
        world.Crowd.Step(0.05);
        foreach (Agent agent in world.Crowd.CopyTo(new Agent[100])) Console.WriteLine(agent.Position);

        string answer = searcher.Request(world, """{"remove_obstacle": "cart"}""");

        Assert.That(route.Status == Status.Complete && points.Length > 2, "it goes round the cart");
        Assert.Equal(AgentState.Moving, world.Crowd.CopyTo(new Agent[1])[0].State);
        Assert.Says("\"ok\"", answer);
    });

    /// <summary>The content tells the format, so a floor can stand in for any map.</summary>
    private static void Beside(string map, Action example)
    {
        var (before, folder) = (Environment.CurrentDirectory, Directory.CreateTempSubdirectory());
        try
        {
            Environment.CurrentDirectory = folder.FullName;
            File.WriteAllText(map, Floor);
            example();
        }
        finally
        {
            Environment.CurrentDirectory = before;
            folder.Delete(recursive: true);
        }
    }
}
