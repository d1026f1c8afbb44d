// The library fills in these structs, whose fields its headers explain in full.
#pragma warning disable 169, 414, 649

namespace Truewake {
    /// <summary>Counts to starboard, up and astern from a hull's corner, and may be negative.</summary>
    public struct HullCell {
        public int X, Y, Z;
    }

    public struct HullBlock {
        public HullCell Cell;
        /// <summary>From 1 to 9 times a plain block's, or 0 for a cell that is empty.</summary>
        public int Weight;
    }

    /// <summary>A revision changes with what it is of, and is 0 while that is as the level has it.</summary>
    [CName("tw_additions_view")]
    public struct AdditionsView {
        /// <summary>Those that commands added follow these.</summary>
        public uint LevelClassCount, LevelSolidCount;
        public uint ClassRevision, SolidRevision, HullRevision;
        public uint BuiltBoatCount;
    }

    /// <summary>One boat's hull as it is now. Points are in the hull's frame.</summary>
    [CName("tw_hull_view")]
    public struct HullView {
        /// <summary>0 until it is built on. Rebuild its mesh when this changes.</summary>
        public uint Revision;
        /// <summary>0 if it is not of blocks.</summary>
        public uint BlockCount;
        /// <summary>The least and the greatest cell that has a block.</summary>
        public HullCell Low, High;
        public double BlockSize;
        /// <summary>The port, bottom and bow corner of cell (0, 0, 0).</summary>
        public Vector3d Corner;
        /// <summary>Of its waterline at rest.</summary>
        public Vector3d Middle;
        public Vector3d CenterOfMass;
        public double Length, Beam, Draught, Height, Mass, TopSpeed, DepthNeeded;
        /// <summary>What it could carry before it went under, in kg.</summary>
        public double Reserve;

        public Vector3d MiddleOf(HullCell cell) => new Vector3d(
            Corner.X - (cell.X + 0.5) * BlockSize, Corner.Y + (cell.Y + 0.5) * BlockSize,
            Corner.Z - (cell.Z + 0.5) * BlockSize);
    }
}
