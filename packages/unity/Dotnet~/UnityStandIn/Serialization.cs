// Stands in for the editor's view of the fields that Unity saves, and for the settings that have no other.

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed class SerializedObject : IDisposable
    {
        private readonly SerializedProperty root;

        public SerializedObject(Object obj) => root = new(obj.Fields);

        public SerializedProperty FindProperty(string propertyPath) => root.FindPropertyRelative(propertyPath);

        public void Dispose() { }
    }

    public sealed class SerializedProperty
    {
        private readonly object value;

        internal SerializedProperty(object value) => this.value = value;

        public bool isArray => value is List<object>;
        public int arraySize => ((List<object>)value).Count;
        public int intValue => (int)value;
        public float floatValue => (float)value;
        public string stringValue => (string)value;
        public Vector3 vector3Value => (Vector3)value;
        public Object objectReferenceValue => (Object)value;

        public SerializedProperty GetArrayElementAtIndex(int index) => new(((List<object>)value)[index]);

        public SerializedProperty FindPropertyRelative(string relativePropertyPath) =>
            relativePropertyPath.Split('.').Aggregate(this, (parent, name) =>
                parent?.value is Dictionary<string, object> fields && fields.TryGetValue(name, out object field) ? new(field) : null);
    }

    public static class Unsupported
    {
        public static Object GetSerializedAssetInterfaceSingleton(string className)
        {
            var areas = UnityEngine.AI.NavMesh.Areas.Select(it => new Dictionary<string, object> { ["name"] = it.Name, ["cost"] = it.Cost });
            return className == "NavMeshProjectSettings" ? new() { Fields = { ["areas"] = areas.ToList<object>() } } : null;
        }
    }
}

namespace UnityEditor.AI
{
    public static class NavMeshBuilder
    {
        /// <summary>Its field <c>m_NavMeshData</c> is the scene's legacy navmesh.</summary>
        public static Object navMeshSettingsObject { get; } = new();
    }
}
