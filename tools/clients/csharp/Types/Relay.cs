// The library fills in these structs, whose fields its headers explain in full.
#pragma warning disable 649

namespace Truewake {
    [CName("TW_DELIVERY_")]
    public enum Delivery : uint { Reliable, Unreliable, Ordered }

    [CName("TW_RELAY_")]
    public enum RelayEventType : uint { Opened, Closed, Joined, Left, Message }

    [CName("tw_relay_event")]
    public unsafe struct RelayEvent {
        public RelayEventType Type;
        public uint Peer;
        public Delivery Delivery;
        public uint DataSize;
        internal void* Data;
    }
}
