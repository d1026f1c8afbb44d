#if TRUEWAKE_SERVER
#pragma warning disable 169, 414, 649

using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Truewake {
    /// <summary>IL2CPP looks for an attribute of this name on what native code calls.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    [CName("tw_hooks")]
    internal unsafe struct HookTable {
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [UnmanagedFunctionPointer(Cdecl)] public delegate void PlainHook(void* context, NativeServer* server);
        [UnmanagedFunctionPointer(Cdecl)] public delegate void EventHook(void* context, NativeServer* server, ServerEventDesc* happened);
        [UnmanagedFunctionPointer(Cdecl)] public delegate uint SpawnHook(void* context, NativeServer* server, Player* player, Spawn* spawn);
        [UnmanagedFunctionPointer(Cdecl)] public delegate uint BoardHook(void* context, NativeServer* server, uint person, uint boat, uint seat);
        [UnmanagedFunctionPointer(Cdecl)] public delegate void LogHook(void* context, LogLevel level, byte* text);
        [UnmanagedFunctionPointer(Cdecl)] public delegate byte* AdminHook(void* context, NativeServer* server, byte* json);
        [UnmanagedFunctionPointer(Cdecl)] public delegate void ReplyHook(void* context, NativeServer* server, ReplyDesc* reply);

        public uint Size;
        private readonly uint reserved;
        public void* Context;
        public EventHook Event;
        public PlainHook Tick;
        public SpawnHook Spawn;
        public BoardHook Board;
        public PlainHook Save;
        public LogHook Log;
        public PlainHook Reload;
        public AdminHook Admin;
        public ReplyHook Reply;
    }

    /// <summary>
    /// Passes the library's calls to a game's hooks. No exception may unwind through native code, so
    /// the first is held until the library has returned. The targets are static, as IL2CPP needs.
    /// </summary>
    internal sealed unsafe class HookRelay : IDisposable {
        // This also keeps the delegates alive.
        private static readonly HookTable Targets = new HookTable {
            Size = (uint)Marshal.SizeOf<HookTable>(),
            Event = OnEvent,
            Tick = OnTick,
            Spawn = OnSpawn,
            Board = OnBoard,
            Save = OnSave,
            Log = OnLog,
            Reload = OnReload,
            Admin = OnAdmin,
            Reply = OnReply,
        };

        private readonly Server server;
        private readonly ServerHooks hooks;
        private readonly Utf8 answer = new Utf8();
        private GCHandle self;
        private ExceptionDispatchInfo thrown;
        private int depth;

        public HookRelay(Server server, ServerHooks hooks) {
            this.server = server;
            this.hooks = hooks;
            self = GCHandle.Alloc(this);
            // Without hooks of the game's, only the log is of use: it says why a server failed to save.
            HookTable table = hooks != null ? Targets : new HookTable { Size = Targets.Size, Log = Targets.Log };
            table.Context = (void*)GCHandle.ToIntPtr(self);
            Table = (NativeHooks*)Marshal.AllocHGlobal((int)table.Size);
            Marshal.StructureToPtr(table, (IntPtr)Table, false);
        }

        public NativeHooks* Table { get; }
        public bool IsInHook => depth > 0;
        public string LastWarning { get; set; }

        /// <summary>Throws what a hook threw, once no hook is running.</summary>
        public void Rethrow() {
            if (thrown != null && !IsInHook) {
                ExceptionDispatchInfo first = thrown;
                thrown = null;
                first.Throw();
            }
        }

        public void Dispose() {
            Marshal.FreeHGlobal((IntPtr)Table);
            answer.Dispose();
            self.Free();
        }

        /// <summary>What a hook is given, so that passing it on allocates nothing.</summary>
        private struct Arguments {
            public void* First, Second;
            public uint Person, Boat, Number;
        }

        /// <summary>False if the hook throws.</summary>
        private static bool Relay(void* context, NativeServer* native, Arguments given, Func<HookRelay, Arguments, bool> call) {
            HookRelay relay = Of(context);
            relay.server.Adopt(native);
            relay.depth++;
            try {
                return call(relay, given);
            } catch (Exception exception) {
                relay.thrown = relay.thrown ?? ExceptionDispatchInfo.Capture(exception);
                return false;
            } finally {
                relay.depth--;
            }
        }

        private static HookRelay Of(void* context) => (HookRelay)GCHandle.FromIntPtr((IntPtr)context).Target;

        [MonoPInvokeCallback(typeof(HookTable.EventHook))]
        private static void OnEvent(void* context, NativeServer* native, ServerEventDesc* happened) =>
            Relay(context, native, new Arguments { First = happened }, (relay, given) => {
                relay.hooks.OnEvent(relay.server, new ServerEvent((ServerEventDesc*)given.First));
                return true;
            });

        [MonoPInvokeCallback(typeof(HookTable.PlainHook))]
        private static void OnTick(void* context, NativeServer* native) =>
            Relay(context, native, default(Arguments), (relay, given) => {
                relay.hooks.OnTick(relay.server);
                return true;
            });

        [MonoPInvokeCallback(typeof(HookTable.SpawnHook))]
        private static uint OnSpawn(void* context, NativeServer* native, Player* player, Spawn* spawn) =>
            Relay(context, native, new Arguments { First = player, Second = spawn }, (relay, given) =>
                relay.hooks.OnSpawn(relay.server, *(Player*)given.First, ref *(Spawn*)given.Second)) ? 1U : 0U;

        [MonoPInvokeCallback(typeof(HookTable.BoardHook))]
        private static uint OnBoard(void* context, NativeServer* native, uint person, uint boat, uint seat) =>
            Relay(context, native, new Arguments { Person = person, Boat = boat, Number = seat }, (relay, given) =>
                relay.hooks.OnBoard(relay.server, new PersonId(given.Person), new BoatId(given.Boat), (int)given.Number)) ? 1U : 0U;

        [MonoPInvokeCallback(typeof(HookTable.PlainHook))]
        private static void OnSave(void* context, NativeServer* native) =>
            Relay(context, native, default(Arguments), (relay, given) => {
                relay.hooks.OnSave(relay.server);
                return true;
            });

        [MonoPInvokeCallback(typeof(HookTable.LogHook))]
        private static void OnLog(void* context, LogLevel level, byte* text) =>
            Relay(context, null, new Arguments { First = text, Number = (uint)level }, (relay, given) => {
                string line = Text.Decode((byte*)given.First);
                var kind = (LogLevel)given.Number;
                relay.LastWarning = kind == LogLevel.Warning || kind == LogLevel.Error ? line : relay.LastWarning;
                relay.hooks?.OnLog(kind, line);
                return true;
            });

        [MonoPInvokeCallback(typeof(HookTable.PlainHook))]
        private static void OnReload(void* context, NativeServer* native) =>
            Relay(context, native, default(Arguments), (relay, given) => {
                relay.hooks.OnReload(relay.server);
                return true;
            });

        [MonoPInvokeCallback(typeof(HookTable.AdminHook))]
        private static byte* OnAdmin(void* context, NativeServer* native, byte* json) {
            byte* reply = null;
            Relay(context, native, new Arguments { First = json, Second = &reply }, (relay, given) => {
                string text = relay.hooks.OnAdmin(relay.server, Text.Decode((byte*)given.First));
                relay.answer.Dispose();
                *(byte**)given.Second = relay.answer.Of(text);
                return true;
            });
            return reply;
        }

        [MonoPInvokeCallback(typeof(HookTable.ReplyHook))]
        private static void OnReply(void* context, NativeServer* native, ReplyDesc* reply) =>
            Relay(context, native, new Arguments { First = reply }, (relay, given) => {
                relay.hooks.OnReply(relay.server, new BackendReply((ReplyDesc*)given.First));
                return true;
            });
    }
}
#endif
