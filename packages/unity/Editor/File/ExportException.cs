// The error of an export.

using System;

namespace Wayfold.Export
{
    /// <summary>The scene cannot be exported. The message says what to change.</summary>
    public sealed class ExportException : Exception
    {
        internal ExportException(string message) : base(message) { }
    }
}
