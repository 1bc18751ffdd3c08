// Loads a fresh copy of one baked navmesh, and asks Unity about it alone.
//
// Unity's calls answer for all that is loaded, and a scene's legacy navmesh cannot be unloaded. So what
// was there before is taken out of the triangulation, and heights are sampled on a copy high above it.

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace Wayfold.Export
{
    internal sealed class NavMeshProbe : IDisposable
    {
        /// <summary>Metres between that copy and the rest: more than any hill that their corners do not show.</summary>
        private const double Clearance = 200;

        /// <summary>A hit this near to the vertical through a point is above or below it.</summary>
        private const double Plumb = 0.02;

        /// <summary>Failing that, a hit this near will do. A tilted surface's border is not straight in plan view.</summary>
        private const double Beside = 0.25;

        /// <summary>
        /// How far to look, in agent heights. A short reach cannot find another storey. It is tried again
        /// because a tilted surface answers along its own up axis, each time nearer to the vertical.
        /// </summary>
        private static readonly float[] Reaches = { 0.5f, 0.5f, 0.5f, 0.5f, 2, 8 };

        public readonly List<Triangle> Triangles;

        private readonly NavMeshBuildSettings agent;
        private readonly Point lift;
        private NavMeshDataInstance instance;

        public NavMeshProbe(BakedNavMesh baked)
        {
            agent = baked.Agent;
            List<Triangle> others = Triangulate();
            instance = NavMesh.AddNavMeshData(baked.Data, baked.Position, baked.Rotation);
            Triangles = Without(Triangulate(), others);
            if (others.Count == 0 || Triangles.Count == 0) return;
            static IEnumerable<double> Heights(List<Triangle> triangles) => triangles.SelectMany(it => it.Corners).Select(it => it.Y);
            lift = new Point(0, Math.Ceiling(Heights(others).Max() - Heights(Triangles).Min() + Clearance), 0);
            instance.Remove();
            instance = NavMesh.AddNavMeshData(baked.Data, baked.Position + lift.ToVector(), baked.Rotation);
        }

        /// <summary>The point where Unity would put an agent. It has the detail and the height mesh that the triangles lack.</summary>
        public Point? Nearest(Point point, float reach, int areaMask = NavMesh.AllAreas)
        {
            var filter = new NavMeshQueryFilter { agentTypeID = agent.agentTypeID, areaMask = areaMask };
            if (!NavMesh.SamplePosition(point.Plus(lift).ToVector(), out NavMeshHit hit, reach, filter)) return null;
            return hit.position.ToPoint().Plus(lift, -1);
        }

        /// <inheritdoc cref="Wayfold.Export.HeightNear"/>
        public double? HeightNear(Point point, int area)
        {
            double guess = point.Y;
            double? beside = null;
            foreach (float reach in Reaches)
            {
                if (Nearest(point, reach * agent.agentHeight, 1 << area) is not Point hit) continue;
                if (Math.Abs(hit.Y - guess) > agent.agentHeight) break;
                if (hit.Aside(point) <= Plumb) return hit.Y;
                if (hit.Aside(point) <= Beside) beside = hit.Y;
                point = point.AtHeight(hit.Y);
            }
            return beside;
        }

        public void Dispose() => instance.Remove();

        private static List<Triangle> Triangulate()
        {
            NavMeshTriangulation mesh = NavMesh.CalculateTriangulation();
            Point[] Corners(int triangle) => Array.ConvertAll(mesh.indices[(3 * triangle)..(3 * triangle + 3)], it => mesh.vertices[it].ToPoint());
            return mesh.areas.Select((area, at) => new Triangle { Corners = Corners(at), Area = area }).ToList();
        }

        /// <summary>By count, since a copy of a navmesh that is still loaded has the very same triangles.</summary>
        private static List<Triangle> Without(List<Triangle> all, List<Triangle> others)
        {
            static (Point, Point, Point, int) Key(Triangle it) => (it.Corners[0], it.Corners[1], it.Corners[2], it.Area);
            var counts = others.GroupBy(Key).ToDictionary(group => group.Key, group => group.Count());
            return all.FindAll(it => !counts.ContainsKey(Key(it)) || counts[Key(it)]-- <= 0);
        }
    }
}
