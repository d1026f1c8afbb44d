using System;

namespace Truewake {
    /// <summary>A place or a direction on the map.</summary>
    public struct MapVector {
        public double East, South;

        public MapVector(double east, double south) {
            East = east;
            South = south;
        }
    }

    /// <summary>
    /// In the world, +X is east, +Y up and +Z south. In a hull, +X is to port and +Z forward.
    /// </summary>
    public struct Vector3d {
        public double X, Y, Z;

        public Vector3d(double x, double y, double z) {
            X = x;
            Y = y;
            Z = z;
        }
    }

    public struct Quaterniond {
        public double X, Y, Z, W;

        public Quaterniond(double x, double y, double z, double w) {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }
    }

    /// <summary>A name, which becomes a string only when it is asked to.</summary>
    public unsafe struct FixedName {
        private fixed byte bytes[Library.NameSize];

        public override string ToString() {
            fixed (byte* start = bytes) {
                return Text.Decode(start, Library.NameSize);
            }
        }
    }

    /// <summary>A level's name, which may be twice as long.</summary>
    public unsafe struct FixedTitle {
        private fixed byte bytes[2 * Library.NameSize];

        public override string ToString() {
            fixed (byte* start = bytes) {
                return Text.Decode(start, 2 * Library.NameSize);
            }
        }
    }

    /// <summary>Who is in each seat of a boat.</summary>
    public unsafe struct SeatList {
        private fixed uint people[Library.MaxSeats];

        public PersonId this[int seat] {
            get {
                fixed (uint* start = people) {
                    return new PersonId(start[Bounded.Index(seat, Library.MaxSeats)]);
                }
            }
        }
    }

    /// <summary>
    /// For each train of waves: turns for each metre east, and south; its phase; its amplitude.
    /// </summary>
    public unsafe struct TrainList {
        private fixed double parts[Library.MaxWaves * 4];

        public double this[int train, int part] {
            get {
                fixed (double* start = parts) {
                    return start[4 * Bounded.Index(train, Library.MaxWaves) + Bounded.Index(part, 4)];
                }
            }
        }
    }

    internal static class Bounded {
        public static int Index(int index, int count) {
            if (index < 0 || index >= count) {
                throw new ArgumentOutOfRangeException(nameof(index), $"{index} is not below {count}.");
            }
            return index;
        }
    }
}
