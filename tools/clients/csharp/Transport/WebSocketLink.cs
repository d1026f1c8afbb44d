using System;
using System.Net.WebSockets;
using System.Threading;

namespace Truewake {
    /// <summary>One WebSocket connection, with a thread to read it and one to write it.</summary>
    internal sealed class WebSocketLink {
        private static readonly TimeSpan ConnectTime = TimeSpan.FromSeconds(5);
        private static readonly TimeSpan LingerTime = TimeSpan.FromSeconds(1);

        private readonly Uri address;
        private volatile bool opened;
        private volatile Exception failure;

        public WebSocketLink(Uri address) {
            this.address = address;
            new Thread(Run) { IsBackground = true, Name = "Truewake WebSocket" }.Start();
        }

        /// <summary>It ends when the connection does.</summary>
        public FrameQueue Incoming { get; } = new FrameQueue();

        /// <summary>Ending it sends what it holds, and then hangs up.</summary>
        public FrameQueue Outgoing { get; } = new FrameQueue();

        public bool Opened => opened;
        public Exception Failure => failure;

        private void Run() {
            using (var socket = new ClientWebSocket()) {
                socket.Options.AddSubProtocol("truewake");
                Guard(() => Open(socket));
                if (opened) {
                    var reader = new Thread(() => {
                        Guard(() => Read(socket));
                        Outgoing.End();
                    }) { IsBackground = true };
                    reader.Start();
                    Guard(() => Write(socket));
                    reader.Join(LingerTime);
                }
                Outgoing.End();
                Incoming.End();
            }
        }

        /// <summary>An exception on a thread of ours would end the game.</summary>
        private void Guard(Action work) {
            try {
                work();
            } catch (Exception thrown) {
                failure = failure ?? thrown;
            }
        }

        private void Open(ClientWebSocket socket) {
            using (var patience = new CancellationTokenSource(ConnectTime)) {
                socket.ConnectAsync(address, patience.Token).GetAwaiter().GetResult();
            }
            opened = true;
        }

        private void Read(ClientWebSocket socket) {
            var frame = new byte[FrameQueue.FrameSize + 1];
            for (int size = 0; ;) {
                var room = new ArraySegment<byte>(frame, size, frame.Length - size);
                var part = socket.ReceiveAsync(room, CancellationToken.None).GetAwaiter().GetResult();
                size += part.Count;
                if (part.MessageType != WebSocketMessageType.Binary || size == frame.Length) {
                    return;
                }
                if (part.EndOfMessage) {
                    if (size > 0 && !Incoming.Put(frame, size, true)) {
                        return;
                    }
                    size = 0;
                }
            }
        }

        private void Write(ClientWebSocket socket) {
            var frame = new byte[FrameQueue.FrameSize];
            for (int size; (size = Outgoing.Take(frame, true)) > 0;) {
                socket.SendAsync(new ArraySegment<byte>(frame, 0, size), WebSocketMessageType.Binary,
                                 true, CancellationToken.None).GetAwaiter().GetResult();
            }
            socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", CancellationToken.None)
                .Wait(LingerTime);
        }
    }
}
