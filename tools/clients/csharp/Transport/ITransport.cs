using System;

namespace Truewake {
    [CName("TW_CHANNEL_")]
    public enum Channel : uint {
        /// <summary>Each message arrives once, in order.</summary>
        Reliable,
        /// <summary>Messages may be lost, repeated or reordered.</summary>
        Unreliable,
    }

    public enum TransportEvent { None, Opened, Message, Closed }

    /// <summary>
    /// Carries whole messages to and from a server. The client calls it only from Update and
    /// Dispose, and no call may wait.
    /// </summary>
    public interface ITransport : IDisposable {
        /// <summary>Drops any connection, and starts another. Opened or Closed must follow.</summary>
        void Connect();

        /// <summary>Gives what happened next. A message goes into the buffer.</summary>
        TransportEvent Poll(byte[] buffer, out Channel channel, out int size);

        /// <summary>Sends the first bytes of the buffer, which is then used again.</summary>
        void Send(Channel channel, byte[] buffer, int size);

        /// <summary>Follows the last message of each update.</summary>
        void Flush();
    }
}
