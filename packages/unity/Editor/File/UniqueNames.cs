// Objects may share a name, but links, obstacles and areas may not: the second becomes "name #2".

using System;
using System.Collections.Generic;

namespace Wayfold.Export
{
    internal sealed class UniqueNames
    {
        private readonly HashSet<string> taken = new();
        private readonly Dictionary<string, int> uses = new();

        public string Take(string name, string ifBlank)
        {
            name = string.IsNullOrWhiteSpace(name) ? ifBlank : name.Trim();
            name = name[..Math.Min(name.Length, Limits.Name)].TrimEnd();
            while (true)
            {
                int number = uses[name] = uses.GetValueOrDefault(name) + 1;
                string unique = number == 1 ? name : $"{name} #{Json.Number(number)}";
                if (taken.Add(unique)) return unique;
            }
        }
    }
}
