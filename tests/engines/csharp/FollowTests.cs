using System.IO;
using System.Text;

namespace Truewake.Tests {
    /// <summary>Rounds, changes of level and results.</summary>
    internal static class FollowTests {
        private const string Rules = @"function on.message(e)
            if e.text == 'win' then game.finish { winner = e.name } else game.change_level(e.text) end
        end";

        [Test]
        public static void FollowsToAnotherLevelAndThroughItsRounds() {
            using (Harbour harbour = Open())
            using (Client client = Client.Connect(new ClientOptions {
                Transport = new WebSocketTransport(harbour.Url),
                Name = "Zoë",
                Flags = ClientFlags.Follow | ClientFlags.Wait,
            })) {
                Enter(client, 0);
                Expect.That(!client.HasResult && client.ResultJson.Length == 0, "no result yet");
                Say(client, "offing");
                Enter(client, 1);
                Expect.That(client.Level.Name.ToString() == "Offing", "the other level");
                Expect.That(client.PollEvent(out MatchEvent news) && news.Type == MatchEventType.NewMatch, "the event");

                Win(client);
                Expect.That(client.IntermissionSeconds == 1.5, "the pause");
                Enter(client, 2);
                Expect.That(!client.HasResult, "no result in the second round");

                Win(client);
                PlayTests.Await(client, ClientState.Closed);
                Expect.That(client.Status.CloseReason == CloseReason.MatchOver, client.CloseText);
                Expect.That(client.HasResult && client.IntermissionSeconds == 0, "the last result, for good");
                Expect.That(client.Stats.Desyncs == 0 && client.Stats.Malformed == 0, "no desync");
            }
        }

        [Test]
        public static void OneThatHasNotAskedToFollowIsClosed() {
            using (Harbour harbour = Open())
            using (Client client = Client.Connect(new ClientOptions { Address = $"127.0.0.1:{harbour.Port}", Name = "Zoë" })) {
                PlayTests.Await(client, ClientState.Playing);
                Win(client);
                PlayTests.Await(client, ClientState.Closed);
                Expect.That(client.Status.CloseReason == CloseReason.LevelChanged, client.CloseText);
            }
        }

        private static Harbour Open() {
            var harbour = new Harbour();
            File.WriteAllText(harbour.PathOf("rules.lua"), Rules);
            harbour.Serve("--rules rules.lua --rounds 2 --intermission 1.5");
            return harbour;
        }

        private static void Enter(Client client, uint match) {
            PlayTests.Await(client, ClientState.Waiting);
            Expect.That(client.Status.MatchesFollowed == match, $"match {match}");
            client.Join();
            PlayTests.Await(client, ClientState.Playing);
            Expect.That(client.TryGetBoat(client.Status.Boat, out BoatView boat), "a boat");
        }

        private static void Say(Client client, string text) =>
            Expect.That(client.SendGameMessage(Encoding.UTF8.GetBytes(text), text.Length), "room for a message");

        private static void Win(Client client) {
            Say(client, "win");
            Harbour.Until("a result", () => {
                client.Update();
                return client.HasResult;
            });
            Expect.That(client.ResultJson == "{\"winner\":\"Zoë\"}", $"the winner in {client.ResultJson}");
        }
    }
}
