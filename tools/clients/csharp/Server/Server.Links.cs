#if TRUEWAKE_SERVER
using static Truewake.ServerNative;

namespace Truewake {
    // Clients that come over a transport of the game's own, such as a relay. See docs/embedding.md.
    public sealed unsafe partial class Server {
        [CName("TW_CHANNEL_CLOSED")] public const int ClosedChannel = 255;

        /// <summary>For a client that has connected. The address is who it is, such as a Steam id.</summary>
        public uint OpenLink(string address = null, LinkFlags flags = 0) {
            fixed (byte* text = Text.Encode(address)) {
                var desc = new LinkDesc { Size = (uint)sizeof(LinkDesc), Flags = flags, Address = text };
                Check(tw_server_open_link(Handle, ref desc, out uint link));
                return link;
            }
        }

        /// <summary>Hands in the first bytes of an array. False if the link has closed.</summary>
        public bool Receive(uint link, Channel channel, byte[] message, int size) {
            fixed (byte* bytes = message) {
                uint length = (uint)Bounded.Index(size, message.Length + 1);
                return CheckUnless(tw_server_receive(Handle, link, channel, bytes, length), Result.NotFound);
            }
        }

        /// <summary>Call it after each update, until it is false. The array needs room for <see cref="Library.MaxMessageSize"/>.</summary>
        public bool TakeMessage(byte[] buffer, out LinkMessage message) {
            message = default(LinkMessage);
            fixed (byte* room = buffer) {
                Result result = tw_server_take_message(Handle, out uint link, out Channel channel, room, (uint)buffer.Length, out uint size);
                if (!CheckUnless(result, Result.Empty)) {
                    return false;
                }
                message = (uint)channel == ClosedChannel
                    ? new LinkMessage { Link = link, CloseText = Text.Decode(room) }
                    : new LinkMessage { Link = link, Channel = channel, Size = (int)size };
                return true;
            }
        }

        /// <summary>Its connection has ended. The player keeps their place for the grace period.</summary>
        public void CloseLink(uint link) => CheckUnless(tw_server_close_link(Handle, link), Result.NotFound);

        /// <summary>Tells every client that the server stops, so that you can take those last messages.</summary>
        public void Stop() => Check(tw_server_stop(Handle));
    }
}
#endif
