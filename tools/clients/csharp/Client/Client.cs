using System;
using System.Diagnostics;
using System.Runtime.InteropServices;
using static Truewake.Native;

namespace Truewake {
    /// <summary>
    /// Joins a match, predicts it, and tells a game what to draw. Each frame: SetControls, Update,
    /// then read. Use it from one thread at a time. Only calls that give a string or an array
    /// allocate.
    /// </summary>
    public sealed unsafe partial class Client : IDisposable {
        private readonly ClientHandle handle;
        private readonly TransportPump pump;

        private Client(Result result, ClientHandle made, byte* error, ITransport transport = null) {
            if (result != Result.Ok) {
                transport?.Dispose();
                throw new TruewakeException(result, Text.Decode(error));
            }
            handle = made;
            pump = transport == null ? null : new TransportPump(transport, made);
        }

        /// <summary>Starts to join, without waiting.</summary>
        public static Client Connect(ClientOptions options) {
            if (options == null || (options.Address == null) == (options.Transport == null)) {
                throw new ArgumentException("Give an Address or a Transport.", nameof(options));
            }
            Library.CheckRevision();
            byte* error = stackalloc byte[Text.ErrorSize];
            fixed (byte* address = Text.Encode(options.Address), name = Text.Encode(options.Name),
                   secret = Text.Encode(options.RejoinSecret), data = Text.Encode(options.JoinData),
                   token = Text.Encode(options.Token), level = options.CachedLevel) {
                ClientDesc desc = Describe(options, address, name, secret, data, token, level);
                Result result = tw_client_create(ref desc, out var made, error, Text.ErrorSize);
                return new Client(result, made, error, options.Transport);
            }
        }

        /// <summary>Tells the server, if that needs no waiting.</summary>
        public void Dispose() {
            if (pump != null && !handle.IsClosed) {
                tw_client_leave(handle);
                pump.Close();
            }
            handle.Dispose();
        }

        /// <summary>Ends the wait of a client that has <see cref="ClientFlags.Wait"/>, in each match.</summary>
        public void Join() => Check(tw_client_join(Handle));

        /// <summary>Keep updating until the state is Closed, to be sure that the server hears.</summary>
        public void Leave() => tw_client_leave(Handle);

        /// <summary>They hold from the next tick until the next call.</summary>
        public void SetControls(Controls controls) {
            controls.Size = (uint)sizeof(Controls);
            Check(tw_client_set_input(Handle, ref controls));
        }

        /// <summary>Receives, predicts up to the present and sends.</summary>
        public void Update() => Update((double)Stopwatch.GetTimestamp() / Stopwatch.Frequency);

        /// <summary>The same on a clock of your own, which must keep real time.</summary>
        public void Update(double nowSeconds) {
            ClientHandle client = Handle;
            pump?.Receive(nowSeconds);
            Check(tw_client_update(client, nowSeconds));
            pump?.Send(nowSeconds);
        }

        public ClientStatus Status =>
            Must(tw_client_get_status(Handle, out var status, (uint)sizeof(ClientStatus)), status);

        public ClientStats Stats =>
            Must(tw_client_get_stats(Handle, out var stats, (uint)sizeof(ClientStats)), stats);

        /// <summary>Why the client closed, for people; empty until then.</summary>
        public string CloseText => Keep(Text.Decode(tw_client_close_text(Handle)));

        /// <summary>With this a new client can take the player over, so keep it private.</summary>
        public string RejoinSecret => Keep(Text.Decode(tw_client_rejoin_secret(Handle)));

        /// <summary>The level as it was downloaded.</summary>
        public byte[] GetLevelBytes() {
            void* bytes;
            Check(tw_client_get_level_bytes(Handle, out bytes, out uint size));
            return Copy(bytes, size);
        }

        private static ClientDesc Describe(ClientOptions options, byte* address, byte* name, byte* secret, byte* data, byte* token, byte* level) => new ClientDesc {
            Size = (uint)sizeof(ClientDesc),
            Flags = options.Flags,
            Address = address,
            Name = name,
            CachedLevel = level,
            CachedLevelSize = (uint)(options.CachedLevel?.Length ?? 0),
            GameVersion = options.GameVersion,
            TimeoutMs = options.TimeoutMs,
            LagMs = options.LagMs,
            JitterMs = options.JitterMs,
            LinkSeed = options.LinkSeed,
            LossPercent = options.LossPercent,
            RejoinSecret = secret,
            JoinData = data,
            Token = token,
        };

        private ClientHandle Handle {
            get {
                if (handle.IsClosed) {
                    throw new ObjectDisposedException("Truewake.Client");
                }
                return handle;
            }
        }

        /// <summary>For what was copied from the client's memory, which must last that long.</summary>
        private T Keep<T>(T copy) {
            GC.KeepAlive(handle);
            return copy;
        }

        private byte[] Copy(void* bytes, uint size) {
            var copy = new byte[size];
            Marshal.Copy((IntPtr)bytes, copy, 0, copy.Length);
            return Keep(copy);
        }

        private static void Check(Result result) {
            if (result != Result.Ok) {
                throw new TruewakeException(result, $"Truewake: {Text.Decode(tw_result_text(result))}.");
            }
        }

        private static T Must<T>(Result result, T value) {
            Check(result);
            return value;
        }

        private static T Must<T>(Result result, T value, string kind, long key) {
            if (result == Result.NotFound) {
                throw new TruewakeException(result, $"This client has no {kind} {key}.");
            }
            return Must(result, value);
        }

        /// <summary>False for what is merely not there, or not yet.</summary>
        private static bool Found(Result result) {
            if (result == Result.NotFound || result == Result.NotReady || result == Result.Empty) {
                return false;
            }
            return Must(result, true);
        }
    }
}
