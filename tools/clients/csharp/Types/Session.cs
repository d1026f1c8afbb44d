// The library fills in these structs, whose fields its headers explain in full.
#pragma warning disable 169, 414, 649

using System;

namespace Truewake {
    [Flags, CName("TW_CLIENT_")]
    public enum ClientFlags : uint {
        /// <summary>Steers without a world, for load tests.</summary>
        Light = 1 << 0,
        /// <summary>Waits with the level until <see cref="Client.Join"/>.</summary>
        Wait = 1 << 1,
        Spectator = 1 << 2,
        /// <summary>Is told roughly where every boat is.</summary>
        Map = 1 << 3,
        /// <summary>Goes on into the server's next match, by way of Loading. Without this it closes.</summary>
        Follow = 1 << 4,
    }

    [CName("TW_STATE_")]
    public enum ClientState : uint {
        Connecting, Loading, Waiting, Playing, Reconnecting, Leaving, Closed,
    }

    [CName("TW_CLOSE_")]
    public enum CloseReason : uint {
        None, Left, Unreachable, Lost, Full, ProtocolVersion, PhysicsVersion, GameVersion, BadName,
        BadLevel, TooSlow, ServerStopped, NoMemory, Replaced, Expired, LevelChanged, MatchOver,
        TurnedAway, BadToken, Kicked, Banned, TooFast, Draining,
    }

    [CName("tw_client_status")]
    public struct ClientStatus {
        public ClientState State;
        public CloseReason CloseReason;
        public PersonId Person;
        /// <summary>Where the player sits or stands.</summary>
        public BoatId Boat;
        public ulong Tick, ConfirmedTick;
        public double LevelProgress;
        /// <summary>While it reconnects: how much longer it will try.</summary>
        public double RedialSeconds;
        /// <summary>While it reconnects: not 0 if the server has said that it may be back.</summary>
        public uint ServerRestarting;
        /// <summary>When this rises, no id and nothing of the level holds any longer.</summary>
        public uint MatchesFollowed;
    }

    [Flags, CName("TW_BUTTON_")]
    public enum Buttons : uint { Boost = 1 << 0, Use = 1 << 1, Jump = 1 << 2, Bail = 1 << 3 }

    [CName("TW_STEER_")]
    public enum Steering : uint { Helm, Direction }

    /// <summary>What the player holds. Axes run from -1 to 1.</summary>
    [CName("tw_input")]
    public struct Controls {
        internal uint Size;
        public Buttons Buttons;
        public Steering Steering;
        private readonly uint reserved;
        public double Throttle;
        /// <summary>Positive to starboard.</summary>
        public double Rudder;
        public MapVector Direction;
        /// <summary>Sixteen bits that reach only the game's rules, as the aim does.</summary>
        public uint GameButtons;
        private readonly uint reservedToo;
        public double AimHeading, AimPitch;
    }

    /// <summary>For a debug display. Times are in seconds.</summary>
    [CName("tw_client_stats")]
    public struct ClientStats {
        public ulong Snapshots, SnapshotsLost, Corrections, Rollbacks, Desyncs, Malformed;
        public ulong BytesReceived, BytesSent;
        public double RoundTrip, InputMargin, LastCorrection, Loss, ReceiveRate, SendRate;
    }

    [CName("TW_MEMBER_")]
    public enum MemberState : uint { Playing = 1, Away, Watching }

    [CName("tw_member")]
    public struct Member {
        public MemberState State;
        public PersonId Person;
        public BoatId Boat;
        /// <summary>Anyone may choose any name, so show it as text, never as markup.</summary>
        public FixedName Name;
    }

    [CName("tw_map_boat")]
    public struct MapBoat {
        public BoatId Id;
        public uint ClassIndex;
        public double X, Z, Heading, Age;
    }

    [Flags, CName("TW_TIMELINE_")]
    public enum TimelineFlags : uint { AtEnd = 1 << 0, Truncated = 1 << 1, Faulty = 1 << 2 }

    [CName("tw_timeline")]
    public struct Timeline {
        public double Start, End, Time, Speed;
        public TimelineFlags Flags;
        private readonly uint reserved;
    }
}
