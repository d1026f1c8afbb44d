#if TRUEWAKE_SERVER
// The server's structs that only the binding sees. The library reads and writes their fields.
#pragma warning disable 169, 414, 649

namespace Truewake {
    /// <summary>A tw_server, which is only ever pointed to.</summary>
    internal struct NativeServer { }

    [CName("tw_server_desc")]
    internal unsafe struct ServerDesc {
        public uint Size;
        public ServerFlags Flags;
        public NativeHooks* Hooks;
        public byte* Level, Rules, Resume, Record, RecordDir, Bind, WebRoot, Origins, TlsCert, TlsKey, Key, ServerId;
        public uint Port, HttpPort, MaxPlayers, MaxSpectators, GameVersion, PerAddress, RulesBudgetMs, RulesMemoryMb;
        public ulong RulesSeed, RecordCapBytes;
        public double Rotate, Grace;
        public byte* AdminSecret, SaveDir;
        public double Idle;
        public uint AgonesPort;
        private readonly uint reserved;
        public uint Bots, Rounds;
        public double Intermission;
        public byte* Backend, BackendCa;
        public double BackendTimeout;
    }

    /// <summary>A <see cref="HookTable"/> once it is marshalled.</summary>
    internal struct NativeHooks { }

    [CName("tw_server_event")]
    internal unsafe struct ServerEventDesc {
        public ulong Tick;
        public ServerEventType Type;
        public BoatId Boat, Other;
        public PersonId Person;
        public WaterId Water;
        public RopeId Rope;
        public int Solid;
        public uint Trigger;
        public PersonId By;
        public BoatId ByBoat;
        public uint Projectile, Kind;
        public HitKinds Hit;
        public uint Buttons;
        public double AimHeading, AimPitch;
        public Vector3d Point;
        public double Speed, Impulse, Surface;
        public byte* Name, Reason, Account, Address;
        public void* Data;
        public uint DataSize;
        private readonly uint reserved;
        public uint Place;
        private readonly uint reservedToo;
    }

    [CName("tw_reply")]
    internal unsafe struct ReplyDesc {
        public uint Call, Status;
        public byte* Path, Request, Body, Error;
    }

    [CName("tw_server_status")]
    internal unsafe struct ServerStatusDesc {
        public ulong Tick;
        public uint TickRate;
        public ServingFlags Flags;
        public uint Port, HttpPort;
        public byte* Address, Subject, Result;
        public uint Players, PlayersPeak, Spectators;
        private readonly uint reserved;
        public ulong Ticks, LateTicks, Desyncs, Malformed, BytesReceived, BytesSent, RulesErrors;
        public double BusySeconds;
        public ulong Reloads, FailedReloads, Calls, FailedCalls, CallsWaiting, LevelChanges, FailedLevelChanges;
        public byte* Level;
        public uint Round;
        private readonly uint reservedToo;
    }

    [CName("tw_link_desc")]
    internal unsafe struct LinkDesc {
        public uint Size;
        public LinkFlags Flags;
        public byte* Address;
    }

    [CName("tw_boat_goal")]
    internal unsafe struct BoatGoalDesc {
        public uint Size;
        public BoatGoalType Type;
        public BoatId Boat;
        public uint PlaceCount;
        public MapVector At;
        public double Range, Speed;
        public double* Places;
    }

    [CName("tw_token_desc")]
    internal unsafe struct TokenDesc {
        public uint Size;
        public TokenRole Role;
        public byte* Key, Account, Name, JoinData, ServerId;
        public long Expires;
    }
}
#endif
