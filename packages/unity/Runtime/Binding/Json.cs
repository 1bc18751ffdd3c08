// Spells values as JSON. .NET Standard has no JSON writer, and Unity's cannot leave a key out.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;

[assembly: InternalsVisibleTo("Wayfold.Editor")]

namespace Wayfold
{
    internal static class Json
    {
        /// <summary>17 digits always read back as the same bits; on Mono, the "R" format may not.</summary>
        public static string Number(double value) => value.ToString("G17", CultureInfo.InvariantCulture);

        /// <summary>A setting as it was typed: 0.35, not 0.3499999940395355.</summary>
        public static string Typed(float value) => value.ToString("R", CultureInfo.InvariantCulture);

        public static string Boolean(bool value) => value ? "true" : "false";

        public static string Text(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char letter in text)
            {
                if (letter == '"' || letter == '\\') quoted.Append('\\').Append(letter);
                else if (letter < ' ') quoted.Append(FormattableString.Invariant($"\\u{(int)letter:x4}"));
                else quoted.Append(letter);
            }
            return quoted.Append('"').ToString();
        }

        public static string List(IEnumerable<string> items) => $"[{string.Join(", ", items)}]";

        /// <summary>An entry whose value is null is left out.</summary>
        public static string Object(params (string Key, string Value)[] entries) => $"{{{Entries(", ", entries)}}}";

        public static string Entries(string separator, params (string Key, string Value)[] entries) =>
            string.Join(separator, entries.Where(it => it.Value != null).Select(it => $"{Text(it.Key)}: {it.Value}"));
    }
}
