using System;
using System.Runtime.InteropServices;

namespace Truewake {
    /// <summary>The library's functions, as its headers have them.</summary>
    internal static unsafe class Native {
#if TRUEWAKE_SERVER
        public const string File = "truewake-server"; // It holds the client library too.
#else
        public const string File = "truewake";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        // base.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_revision();
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern byte* tw_result_text(Result result);

        // client.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_create(ref ClientDesc desc, out ClientHandle client,
            byte* error, uint errorSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_join(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern void tw_client_leave(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern void tw_client_destroy(IntPtr client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_status(ClientHandle client,
            out ClientStatus status, uint statusSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern byte* tw_client_close_text(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern byte* tw_client_rejoin_secret(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern byte* tw_client_result(ClientHandle client, out double intermissionSeconds);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_set_input(ClientHandle client, ref Controls input);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_update(ClientHandle client, double nowSeconds);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_level_bytes(ClientHandle client, out void* bytes,
            out uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_stats(ClientHandle client, out ClientStats stats,
            uint statsSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_receive(ClientHandle client, Channel channel,
            void* message, uint size, double nowSeconds);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_take_message(ClientHandle client,
            out Channel channel, void* message, uint capacity, out uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern void tw_client_transport_closed(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_needs_transport(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_transport_opened(ClientHandle client);

        // views.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_set_draw_time(ClientHandle client, double nowSeconds);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern double tw_client_match_time(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_set_swell(ClientHandle client, SwellDesc* swell);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_list_boats(ClientHandle client, BoatId* ids,
            uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_list_people(ClientHandle client, PersonId* ids,
            uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_list_ropes(ClientHandle client, RopeId* ids,
            uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_boat(ClientHandle client, BoatId id,
            out BoatView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_compartment(ClientHandle client, BoatId boat,
            uint index, out CompartmentView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_hole(ClientHandle client, BoatId boat,
            uint index, out HoleView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_person(ClientHandle client, PersonId id,
            out PersonView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_rope(ClientHandle client, RopeId id,
            out RopeView view, uint viewSize);

        // events.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_poll_event(ClientHandle client, out MatchEvent found,
            uint eventSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_poll_verdict(ClientHandle client,
            out MatchEvent found, uint eventSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_poll_presence(ClientHandle client,
            out Presence presence, uint presenceSize);

        // level.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_level(ClientHandle client, out LevelView view,
            uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_terrain_row(ClientHandle client, uint row,
            double* heights, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_ground_row(ClientHandle client, double x, double z,
            double step, double* heights, uint count);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_ground_revision(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_class(ClientHandle client, uint index,
            out ClassView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_seat(ClientHandle client, uint classIndex,
            uint seat, out SeatView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_berth(ClientHandle client, uint index,
            out BerthView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_solid(ClientHandle client, uint index,
            out SolidView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_get_solid_mesh(ClientHandle client, uint index,
            double* triangles, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_get_hull_mesh(ClientHandle client, uint classIndex,
            double* triangles, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_additions(ClientHandle client,
            out AdditionsView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_hull(ClientHandle client, BoatId boat,
            out HullView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_list_blocks(ClientHandle client, BoatId boat, int* blocks,
            uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_get_boat_mesh(ClientHandle client, BoatId boat,
            double* triangles, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_boat_seat(ClientHandle client, BoatId boat,
            uint seat, out SeatView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_find_block(ClientHandle client, BoatId boat,
            double* point, int* block);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_probe(ClientHandle client, double x, double z,
            out Probe probe, uint probeSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_cast(ClientHandle client, ref RayDesc ray,
            out RayHit hit, uint hitSize);

        // sea.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_sample_sea(ClientHandle client, double x, double z,
            double matchTime, out SeaSample sample, uint sampleSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_count_waters(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_water(ClientHandle client, uint index,
            out WaterView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_get_water_outline(ClientHandle client, uint index,
            double* corners, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_waves(ClientHandle client, uint index,
            double originX, double originZ, double matchTime, out Waves waves, uint wavesSize);

        // roster.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_count_members(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_member(ClientHandle client, uint index,
            out Member member, uint memberSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_find_member(ClientHandle client, PersonId person,
            out Member member, uint memberSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_roster_revision(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_count_map_boats(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_map_boat(ClientHandle client, uint index,
            out MapBoat boat, uint boatSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_watch_point(ClientHandle client, double x, double z);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_watch_boat(ClientHandle client, BoatId boat);

        // game.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_send_game_message(ClientHandle client, void* message,
            uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_poll_game_message(ClientHandle client, void* message,
            uint capacity, out uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_values(ClientHandle client, EntityKind kind,
            uint id, int* values, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_values_revision(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_count_projectiles(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_projectile(ClientHandle client, uint index,
            out ProjectileView projectile, uint projectileSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_poll_landing(ClientHandle client,
            out Landing landing, uint landingSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_open_relay(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_own_peer(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_list_peers(ClientHandle client, uint* ids, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_person_of_peer(ClientHandle client, uint peer);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_send_to_peer(ClientHandle client, uint peer,
            Delivery delivery, void* message, uint size);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_poll_relay(ClientHandle client,
            out RelayEvent happened, uint eventSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_goal(ClientHandle client, out Goal goal,
            uint goalSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_count_triggers(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_trigger(ClientHandle client, uint index,
            out TriggerView view, uint viewSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_get_trigger_outline(ClientHandle client, uint index,
            double* corners, uint capacity);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern uint tw_client_count_properties(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_property(ClientHandle client, uint index,
            out PropertyDesc property, uint propertySize);

        // offline.h
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_create_playback(ref OfflineDesc desc,
            out ClientHandle client, byte* error, uint errorSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_create_local(ref OfflineDesc desc,
            out ClientHandle client, byte* error, uint errorSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_set_speed(ClientHandle client, double speed);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_get_timeline(ClientHandle client,
            out Timeline timeline, uint timelineSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern byte* tw_client_timeline_fault(ClientHandle client);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_seek(ClientHandle client, double seconds);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_follow(ClientHandle client, PersonId person);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_save(ClientHandle client, byte* file, byte* error,
            uint errorSize);
        [DllImport(File, CallingConvention = Cdecl)]
        public static extern Result tw_client_save_bytes(ClientHandle client, out void* bytes,
            out uint size);
    }
}
