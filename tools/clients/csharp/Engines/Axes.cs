namespace Truewake {
    /// <summary>
    /// To Unity, whose world has +X east and +Z north, and whose models face +Z with +X to
    /// starboard.
    /// </summary>
    public static class UnityAxes {
        /// <summary>A place or a direction in the world.</summary>
        public static Vector3d World(Vector3d v) => new Vector3d(v.X, v.Y, -v.Z);

        /// <summary>A place or a direction in a hull's frame.</summary>
        public static Vector3d Hull(Vector3d v) => new Vector3d(-v.X, v.Y, v.Z);

        public static Quaterniond Rotation(Quaterniond q) => new Quaterniond(-q.Z, q.W, -q.X, q.Y);
    }

    /// <summary>
    /// To Godot, whose world is ours, and whose nodes face -Z with +X to starboard.
    /// </summary>
    public static class GodotAxes {
        public static Vector3d Hull(Vector3d v) => new Vector3d(-v.X, v.Y, -v.Z);

        public static Quaterniond Rotation(Quaterniond q) => new Quaterniond(q.Z, -q.W, -q.X, q.Y);
    }
}
