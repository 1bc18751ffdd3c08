// Finds the exporter's options among the editor's command-line arguments.

using System;
using System.Collections.Generic;

namespace Wayfold.Export
{
    internal sealed class BatchOptions
    {
        private const string Usage = "give -wayfoldScene SCENE -wayfoldOutput FILE, and perhaps -wayfoldAgent NAME";

        public string Scene, Output, Agent;

        public static BatchOptions Parse(IReadOnlyList<string> arguments)
        {
            var options = new BatchOptions();
            for (int at = 0; at < arguments.Count; at++)
            {
                string flag = arguments[at];
                if (!flag.StartsWith("-wayfold", StringComparison.OrdinalIgnoreCase)) continue;
                if (++at == arguments.Count || arguments[at].StartsWith('-'))
                    throw new ExportException($"{flag} has no value; {Usage}");
                switch (flag.ToLowerInvariant())
                {
                    case "-wayfoldscene": options.Scene = arguments[at]; break;
                    case "-wayfoldoutput": options.Output = arguments[at]; break;
                    case "-wayfoldagent": options.Agent = arguments[at]; break;
                    default: throw new ExportException($"there is no option {flag}; {Usage}");
                }
            }
            if (options.Scene == null || options.Output == null) throw new ExportException(Usage);
            return options;
        }
    }
}
