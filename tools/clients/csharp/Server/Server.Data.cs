#if TRUEWAKE_SERVER
using System;
using static Truewake.ServerNative;

namespace Truewake {
    // What a game keeps, and its backend.
    public sealed unsafe partial class Server {
        [CName("TW_STORE_KEY_SIZE")] public const int StoreKeySize = 256;

        /// <summary>Bytes that this match's saves carry. Null or none forgets the key.</summary>
        public void Store(string key, byte[] bytes) {
            fixed (byte* name = Text.Encode(key), data = bytes) {
                Check(tw_server_store(Handle, name, data, (uint)(bytes?.Length ?? 0)));
            }
        }

        /// <summary>Null if there are none.</summary>
        public byte[] GetStored(string key) {
            fixed (byte* name = Text.Encode(key)) {
                Result result = tw_server_get_stored(Handle, name, out void* bytes, out uint size);
                return CheckUnless(result, Result.NotFound) ? Utf8.Copy(bytes, size) : null;
            }
        }

        /// <summary>Into the store, which outlasts every match. Null or none removes the key.</summary>
        public void WriteKey(string key, byte[] value) {
            fixed (byte* name = Text.Encode(key), data = value) {
                Check(tw_server_write_key(Handle, name, data, (uint)(value?.Length ?? 0)));
            }
        }

        /// <summary>Null if there is no such key. It throws if the store cannot be read.</summary>
        public byte[] ReadKey(string key) {
            fixed (byte* name = Text.Encode(key)) {
                Result result = tw_server_read_key(Handle, name, out void* value, out uint size);
                return CheckUnless(result, Result.NotFound) ? Utf8.Copy(value, size) : null;
            }
        }

        /// <summary>The first key that has the prefix and comes after the other; or null.</summary>
        public string NextKey(string prefix, string after = null) {
            byte* key = stackalloc byte[StoreKeySize];
            fixed (byte* start = Text.Encode(prefix), last = Text.Encode(after)) {
                return CheckUnless(tw_server_next_key(Handle, start, last, key, StoreKeySize), Result.Empty) ? Text.Decode(key) : null;
            }
        }

        public DateTimeOffset Now => DateTimeOffset.FromUnixTimeSeconds(tw_server_now(Handle));

        /// <summary>Posts JSON beneath the backend's URL, without waiting. OnReply has the same id.</summary>
        public uint Call(string path, string json) {
            fixed (byte* where = Text.Encode(path), body = Text.Encode(json)) {
                Check(tw_server_call(Handle, where, body, out uint call));
                return call;
            }
        }
    }
}
#endif
