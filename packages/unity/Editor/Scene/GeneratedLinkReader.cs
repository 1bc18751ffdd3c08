// Reads the drops and jumps that a bake generated.
//
// No call lists them, so they come from the baked asset's own fields, which Unity does not document.
// One is believed only if it has all of them, and both of its ends are on the navmesh.

using UnityEditor;

namespace Wayfold.Export
{
    internal static class GeneratedLinkReader
    {
        private const int OneWay = 0, TwoWay = 1, LastArea = 31;

        public static void Read(BakedNavMesh baked, NavMeshProbe probe, NavMeshFile file)
        {
            using var asset = new SerializedObject(baked.Data);
            SerializedProperty links = asset.FindProperty("m_OffMeshLinks");
            if (links == null || !links.isArray)
            {
                file.Warnings.Add($"any links that were generated for \"{baked.Name}\" are left out: this version of Unity does not list them");
                return;
            }
            int unread = 0;
            for (int at = 0; at < links.arraySize; at++)
            {
                if (ReadOne(links.GetArrayElementAtIndex(at), baked, probe) is Link link) file.Links.Add(link);
                else unread++;
            }
            file.UnreadLinks += unread;
            if (unread > 0)
                file.Warnings.Add(
                    $"{unread} of the {links.arraySize} links that were generated for \"{baked.Name}\" cannot be read, and are " +
                    "left out; bake it again, or put NavMeshLinks in their place");
        }

        private static Link ReadOne(SerializedProperty link, BakedNavMesh baked, NavMeshProbe probe)
        {
            Point? End(string field)
            {
                if (link.FindPropertyRelative(field)?.vector3Value is not { } local) return null;
                Point end = (baked.Position + baked.Rotation * local).ToPoint();
                return probe.Nearest(end, baked.Agent.agentRadius + baked.Agent.agentClimb) == null ? null : end;
            }
            int? direction = link.FindPropertyRelative("m_LinkDirection")?.intValue, area = link.FindPropertyRelative("m_Area")?.intValue;
            if (direction is not (OneWay or TwoWay) || area is not (>= 0 and <= LastArea)) return null;
            if (End("m_Start") is not Point from || End("m_End") is not Point to) return null;
            return new Link { Name = "Generated", From = from, To = to, Bidirectional = direction == TwoWay, Area = area.Value };
        }
    }
}
