using System;
using System.Collections.Generic;
using System.Linq;

namespace Truewake.Tests {
    internal static class PlayTests {
        [Test]
        public static void SailsOverENet() {
            using (var harbour = new Harbour()) {
                harbour.Serve();
                Sail(harbour, new ClientOptions { Address = $"127.0.0.1:{harbour.Port}", Name = "Zoë", LagMs = 80, LossPercent = 5 });
            }
        }

        [Test]
        public static void SailsOverWebSocket() {
            using (var harbour = new Harbour()) {
                harbour.Serve();
                Sail(harbour, new ClientOptions { Transport = new WebSocketTransport(harbour.Url), Name = "Zoë" });
            }
        }

        [Test]
        public static void SendsAMessageToAnotherClient() {
            using (var harbour = new Harbour()) {
                harbour.Serve();
                var options = new ClientOptions { Address = $"127.0.0.1:{harbour.Port}" };
                using (Client ann = Client.Connect(options), bob = Client.Connect(options)) {
                    ann.OpenRelay();
                    bob.OpenRelay();
                    var room = new byte[Library.RelayMessageSize];
                    var heard = new RelayEvent();
                    Harbour.Until("a message", () => {
                        ann.Update();
                        bob.Update();
                        foreach (uint peer in ann.GetPeers()) {
                            ann.SendToPeer(peer, Delivery.Reliable, new byte[] { 7, 8, 9 }, 2);
                        }
                        return bob.PollRelay(room, out heard) && heard.Type == RelayEventType.Message;
                    });
                    Expect.That(heard.DataSize == 2 && room[1] == 8 && bob.PersonOfPeer(heard.Peer) == ann.Status.Person, "Ann's bytes");
                }
            }
        }

        [Test]
        public static void JoinsWithALongTokenAndRejoinsWhenItsWebSocketBreaks() {
            using (var harbour = new Harbour()) {
                harbour.Truewake("token keygen -o key");
                // Quotes are escaped in a token, which makes it too long for one message.
                string id = new string('q', 63).Replace("q", "\\\""), data = id + id + id;
                string token = harbour.Truewake(
                    $"token issue --key key --account {id} --name {id} --join-data {data} --server-id {id}");
                Expect.That(token.Length > Library.TokenSize, "a long token");
                harbour.Serve($"--key key --server-id {id}");
                var transport = new WebSocketTransport(harbour.Url);
                using (Client client = Client.Connect(new ClientOptions { Transport = transport, Token = token })) {
                    Await(client, ClientState.Playing);
                    BoatId boat = client.Status.Boat;
                    transport.Dispose();
                    Await(client, ClientState.Reconnecting);
                    Await(client, ClientState.Playing);
                    Expect.That(!boat.IsNone && client.Status.Boat == boat, "the same boat");
                }
                harbour.AwaitLog("the player left");
            }
        }

        [Test]
        public static void AWebSocketThatIsRefusedClosesTheClient() {
            using (var harbour = new Harbour()) {
                harbour.Serve();
                var transport = new WebSocketTransport(harbour.Url + "/elsewhere");
                using (Client client = Client.Connect(new ClientOptions { Transport = transport })) {
                    Await(client, ClientState.Closed);
                    Expect.That(client.Status.CloseReason == CloseReason.Unreachable && transport.Failure != null, "a cause");
                }
            }
        }

        [Test]
        public static void ALocalMatchShowsItsLevelAndSavesAGhost() {
            using (var harbour = new Harbour()) {
                harbour.Truewake("level pack level.json -o level.twr");
                using (Client client = Client.Local(harbour.PathOf("level.twr"), "Zoë")) {
                    BoatView boat = client.GetBoat(client.Status.Boat);
                    Expect.That(client.Level.Name.ToString() == "Côte" && boat.Seats[0] == client.Status.Person, "the level and the seat");
                    Expect.That(client.GetClass(boat.ClassIndex).Name.ToString() == "speedboat", "the class");
                    Expect.That(client.GetHullMesh(boat.ClassIndex).Max(corner => corner.Z) > 2, "a bow");
                    Expect.That(client.GetSolidMesh(0).Length == 36 && client.GetWaterOutline(0).Length == 4, "shapes");
                    Expect.That(client.GetProperties().Single(found => found.Key == "laps").Json == "3", "a property");
                    Expect.That(client.Cast(new Vector3d(0, 1, 100), new Vector3d(0, 1, 300), out RayHit hit), "a hit");
                    Expect.Near(hit.Point, 0, 1, 198);
                    Expect.That(Math.Abs(client.GetWaves(0, new MapVector(), 1).Trains[0, 3] - 0.1) < 1e-3, "the amplitude");

                    client.SetControls(new Controls { Throttle = 1 });
                    for (int frame = 0; frame <= 200; frame++) {
                        client.Update(frame / 50.0);
                    }
                    client.Save(harbour.PathOf("ghost.twr"));
                    using (Client ghost = Client.Playback(client.Save())) {
                        ghost.Seek(client.MatchTime);
                        Vector3d reached = client.GetBoat(boat.Id).Position;
                        Expect.That(reached.Z < -310 && ghost.TimelineFault.Length == 0, "a run to the north");
                        Expect.Near(ghost.GetBoat(boat.Id).Position, reached.X, reached.Y, reached.Z);
                    }
                    harbour.Truewake("replay verify ghost.twr");
                }
            }
        }

        public static void Await(Client client, ClientState state) => Harbour.Until($"the state {state}", () => {
            client.Update();
            Expect.That(state == ClientState.Closed || client.Status.State != ClientState.Closed, client.CloseText);
            return client.Status.State == state;
        });

        /// <summary>Turns to starboard from east, with all the calls that a game makes in a frame.</summary>
        private static void Sail(Harbour harbour, ClientOptions options) {
            using (Client client = Client.Connect(options)) {
                Await(client, ClientState.Playing);
                var boats = new List<BoatId>(8);
                var message = new byte[Library.GameMessageSize];
                long frames = 0, allocated = 0;
                Harbour.Until("a turn", () => {
                    long before = GC.GetAllocatedBytesForCurrentThread();
                    bool turned = Frame(client, boats, message);
                    allocated += ++frames > 60 ? GC.GetAllocatedBytesForCurrentThread() - before : 0;
                    return turned && frames > 200;
                });
                Expect.That(allocated == 0, $"no allocation, not {allocated} bytes");
                Expect.That(boats.Count == 2 && client.MemberCount == 2, "the bot and the player");
                Expect.That(client.TryFindMember(client.Status.Person, out Member own) && own.Name.ToString() == "Zoë", "the name");
                Expect.That(client.Stats.Snapshots > 30 && client.Stats.Desyncs == 0 && client.Stats.Malformed == 0, "no desync");
                client.Leave();
                Await(client, ClientState.Closed);
            }
            harbour.AwaitLog("the player left");
            Expect.That(Harbour.Figure(harbour.Stop(), "desyncs") == 0, "no desync on the server");
        }

        private static bool Frame(Client client, List<BoatId> boats, byte[] message) {
            client.SetControls(new Controls { Throttle = 1, Rudder = 0.5 });
            client.Update();
            client.ListBoats(boats);
            MatchEvent happened;
            Presence presence;
            int size;
            while (client.PollEvent(out happened) || client.PollVerdict(out happened) ||
                   client.PollPresence(out presence) || client.PollGameMessage(message, out size)) {
            }
            client.GetPerson(client.Status.Person);
            client.GetWaves(0, new MapVector(), client.MatchTime);
            BoatView boat = client.GetBoat(client.Status.Boat);
            SeaSample sea = client.SampleSea(boat.Position.X, boat.Position.Z, client.MatchTime);
            return client.Stats.RoundTrip > 0 & client.GetValue(boat.Id, 0) == 0 &
                   Math.Abs(boat.Position.Y - sea.Height) < 0.3 && boat.Heading > 110 && boat.Speed > 2;
        }
    }
}
