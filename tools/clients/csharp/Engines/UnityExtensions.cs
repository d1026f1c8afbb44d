#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace Truewake {
    public static class UnityExtensions {
        private static readonly Vector4[] Trains = new Vector4[Library.MaxWaves];

        /// <summary>A place or a direction in the world.</summary>
        public static Vector3 ToUnity(this Vector3d v) => Narrow(UnityAxes.World(v));

        /// <summary>One in a hull's frame, such as a seat, as a local position.</summary>
        public static Vector3 ToUnityLocal(this Vector3d v) => Narrow(UnityAxes.Hull(v));

        public static Vector3d ToTruewake(this Vector3 v) => UnityAxes.World(new Vector3d(v.x, v.y, v.z));

        public static Quaternion ToUnity(this Quaterniond rotation) {
            Quaterniond q = UnityAxes.Rotation(rotation);
            return new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
        }

        /// <summary>Sets the uniforms of sea.hlsl, whose offsets are then along Unity's x and z.</summary>
        public static void SetWaves(this Material material, Waves waves) {
            for (int i = 0; i < waves.Count; i++) {
                Trains[i] = new Vector4((float)waves.Trains[i, 0], -(float)waves.Trains[i, 1],
                                        (float)waves.Trains[i, 2], (float)waves.Trains[i, 3]);
            }
            material.SetFloat("tw_surface", (float)waves.Surface);
            material.SetFloat("tw_fade_depth", (float)waves.FadeDepth);
            material.SetInteger("tw_count", (int)waves.Count);
            material.SetVectorArray("tw_trains", Trains);
        }

        private static Vector3 Narrow(Vector3d v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);
    }
}
#endif
