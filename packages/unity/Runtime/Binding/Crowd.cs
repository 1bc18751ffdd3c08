// A world's agents.

using System;
using System.Runtime.InteropServices;

namespace Wayfold
{
    /// <summary>What an agent is doing. Later releases may add states.</summary>
    public enum AgentState
    {
        /// <summary>It has no task.</summary>
        Idle = WayfoldAgentState.Idle,
        /// <summary>It is on its way.</summary>
        Moving = WayfoldAgentState.Moving,
        /// <summary>It stands for now: for a route, behind an obstacle or another agent, or in a pause.</summary>
        Waiting = WayfoldAgentState.Waiting,
        /// <summary>It is between the ends of a link.</summary>
        OnLink = WayfoldAgentState.OnLink,
        /// <summary>It is at its goal, or as near to its quarry as it was asked to be.</summary>
        Arrived = WayfoldAgentState.Arrived,
        /// <summary>It cannot go on. It tries again when the world changes.</summary>
        Blocked = WayfoldAgentState.Blocked,
        /// <summary>Another state, which only a JSON answer names.</summary>
        Other = WayfoldAgentState.Other,
    }

    /// <summary>An agent, as the last step left it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Agent
    {
        /// <summary>Where it is.</summary>
        public readonly Point Position;
        /// <summary>The level unit vector that it faces along.</summary>
        public readonly Point Heading;
        /// <summary>Its level velocity, in metres a second.</summary>
        public readonly Point Velocity;
        /// <summary>What it is doing.</summary>
        public readonly AgentState State;
        /// <summary>Why it cannot reach its goal. It may still be moving, as far as it can get.</summary>
        public readonly Reason Reason;
    }

    /// <summary>Agents that find their own routes and avoid one another. It lasts as long as its world.</summary>
    public sealed unsafe class Crowd
    {
        private readonly NativeHandle handle;

        internal Crowd(NativeHandle world) => handle = world;

        /// <summary>How many agents there are.</summary>
        public int Count
        {
            get
            {
                TryCopyTo(default, out int count);
                return count;
            }
        }

        /// <summary>Adds an idle agent, or moves one and keeps its task and its other options. It stays <paramref name="radius"/> from others and from walls.</summary>
        public void PutAgent(string id, Point position, double radius, double speed)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_put_agent(world, text, position.ToNative(), radius, speed));
        }

        /// <summary>Takes an agent out. The others keep their order.</summary>
        public void RemoveAgent(string id)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_remove_agent(world, text));
        }

        /// <summary>Tells an agent to stand.</summary>
        public void Stop(string id)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_agent_stop(world, text));
        }

        /// <summary>Tells an agent to go somewhere and stop. If it cannot, its state and reason will say so.</summary>
        public void GoTo(string id, Point goal)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_agent_go_to(world, text, goal.ToNative()));
        }

        /// <summary>Tells an agent to go to each stop in turn, round and round, waiting <paramref name="pause"/> seconds at each.</summary>
        public void Patrol(string id, ReadOnlySpan<Point> stops, double pause = 0)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
            fixed (Point* start = stops)
                Interop.Check(Native.wayfold_agent_patrol(world, text, (WayfoldPoint*)start, (nuint)stops.Length, pause));
        }

        /// <summary>Tells an agent to get within <paramref name="distance"/> of a point. Call it whenever the point moves.</summary>
        public void Chase(string id, Point quarry, double distance = 0)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_agent_chase(world, text, quarry.ToNative(), distance));
        }

        /// <summary>Puts a player, or an agent on a manual link, where the game has it.</summary>
        public void MoveAgent(string id, Point position)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_move_agent(world, text, position.ToNative()));
        }

        /// <summary>Ends an agent's crossing of a manual link, which the game has played.</summary>
        public void FinishLink(string id)
        {
            using var world = handle.Use();
            fixed (byte* text = Interop.ToUtf8(id, nameof(id), stackalloc byte[Interop.IdBytes]))
                Interop.Check(Native.wayfold_finish_link(world, text));
        }

        /// <summary>Moves everyone on.</summary>
        public void Step(double seconds)
        {
            using var world = handle.Use();
            Interop.Check(Native.wayfold_crowd_step(world, seconds));
        }

        /// <summary>Writes the agents in the order in which they were added, and gives the part that was written.</summary>
        public Span<Agent> CopyTo(Span<Agent> agents) => TryCopyTo(agents, out int count)
            ? agents[..count]
            : throw new ArgumentException($"It has room for {agents.Length} of {count} agents.", nameof(agents));

        private bool TryCopyTo(Span<Agent> agents, out int count)
        {
            using var world = handle.Use();
            nuint needed;
            fixed (Agent* start = agents)
            {
                bool fits = Interop.Fits(Native.wayfold_crowd_agents(world, (WayfoldAgent*)start, (nuint)agents.Length, &needed));
                count = (int)needed;
                return fits;
            }
        }
    }
}
