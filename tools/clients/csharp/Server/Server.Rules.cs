#if TRUEWAKE_SERVER
using System;
using System.Collections.Generic;
using static Truewake.ServerNative;

namespace Truewake {
    // What rules do to a match, and ask of it. docs/rules.md says what each is for.
    public sealed unsafe partial class Server {
        [CName("TW_EVENTS_PER_TICK")] public const int EventsPerTick = 1024;
        [CName("TW_MAX_PLACES")] public const int MaxPlaces = 256;
        [CName("TW_MAX_ROUTE_POINTS")] public const int MaxRoutePoints = 1024;

        /// <summary>As the person of <see cref="SetSight"/>.</summary>
        public static PersonId Spectators => new PersonId(uint.MaxValue);

        /// <summary>One step of a scenario, such as {"do": "damage", "boat": "Tern", "amount": 0.2}. Gives the id of what it makes, or 0.</summary>
        public uint Command(string json) {
            fixed (byte* command = Text.Encode(json)) {
                Check(tw_server_command(Handle, command, out uint created));
                return created;
            }
        }

        /// <summary>A boat's blocks, as JSON for the "blueprint" of a "spawn".</summary>
        public string GetBlueprint(BoatId boat) {
            Check(tw_server_get_blueprint(Handle, boat, out byte* json));
            return Text.Decode(json);
        }

        public uint Launch(Shot shot) {
            shot.Size = (uint)sizeof(Shot);
            Check(tw_server_launch(Handle, ref shot, out uint id));
            return id;
        }

        // ---- Queries ----

        /// <summary>The id of what has that name, or 0.</summary>
        public uint Find(EntityKind kind, string name) {
            fixed (byte* text = Text.Encode(name)) {
                return tw_server_find(Handle, kind, text);
            }
        }

        public string NameOf(EntityKind kind, uint id) => Text.Decode(tw_server_name_of(Handle, kind, id));

        /// <summary>Each of these replaces the list's items.</summary>
        public void ListPlayers(List<PersonId> people) =>
            Fill(people, (ids, room) => tw_server_list_players(Handle, ids, room), id => new PersonId(id));
        public void ListBoatsNear(MapVector at, double radius, List<BoatId> boats) =>
            Fill(boats, Near(EntityKind.Boat, at, radius), id => new BoatId(id));
        public void ListPeopleNear(MapVector at, double radius, List<PersonId> people) =>
            Fill(people, Near(EntityKind.Person, at, radius), id => new PersonId(id));
        public void ListBoatsInside(int trigger, List<BoatId> boats) =>
            Fill(boats, Inside(EntityKind.Boat, trigger), id => new BoatId(id));
        public void ListPeopleInside(int trigger, List<PersonId> people) =>
            Fill(people, Inside(EntityKind.Person, trigger), id => new PersonId(id));

        // ---- Players ----

        public bool TryGetPlayer(PersonId person, out Player player) =>
            CheckUnless(tw_server_get_player(Handle, person, out player, (uint)sizeof(Player)), Result.NotFound);

        public void Respawn(PersonId person, double seconds = 0) => Check(tw_server_respawn(Handle, person, seconds));

        public void Kick(PersonId person, string reason = null) {
            fixed (byte* text = Text.Encode(reason)) {
                Check(tw_server_kick(Handle, person, text));
            }
        }

        public void SetSight(PersonId person, BoatId boat, Sight sight) => Check(tw_server_set_sight(Handle, person, boat, sight));

        /// <summary>Null takes it away.</summary>
        public void SetGoal(PersonId person, Goal? goal) {
            Goal given = goal.GetValueOrDefault();
            given.Size = (uint)sizeof(Goal);
            Check(tw_server_set_goal(Handle, person, goal.HasValue ? &given : null));
        }

        /// <summary>The account whose boat it is; or empty.</summary>
        public string OwnerOf(BoatId boat) => Text.Decode(tw_server_owner_of(Handle, boat));

        public void SetOwner(BoatId boat, string account) {
            fixed (byte* text = Text.Encode(account)) {
                Check(tw_server_set_owner(Handle, boat, text));
            }
        }

        /// <summary>Sends the first bytes of an array, to everyone if the person is none. False if they are away, or have had too many.</summary>
        public bool Send(PersonId person, byte[] message, int size) {
            fixed (byte* bytes = message) {
                Result result = tw_server_send(Handle, person, bytes, (uint)Bounded.Index(size, message.Length + 1));
                return CheckUnless(result == Result.NotReady ? Result.Full : result, Result.Full);
            }
        }

        public void SetValue(BoatId boat, int index, int value, ValueFlags flags = 0) =>
            Check(tw_server_set_value(Handle, EntityKind.Boat, boat.Value, (uint)index, value, flags));
        public void SetValue(PersonId person, int index, int value, ValueFlags flags = 0) =>
            Check(tw_server_set_value(Handle, EntityKind.Person, person.Value, (uint)index, value, flags));
        public int GetValue(BoatId boat, int index) => GetValue(EntityKind.Boat, boat.Value, index);
        public int GetValue(PersonId person, int index) => GetValue(EntityKind.Person, person.Value, index);

        // ---- Boats that the server helms ----

        /// <summary>Null gives the helm back.</summary>
        public void SetBoatGoal(BoatId boat, BoatGoal? goal) {
            BoatGoal given = goal.GetValueOrDefault();
            fixed (MapVector* places = given.Places) {
                var desc = new BoatGoalDesc {
                    Size = (uint)sizeof(BoatGoalDesc),
                    Type = given.Type,
                    Boat = given.Boat,
                    PlaceCount = (uint)(given.Places?.Length ?? 0),
                    At = given.At,
                    Range = given.Range,
                    Speed = given.Speed,
                    Places = (double*)places,
                };
                Check(tw_server_set_boat_goal(Handle, boat, goal.HasValue ? &desc : null));
            }
        }

        public Voyage GetVoyage(BoatId boat) {
            Check(tw_server_get_voyage(Handle, boat, out Voyage voyage, (uint)sizeof(Voyage)));
            return voyage;
        }

        /// <summary>A way for a class of boat, with both ends; or null if there is none.</summary>
        public MapVector[] Route(MapVector from, MapVector to, string className) {
            var points = new MapVector[MaxRoutePoints];
            uint count;
            fixed (void* room = points, name = Text.Encode(className)) {
                Result result = tw_server_route(Handle, &from.East, &to.East, (byte*)name, (double*)room, MaxRoutePoints, out count);
                if (!CheckUnless(result, Result.NotFound)) {
                    return null;
                }
            }
            Array.Resize(ref points, (int)count);
            return points;
        }

        private delegate uint Lister(uint* ids, uint room);

        private Lister Near(EntityKind kind, MapVector at, double radius) =>
            (ids, room) => tw_server_overlap(Handle, kind, at.East, at.South, radius, ids, room);
        private Lister Inside(EntityKind kind, int trigger) =>
            (ids, room) => tw_server_list_inside(Handle, kind, (uint)trigger, ids, room);

        private static void Fill<T>(List<T> list, Lister lister, Converter<uint, T> wrap) {
            var ids = new uint[lister(null, 0)];
            fixed (uint* room = ids) {
                lister(room, (uint)ids.Length);
            }
            list.Clear();
            list.AddRange(Array.ConvertAll(ids, wrap));
        }

        private int GetValue(EntityKind kind, uint id, int index) {
            Check(tw_server_get_value(Handle, kind, id, (uint)index, out int value));
            return value;
        }
    }
}
#endif
