// The package is laid out as Unity's Package Manager demands.

using System.Text.Json;
using System.Text.RegularExpressions;

namespace Wayfold.Tests;

internal static class PackageTests
{
    private static string Package => Path.Combine(Program.Root, "packages", "unity");

    /// <summary>Unity ignores, in a package from Git, whatever has no meta file.</summary>
    public static void EachAssetHasAMetaFileWithItsOwnGuid()
    {
        var all = Directory.GetFileSystemEntries(Package, "*", SearchOption.AllDirectories)
            .Select(path => Path.GetRelativePath(Package, path)).Where(path => !path.Contains('~')).ToHashSet();
        var metas = all.Where(path => path.EndsWith(".meta")).ToList();
        var unmatched = all.Except(metas).Select(path => path + ".meta").ToHashSet();
        unmatched.SymmetricExceptWith(metas);
        Assert.Equal("", string.Join(", ", unmatched));
        var guids = metas.Select(path => Regex.Match(File.ReadAllText(Path.Combine(Package, path)), "guid: [0-9a-f]{32}\\s").Value);
        Assert.Equal(metas.Count, guids.Where(guid => guid != "").Distinct().Count());
    }

    public static void ThePackageHasTheEnginesVersion()
    {
        using var manifest = JsonDocument.Parse(File.ReadAllText(Path.Combine(Package, "package.json")));
        string version = manifest.RootElement.GetProperty("version").GetString();
        Assert.Says($"\nversion = \"{version}\"", File.ReadAllText(Path.Combine(Program.Root, "Cargo.toml")));
        Assert.Equal(version, typeof(Map).Assembly.GetName().Version.ToString(3));
    }
}
