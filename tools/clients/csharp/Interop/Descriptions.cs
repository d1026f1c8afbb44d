// The structs that only the binding sees. The library reads their fields.
#pragma warning disable 169, 414, 649

namespace Truewake {
    [CName("tw_client_desc")]
    internal unsafe struct ClientDesc {
        public uint Size;
        public ClientFlags Flags;
        public byte* Address, Name;
        public void* CachedLevel;
        public uint CachedLevelSize, GameVersion, TimeoutMs, LagMs, JitterMs, LinkSeed;
        public double LossPercent;
        public byte* RejoinSecret, JoinData, Token;
    }

    [CName("tw_offline_desc")]
    internal unsafe struct OfflineDesc {
        public uint Size, ByteCount;
        public void* Bytes;
        public byte* File, Name;
    }

    [CName("tw_ray")]
    internal struct RayDesc {
        public uint Size;
        public HitKinds Passes;
        public Vector3d From, To;
        public BoatId Boat;
        private readonly uint reserved;
    }

    [CName("tw_swell")]
    internal struct SwellDesc {
        public uint Size;
        private readonly uint reserved;
        public double Height, Frequency;
    }

    [CName("tw_property")]
    internal unsafe struct PropertyDesc {
        public byte* Key, Json, Name;
        public PropertyOwner Owner;
        public uint Index;
    }
}
