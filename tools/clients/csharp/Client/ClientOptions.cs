namespace Truewake {
    /// <summary>How to join a match. Give an address or a transport.</summary>
    public sealed class ClientOptions {
        /// <summary>"host:port", over the library's ENet.</summary>
        public string Address { get; set; }
        /// <summary>The client takes this over, and disposes of it.</summary>
        public ITransport Transport { get; set; }
        public string Name { get; set; }
        public ClientFlags Flags { get; set; }
        /// <summary>Must equal the server's.</summary>
        public uint GameVersion { get; set; }
        /// <summary>How long the server may be silent; 0 is 5,000.</summary>
        public uint TimeoutMs { get; set; }
        /// <summary>From your backend, for a server that has a key.</summary>
        public string Token { get; set; }
        /// <summary>For the game's rules, such as a team.</summary>
        public string JoinData { get; set; }
        /// <summary>From <see cref="Client.RejoinSecret"/>, to take that player over.</summary>
        public string RejoinSecret { get; set; }
        /// <summary>From <see cref="Client.GetLevelBytes"/>, to save the download.</summary>
        public byte[] CachedLevel { get; set; }

        // A worse link than the real one, for testing. Only with an address.
        public uint LagMs { get; set; }
        public uint JitterMs { get; set; }
        public uint LinkSeed { get; set; }
        public double LossPercent { get; set; }
    }
}
