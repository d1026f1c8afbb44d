using static Truewake.Native;

namespace Truewake {
    // What is built during play. A built boat keeps its class, but has its own size, shape and seats.
    public sealed unsafe partial class Client {
        public AdditionsView Additions =>
            Must(tw_client_get_additions(Handle, out var view, (uint)sizeof(AdditionsView)), view);

        /// <summary>Any boat has one. This and the rest throw if the boat is out of view.</summary>
        public HullView GetHull(BoatId boat) => Must(
            tw_client_get_hull(Handle, boat, out var view, (uint)sizeof(HullView)), view, "boat", boat.Value);

        /// <summary>In order of Y, then of Z, then of X.</summary>
        public HullBlock[] GetBlocks(BoatId boat) {
            var blocks = new HullBlock[GetHull(boat).BlockCount];
            uint count;
            fixed (HullBlock* room = blocks) {
                count = tw_client_list_blocks(Handle, boat, (int*)room, (uint)blocks.Length);
            }
            System.Array.Resize(ref blocks, (int)count);
            return blocks;
        }

        /// <summary>As <see cref="GetHullMesh"/>, for one boat as it is now.</summary>
        public Vector3d[] GetBoatMesh(BoatId boat) {
            GetHull(boat);
            return ReadMesh((client, _, room, capacity) => tw_client_get_boat_mesh(client, boat, room, capacity), 0);
        }

        public SeatView GetBoatSeat(BoatId boat, int seat) => Must(
            tw_client_get_boat_seat(Handle, boat, (uint)seat, out var view, (uint)sizeof(SeatView)), view, "seat", seat);

        /// <summary>
        /// The cell that holds a point of the world, which may be empty. False if the boat is out of
        /// view, or not of blocks.
        /// </summary>
        public bool TryFindBlock(BoatId boat, Vector3d point, out HullBlock block) {
            var found = new HullBlock();
            Result result = tw_client_find_block(Handle, boat, (double*)&point, (int*)&found);
            block = found;
            return Found(result);
        }
    }
}
