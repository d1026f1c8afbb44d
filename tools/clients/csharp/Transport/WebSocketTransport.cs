using System;

namespace Truewake {
    /// <summary>
    /// Reaches a server's HTTP port through .NET's WebSocket client, which runs on threads of its
    /// own and allocates there.
    /// </summary>
    public sealed class WebSocketTransport : ITransport {
        /// <summary>With this many messages waiting, an unreliable one is dropped.</summary>
        private const int Backlog = 8;

        private readonly Uri address;
        private readonly byte[] frame = new byte[FrameQueue.FrameSize];
        private WebSocketLink link;
        private bool toldOpened;

        /// <param name="url">Such as "ws://127.0.0.1:7778/play".</param>
        public WebSocketTransport(string url) {
            if (!Uri.TryCreate(url, UriKind.Absolute, out address) ||
                (address.Scheme != "ws" && address.Scheme != "wss")) {
                throw new ArgumentException($"\"{url}\" is no ws:// or wss:// address.", nameof(url));
            }
        }

        /// <summary>Why the latest connection failed, or null.</summary>
        public Exception Failure => link?.Failure;

        public void Connect() {
            Dispose();
            link = new WebSocketLink(address);
            toldOpened = false;
        }

        public TransportEvent Poll(byte[] buffer, out Channel channel, out int size) {
            int taken = toldOpened ? link.Incoming.Take(frame, false) : 0;
            channel = (Channel)frame[0];
            size = Math.Max(taken - 1, 0);
            if (taken > 0) {
                Buffer.BlockCopy(frame, 1, buffer, 0, size);
                return TransportEvent.Message;
            }
            if (link.Opened && !toldOpened) {
                toldOpened = true;
                return TransportEvent.Opened;
            }
            return link.Incoming.IsDrained ? TransportEvent.Closed : TransportEvent.None;
        }

        public void Send(Channel channel, byte[] buffer, int size) {
            if (channel == Channel.Unreliable && link.Outgoing.Count >= Backlog) {
                return;
            }
            frame[0] = (byte)channel;
            Buffer.BlockCopy(buffer, 0, frame, 1, size);
            if (!link.Outgoing.Put(frame, 1 + size, false)) {
                link.Outgoing.End();
            }
        }

        public void Flush() { }

        public void Dispose() {
            link?.Outgoing.End();
            link?.Incoming.End();
        }
    }
}
