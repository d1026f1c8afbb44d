#if TRUEWAKE_SERVER
using System;
using System.Collections.Generic;
using System.Diagnostics;
using static Truewake.ServerNative;

namespace Truewake {
    /// <summary>
    /// A match that runs inside the game: offline, or hosted for friends. Call Update each frame, before
    /// its clients'. Use it and those clients from one thread at a time. It holds its ports and files
    /// until it is disposed.
    /// </summary>
    public sealed unsafe partial class Server : IDisposable {
        private readonly HookRelay relay;
        // A client that was forgotten must not be destroyed by the finalizer's thread during a tick.
        private readonly List<Client> clients = new List<Client>();
        private NativeServer* native;
        private Client world;

        private Server(ServerOptions options) {
            relay = new HookRelay(this, options.Hooks);
            try {
                byte* error = stackalloc byte[Text.ErrorSize];
                using (var text = new Utf8()) {
                    ServerDesc desc = options.Describe(text);
                    desc.Hooks = relay.Table;
                    Result result = tw_server_create(ref desc, out NativeServer* made, error, Text.ErrorSize);
                    native = result == Result.Ok ? made : null;
                    relay.Rethrow();
                    if (result != Result.Ok) {
                        throw new TruewakeException(result, Text.Decode(error));
                    }
                }
            } catch {
                Destroy();
                throw;
            }
        }

        /// <summary>Loads the level and its rules, and opens the ports. Result.Network means that a port is taken.</summary>
        public static Server Create(ServerOptions options) {
            if (options == null) {
                throw new ArgumentNullException(nameof(options));
            }
            Library.CheckRevision();
            return new Server(options);
        }

        /// <summary>
        /// Waits up to 1.5 s for clients to hear, and finishes the recording. It throws if that is not
        /// whole, but is disposed all the same.
        /// </summary>
        public void Dispose() {
            if (native == null) {
                return;
            }
            RequireIdle();
            relay.LastWarning = null;
            Result result = Destroy();
            relay.Rethrow();
            if (result != Result.Ok) {
                throw new TruewakeException(result, relay.LastWarning ?? "The match was not saved.");
            }
        }

        /// <summary>Runs the ticks that are due. False once the match is over.</summary>
        public bool Update() => Update((double)Stopwatch.GetTimestamp() / Stopwatch.Frequency);

        /// <summary>The same on any clock that never goes back.</summary>
        public bool Update(double nowSeconds) {
            if (double.IsNaN(nowSeconds) || double.IsInfinity(nowSeconds)) {
                throw new ArgumentOutOfRangeException(nameof(nowSeconds));
            }
            return After(tw_server_update(RequireIdle(), nowSeconds) != 0);
        }

        /// <summary>One tick, paused or not. False once the match is over.</summary>
        public bool Tick() => After(tw_server_tick(RequireIdle()) != 0);

        /// <summary>Ticks in real time until the match is over, or for so many seconds.</summary>
        public void Run(double seconds = 0, RunFlags flags = 0) => Check(tw_server_run(Handle, seconds, flags));

        /// <summary>While it is paused, Update runs no tick, and keeps every client connected.</summary>
        public void SetPaused(bool paused) => Check(tw_server_set_paused(Handle, paused ? 1U : 0U));

        /// <summary>A client in this process, which needs no token. Give no address or transport.</summary>
        public Client Connect(ClientOptions options) {
            if (options == null || options.Transport != null) {
                throw new ArgumentException("Give options, with no Address or Transport.", nameof(options));
            }
            Check(Client.Create(Handle, options, out Client client));
            clients.RemoveAll(other => other.IsDisposed);
            clients.Add(client);
            return client;
        }

        /// <summary>The whole match, as a client that sees everything and never lags. Only read it.</summary>
        public Client World {
            get {
                NativeServer* server = Handle;
                return world = world == null || world.IsDisposed ? Client.Borrow(tw_server_world(server)) : world;
            }
        }

        public ServerStatus Status {
            get {
                Check(tw_server_get_status(Handle, out var status, (uint)sizeof(ServerStatusDesc)));
                return new ServerStatus(status);
            }
        }

        /// <summary>Of the world as it is.</summary>
        public ulong Hash => tw_server_hash(Handle);

        /// <summary>Ends the match after the next step. Clients are told the result.</summary>
        public void Finish(string resultJson = null) {
            fixed (byte* json = Text.Encode(resultJson)) {
                Check(tw_server_finish(Handle, json));
            }
        }

        /// <summary>A finished match resumes as finished, unless you call <see cref="PlayOn"/>.</summary>
        public bool IsFinished => tw_server_is_finished(Handle) != 0;
        public void PlayOn() => Check(tw_server_play_on(Handle));

        /// <summary>Loads a stock level or a file on another thread, and then goes on to it.</summary>
        public void ChangeLevel(string level) {
            fixed (byte* name = Text.Encode(level)) {
                Check(tw_server_change_level(Handle, name));
            }
        }

        /// <summary>For <see cref="ServerOptions.Resume"/>. The file is replaced whole or not at all.</summary>
        public void Save(string file) {
            fixed (byte* path = Text.Encode(file)) {
                Check(tw_server_save(Handle, path));
            }
        }

        /// <summary>Loads the script again, keeping its state. If that throws, the old one goes on.</summary>
        public void Reload() => Check(tw_server_reload(Handle));

        /// <summary>Asks OnAdmin, and then the script's on.admin. Both ways it is JSON.</summary>
        public string AdminMessage(string json) {
            fixed (byte* message = Text.Encode(json)) {
                Check(tw_server_admin_message(Handle, message, out byte* reply));
                return Utf8.Decode(reply);
            }
        }

        public void Log(LogLevel level, string text) {
            fixed (byte* line = Text.Encode(text ?? "")) {
                tw_server_log(Handle, level, line);
                relay.Rethrow();
            }
        }

        /// <summary>Hooks may run before tw_server_create has given the server.</summary>
        internal void Adopt(NativeServer* given) => native = given != null ? given : native;

        private NativeServer* Handle {
            get {
                if (native == null) {
                    throw new ObjectDisposedException("Truewake.Server");
                }
                return native;
            }
        }

        private NativeServer* RequireIdle() {
            if (relay.IsInHook) {
                throw new InvalidOperationException("A hook may not tick the server, or dispose of it.");
            }
            return Handle;
        }

        private Result Destroy() {
            Result result = tw_server_destroy(native);
            native = null;
            world?.Dispose();
            clients.Clear();
            relay.Dispose();
            return result;
        }

        private T After<T>(T value) {
            relay.Rethrow();
            return value;
        }

        private void Check(Result result) {
            if (After(result) != Result.Ok) {
                throw new TruewakeException(result, Text.Decode(tw_server_error(Handle)));
            }
        }

        /// <summary>False for that one result.</summary>
        private bool CheckUnless(Result result, Result expected) {
            Check(result == expected ? Result.Ok : result);
            return result == Result.Ok;
        }
    }

    public sealed unsafe partial class Client {
        internal bool IsDisposed => handle.IsClosed;

        internal static Result Create(NativeServer* server, ClientOptions options, out Client client) {
            using (var text = new Utf8()) {
                fixed (byte* level = options.CachedLevel) {
                    ClientDesc desc = Describe(options, text.Of(options.Address), text.Of(options.Name),
                        text.Of(options.RejoinSecret), text.Of(options.JoinData), text.Of(options.Token), level);
                    Result result = tw_server_connect(server, ref desc, out ClientHandle made);
                    client = result == Result.Ok ? new Client(result, made, null) : null;
                    return result;
                }
            }
        }

        internal static Client Borrow(IntPtr view) => new Client(Result.Ok, new ClientHandle(view), null);
    }
}
#endif
