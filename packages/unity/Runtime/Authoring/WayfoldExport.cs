// The settings that a scene keeps for its export.

using UnityEngine;

namespace Wayfold.Authoring
{
    /// <summary>Says what to export, and shows the result in the Scene view while selected.</summary>
    [AddComponentMenu("Navigation/Wayfold Export")]
    public sealed class WayfoldExport : MonoBehaviour
    {
        /// <summary>The agent type's name. Empty if only one type has a navmesh.</summary>
        [Tooltip("The agent type's name. Leave it empty if only one type has a navmesh.")]
        public string agentType = "";

        /// <summary>Marks the island to keep. Without it, all are kept.</summary>
        [Tooltip("Keeps only the island under this transform, and those that links join to it.")]
        public Transform keepIsland;

        /// <summary>Where the route in the Scene view starts.</summary>
        [Tooltip("Where the route in the Scene view starts.")]
        public Transform routeFrom;

        /// <summary>Where the route in the Scene view ends.</summary>
        [Tooltip("Where the route in the Scene view ends.")]
        public Transform routeTo;
    }
}
