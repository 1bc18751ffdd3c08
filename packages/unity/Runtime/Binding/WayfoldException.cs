// The error of a call into the engine.

using System;

namespace Wayfold
{
    /// <summary>What kind of input was bad. Later releases may add kinds.</summary>
    public enum ErrorCode
    {
        /// <summary>The file cannot be read, or holds no valid map.</summary>
        InvalidMap = WayfoldError.InvalidMap,
        /// <summary>A query or an edit is malformed, or does not suit the map.</summary>
        InvalidRequest = WayfoldError.InvalidRequest,
        /// <summary>The input is past a size limit.</summary>
        TooLarge = WayfoldError.TooLarge,
        /// <summary>A bug in Wayfold. An object that the call was changing can then only be disposed.</summary>
        Internal = WayfoldError.Internal,
        /// <summary>The request has the digest of another world.</summary>
        DigestMismatch = WayfoldError.DigestMismatch,
    }

    /// <summary>Bad input. Finding no route is an answer, not an exception.</summary>
    public sealed class WayfoldException : Exception
    {
        internal WayfoldException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>What kind of input was bad.</summary>
        public ErrorCode Code { get; }
    }
}
