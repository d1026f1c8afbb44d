using System;
using static Truewake.Native;

namespace Truewake {
    // Messages from one client to others.
    public sealed unsafe partial class Client {
        /// <summary>Makes the client a peer as soon as it is in the match.</summary>
        public void OpenRelay() => Check(tw_client_open_relay(Handle));

        /// <summary>0 while it is not a peer.</summary>
        public uint OwnPeer => tw_client_own_peer(Handle);

        public PersonId PersonOfPeer(uint peer) => new PersonId(tw_client_person_of_peer(Handle, peer));

        /// <summary>The others.</summary>
        public uint[] GetPeers() {
            var peers = new uint[tw_client_list_peers(Handle, null, 0)];
            uint count;
            fixed (uint* room = peers) {
                count = tw_client_list_peers(Handle, room, (uint)peers.Length);
            }
            System.Array.Resize(ref peers, (int)count);
            return peers;
        }

        /// <summary>Sends the first bytes of an array. False if too much is waiting.</summary>
        public bool SendToPeer(uint peer, Delivery delivery, byte[] message, int size) {
            fixed (byte* bytes = message) {
                Result result = tw_client_send_to_peer(Handle, peer, delivery, bytes, (uint)Bounded.Index(size, message.Length + 1));
                return result != Result.Full && Must(result, true, "peer", peer);
            }
        }

        /// <summary>The array needs room for <see cref="Library.RelayMessageSize"/>.</summary>
        public bool PollRelay(byte[] message, out RelayEvent happened) {
            ClientHandle open = Handle;
            Bounded.Index(Library.RelayMessageSize - 1, message.Length);
            bool found = Found(tw_client_poll_relay(open, out happened, (uint)sizeof(RelayEvent)));
            if (found && happened.DataSize > 0) {
                System.Runtime.InteropServices.Marshal.Copy((IntPtr)happened.Data, message, 0, (int)happened.DataSize);
            }
            return Keep(found);
        }
    }
}
