#if TRUEWAKE_SERVER
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Truewake.Tests {
    /// <summary>A server inside the game.</summary>
    internal static class ServerTests {
        private const ServerFlags Offline = ServerFlags.NoSocket | ServerFlags.Unpaced;

        /// <summary>Notes all that it is told, and does what a test gives it.</summary>
        private sealed class Rules : ServerHooks {
            public readonly List<ServerEvent> Events = new List<ServerEvent>();
            public readonly List<BackendReply> Replies = new List<BackendReply>();
            public readonly List<string> Lines = new List<string>();
            public Action<Server> EachTick;
            public string Class;
            public int Reloads;

            public bool Saw(ServerEventType type) => Events.Any(happened => happened.Type == type);

            public override void OnEvent(Server server, ServerEvent happened) => Events.Add(happened);
            public override void OnTick(Server server) => EachTick?.Invoke(server);
            public override void OnSave(Server server) => server.Store("score", new byte[] { 4, 2 });
            public override void OnLog(LogLevel level, string text) => Lines.Add(text);
            public override void OnReload(Server server) => Reloads++;
            public override string OnAdmin(Server server, string json) => $"[{json}, \"é\"]";
            public override void OnReply(Server server, BackendReply reply) => Replies.Add(reply);

            public override bool OnSpawn(Server server, Player player, ref Spawn spawn) {
                spawn.ClassName = Class ?? spawn.ClassName;
                return player.JoinData.ToString() != "pirate";
            }
        }

        /// <summary>Runs frames on the match's own clock until one gives true.</summary>
        private static void Play(Server server, Client client, string what, Func<bool> frame) {
            for (int i = 0; !frame(); i++) {
                Expect.That(i < 3000, what);
                server.Tick();
                client?.Update(server.Status.Ticks / 60.0);
            }
        }

        private static Client Join(Server server, string name = "Zoë") {
            Client client = server.Connect(new ClientOptions { Name = name });
            Play(server, client, "a place", () => client.Status.State == ClientState.Playing && !client.Status.Boat.IsNone);
            return client;
        }

        [Test]
        public static void RulesInCSharpAndInLuaShareAnOfflineMatch() {
            var rules = new Rules { Class = "launch" };
            using (var harbour = new Harbour()) {
                File.WriteAllText(harbour.PathOf("rules.lua"), "function on.join(e) game.store('greeted', e.name) end");
                var options = new ServerOptions { Flags = Offline, Level = harbour.PathOf("level.json"), Rules = harbour.PathOf("rules.lua"), Hooks = rules };
                using (var server = Server.Create(options))
                using (Client client = Join(server)) {
                    PersonId person = client.Status.Person;
                    BoatId boat = client.Status.Boat;
                    Expect.That(rules.Events[0].Type == ServerEventType.Start, "the start first");
                    Expect.That(rules.Events.Single(each => each.Type == ServerEventType.Join).Name == "Zoë", "her name");
                    Expect.That(Encoding.UTF8.GetString(server.ReadKey("greeted")) == "\"Zoë\"", "the script's key");
                    Expect.That(server.World.GetClass(server.World.GetBoat(boat).ClassIndex).Name.ToString() == "launch", "the hook's class");
                    Expect.That(server.TryGetPlayer(person, out Player player) && server.OwnerOf(boat) == player.Account.ToString(), "her boat");
                    Expect.That(!server.TryGetPlayer(new PersonId(12345), out player), "no stranger");

                    client.SendGameMessage(new byte[] { 7, 0, 8 }, 3);
                    Expect.That(server.Send(person, new byte[] { 9, 9 }, 1), "a message");
                    server.SetValue(boat, 2, -5);
                    server.SetGoal(person, new Goal { Type = GoalType.Pass, At = new MapVector(50, 60) });
                    byte[] heard = new byte[Library.GameMessageSize];
                    int size = 0;
                    Play(server, client, "the message", () => client.PollGameMessage(heard, out size));
                    Play(server, client, "the rest", () => rules.Saw(ServerEventType.Message) && client.GetValue(boat, 2) == -5 && client.Goal.At.South == 60);
                    Expect.That(size == 1 && heard[0] == 9 && server.GetValue(boat, 2) == -5, "what was sent");
                    Expect.That(rules.Events.Single(each => each.Type == ServerEventType.Message).Data.SequenceEqual(new byte[] { 7, 0, 8 }), "her bytes");

                    Expect.That(server.AdminMessage("1").Replace(" ", "") == "[1,\"é\"]", "the hook's answer");
                    server.Reload();
                    Expect.That(rules.Reloads == 1, "a reload");

                    server.Finish("{\"winner\": 1}");
                    Play(server, client, "the result", () => client.HasResult);
                    Expect.That(!server.Tick() && server.Status.ResultJson.Contains("winner"), "the end");
                    Expect.That(server.Status.Desyncs == 0 && client.Stats.Desyncs == 0 && server.Status.RulesErrors == 0, "no fault");
                }
            }
        }

        [Test]
        public static void RulesCommandSteerAndShoot() {
            var rules = new Rules();
            using (var harbour = new Harbour())
            using (var server = Server.Create(new ServerOptions { Flags = Offline, Level = harbour.PathOf("level.json"), Hooks = rules })) {
                var tern = new BoatId(server.Command("{\"do\": \"spawn\", \"class\": \"launch\", \"name\": \"Tern\", \"at\": [0, 100]}"));
                Expect.That(server.Find(EntityKind.Boat, "Tern") == tern.Value && server.NameOf(EntityKind.Boat, tern.Value) == "Tern", "its name");
                var boats = new List<BoatId>();
                server.ListBoatsNear(new MapVector(0, 100), 5, boats);
                Expect.That(boats.SequenceEqual(new[] { tern }), "only that boat nearby");

                MapVector[] route = server.Route(new MapVector(0, 150), new MapVector(0, 250), "launch");
                Expect.That(route.Length > 2 && route.Last().South == 250, "a way round the rock");
                server.SetBoatGoal(tern, new BoatGoal { Type = BoatGoalType.Patrol, Places = new[] { new MapVector(0, 60), new MapVector(60, 60) } });
                Play(server, null, "the first place", () => rules.Saw(ServerEventType.Arrive));
                Expect.That(server.GetVoyage(tern).Place == 2, "the second next");

                Vector3d at = server.World.GetBoat(tern).Position;
                uint shot = server.Launch(new Shot { From = new Vector3d(at.X, 5, at.Z), Velocity = new Vector3d(0, -100, 0) });
                Play(server, null, "a hit", () => rules.Saw(ServerEventType.Hit));
                ServerEvent hit = rules.Events.Single(each => each.Type == ServerEventType.Hit);
                Expect.That(hit.Projectile == shot && hit.Boat == tern, "the boat to be hit");
            }
        }

        [Test]
        public static void AFriendJoinsWithATokenAndSeesTheHost() {
            string key = Tokens.MakeKey();
            using (var harbour = new Harbour())
            using (var server = Server.Create(new ServerOptions { Level = harbour.PathOf("level.json"), Key = key }))
            using (Client host = server.Connect(new ClientOptions { Name = "Host" }))
            using (var friend = Client.Connect(new ClientOptions {
                Address = $"127.0.0.1:{server.Status.Port}",
                Token = Tokens.Issue(key, new TokenOptions { Account = "friend" }),
            })) {
                var people = new List<PersonId>();
                Harbour.Until("both", () => {
                    server.Update();
                    host.Update();
                    friend.Update();
                    server.ListPlayers(people);
                    return people.Count == 2 && friend.Stats.Snapshots > 20;
                });
                Expect.That(people.Contains(host.Status.Person) && friend.Stats.Desyncs == 0, "agreement");
                server.Kick(friend.Status.Person, "Au revoir");
                Harbour.Until("the kick", () => {
                    server.Update();
                    friend.Update();
                    return friend.Status.State == ClientState.Closed;
                });
                Expect.That(friend.CloseText.Contains("Au revoir"), "the reason");
            }
        }

        /// <summary>Carries a client's messages to a link of the server's, as a relay would.</summary>
        private sealed class Wire : ITransport {
            public Server Server;
            private uint link;
            private bool opening;

            public void Connect() {
                link = Server.OpenLink("relay:1");
                opening = true;
            }

            public TransportEvent Poll(byte[] buffer, out Channel channel, out int size) {
                LinkMessage message = default(LinkMessage);
                TransportEvent next = opening ? TransportEvent.Opened
                    : !Server.TakeMessage(buffer, out message) ? TransportEvent.None
                    : message.CloseText != null ? TransportEvent.Closed : TransportEvent.Message;
                opening = false;
                channel = message.Channel;
                size = message.Size;
                return next;
            }

            public void Send(Channel channel, byte[] buffer, int size) => Server.Receive(link, channel, buffer, size);
            public void Flush() { }
            public void Dispose() => Server.CloseLink(link);
        }

        [Test]
        public static void AClientComesOverTheGamesOwnTransport() {
            var rules = new Rules();
            using (var server = Server.Create(new ServerOptions { Flags = Offline, Hooks = rules }))
            using (var client = Client.Connect(new ClientOptions { Transport = new Wire { Server = server } })) {
                Play(server, client, "a place", () => client.Status.State == ClientState.Playing && rules.Saw(ServerEventType.Join));
                Expect.That(rules.Events.Single(each => each.Type == ServerEventType.Join).Address == "relay:1", "the link's address");
                server.Stop();
                Play(server, client, "the news", () => client.Status.State != ClientState.Playing);
            }
        }

        [Test]
        public static void ASaveBringsBackTheWorldAndTheGamesData() {
            using (var harbour = new Harbour()) {
                string save = harbour.PathOf("sauvegardé 船.twr");
                ulong hash;
                using (var server = Server.Create(new ServerOptions { Flags = Offline, Level = harbour.PathOf("level.json"), Hooks = new Rules() }))
                using (Join(server)) {
                    server.WriteKey("gold/a", new byte[] { 1 });
                    server.WriteKey("gold/b", new byte[] { 2 });
                    server.Save(save);
                    hash = server.Hash;
                }
                using (var server = Server.Create(new ServerOptions { Flags = Offline, Resume = save })) {
                    Expect.That(server.Hash == hash, "the same world");
                    Expect.That(server.GetStored("score").SequenceEqual(new byte[] { 4, 2 }) && server.GetStored("other") == null, "the hook's bytes");
                    Expect.That(server.NextKey("gold/", server.NextKey("gold/")) == "gold/b" && server.NextKey("gold/", "gold/b") == null, "the keys");
                    Expect.That(server.ReadKey("gold/b")[0] == 2 && server.ReadKey("gold/c") == null, "their values");
                }
            }
        }

        [Test]
        public static void TheBackendsAnswerReachesItsHook() {
            var rules = new Rules();
            // The backend is another server's HTTP port, which has no such path.
            using (var backend = Server.Create(new ServerOptions { Flags = ServerFlags.Http }))
            using (var server = Server.Create(new ServerOptions { Hooks = rules, Backend = $"http://127.0.0.1:{backend.Status.HttpPort}" })) {
                uint call = server.Call("/scores", "[1]");
                Harbour.Until("a reply", () => backend.Update() && server.Update() && rules.Replies.Count > 0);
                BackendReply reply = rules.Replies.Single();
                Expect.That(reply.Call == call && reply.Status >= 400 && reply.Error != null && reply.Path == "/scores", "a refusal");
            }
        }

        [Test]
        public static void AHooksExceptionComesOutOfTheTickAndTheMatchGoesOn() {
            var rules = new Rules();
            using (var server = Server.Create(new ServerOptions { Flags = Offline, Hooks = rules })) {
                rules.EachTick = each => each.Command("{\"do\": \"scuttle\"}");
                Expect.Throws<TruewakeException>(() => server.Tick(), "scuttle");
                rules.EachTick = each => each.Dispose();
                Expect.Throws<InvalidOperationException>(() => server.Tick(), "A hook may not");
                rules.EachTick = each => each.Tick();
                Expect.Throws<InvalidOperationException>(() => server.Tick(), "A hook may not");
                rules.EachTick = each => GC.Collect();
                Expect.That(server.Tick() && server.Tick() && server.Status.Ticks == 5, "every tick to have run");

                using (Client pirate = server.Connect(new ClientOptions { JoinData = "pirate" })) {
                    rules.EachTick = null;
                    Play(server, pirate, "a refusal", () => pirate.Status.CloseReason == CloseReason.TurnedAway);
                }
            }
        }

        [Test]
        public static void MistakesAreNamed() {
            var rules = new Rules();
            Expect.Throws<TruewakeException>(() => Server.Create(new ServerOptions { Level = "atlantis.json", Hooks = rules }), "atlantis.json");
            Expect.That(rules.Lines.Count > 0, "the log to hear of it");
            Expect.Throws<TruewakeException>(() => Tokens.Issue("short", new TokenOptions { Account = "a" }), "key");

            var server = Server.Create(new ServerOptions());
            Expect.Throws<TruewakeException>(() => Server.Create(new ServerOptions { Port = (uint)server.Status.Port }), "already in use");
            Expect.Throws<TruewakeException>(() => server.Connect(new ClientOptions { Address = "127.0.0.1:1" }), "no address");
            Expect.Throws<TruewakeException>(() => server.Respawn(new PersonId(99)), "99");
            server.World.Dispose();
            Client world = server.World;
            Expect.That(world.MatchTime == 0, "the world to be the server's, not the game's");
            using (Client client = Join(server)) {
                server.Dispose();
                server.Dispose();
                Expect.Throws<ObjectDisposedException>(() => server.Update(), "Server");
                Expect.Throws<ObjectDisposedException>(() => world.GetBoat(client.Status.Boat), "Client");
                client.Update(100);
                Expect.That(client.Status.State == ClientState.Closed, "a client to outlast its server");
            }
        }

#if !GODOT
        [Test]
        public static void TheManualsHostPlaysOfflineAndCarriesOnForFriends() {
            using (var harbour = new Harbour()) {
                UnityEngine.Application.persistentDataPath = harbour.PathOf("");
                ulong tick = 0;
                foreach (string address in new[] { "", "127.0.0.1" }) {
                    var boat = new TruewakeBoat { otherBoat = new UnityEngine.GameObject() };
                    var host = new TruewakeHost { boat = boat, address = address, port = 0 };
                    host.SendMessage("Awake");
                    boat.SendMessage("Start");
                    Expect.That(host.Server.Status.Tick == tick && (host.Server.Status.Port == 0) == (address == ""), "the save, and a port for friends");
                    Harbour.Until("a boat", () => {
                        host.SendMessage("Update");
                        boat.SendMessage("Update");
                        return boat.transform.position.x != 0;
                    });
                    tick = host.Server.Status.Tick;
                    host.SendMessage("OnDestroy");
                    boat.SendMessage("OnDestroy");
                }
            }
        }
#endif
    }
}
#endif
