// The library fills in these structs, whose fields its headers explain in full.
#pragma warning disable 169, 414, 649

using System;

namespace Truewake {
    [Flags, CName("TW_BOAT_")]
    public enum BoatFlags : uint {
        Afloat = 1 << 0, Aground = 1 << 1, Planing = 1 << 2, Moored = 1 << 3, Capsized = 1 << 4,
        Boosting = 1 << 5, Wrecked = 1 << 6, Sunk = 1 << 7, Driven = 1 << 8, Still = 1 << 9,
        Coasting = 1 << 10, Ashore = 1 << 11, Forced = 1 << 12, Awash = 1 << 13, InLava = 1 << 14,
    }

    /// <summary>A boat as it is drawn. Corrections fade out of its pose.</summary>
    [CName("tw_boat_view")]
    public struct BoatView {
        public BoatId Id;
        public uint ClassIndex;
        public BoatFlags Flags;
        public uint SeatCount;
        /// <summary>The middle of the design waterline.</summary>
        public Vector3d Position;
        public Quaterniond Rotation;
        /// <summary>Degrees: a compass bearing; bow up; starboard down.</summary>
        public double Heading, Pitch, Roll;
        public Vector3d Velocity;
        /// <summary>Along the hull, negative astern.</summary>
        public double Speed;
        public double Throttle, Rudder, PropellerWetness, Rpm, Stroke, Boost, Health, Fire, Flood;
        public SeatList Seats;
        public double Cargo, HandlingSpeed, HandlingThrust, HandlingSteering, HandlingGrip;
        public uint Bailers;
        private readonly uint reserved;
        /// <summary>In the hull's frame.</summary>
        public Vector3d CargoAt;
        public uint CompartmentCount, HoleCount;
    }

    /// <summary>The space between two bulkheads; or the whole hull, if it has none.</summary>
    [CName("tw_compartment_view")]
    public struct CompartmentView {
        public double Aft, Fore, Volume, Flood;
    }

    [CName("tw_hole_view")]
    public struct HoleView {
        /// <summary>In the hull's frame.</summary>
        public Vector3d Point;
        public double Area;
        public uint Compartment;
        private readonly uint reserved;
    }

    [CName("TW_STANCE_")]
    public enum Stance : uint { Standing, Swimming, Falling, Seated, OnDeck }

    [CName("tw_person_view")]
    public struct PersonView {
        public PersonId Id;
        public Stance Stance;
        public BoatId Boat;
        public uint Seat;
        /// <summary>Their feet, or their seat, in the world.</summary>
        public Vector3d Position;
        public Vector3d Velocity;
        public double Heading;
        public Quaterniond Rotation;
        /// <summary>Their speed over the ground or the deck.</summary>
        public double Pace;
    }

    [Flags, CName("TW_ROPE_")]
    public enum RopeFlags : uint { Anchor = 1 << 0 }

    public struct RopeEnds {
        public Vector3d Near, Far;
    }

    [CName("tw_rope_view")]
    public struct RopeView {
        public RopeId Id;
        public RopeFlags Flags;
        public BoatId Boat, Other;
        public RopeEnds Ends;
        public double Length, Tension, BreakingLoad;
    }

    /// <summary>The list grows, so ignore what you do not know.</summary>
    [CName("TW_EVENT_")]
    public enum MatchEventType : uint {
        Impact, Moored, CastOff, Capsized, Righted, FireOut, Wrecked, Sunk, Boarded, Left, Recalled,
        EnteredWater, LeftWater, RopeBroke, Aground, Refloated, Slam, Holed, Split,
        /// <summary>A client with <see cref="ClientFlags.Follow"/> has left one match for the next.</summary>
        NewMatch = 128,
    }

    [CName("TW_STATUS_")]
    public enum EventStatus : uint { Confirmed, Predicted, Cancelled, Unverified }

    [CName("tw_event")]
    public struct MatchEvent {
        public ulong Tick;
        public MatchEventType Type;
        public BoatId Boat, Other;
        public PersonId Person;
        public WaterId Water;
        /// <summary>Its index, or -1.</summary>
        public int Solid;
        public Vector3d Point;
        public double Speed, Impulse, Surface;
        /// <summary>A verdict has the serial of its prediction.</summary>
        public ulong Serial;
        public EventStatus Status;
        public RopeId Rope;
    }

    [CName("TW_KIND_")]
    public enum EntityKind : uint { Boat, Person, Rope }

    [CName("TW_PRESENCE_")]
    public enum PresenceChange : uint { EnteredView, LeftView, Removed }

    [CName("tw_presence")]
    public struct Presence {
        public PresenceChange Change;
        public EntityKind Kind;
        /// <summary>The value of an id of that kind.</summary>
        public uint Id;
    }
}
