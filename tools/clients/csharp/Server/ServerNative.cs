#if TRUEWAKE_SERVER
using System;
using System.Runtime.InteropServices;

namespace Truewake {
    /// <summary>The server library's own functions, as its headers have them.</summary>
    internal static unsafe class ServerNative {
        private const string File = Native.File;
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        // server.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_create(ref ServerDesc desc, out NativeServer* server,
            byte* error, uint errorSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_server_tick(NativeServer* server);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_server_update(NativeServer* server, double nowSeconds);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_set_paused(NativeServer* server, uint paused);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_run(NativeServer* server, double seconds, RunFlags flags);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_finish(NativeServer* server, byte* result);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_change_level(NativeServer* server, byte* level);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_server_is_finished(NativeServer* server);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_play_on(NativeServer* server);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_save(NativeServer* server, byte* file);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_stop(NativeServer* server);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_destroy(NativeServer* server);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern byte* tw_server_error(NativeServer* server);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern void tw_server_log(NativeServer* server, LogLevel level, byte* text);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_get_status(NativeServer* server,
            out ServerStatusDesc status, uint statusSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern ulong tw_server_hash(NativeServer* server);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_reload(NativeServer* server);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_admin_message(NativeServer* server, byte* json,
            out byte* reply);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_call(NativeServer* server, byte* path, byte* json,
            out uint call);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_connect(NativeServer* server, ref ClientDesc desc,
            out ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_open_link(NativeServer* server, ref LinkDesc desc,
            out uint link);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_receive(NativeServer* server, uint link,
            Channel channel, void* message, uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_take_message(NativeServer* server, out uint link,
            out Channel channel, void* message, uint capacity, out uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_close_link(NativeServer* server, uint link);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_command(NativeServer* server, byte* json,
            out uint created);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_get_blueprint(NativeServer* server, BoatId boat, out byte* json);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern IntPtr tw_server_world(NativeServer* server);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_server_find(NativeServer* server, EntityKind kind, byte* name);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern byte* tw_server_name_of(NativeServer* server, EntityKind kind, uint id);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_server_overlap(NativeServer* server, EntityKind kind, double x,
            double z, double radius, uint* ids, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_server_list_inside(NativeServer* server, EntityKind kind,
            uint trigger, uint* ids, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_server_list_players(NativeServer* server, uint* ids,
            uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_get_player(NativeServer* server, PersonId person,
            out Player player, uint playerSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_respawn(NativeServer* server, PersonId person,
            double seconds);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_kick(NativeServer* server, PersonId person, byte* reason);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_set_sight(NativeServer* server, PersonId person,
            BoatId boat, Sight sight);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_set_goal(NativeServer* server, PersonId person,
            Goal* goal);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern byte* tw_server_owner_of(NativeServer* server, BoatId boat);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_set_owner(NativeServer* server, BoatId boat,
            byte* account);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_set_boat_goal(NativeServer* server, BoatId boat,
            BoatGoalDesc* goal);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_get_voyage(NativeServer* server, BoatId boat,
            out Voyage voyage, uint voyageSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_route(NativeServer* server, double* from, double* to,
            byte* className, double* points, uint capacity, out uint count);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_send(NativeServer* server, PersonId person,
            void* message, uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_set_value(NativeServer* server, EntityKind kind,
            uint id, uint index, int value, ValueFlags flags);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_get_value(NativeServer* server, EntityKind kind,
            uint id, uint index, out int value);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_launch(NativeServer* server, ref Shot shot, out uint id);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_store(NativeServer* server, byte* key, void* bytes,
            uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_get_stored(NativeServer* server, byte* key,
            out void* bytes, out uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_write_key(NativeServer* server, byte* key, void* value,
            uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_read_key(NativeServer* server, byte* key,
            out void* value, out uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_server_next_key(NativeServer* server, byte* prefix,
            byte* after, byte* key, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern long tw_server_now(NativeServer* server);

        // token.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_token_keygen(byte* key, uint capacity, byte* error,
            uint errorSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_token_issue(ref TokenDesc desc, byte* token, uint capacity,
            byte* error, uint errorSize);
    }
}
#endif
