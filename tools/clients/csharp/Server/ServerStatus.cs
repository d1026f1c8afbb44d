#if TRUEWAKE_SERVER
using System;

namespace Truewake {
    [Flags, CName("TW_SERVING_")]
    public enum ServingFlags : uint { Http = 1 << 0, Tls = 1 << 1, Page = 1 << 2 }

    /// <summary>A server at one moment. Counts are totals since it was created.</summary>
    public sealed unsafe class ServerStatus {
        private readonly ServerStatusDesc given; // Its pointers hold only in the constructor.

        internal ServerStatus(ServerStatusDesc status) {
            given = status;
            Address = Utf8.Decode(status.Address);
            Subject = Utf8.Decode(status.Subject);
            ResultJson = Utf8.Decode(status.Result);
            Level = Utf8.Decode(status.Level);
        }

        public ulong Tick => given.Tick;
        public int TickRate => (int)given.TickRate;
        public ServingFlags Flags => given.Flags;
        public string Address { get; }
        public int Port => (int)given.Port;
        public int HttpPort => (int)given.HttpPort;
        /// <summary>The level as it was named, or the file that was resumed.</summary>
        public string Subject { get; }
        public string Level { get; }
        public int Round => (int)given.Round;
        /// <summary>Null unless the match was ended with one.</summary>
        public string ResultJson { get; }
        public int Players => (int)given.Players;
        public int PlayersPeak => (int)given.PlayersPeak;
        public int Spectators => (int)given.Spectators;
        public ulong Ticks => given.Ticks;
        public ulong LateTicks => given.LateTicks;
        public ulong Desyncs => given.Desyncs;
        public ulong Malformed => given.Malformed;
        public ulong BytesReceived => given.BytesReceived;
        public ulong BytesSent => given.BytesSent;
        public ulong RulesErrors => given.RulesErrors;
        public double BusySeconds => given.BusySeconds;
        public ulong Reloads => given.Reloads;
        public ulong FailedReloads => given.FailedReloads;
        public ulong Calls => given.Calls;
        public ulong FailedCalls => given.FailedCalls;
        public ulong CallsWaiting => given.CallsWaiting;
        public ulong LevelChanges => given.LevelChanges;
        public ulong FailedLevelChanges => given.FailedLevelChanges;
    }
}
#endif
