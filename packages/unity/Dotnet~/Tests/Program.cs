// Runs each public method of the test classes. A test framework would need a package source.

using System.Globalization;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Wayfold.Tests;

internal static class Program
{
    /// <summary>The root of the repository.</summary>
    public static string Root;

    /// <summary>
    /// Arguments: ROOT, for the tests that must do without the native library; ROOT LIBRARY, for the
    /// others; or ROOT LIBRARY CASE, to answer a conformance case.
    /// </summary>
    private static int Main(string[] arguments)
    {
        Root = arguments[0];
        string library = arguments.ElementAtOrDefault(1);
        NativeLibrary.SetDllImportResolver(typeof(Map).Assembly, (_, _, _) => NativeLibrary.Load(library ?? "absent"));
        Type[] suites = library == null
            ? [typeof(ExportTests), typeof(SceneTests), typeof(ObstacleTests), typeof(PackageTests), typeof(MissingLibraryTests)]
            : [typeof(BindingTests), typeof(RouteOnExportTests), typeof(GroundTests), typeof(ManualTests)];

        // Whatever forgets the invariant culture writes nonsense.
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NegativeSign) = (",", "\u2212");
        CultureInfo.CurrentCulture = culture;

        if (arguments is [_, _, string folder])
        {
            Batch.Run(folder);
            return 0;
        }
        var tests = suites.SelectMany(suite => suite.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
        int failures = tests.Count(test => !Passes(test));
        Console.WriteLine($"{tests.Count - failures} passed; {failures} failed");
        return failures == 0 ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        Console.Write($"test {test.DeclaringType.Name}.{test.Name} ... ");
        try
        {
            test.Invoke(null, null);
            Console.WriteLine("ok");
            return true;
        }
        catch (TargetInvocationException error)
        {
            Console.WriteLine($"FAILED\n{error.InnerException}");
            return false;
        }
    }
}

internal static class Assert
{
    public static void Equal<T>(T expected, T actual) =>
        That(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, but found {actual}");

    public static void Near(double expected, double actual) =>
        That(Math.Abs(expected - actual) < 1e-3, $"expected about {expected}, but found {actual}");

    public static void Says(string words, string text) => That(text.Contains(words), $"\"{text}\" does not say \"{words}\"");

    public static T Throws<T>(string words, Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            Says(words, error.Message);
            return error;
        }
        throw new Exception($"expected a {typeof(T).Name}");
    }

    public static void That(bool holds, string message)
    {
        if (!holds) throw new Exception(message);
    }
}
