// Reads the obstacles that carve. Unity's own routes pass through the others.

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace Wayfold.Export
{
    internal static class ObstacleReader
    {
        public static List<NavMeshObstacle> Carvers() => OpenScenes.Enabled<NavMeshObstacle>().FindAll(it => it.carving);

        public static void Read(NavMeshFile file)
        {
            foreach (NavMeshObstacle obstacle in Carvers())
            {
                // The centre takes the whole transform. The shape is scaled and turned, but never sheared.
                Transform transform = obstacle.transform;
                Point center = transform.TransformPoint(obstacle.center).ToPoint();
                Point[] axes = Array.ConvertAll(new[] { Vector3.right, Vector3.up, Vector3.forward }, it => (transform.rotation * it).ToPoint());
                var (size, scale) = (obstacle.size, transform.lossyScale);
                bool isBox = obstacle.shape == NavMeshObstacleShape.Box;
                float round = Math.Max(Math.Abs(scale.x), Math.Abs(scale.z)) * size.x;
                double[] halves = Array.ConvertAll(
                    new[] { isBox ? size.x * scale.x : round, size.y * scale.y, isBox ? size.z * scale.z : round }, it => Math.Abs(it / 2.0));
                if (!center.IsInRange() || !(center.DistanceTo(default) + 2 * halves.Sum() <= Limits.Coordinate))
                    file.Warnings.Add($"the obstacle \"{obstacle.name}\" is left out: it reaches past {Limits.Coordinate:0e0} m");
                else if (isBox) file.Obstacles.AddRange(Solids.Box(obstacle.name, center, axes, halves, file.Agent.Height));
                else file.Obstacles.AddRange(Solids.Capsule(obstacle.name, center, axes[1], halves[0], halves[1], file.Agent.Height));
            }
        }
    }
}
