using static Truewake.Native;

namespace Truewake {
    /// <summary>Moves messages between a client and its transport, and dials again to rejoin.</summary>
    internal sealed unsafe class TransportPump {
        private const double RedialSeconds = 0.25;

        private enum Stage { Idle, Dialing, Connected }

        private readonly ITransport transport;
        private readonly ClientHandle client;
        private readonly byte[] buffer = new byte[Library.MaxMessageSize];
        private Stage stage;
        private double dialedAt = double.NegativeInfinity;

        public TransportPump(ITransport transport, ClientHandle client) {
            this.transport = transport;
            this.client = client;
        }

        public void Receive(double nowSeconds) {
            while (stage != Stage.Idle) {
                switch (transport.Poll(buffer, out Channel channel, out int size)) {
                    case TransportEvent.Message:
                        fixed (byte* message = buffer) {
                            uint length = (uint)Bounded.Index(size, buffer.Length + 1);
                            tw_client_receive(client, channel, message, length, nowSeconds);
                        }
                        break;
                    case TransportEvent.Opened:
                        stage = Stage.Connected;
                        if (tw_client_needs_transport(client) != 0) {
                            tw_client_transport_opened(client);
                        }
                        break;
                    case TransportEvent.Closed:
                        stage = Stage.Idle;
                        tw_client_transport_closed(client);
                        break;
                    default:
                        return;
                }
            }
        }

        public void Send(double nowSeconds) {
            bool wanted = double.IsInfinity(dialedAt) || tw_client_needs_transport(client) != 0;
            if (wanted && stage != Stage.Dialing && nowSeconds - dialedAt >= RedialSeconds) {
                dialedAt = nowSeconds;
                stage = Stage.Dialing;
                transport.Connect();
            }
            SendQueued();
        }

        public void Close() {
            SendQueued();
            transport.Dispose();
        }

        private void SendQueued() {
            if (stage != Stage.Connected) {
                return;
            }
            Channel channel;
            uint size;
            fixed (byte* message = buffer) {
                while (tw_client_take_message(client, out channel, message, (uint)buffer.Length,
                                              out size) == Result.Ok) {
                    transport.Send(channel, buffer, (int)size);
                }
            }
            transport.Flush();
        }
    }
}
