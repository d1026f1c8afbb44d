// The library fills in these structs, whose fields its headers explain in full.
#pragma warning disable 169, 414, 649

using System;

namespace Truewake {
    [Flags, CName("TW_PROJECTILE_")]
    public enum ProjectileFlags : uint { Struck = 1 << 0 }

    [CName("tw_projectile")]
    public struct ProjectileView {
        public uint Id, Kind;
        public ProjectileFlags Flags;
        public PersonId Person;
        public BoatId Boat;
        private readonly uint reserved;
        public Vector3d Position, Velocity;
        public double Age;
        public Vector3d Origin;
    }

    /// <summary>The end of a flight, as the server judged it.</summary>
    [CName("tw_landing")]
    public struct Landing {
        public ulong Tick;
        public uint Projectile, Kind;
        public HitKinds Hit;
        public uint Target;
        public Vector3d Point;
    }

    [CName("TW_GOAL_")]
    public enum GoalType : uint { None, Pass, Stop, Ram, Attack }

    /// <summary>What the rules want of this player next.</summary>
    [CName("tw_goal")]
    public struct Goal {
        internal uint Size;
        public GoalType Type;
        public BoatId Boat;
        public uint Buttons;
        public MapVector At;
        public double Range, ShotSpeed;
    }

    [CName("tw_trigger_view")]
    public struct TriggerView {
        public FixedName Name;
        public MapVector Center;
        public double Heading, Radius;
    }

    [CName("TW_OWNER_")]
    public enum PropertyOwner : uint {
        Level, Class, Boat, Spawn, Trigger, Solid, Water, Berth, Shelter,
    }

    /// <summary>A free-form property of the level, or of an item in one of its lists.</summary>
    public struct LevelProperty {
        public string Key, Json, OwnerName;
        public PropertyOwner Owner;
        public int Index;
    }
}
