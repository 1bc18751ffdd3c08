// Answers the requests of a conformance case through the binding, for comparison with the native answers.

using System.Text;

namespace Wayfold.Tests;

internal static class Batch
{
    public static void Run(string folder)
    {
        using var map = Map.Open(Path.Combine(folder, "map.wayfold"));
        using var world = new World(map);
        using var searcher = new Searcher();
        using var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false)) { NewLine = "\n" };
        foreach (string request in File.ReadLines(Path.Combine(folder, "requests.jsonl")))
        {
            try
            {
                output.WriteLine(searcher.Request(world, request));
            }
            catch (WayfoldException)
            {
                output.WriteLine(searcher.LastAnswer());
            }
        }
    }
}
