// What searches give back. The native library writes these in place, so they have its layouts.

using System.Runtime.InteropServices;

namespace Wayfold
{
    /// <summary>How far a route gets.</summary>
    public enum Status
    {
        /// <summary>There is no route.</summary>
        Unreachable = WayfoldStatus.Unreachable,
        /// <summary>It ends as near the goal as it can. See <see cref="SearchOptions.Partial"/>.</summary>
        Partial = WayfoldStatus.Partial,
        /// <summary>It reaches the goal.</summary>
        Complete = WayfoldStatus.Complete,
    }

    /// <summary>Why a goal was not reached. Later releases may add reasons.</summary>
    public enum Reason
    {
        /// <summary>Nothing went wrong.</summary>
        None = WayfoldReason.None,
        /// <summary>The start is too far from walkable ground.</summary>
        StartOffMap = WayfoldReason.StartOffMap,
        /// <summary>The goal is too far from walkable ground.</summary>
        GoalOffMap = WayfoldReason.GoalOffMap,
        /// <summary>The ends are on different islands.</summary>
        Disconnected = WayfoldReason.Disconnected,
        /// <summary>There would be a route but for obstacles.</summary>
        Blocked = WayfoldReason.Blocked,
        /// <summary>There would be a route for a smaller radius.</summary>
        TooNarrow = WayfoldReason.TooNarrow,
        /// <summary>There would be a route for a smaller height.</summary>
        TooLow = WayfoldReason.TooLow,
        /// <summary>There would be a route for a greater climb or slope.</summary>
        TooSteep = WayfoldReason.TooSteep,
        /// <summary>Other agents, or a full link, hold an agent up.</summary>
        Crowded = WayfoldReason.Crowded,
        /// <summary>The search used up its budget.</summary>
        Budget = WayfoldReason.Budget,
        /// <summary>Vehicles on a graph wait for one another in a ring.</summary>
        Deadlock = WayfoldReason.Deadlock,
        /// <summary>Another reason, which only the JSON answer names.</summary>
        Other = WayfoldReason.Other,
    }

    /// <summary>A route, but for its points.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Route
    {
        /// <summary>How far it gets.</summary>
        public readonly Status Status;
        /// <summary>Why it is not complete.</summary>
        public readonly Reason Reason;
        /// <summary>The 3D length of its points.</summary>
        public readonly double Length;
        /// <summary>What was minimised: length in plan view times area cost, plus link costs.</summary>
        public readonly double Cost;
        private readonly nuint count;

        /// <summary>How many points it has.</summary>
        public int Count => (int)count;
    }

    /// <summary>A straight move along the ground.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Move
    {
        /// <summary>Where it starts. This is snapped onto the map.</summary>
        public readonly Point From;
        /// <summary>Where it is headed. The height does not count.</summary>
        public readonly Point To;

        /// <summary>The move between two points.</summary>
        public Move(Point from, Point to) => (From, To) = (from, to);
    }

    /// <summary>Where a move ends.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Landing
    {
        /// <summary>On the ground; or, if there is a reason, the start.</summary>
        public readonly Point Point;
        /// <summary>None, or that the start is off the map.</summary>
        public readonly Reason Reason;
    }

    /// <summary>How far a ray got.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct RayResult
    {
        /// <summary>Where it ended; or, if there is a reason, its start.</summary>
        public readonly Point Point;
        /// <summary>The level unit normal of the wall that it hit, or zeros.</summary>
        public readonly Point Normal;
        /// <summary>How much of the way it got, from 0 to 1.</summary>
        public readonly double Share;
        /// <summary>None, or that the start is off the map.</summary>
        public readonly Reason Reason;

        /// <summary>Whether it started on the map and hit nothing.</summary>
        public bool IsClear => Reason == Reason.None && Normal.Equals(default);
    }
}
