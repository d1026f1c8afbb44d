using System;
using System.Collections.Generic;
using System.IO;

namespace Truewake.Tests {
    /// <summary>Known poses, from a real simulation, as each engine would turn its model by them.</summary>
    internal static class PoseTests {
        private static readonly double Cos30 = Math.Sqrt(0.75);

        [Test]
        public static void ABoatHeadingNorthIsUnturnedInBothEngines() {
            BoatView boat = Placed("\"heading\": 0");
            Expect.Near(UnityAxes.World(boat.Position), 10, 50, -20, 0.01);
            ExpectAxes(boat, new Vector3d(0, 0, -1), new Vector3d(1, 0, 0));
            Expect.That(Math.Abs(UnityAxes.Rotation(boat.Rotation).W) > 0.9999, "no turn in Unity");
            Expect.That(Math.Abs(GodotAxes.Rotation(boat.Rotation).W) > 0.9999, "no turn in Godot");
        }

        [Test]
        public static void HeadingEastPutsStarboardToTheSouth() =>
            ExpectAxes(Placed("\"heading\": 90"), new Vector3d(1, 0, 0), new Vector3d(0, 0, 1));

        [Test]
        public static void PitchRaisesTheBow() =>
            ExpectAxes(Placed("\"heading\": 90, \"pitch\": 30"), new Vector3d(Cos30, 0.5, 0), new Vector3d(0, 0, 1));

        [Test]
        public static void RollLowersStarboard() =>
            ExpectAxes(Placed("\"heading\": 180, \"roll\": 30"), new Vector3d(0, 0, 1), new Vector3d(-Cos30, -0.5, 0));

        [Test]
        public static void APointOfTheHullLandsInTheSamePlace() {
            Quaterniond rotation = Placed("\"heading\": 200, \"pitch\": -20, \"roll\": 70").Rotation;
            var seat = new Vector3d(1, 2, 3);
            Vector3d world = Turn(rotation, seat);
            Expect.Near(Turn(UnityAxes.Rotation(rotation), UnityAxes.Hull(seat)), world.X, world.Y, -world.Z);
            Expect.Near(Turn(GodotAxes.Rotation(rotation), GodotAxes.Hull(seat)), world.X, world.Y, world.Z);
        }

        /// <summary>The two directions are east, up and south.</summary>
        private static void ExpectAxes(BoatView boat, Vector3d bow, Vector3d starboard) {
            Quaterniond unity = UnityAxes.Rotation(boat.Rotation), godot = GodotAxes.Rotation(boat.Rotation);
            Expect.Near(Turn(unity, new Vector3d(0, 0, 1)), bow.X, bow.Y, -bow.Z);
            Expect.Near(Turn(unity, new Vector3d(1, 0, 0)), starboard.X, starboard.Y, -starboard.Z);
            Expect.Near(Turn(godot, new Vector3d(0, 0, -1)), bow.X, bow.Y, bow.Z);
            Expect.Near(Turn(godot, new Vector3d(1, 0, 0)), starboard.X, starboard.Y, starboard.Z);
        }

        /// <summary>Both engines use the same product as .NET's own quaternion.</summary>
        private static Vector3d Turn(Quaterniond q, Vector3d v) {
            var turned = System.Numerics.Vector3.Transform(
                new System.Numerics.Vector3((float)v.X, (float)v.Y, (float)v.Z),
                new System.Numerics.Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W));
            return new Vector3d(turned.X, turned.Y, turned.Z);
        }

        /// <summary>In the air, so that nothing turns it further.</summary>
        private static BoatView Placed(string attitude) {
            using (var harbour = new Harbour(@"{""water"": [{}], ""boats"": [{""name"": ""a"", ""class"": ""launch"", ""at"": [0, 0]}]}")) {
                File.WriteAllText(harbour.PathOf("pose.json"),
                    @"{""level"": ""level.json"", ""seconds"": 0.02, ""script"": [{""do"": ""place"", ""boat"": ""a"",
                      ""position"": [10, 50, 20], " + attitude + "}]}");
                harbour.Truewake("run pose.json --record pose.twr");
                using (Client client = Client.Playback(harbour.PathOf("pose.twr"))) {
                    var boats = new List<BoatId>();
                    client.Seek(1);
                    client.ListBoats(boats);
                    return client.GetBoat(boats[0]);
                }
            }
        }
    }
}
