using System;
using System.Linq;
using System.Reflection;

namespace Truewake.Tests {
    internal static class MisuseTests {
        /// <summary>For a process of its own, which has been given such a library.</summary>
        public static void ExpectAnOldLibrary() {
            Expect.Throws<TruewakeException>(() => Client.Connect(new ClientOptions { Address = "127.0.0.1:1" }), "older than its binding");
            Expect.Throws<TruewakeException>(() => Client.Playback("any.twr"), "older than its binding");
        }

        [Test]
        public static void BadOptionsAndFilesAreNamed() {
            Expect.Throws<ArgumentException>(() => Client.Connect(new ClientOptions()), "Address or a Transport");
            Expect.Throws<TruewakeException>(() => Client.Connect(new ClientOptions { Address = "nowhere" }), "HOST:PORT");
            Expect.Throws<ArgumentException>(() => Client.Playback("a\0b"), "null character");
            Expect.Throws<ArgumentException>(() => new WebSocketTransport("127.0.0.1:7778").Dispose(), "ws://");
            Expect.Throws<TruewakeException>(() => Client.Playback("absent.twr"), "absent.twr");
            Expect.Throws<TruewakeException>(() => Client.Playback(new byte[99]), "not a Truewake recording");
        }

        [Test]
        public static void AWrongIdOrIndexIsNamed() => WithClient(client => {
            Expect.That(!client.TryGetBoat(new BoatId(12345), out BoatView none) && none.Id.IsNone, "no such boat");
            Expect.Throws<TruewakeException>(() => client.GetBoat(new BoatId(12345)), "no boat 12345");
            Expect.Throws<TruewakeException>(() => client.GetPerson(new PersonId(uint.MaxValue)), "no person 4294967295");
            Expect.Throws<TruewakeException>(() => client.GetRope(new RopeId()), "no rope 0");
            Expect.Throws<TruewakeException>(() => client.GetSolidMesh(-1), "no solid -1");
            Expect.Throws<TruewakeException>(() => client.GetHullMesh(999), "no class 999");
            Expect.Throws<TruewakeException>(() => client.SetControls(new Controls { Rudder = double.NaN }), "invalid");
            Expect.Throws<TruewakeException>(() => client.PollGameMessage(new byte[3], out int size), "invalid");
            Expect.Throws<ArgumentOutOfRangeException>(() => client.SendGameMessage(new byte[3], 4), "4 is not");
            Expect.Throws<ArgumentOutOfRangeException>(() => client.GetBoat(client.Status.Boat).Seats[32].ToString(), "32 is not");
        });

        [Test]
        public static void EveryCallOnADisposedClientThrows() => WithClient(client => {
            client.Dispose();
            var calls = typeof(Client).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
                .Where(method => method.Name != "Dispose").ToList();
            Expect.That(calls.Count > 50, "all the calls");
            foreach (MethodInfo call in calls) {
                try {
                    call.Invoke(client, new object[call.GetParameters().Length]);
                    Expect.That(false, $"an exception from {call.Name}");
                } catch (TargetInvocationException thrown) {
                    Expect.That(thrown.InnerException is ObjectDisposedException, $"{call.Name}: {thrown.InnerException}");
                }
            }
        });

        private static void WithClient(Action<Client> test) {
            using (var harbour = new Harbour()) {
                harbour.Truewake("level pack level.json -o level.twr");
                using (Client client = Client.Local(harbour.PathOf("level.twr"))) {
                    test(client);
                }
            }
        }
    }
}
