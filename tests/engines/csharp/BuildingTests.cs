using System.IO;
using System.Linq;

namespace Truewake.Tests {
    internal static class BuildingTests {
        private const string Yard = @"{""water"": [{}], ""rules"": ""rules.lua"",
            ""classes"": {""raft"": {""blocks"": {""layers"": [[""##"", ""##"", ""##""]]}}},
            ""boats"": [{""name"": ""Raft"", ""class"": ""raft"", ""at"": [0, 30]}],
            ""spawns"": [{""class"": ""launch"", ""at"": [0, -30]}]}";
        private const string Rules = @"function on.start()
            command.define_class { name = 'punt', class = { extends = 'raft' } }
            command.build { boat = 'Raft', add = { { -1, 0, 0 } } }
            command.add_solid { name = 'post', center = { 50, 0, 0 }, size = { 1, 9, 1 } }
        end";

        [Test]
        public static void ReadsWhatWasBuilt() {
            using (var harbour = new Harbour(Yard)) {
                File.WriteAllText(harbour.PathOf("rules.lua"), Rules);
                harbour.Serve();
                using (Client client = Client.Connect(new ClientOptions { Address = $"127.0.0.1:{harbour.Port}" })) {
                    var boats = new System.Collections.Generic.List<BoatId>();
                    Harbour.Until("the raft", () => {
                        client.Update();
                        client.ListBoats(boats);
                        return boats.Any(boat => client.GetHull(boat).Revision != 0);
                    });
                    BoatId raft = boats.Single(boat => client.GetHull(boat).Revision != 0);
                    HullView hull = client.GetHull(raft);
                    HullBlock[] blocks = client.GetBlocks(raft);
                    Expect.That(blocks.Length == 7 && blocks[0].Cell.X == -1 && hull.Low.X == -1, "the new block");
                    Expect.That(hull.MiddleOf(blocks[0].Cell).X == 1.5, "it to port");
                    Expect.That(client.GetBoatMesh(raft).Max(corner => corner.X) > 1.99, "it in the mesh");
                    Expect.That(client.TryFindBlock(raft, new Vector3d(0.5, -0.2, 31), out var found) &&
                                found.Cell.X == 1 && found.Cell.Z == 2 && found.Weight == 1, "the starboard quarter");
                    Expect.That(!client.TryFindBlock(client.Status.Boat, new Vector3d(), out found), "a launch of no blocks");
                    Expect.That(client.GetBoatSeat(raft, 0).Role == SeatRole.Helm, "a helm");
                    Expect.That(client.GetClass(client.Additions.LevelClassCount).Name.ToString() == "punt", "the class");
                    Expect.That(client.GetSolid(0).Revision != 0, "the solid");
                }
            }
        }
    }
}
