// What an export holds, and how it is written. Nothing here touches Unity.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Wayfold.Export
{
    internal sealed class NavMeshFile
    {
        public const string Extension = ".navmesh.json";

        public (string Name, float Radius, float Height, float Climb) Agent;
        public List<(int Area, string Name, float Cost)> AreaTypes = new();
        public Point? Keep;
        public List<Link> Links = new();
        public List<Obstacle> Obstacles = new();
        public List<Triangle> Triangles = new();

        /// <summary>How many of the links that the bake generated could not be read.</summary>
        public int UnreadLinks;

        /// <summary>What the file leaves out or changes. They are for the user, and are not written.</summary>
        public List<string> Warnings = new();

        /// <summary>One line an item, and the same bytes on every system, so that exports diff well.</summary>
        public byte[] ToBytes()
        {
            if (Links.Count > Limits.Links) throw new ExportException($"{Links.Count} links are past the limit of {Limits.Links}");
            string agent = Json.Object(
                ("name", Json.Text(Agent.Name)), ("radius", Json.Typed(Agent.Radius)),
                ("height", Json.Typed(Agent.Height)), ("climb", Json.Typed(Agent.Climb)));
            var (areaNames, linkIds, obstacleIds) = (new UniqueNames(), new UniqueNames(), new UniqueNames());
            var areaTypes = AreaTypes.Select(it => Json.Object(
                ("area", Json.Number(it.Area)),
                ("name", Json.Text(areaNames.Take(it.Name, $"User {Json.Number(it.Area)}"))),
                ("cost", Json.Typed(it.Cost))));
            var (vertices, indices) = Triangle.Indexed(Triangles.Select(it => it.Corners));
            var detail = Triangles.Select((it, at) => it.Detail.Count > 0 ? it.DetailToJson(at) : null);
            string entries = Json.Entries(
                ",\n",
                ("wayfold_unity", "2"),
                ("agent", agent),
                ("area_defaults", Lines(areaTypes)),
                ("keep_island", Keep?.ToString()),
                ("links", Lines(Links.Select(it => it.ToJson(linkIds.Take(it.Name, "link"))))),
                ("unread_links", UnreadLinks > 0 ? Json.Number(UnreadLinks) : null),
                ("obstacles", Lines(Obstacles.Select(it => it.ToJson(obstacleIds.Take(it.Name, "obstacle"))))),
                ("vertices", Lines(vertices.Select(it => it.ToString()))),
                ("indices", Lines(indices)),
                ("areas", Json.List(Triangles.Select(it => Json.Number(it.Area)))),
                ("surfaces", Json.List(Triangles.Select(it => Json.Number(it.Surface)))),
                ("detail", Lines(detail.Where(it => it != null))));
            return Encoding.UTF8.GetBytes($"{{\n{entries}\n}}\n");
        }

        /// <summary>A server that watches <paramref name="path"/> never sees half of a file.</summary>
        public void Save(string path)
        {
            path = Path.GetFullPath(path);
            Directory.CreateDirectory(Path.GetDirectoryName(path));
            string draft = $"{path}.{Guid.NewGuid():N}.tmp";
            try
            {
                File.WriteAllBytes(draft, ToBytes());
                if (File.Exists(path)) File.Replace(draft, path, null);
                else File.Move(draft, path);
            }
            finally
            {
                File.Delete(draft);
            }
        }

        private static string Lines(IEnumerable<string> items) => $"[{string.Join(",", items.Select(it => $"\n  {it}"))}\n]";
    }
}
