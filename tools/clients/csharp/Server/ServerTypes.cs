#if TRUEWAKE_SERVER
// What a server is told and tells. server.h explains each field in full.
#pragma warning disable 169, 414, 649

using System;

namespace Truewake {
    [CName("TW_LOG_")]
    public enum LogLevel : uint { Info, Warning, Error, Detail }

    [Flags, CName("TW_RUN_")]
    public enum RunFlags : uint { Signals = 1 << 0, Sighup = 1 << 1 }

    [Flags, CName("TW_LINK_")]
    public enum LinkFlags : uint { Confidential = 1 << 0 }

    [Flags, CName("TW_VALUE_")]
    public enum ValueFlags : uint { Private = 1 << 0 }

    [CName("TW_SIGHT_")]
    public enum Sight : uint { Usual, Hidden, Pinned }

    [CName("tw_player")]
    public struct Player {
        public PersonId Person;
        public BoatId Boat;
        /// <summary>0 during a grace period.</summary>
        public uint Connected;
        public uint Buttons;
        public double AimHeading, AimPitch;
        public FixedName Name, Account;
        public FixedJoinData JoinData;
        /// <summary>Not 0 for one of the server's own bots.</summary>
        public uint Bot;
        private readonly uint reserved;
    }

    /// <summary>A player's join data, which becomes a string only when it is asked to.</summary>
    public unsafe struct FixedJoinData {
        private fixed byte bytes[Library.JoinDataSize];

        public override string ToString() {
            fixed (byte* start = bytes) {
                return Text.Decode(start, Library.JoinDataSize);
            }
        }
    }

    /// <summary>Where a player starts.</summary>
    [CName("tw_spawn")]
    public unsafe struct Spawn {
        private FixedName className;
        /// <summary>A Y of NaN is on the water or the ground.</summary>
        public Vector3d At;
        public double Heading;
        public uint Joining;
        private readonly uint reserved;
        public uint Returning;
        public BoatId Boat;

        /// <summary>Empty is on foot.</summary>
        public string ClassName {
            get { return className.ToString(); }
            set {
                byte[] bytes = Text.Encode(value ?? "");
                if (bytes.Length > Library.NameSize) {
                    throw new ArgumentException($"A class's name has under {Library.NameSize} bytes.", nameof(value));
                }
                fixed (void* to = &className, from = bytes) {
                    Buffer.MemoryCopy(from, to, Library.NameSize, bytes.Length);
                }
            }
        }
    }

    [CName("tw_shot")]
    public struct Shot {
        internal uint Size;
        public uint Kind;
        public PersonId Person;
        public BoatId Boat;
        public HitKinds Passes;
        private readonly uint reserved;
        public Vector3d From, Velocity;
        public double Gravity, Seconds, Damage;
    }

    [CName("TW_GOAL_")]
    public enum BoatGoalType : uint { None, Pass, Stop, Ram, Attack, Follow, Patrol }

    /// <summary>Where the server is to helm a boat.</summary>
    public struct BoatGoal {
        public BoatGoalType Type;
        /// <summary>The goal moves with it. If it is none, <see cref="At"/> stands.</summary>
        public BoatId Boat;
        public MapVector At;
        public double Range, Speed;
        /// <summary>For a patrol.</summary>
        public MapVector[] Places;
    }

    [CName("tw_voyage")]
    public struct Voyage {
        public BoatGoalType Type;
        public BoatId Boat;
        public uint Place, Stuck;
        public double Distance;
    }

    /// <summary>What came of a <see cref="Server.Call"/>.</summary>
    public sealed class BackendReply {
        internal unsafe BackendReply(ReplyDesc* given) {
            Call = given->Call;
            Status = (int)given->Status;
            Path = Utf8.Decode(given->Path);
            RequestJson = Utf8.Decode(given->Request);
            BodyJson = Utf8.Decode(given->Body);
            Error = Utf8.Decode(given->Error);
        }

        public uint Call { get; }
        /// <summary>Of HTTP; 0 if no whole answer came.</summary>
        public int Status { get; }
        public string Path { get; }
        public string RequestJson { get; }
        /// <summary>Null if the answer had none.</summary>
        public string BodyJson { get; }
        /// <summary>Null on success.</summary>
        public string Error { get; }
    }

    /// <summary>What a server has for a link of the game's own transport.</summary>
    public struct LinkMessage {
        public uint Link;
        public Channel Channel;
        /// <summary>How much of the buffer it fills.</summary>
        public int Size;
        /// <summary>Not null if the server is done with the link: deliver what came before, and hang up.</summary>
        public string CloseText;
    }
}
#endif
