// Reads the links, which Unity's triangulation leaves out.

using Unity.AI.Navigation;
using UnityEngine;

namespace Wayfold.Export
{
    internal static class LinkReader
    {
        /// <summary>Unity adds no link of this area.</summary>
        private const int NotWalkable = 1;

        public static void Read(int agentType, NavMeshFile file)
        {
            foreach (NavMeshLink link in OpenScenes.Enabled<NavMeshLink>())
            {
                if (link.agentTypeID != agentType || link.area == NotWalkable) continue;
                Transform start = null, end = null;
#if WAYFOLD_NAVIGATION_2
                if (!link.activated) continue;
                (start, end) = (link.startTransform, link.endTransform);
#endif
                file.Links.Add(new Link
                {
                    Name = link.name,
                    From = Place(link, start, link.startPoint),
                    To = Place(link, end, link.endPoint),
                    Bidirectional = link.bidirectional,
                    Area = link.area,
                    CostModifier = link.costModifier,
                });
                if (link.width > 0) file.Warnings.Add($"the link \"{link.name}\" is exported as its centre line, without its width");
            }
            // By name, since Unity is taking this class away.
            foreach (Behaviour old in OpenScenes.Enabled<Behaviour>().FindAll(it => it.GetType().Name == "OffMeshLink"))
                file.Warnings.Add($"the OffMeshLink \"{old.name}\" is not exported; replace it with a NavMeshLink");
        }

        /// <summary>Not TransformPoint, which would apply the object's scale.</summary>
        private static Point Place(NavMeshLink link, Transform end, Vector3 local) =>
            (end != null ? end.position : link.transform.position + link.transform.rotation * local).ToPoint();
    }
}
