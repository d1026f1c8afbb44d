using static Truewake.Native;

namespace Truewake {
    // The level and its sea. All of it is there from the state Waiting on.
    public sealed unsafe partial class Client {
        private delegate uint ShapeReader(ClientHandle client, uint index, double* numbers, uint capacity);

        public LevelView Level =>
            Must(tw_client_get_level(Handle, out var level, (uint)sizeof(LevelView)), level);

        /// <summary>From west to east. The array needs room for the level's TerrainColumns.</summary>
        public void GetTerrainRow(int row, double[] heights) {
            fixed (double* room = heights) {
                Must(tw_client_get_terrain_row(Handle, (uint)row, room, (uint)heights.Length), 0, "terrain row", row);
            }
        }

        /// <summary>Fills the array with the ground and its hollows, from (x, z) eastward.</summary>
        public void GetGroundRow(double x, double z, double step, double[] heights) {
            fixed (double* room = heights) {
                Must(tw_client_get_ground_row(Handle, x, z, step, room, (uint)heights.Length), 0);
            }
        }

        /// <summary>It changes whenever a hollow does, and is 0 while there is none.</summary>
        public uint GroundRevision => tw_client_ground_revision(Handle);

        public ClassView GetClass(uint index) => Must(
            tw_client_get_class(Handle, index, out var view, (uint)sizeof(ClassView)), view, "class", index);
        public SeatView GetSeat(uint classIndex, int seat) => Must(
            tw_client_get_seat(Handle, classIndex, (uint)seat, out var view, (uint)sizeof(SeatView)), view, "seat", seat);
        public BerthView GetBerth(int index) => Must(
            tw_client_get_berth(Handle, (uint)index, out var view, (uint)sizeof(BerthView)), view, "berth", index);
        public SolidView GetSolid(int index) => Must(
            tw_client_get_solid(Handle, (uint)index, out var view, (uint)sizeof(SolidView)), view, "solid", index);

        /// <summary>Three corners for each triangle, anticlockwise from outside, in the world.</summary>
        public Vector3d[] GetSolidMesh(int index) {
            GetSolid(index);
            return ReadMesh(tw_client_get_solid_mesh, (uint)index);
        }

        /// <summary>The same, in the hull's frame.</summary>
        public Vector3d[] GetHullMesh(uint classIndex) {
            GetClass(classIndex);
            return ReadMesh(tw_client_get_hull_mesh, classIndex);
        }

        public Probe Probe(double x, double z) =>
            Must(tw_client_probe(Handle, x, z, out var probe, (uint)sizeof(Probe)), probe);

        /// <summary>Finds the first thing that a ray enters. It goes through those kinds, and that boat.</summary>
        public bool Cast(Vector3d from, Vector3d to, out RayHit hit, HitKinds passes = 0,
                         BoatId boat = default(BoatId)) {
            var ray = new RayDesc { Size = (uint)sizeof(RayDesc), Passes = passes, From = from, To = to, Boat = boat };
            Check(tw_client_cast(Handle, ref ray, out hit, (uint)sizeof(RayHit)));
            return hit.Kind != 0;
        }

        /// <summary>At <see cref="MatchTime"/>, this is the surface that the boats ride on.</summary>
        public SeaSample SampleSea(double x, double z, double matchTime) => Must(
            tw_client_sample_sea(Handle, x, z, matchTime, out var sample, (uint)sizeof(SeaSample)), sample);

        public int WaterCount => (int)tw_client_count_waters(Handle);
        public WaterView GetWater(int index) => Must(
            tw_client_get_water(Handle, (uint)index, out var view, (uint)sizeof(WaterView)), view, "water", index);

        public MapVector[] GetWaterOutline(int index) {
            GetWater(index);
            return ReadOutline(tw_client_get_water_outline, (uint)index);
        }

        /// <summary>Keep the origin near the camera, since a shader's floats lose the phase.</summary>
        public Waves GetWaves(int index, MapVector origin, double matchTime) => Must(
            tw_client_get_waves(Handle, (uint)index, origin.East, origin.South, matchTime, out var waves,
                                (uint)sizeof(Waves)), waves, "water", index);

        private Vector3d[] ReadMesh(ShapeReader read, uint index) {
            uint triangles = read(Handle, index, null, 0);
            var corners = new Vector3d[3 * triangles];
            fixed (Vector3d* room = corners) {
                read(Handle, index, (double*)room, triangles);
            }
            return corners;
        }

        private MapVector[] ReadOutline(ShapeReader read, uint index) {
            var corners = new MapVector[read(Handle, index, null, 0)];
            fixed (MapVector* room = corners) {
                read(Handle, index, (double*)room, (uint)corners.Length);
            }
            return corners;
        }
    }
}
