#if TRUEWAKE_SERVER
namespace Truewake {
    /// <summary>The list grows, so ignore what you do not know. Lower numbers are a <see cref="MatchEventType"/>.</summary>
    [CName("TW_EVENT_")]
    public enum ServerEventType : uint {
        Start = 256, Resume, Join, Drop, Rejoin, Leave, Refuse, Watch, Unwatch, Desync, Spawned, Use, Jump,
        Button, Message, Enter, Exit, Hit, Remove, LevelFailed, Arrive, Stuck, GiveUp,
    }

    /// <summary>What a type has no use for is zero or empty, and <see cref="Solid"/> is then -1. It may be kept.</summary>
    public sealed unsafe class ServerEvent {
        private readonly ServerEventDesc given; // Its pointers hold only in the constructor.

        internal ServerEvent(ServerEventDesc* happened) {
            given = *happened;
            Name = Utf8.Decode(given.Name);
            Reason = Utf8.Decode(given.Reason);
            Account = Utf8.Decode(given.Account);
            Address = Utf8.Decode(given.Address);
            Data = Utf8.Copy(given.Data, given.DataSize);
        }

        public ulong Tick => given.Tick;
        public ServerEventType Type => given.Type;
        /// <summary>The same number, for the simulation's own events, such as a wreck.</summary>
        public MatchEventType MatchType => (MatchEventType)given.Type;
        public BoatId Boat => given.Boat;
        public BoatId Other => given.Other;
        public PersonId Person => given.Person;
        public WaterId Water => given.Water;
        public RopeId Rope => given.Rope;
        public int Solid => given.Solid;
        public int Trigger => (int)given.Trigger;
        /// <summary>Who wrecked, sank or shot, and from which boat.</summary>
        public PersonId By => given.By;
        public BoatId ByBoat => given.ByBoat;
        public uint Projectile => given.Projectile;
        public uint Kind => given.Kind;
        public HitKinds Hit => given.Hit;
        public uint Buttons => given.Buttons;
        public double AimHeading => given.AimHeading;
        public double AimPitch => given.AimPitch;
        public Vector3d Point => given.Point;
        public double Speed => given.Speed;
        public double Impulse => given.Impulse;
        public double Surface => given.Surface;
        /// <summary>Of a patrol, counted from 1.</summary>
        public int Place => (int)given.Place;
        /// <summary>A player's or a trigger's.</summary>
        public string Name { get; }
        public string Reason { get; }
        public string Account { get; }
        public string Address { get; }
        /// <summary>A player's message.</summary>
        public byte[] Data { get; }
    }
}
#endif
