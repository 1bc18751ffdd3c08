// Stands in for UnityEngine: objects, scenes, vectors, the log and gizmos.

using System;
using System.Collections.Generic;
using System.Linq;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);

        public static Vector3 right => new(1, 0, 0);
        public static Vector3 up => new(0, 1, 0);
        public static Vector3 forward => new(0, 0, 1);

        public float magnitude => MathF.Sqrt(x * x + y * y + z * z);
    }

    public struct Quaternion
    {
        private Numerics.Quaternion turn;

        public static Quaternion Euler(float x, float y, float z)
        {
            const float radians = MathF.PI / 180;
            return new() { turn = Numerics.Quaternion.CreateFromYawPitchRoll(y * radians, x * radians, z * radians) };
        }

        public static Quaternion Inverse(Quaternion rotation) => new() { turn = Numerics.Quaternion.Conjugate(rotation.turn) };

        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            var turned = Numerics.Vector3.Transform(new(point.x, point.y, point.z), rotation.turn);
            return new(turned.X, turned.Y, turned.Z);
        }
    }

    public enum Color { green, red, yellow }

    public class Object
    {
        /// <summary>What Unity saves of it: values, and lists and dictionaries of them.</summary>
        public readonly Dictionary<string, object> Fields = new();

        public string name { get; set; }
    }

    public sealed class GameObject : Object
    {
        private readonly List<Component> components = new();

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
            SceneManagement.SceneManager.Roots.Add(this);
        }

        public Transform transform { get; }
        public bool activeInHierarchy { get; set; } = true;

        public T AddComponent<T>() where T : Component, new()
        {
            components.Add(new T { gameObject = this, name = name });
            return (T)components[^1];
        }

        public T[] GetComponentsInChildren<T>() => components.OfType<T>().ToArray();
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; } = Quaternion.Euler(0, 0, 0);
        public Vector3 localScale { get; set; } = new(1, 1, 1);
        public Vector3 lossyScale => localScale;

        public Vector3 TransformPoint(Vector3 point) =>
            position + rotation * new Vector3(point.x * localScale.x, point.y * localScale.y, point.z * localScale.z);
    }

    public class Behaviour : Component
    {
        public bool enabled { get; set; } = true;
    }

    public class MonoBehaviour : Behaviour { }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }

    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public static class Application
    {
        public static bool isPlaying { get; set; }
    }

    public static class Debug
    {
        /// <summary>All that the user was told: in the log, a dialog, a help box or a label.</summary>
        public static readonly List<string> Said = new();

        public static void Log(object message) => Said.Add(message.ToString());

        public static void LogWarning(object message) => Log(message);
    }

    public static class Gizmos
    {
        public static readonly Dictionary<Color, Vector3[]> Drawn = new();

        public static Color color { get; set; }

        public static void DrawLineList(ReadOnlySpan<Vector3> points) =>
            Drawn[color] = points.Length % 2 == 0 ? points.ToArray() : throw new ArgumentException("an odd number of points");
    }

    public static class GUILayout
    {
        public static bool Button(string text) => false;
    }

    public static class GUIUtility
    {
        public static void ExitGUI() { }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public string name => "Level";
        public bool isLoaded => true;

        public GameObject[] GetRootGameObjects() => SceneManager.Roots.ToArray();
    }

    public static class SceneManager
    {
        public static readonly List<GameObject> Roots = new();

        public static int sceneCount => 1;

        public static Scene GetSceneAt(int index) => default;

        public static Scene GetActiveScene() => default;

        public static bool SetActiveScene(Scene scene) => true;
    }
}
