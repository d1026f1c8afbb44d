#if GODOT
using Godot;

namespace Truewake {
    public static class GodotExtensions {
        private static readonly float[] Trains = new float[4 * Library.MaxWaves];
        private static readonly StringName SurfaceName = "tw_surface", FadeName = "tw_fade_depth";
        private static readonly StringName CountName = "tw_count", TrainsName = "tw_trains";

        /// <summary>A place or a direction in the world.</summary>
        public static Vector3 ToGodot(this Vector3d v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        /// <summary>One in a hull's frame, such as a seat, as a local position.</summary>
        public static Vector3 ToGodotLocal(this Vector3d v) => GodotAxes.Hull(v).ToGodot();

        public static Vector3d ToTruewake(this Vector3 v) => new Vector3d(v.X, v.Y, v.Z);

        public static Quaternion ToGodot(this Quaterniond rotation) {
            Quaterniond q = GodotAxes.Rotation(rotation);
            return new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
        }

        /// <summary>Sets the uniforms of sea.gdshaderinc.</summary>
        public static void SetWaves(this ShaderMaterial material, Waves waves) {
            for (int i = 0; i < 4 * waves.Count; i++) {
                Trains[i] = (float)waves.Trains[i / 4, i % 4];
            }
            material.SetShaderParameter(SurfaceName, waves.Surface);
            material.SetShaderParameter(FadeName, waves.FadeDepth);
            material.SetShaderParameter(CountName, (int)waves.Count);
            material.SetShaderParameter(TrainsName, Trains);
        }
    }
}
#endif
