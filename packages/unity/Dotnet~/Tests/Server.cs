// A level's export, as a server opens it.

namespace Wayfold.Tests;

internal sealed class Server : IDisposable
{
    public readonly Map Map;
    public readonly World World;
    public readonly Searcher Searcher = new();

    public Server(Level level)
    {
        level.Export();
        Map = Map.Open(level.File);
        World = new World(Map);
    }

    public Route Route(Point from, Point to) => Searcher.FindPath(World, from, to, out _);

    public void Dispose()
    {
        Searcher.Dispose();
        World.Dispose();
        Map.Dispose();
    }
}
