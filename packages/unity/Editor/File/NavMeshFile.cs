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
        public Point[] Vertices;
        public int[] Indices, Areas;

        /// <summary>What the file leaves out. They are for the user, and are not written.</summary>
        public List<string> Warnings = new();

        public IEnumerable<(Point A, Point B, Point C)> Triangles =>
            Enumerable.Range(0, Areas.Length).Select(at => (Corner(at, 0), Corner(at, 1), Corner(at, 2)));

        /// <summary>One line an item, and the same bytes on every system, so that exports diff well.</summary>
        public byte[] ToBytes()
        {
            string agent = Json.Object(
                ("name", Json.Text(Agent.Name)), ("radius", Json.Typed(Agent.Radius)),
                ("height", Json.Typed(Agent.Height)), ("climb", Json.Typed(Agent.Climb)));
            var areaTypes = AreaTypes.Select(it => Json.Object(
                ("area", Json.Number(it.Area)), ("name", Json.Text(it.Name)), ("cost", Json.Typed(it.Cost))));
            var indices = Areas.Select((_, at) => Json.List(Indices[(3 * at)..(3 * at + 3)].Select(it => Json.Number(it))));
            string entries = Json.Entries(
                ",\n",
                ("wayfold_unity", "1"),
                ("agent", agent),
                ("area_defaults", Lines(areaTypes)),
                ("keep_island", Keep?.ToString()),
                ("links", Lines(UniqueIds().Zip(Links, (id, link) => link.ToJson(id)))),
                ("vertices", Lines(Vertices.Select(it => it.ToString()))),
                ("indices", Lines(indices)),
                ("areas", Json.List(Areas.Select(it => Json.Number(it)))));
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

        private Point Corner(int triangle, int corner) => Vertices[Indices[3 * triangle + corner]];

        /// <summary>Objects may share a name, but links may not: the second becomes "name #2".</summary>
        private IEnumerable<string> UniqueIds()
        {
            var taken = new HashSet<string>();
            foreach (Link link in Links)
            {
                string name = string.IsNullOrWhiteSpace(link.Name) ? "link" : link.Name.Trim(), id = name;
                for (int number = 2; !taken.Add(id); number++) id = $"{name} #{Json.Number(number)}";
                yield return id;
            }
        }

        private static string Lines(IEnumerable<string> items) => $"[{string.Join(",", items.Select(it => $"\n  {it}"))}\n]";
    }
}
