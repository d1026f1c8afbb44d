using static Truewake.Native;

namespace Truewake {
    // What a game's rules add to a match.
    public sealed unsafe partial class Client {
        /// <summary>Sends the first bytes of an array, reliably. False if too many are waiting.</summary>
        public bool SendGameMessage(byte[] message, int size) {
            fixed (byte* bytes = message) {
                Result result = tw_client_send_game_message(Handle, bytes, (uint)Bounded.Index(size, message.Length + 1));
                return result != Result.Full && Must(result, true);
            }
        }

        /// <summary>The array needs room for <see cref="Library.GameMessageSize"/>.</summary>
        public bool PollGameMessage(byte[] message, out int size) {
            fixed (byte* room = message) {
                bool found = Found(tw_client_poll_game_message(Handle, room, (uint)message.Length, out uint filled));
                size = found ? (int)filled : 0;
                return found;
            }
        }

        /// <summary>Changes whenever any value does.</summary>
        public uint ValuesRevision => tw_client_values_revision(Handle);

        /// <summary>One of the integers that the rules keep on it; 0 if it is not set.</summary>
        public int GetValue(BoatId boat, int index) => GetValue(EntityKind.Boat, boat.Value, index);
        public int GetValue(PersonId person, int index) => GetValue(EntityKind.Person, person.Value, index);

        public int ProjectileCount => (int)tw_client_count_projectiles(Handle);
        public ProjectileView GetProjectile(int index) => Must(
            tw_client_get_projectile(Handle, (uint)index, out var view, (uint)sizeof(ProjectileView)), view,
            "projectile", index);
        public bool PollLanding(out Landing landing) =>
            Found(tw_client_poll_landing(Handle, out landing, (uint)sizeof(Landing)));

        public Goal Goal => Must(tw_client_get_goal(Handle, out var goal, (uint)sizeof(Goal)), goal);

        /// <summary>Whether the rules have finished the match. It stays so once the client has closed.</summary>
        public bool HasResult => Keep(*tw_client_result(Handle, out double pause) != 0);

        /// <summary>What they finished it with, "null" if nothing; empty while it goes on.</summary>
        public string ResultJson => Keep(Text.Decode(tw_client_result(Handle, out double pause)));

        /// <summary>The pause between that result and the next match; 0 if none follows.</summary>
        public double IntermissionSeconds {
            get {
                tw_client_result(Handle, out double pause);
                return pause;
            }
        }

        public int TriggerCount => (int)tw_client_count_triggers(Handle);
        public TriggerView GetTrigger(int index) => Must(
            tw_client_get_trigger(Handle, (uint)index, out var view, (uint)sizeof(TriggerView)), view, "trigger", index);

        public MapVector[] GetTriggerOutline(int index) {
            GetTrigger(index);
            return ReadOutline(tw_client_get_trigger_outline, (uint)index);
        }

        public LevelProperty[] GetProperties() {
            var properties = new LevelProperty[tw_client_count_properties(Handle)];
            for (uint i = 0; i < properties.Length; i++) {
                Check(tw_client_get_property(Handle, i, out var found, (uint)sizeof(PropertyDesc)));
                properties[i] = new LevelProperty {
                    Key = Text.Decode(found.Key),
                    Json = Text.Decode(found.Json),
                    OwnerName = Text.Decode(found.Name),
                    Owner = found.Owner,
                    Index = (int)found.Index,
                };
            }
            return Keep(properties);
        }

        private int GetValue(EntityKind kind, uint id, int index) {
            int* values = stackalloc int[Library.ValueCount];
            Result result = tw_client_get_values(Handle, kind, id, values, Library.ValueCount);
            return Must(result, values[Bounded.Index(index, Library.ValueCount)],
                        kind == EntityKind.Boat ? "boat" : "person", id);
        }
    }
}
