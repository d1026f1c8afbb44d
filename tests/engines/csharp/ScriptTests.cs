namespace Truewake.Tests {
    /// <summary>The manual's scripts, whose stand-in engines hold the throttle open.</summary>
    internal static class ScriptTests {
        [Test]
        public static void TheBoatSailsEastAndSeesTheBot() {
            using (var harbour = new Harbour()) {
                harbour.Serve();
#if GODOT
                var sea = new Godot.ShaderMaterial();
                var boat = new TruewakeBoat { Port = harbour.Port, Other = new Godot.PackedScene(), Sea = sea };
                boat._Ready();
                Harbour.Until("way", () => {
                    boat._Process(0.01);
                    return boat.GlobalTransform.Origin.X > 13;
                });
                Expect.Near(boat.GlobalTransform.Origin.ToTruewake(), 13, 0, 20, 1);
                Expect.That(boat.GetParent().Children.Count == 2, "a node for each boat");
                Expect.That((int)sea.Parameters["tw_count"].Value == 1, "the waves");
                boat._ExitTree();
#else
                var sea = new UnityEngine.Material();
                var boat = new TruewakeBoat { server = $"127.0.0.1:{harbour.Port}", otherBoat = new UnityEngine.GameObject(), sea = sea };
                boat.SendMessage("Start");
                Expect.That(UnityEngine.Application.runInBackground, "updates without the focus");
                Harbour.Until("way", () => {
                    boat.SendMessage("Update");
                    return boat.transform.position.x > 13;
                });
                Expect.That(boat.transform.position.z < -19 && boat.otherBoat.copies == 2, "Unity's axes, and each boat");
                Expect.That(sea.trains[0].x > 0 && sea.trains[0].y > 0, "waves toward the north-east");
                boat.SendMessage("OnDestroy");
#endif
                harbour.AwaitLog("the player left");
            }
        }
    }
}
