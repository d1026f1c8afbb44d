using static Truewake.Native;

namespace Truewake {
    // Clients with no server. A recording, a save and a packed level are one format.
    public sealed unsafe partial class Client {
        /// <summary>Plays a recording from its first tick.</summary>
        public static Client Playback(string file) => Offline(false, file, null, null);
        public static Client Playback(byte[] bytes) => Offline(false, null, bytes, null);

        /// <summary>Carries on from a recording's last tick, as the player of that name.</summary>
        public static Client Local(string file, string name = null) => Offline(true, file, null, name);
        public static Client Local(byte[] bytes, string name = null) => Offline(true, null, bytes, name);

        public Timeline Timeline =>
            Must(tw_client_get_timeline(Handle, out var timeline, (uint)sizeof(Timeline)), timeline);

        /// <summary>Where a recording is damaged or cannot be repeated; otherwise empty.</summary>
        public string TimelineFault => Keep(Text.Decode(tw_client_timeline_fault(Handle)));

        /// <summary>From 0, which pauses, to 1,000.</summary>
        public void SetSpeed(double speed) => Check(tw_client_set_speed(Handle, speed));
        public void Seek(double seconds) => Check(tw_client_seek(Handle, seconds));

        /// <summary>Chooses whom a playback's status calls the player.</summary>
        public void Follow(PersonId person) => Must(tw_client_follow(Handle, person), 0, "person", person.Value);

        /// <summary>Saves a local match. The file is replaced whole or not at all.</summary>
        public void Save(string file) {
            byte* error = stackalloc byte[Text.ErrorSize];
            fixed (byte* path = Text.Encode(file)) {
                Result result = tw_client_save(Handle, path, error, Text.ErrorSize);
                if (result != Result.Ok) {
                    throw new TruewakeException(result, Text.Decode(error));
                }
            }
        }

        public byte[] Save() {
            void* bytes;
            Check(tw_client_save_bytes(Handle, out bytes, out uint size));
            return Copy(bytes, size);
        }

        private static Client Offline(bool local, string file, byte[] bytes, string name) {
            Library.CheckRevision();
            byte* error = stackalloc byte[Text.ErrorSize];
            fixed (byte* path = Text.Encode(file), data = bytes, player = Text.Encode(name)) {
                var desc = new OfflineDesc {
                    Size = (uint)sizeof(OfflineDesc),
                    ByteCount = (uint)(bytes?.Length ?? 0),
                    Bytes = data,
                    File = path,
                    Name = player,
                };
                ClientHandle made;
                Result result = local
                    ? tw_client_create_local(ref desc, out made, error, Text.ErrorSize)
                    : tw_client_create_playback(ref desc, out made, error, Text.ErrorSize);
                return new Client(result, made, error);
            }
        }
    }
}
