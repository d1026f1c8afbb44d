#if TRUEWAKE_SERVER
using System;

namespace Truewake {
    [Flags, CName("TW_SERVER_")]
    public enum ServerFlags : uint {
        /// <summary>Opens a port for browsers too.</summary>
        Http = 1 << 0,
        AnyHttpPort = 1 << 1,
        NoMap = 1 << 2,
        NoGrace = 1 << 3,
        /// <summary>Ticks outrun real time, so they may wait for the recording.</summary>
        Unpaced = 1 << 4,
        LimitLoopback = 1 << 5,
        TlsProxy = 1 << 6,
        PublicMetrics = 1 << 7,
        PublicAdmin = 1 << 8,
        /// <summary>Opens no port: for playing offline, or over a transport of your own.</summary>
        NoSocket = 1 << 9,
    }

    /// <summary>Each is the option of `truewake serve` that has its name. Null and 0 select the default.</summary>
    public sealed class ServerOptions {
        public const uint RoundsForEver = uint.MaxValue;

        public ServerFlags Flags { get; set; }
        /// <summary>Rules in C#. They run before those of a script.</summary>
        public ServerHooks Hooks { get; set; }
        /// <summary>A stock level's name, or a file.</summary>
        public string Level { get; set; }
        /// <summary>A Lua script, in place of the level's own.</summary>
        public string Rules { get; set; }
        public uint RulesBudgetMs { get; set; }
        public uint RulesMemoryMb { get; set; }
        public ulong RulesSeed { get; set; }
        public uint Bots { get; set; }
        /// <summary>0 is one.</summary>
        public uint Rounds { get; set; }
        public double Intermission { get; set; }
        public double Grace { get; set; }
        public double Idle { get; set; }

        public string Resume { get; set; }
        public string Record { get; set; }
        public string RecordDir { get; set; }
        public ulong RecordCapBytes { get; set; }
        public double Rotate { get; set; }
        public string SaveDir { get; set; }

        /// <summary>By default only this machine can join. "0.0.0.0" lets others in.</summary>
        public string Bind { get; set; }
        /// <summary>0 picks a free one, which <see cref="Server.Status"/> tells.</summary>
        public uint Port { get; set; }
        public uint HttpPort { get; set; }
        public uint MaxPlayers { get; set; }
        public uint MaxSpectators { get; set; }
        public uint PerAddress { get; set; }
        public uint GameVersion { get; set; }
        public string WebRoot { get; set; }
        public string Origins { get; set; }
        public string TlsCert { get; set; }
        public string TlsKey { get; set; }
        /// <summary>From <see cref="Tokens.MakeKey"/>, or the text of a key's file.</summary>
        public string Key { get; set; }
        public string ServerId { get; set; }
        public string AdminSecret { get; set; }
        public uint AgonesPort { get; set; }

        public string Backend { get; set; }
        public string BackendCa { get; set; }
        public double BackendTimeout { get; set; }

        internal unsafe ServerDesc Describe(Utf8 text) => new ServerDesc {
            Size = (uint)sizeof(ServerDesc),
            Flags = Flags,
            Level = text.Of(Level),
            Rules = text.Of(Rules),
            RulesBudgetMs = RulesBudgetMs,
            RulesMemoryMb = RulesMemoryMb,
            RulesSeed = RulesSeed,
            Bots = Bots,
            Rounds = Rounds,
            Intermission = Intermission,
            Grace = Grace,
            Idle = Idle,
            Resume = text.Of(Resume),
            Record = text.Of(Record),
            RecordDir = text.Of(RecordDir),
            RecordCapBytes = RecordCapBytes,
            Rotate = Rotate,
            SaveDir = text.Of(SaveDir),
            Bind = text.Of(Bind),
            Port = Port,
            HttpPort = HttpPort,
            MaxPlayers = MaxPlayers,
            MaxSpectators = MaxSpectators,
            PerAddress = PerAddress,
            GameVersion = GameVersion,
            WebRoot = text.Of(WebRoot),
            Origins = text.Of(Origins),
            TlsCert = text.Of(TlsCert),
            TlsKey = text.Of(TlsKey),
            Key = text.Of(Key),
            ServerId = text.Of(ServerId),
            AdminSecret = text.Of(AdminSecret),
            AgonesPort = AgonesPort,
            Backend = text.Of(Backend),
            BackendCa = text.Of(BackendCa),
            BackendTimeout = BackendTimeout,
        };
    }
}
#endif
