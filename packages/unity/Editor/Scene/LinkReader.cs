// Reads the links that were placed by hand. Unity's triangulation leaves them out.

using System;
using Unity.AI.Navigation;
using UnityEngine;

namespace Wayfold.Export
{
    internal static class LinkReader
    {
        /// <summary>Unity adds no link of this area.</summary>
        private const int NotWalkable = 1;

        /// <summary>The engine finds no sides to a link whose ends are this near in plan view.</summary>
        private const double Plumb = 1e-3;

        public static void Read(int agentType, NavMeshFile file)
        {
            foreach (NavMeshLink link in OpenScenes.Enabled<NavMeshLink>())
                if (link.agentTypeID == agentType) ReadLink(link, file);
            // By name, since Unity is taking this class away.
            foreach (Behaviour old in OpenScenes.Enabled<Behaviour>().FindAll(it => it.GetType().FullName == "UnityEngine.AI.OffMeshLink"))
            {
                // It names no agent type. Unity's own updater makes it a link for the default one.
                if (agentType == BakedNavMesh.Humanoid) ReadOffMeshLink(old, file);
                else file.Warnings.Add($"the OffMeshLink \"{old.name}\" is left out; replace it with a NavMeshLink for this agent type");
            }
        }

        private static void ReadLink(NavMeshLink link, NavMeshFile file)
        {
            Transform start = null, end = null;
#if WAYFOLD_NAVIGATION_2
            if (!link.activated) return;
            (start, end) = (link.startTransform, link.endTransform);
#endif
            var (from, to) = (Place(link, start, link.startPoint), Place(link, end, link.endPoint));
            Add(file, new Link
            {
                Name = link.name,
                From = from,
                To = to,
                Bidirectional = link.bidirectional,
                Area = link.area,
                CostModifier = link.costModifier,
                Width = link.width * LevelShare(to.Plus(from, -1), (link.transform.rotation * Vector3.up).ToPoint()),
            });
        }

        private static void ReadOffMeshLink(Behaviour link, NavMeshFile file)
        {
            T Get<T>(string property) => (T)link.GetType().GetProperty(property).GetValue(link);
            var (start, end) = (Get<Transform>("startTransform"), Get<Transform>("endTransform"));
            if (!Get<bool>("activated") || start == null || end == null) return;
            Add(file, new Link
            {
                Name = link.name,
                From = start.position.ToPoint(),
                To = end.position.ToPoint(),
                Bidirectional = Get<bool>("biDirectional"),
                Area = Get<int>("area"),
                CostModifier = Get<float>("costOverride"),
            });
        }

        private static void Add(NavMeshFile file, Link link)
        {
            if (link.Area == NotWalkable) return;
            if (link.Width > 0 && link.From.Aside(link.To) <= Plumb)
                file.Warnings.Add($"the link \"{link.Name}\" goes straight up, so only its centre line is used; move one end a little aside");
            if (link.Width > Limits.LinkWidth)
            {
                file.Warnings.Add($"the link \"{link.Name}\" is narrowed to the limit of {Limits.LinkWidth} m");
                link.Width = (float)Limits.LinkWidth;
            }
            if (link.From.IsInRange() && link.To.IsInRange()) file.Links.Add(link);
            else file.Warnings.Add($"the link \"{link.Name}\" is left out: it reaches past {Limits.Coordinate:0e0} m");
        }

        /// <summary>Not TransformPoint, which would apply the object's scale.</summary>
        private static Point Place(NavMeshLink link, Transform end, Vector3 local) =>
            (end != null ? end.position : link.transform.position + link.transform.rotation * local).ToPoint();

        /// <summary>
        /// How much of a link's width shows in plan view. Its ends are square to its direction and to its
        /// object's up axis, which may be rolled.
        /// </summary>
        private static float LevelShare(Point along, Point up)
        {
            var side = new Point(up.Y * along.Z - up.Z * along.Y, up.Z * along.X - up.X * along.Z, up.X * along.Y - up.Y * along.X);
            double length = side.DistanceTo(default);
            return length > 1e-4 ? (float)Math.Round(side.Aside(default) / length, 4) : 1;
        }
    }
}
