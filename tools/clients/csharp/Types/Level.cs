// The library fills in these structs, whose fields its headers explain in full.
#pragma warning disable 169, 414, 649

using System;

namespace Truewake {
    [CName("tw_level_view")]
    public struct LevelView {
        public FixedTitle Name;
        /// <summary>From wall to wall. A level is centred on the origin.</summary>
        public MapVector Size;
        public double HeightMin, HeightMax, ViewDistance;
        public uint TickRate, ClassCount, SolidCount, BerthCount;
        public double Reach;
        public uint TerrainColumns, TerrainRows;
        public double TerrainCell;
        /// <summary>Where the first sample is, in the north-west.</summary>
        public MapVector TerrainCorner;
    }

    [CName("TW_DRIVE_")]
    public enum Drive : uint { Propeller, Oars, None, Sail }

    [Flags, CName("TW_CLASS_")]
    public enum ClassFlags : uint { Deck = 1 << 0, Wheels = 1 << 1, Boost = 1 << 2, Volume = 1 << 3 }

    [CName("tw_class_view")]
    public struct ClassView {
        public FixedName Name;
        public double Length, Beam, Draught, Height, Mass, TopSpeed, DepthNeeded;
        public Drive Drive;
        public uint SeatCount;
        public ClassFlags Flags;
        private readonly uint reserved;
        public double Bounce;
        /// <summary>The file to draw it with, or empty. Look it up among your own: it is the server's text.</summary>
        public FixedTitle Model;
    }

    [CName("TW_SEAT_")]
    public enum SeatRole : uint { Helm, Oar, Passenger }

    [CName("tw_seat_view")]
    public struct SeatView {
        /// <summary>In the hull's frame.</summary>
        public Vector3d Position;
        public SeatRole Role;
        private readonly uint reserved;
    }

    [CName("tw_berth_view")]
    public struct BerthView {
        public FixedName Name;
        public Vector3d Bollard, Position;
        public double Heading;
        public BoatId Boat;
        private readonly uint reserved;
    }

    [CName("tw_solid_view")]
    public struct SolidView {
        public FixedName Name;
        /// <summary>A box round it.</summary>
        public Vector3d Low, High;
        private readonly uint enabled, reserved;
        /// <summary>Of one that a command added. Rebuild its mesh when this changes.</summary>
        public uint Revision;
        private readonly uint reservedToo;

        public bool Enabled => enabled != 0;
    }

    /// <summary>What lies at a point of the map.</summary>
    [CName("tw_probe")]
    public struct Probe {
        public double Ground, Surface, Depth, SolidBottom, SolidTop;
        /// <summary>The index of the highest, or -1.</summary>
        public int Solid;
        public WaterId Water;
        /// <summary>The share of waves and current that shelters leave.</summary>
        public double Exposure;
        private readonly uint lava, reserved;

        public bool Lava => lava != 0;
    }

    [Flags, CName("TW_HIT_")]
    public enum HitKinds : uint { Ground = 1 << 0, Solid = 1 << 1, Boat = 1 << 2, Water = 1 << 3 }

    [CName("tw_hit")]
    public struct RayHit {
        public HitKinds Kind;
        /// <summary>The value of a boat's or a body of water's id, or the index of a solid.</summary>
        public uint Target;
        public double Distance;
        public Vector3d Point, Normal;
    }

    [CName("tw_sea_sample")]
    public struct SeaSample {
        /// <summary>None on dry land, where only the wind is filled in.</summary>
        public WaterId Water;
        private readonly uint lava;
        public double Height;
        public MapVector Slope, Current, Wind;

        public bool Lava => lava != 0;
    }

    [CName("tw_water_view")]
    public struct WaterView {
        public FixedName Name;
        public WaterId Id;
        private readonly uint lava;
        public double Surface;
        public MapVector Current;
        /// <summary>Of its floor under the surface; 0 if it reaches down to the ground.</summary>
        public double Depth;

        public bool Lava => lava != 0;
    }

    /// <summary>The uniforms of the sea's shader.</summary>
    [CName("tw_waves")]
    public struct Waves {
        public double Surface, FadeDepth;
        public uint Count;
        private readonly uint reserved;
        public TrainList Trains;
    }
}
