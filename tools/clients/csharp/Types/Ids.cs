using System;

// Each is a slot and a generation, so a stale id names nothing. The default is nobody.
namespace Truewake {
    public struct BoatId : IEquatable<BoatId> {
        public readonly uint Value;

        public BoatId(uint value) { Value = value; }

        public bool IsNone => Value == 0;
        public bool Equals(BoatId other) => Value == other.Value;
        public override bool Equals(object obj) => obj is BoatId && Equals((BoatId)obj);
        public override int GetHashCode() => (int)Value;
        public override string ToString() => $"boat {Value}";
        public static bool operator ==(BoatId a, BoatId b) => a.Equals(b);
        public static bool operator !=(BoatId a, BoatId b) => !a.Equals(b);
    }

    public struct PersonId : IEquatable<PersonId> {
        public readonly uint Value;

        public PersonId(uint value) { Value = value; }

        public bool IsNone => Value == 0;
        public bool Equals(PersonId other) => Value == other.Value;
        public override bool Equals(object obj) => obj is PersonId && Equals((PersonId)obj);
        public override int GetHashCode() => (int)Value;
        public override string ToString() => $"person {Value}";
        public static bool operator ==(PersonId a, PersonId b) => a.Equals(b);
        public static bool operator !=(PersonId a, PersonId b) => !a.Equals(b);
    }

    public struct RopeId : IEquatable<RopeId> {
        public readonly uint Value;

        public RopeId(uint value) { Value = value; }

        public bool IsNone => Value == 0;
        public bool Equals(RopeId other) => Value == other.Value;
        public override bool Equals(object obj) => obj is RopeId && Equals((RopeId)obj);
        public override int GetHashCode() => (int)Value;
        public override string ToString() => $"rope {Value}";
        public static bool operator ==(RopeId a, RopeId b) => a.Equals(b);
        public static bool operator !=(RopeId a, RopeId b) => !a.Equals(b);
    }

    public struct WaterId : IEquatable<WaterId> {
        public readonly uint Value;

        public WaterId(uint value) { Value = value; }

        public bool IsNone => Value == 0;
        public bool Equals(WaterId other) => Value == other.Value;
        public override bool Equals(object obj) => obj is WaterId && Equals((WaterId)obj);
        public override int GetHashCode() => (int)Value;
        public override string ToString() => $"water {Value}";
        public static bool operator ==(WaterId a, WaterId b) => a.Equals(b);
        public static bool operator !=(WaterId a, WaterId b) => !a.Equals(b);
    }
}
