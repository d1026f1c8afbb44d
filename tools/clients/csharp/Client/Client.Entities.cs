using System;
using System.Collections.Generic;
using static Truewake.Native;

namespace Truewake {
    // What moves, what happens to it, and who is in the match.
    public sealed unsafe partial class Client {
        private uint[] ids = new uint[512];

        /// <summary>The instant that is drawn, in seconds on the match's clock.</summary>
        public double MatchTime => tw_client_match_time(Handle);

        /// <summary>Moves poses on by up to 0.1 s, on the clock that Update is given.</summary>
        public void SetDrawTime(double nowSeconds) => Check(tw_client_set_draw_time(Handle, nowSeconds));

        /// <summary>Bobs the boats on flat water, as they are drawn. A height of 0 is none.</summary>
        public void SetSwell(double height, double frequency = 0) {
            var swell = new SwellDesc { Size = (uint)sizeof(SwellDesc), Height = height, Frequency = frequency };
            Check(tw_client_set_swell(Handle, height == 0 ? null : &swell));
        }

        /// <summary>Replaces the list's items with the boats in view.</summary>
        public void ListBoats(List<BoatId> boats) => List(EntityKind.Boat, boats, id => new BoatId(id));
        public void ListPeople(List<PersonId> people) => List(EntityKind.Person, people, id => new PersonId(id));
        public void ListRopes(List<RopeId> ropes) => List(EntityKind.Rope, ropes, id => new RopeId(id));

        /// <summary>False if it is out of view.</summary>
        public bool TryGetBoat(BoatId id, out BoatView boat) =>
            Found(tw_client_get_boat(Handle, id, out boat, (uint)sizeof(BoatView)));
        public bool TryGetPerson(PersonId id, out PersonView person) =>
            Found(tw_client_get_person(Handle, id, out person, (uint)sizeof(PersonView)));
        public bool TryGetRope(RopeId id, out RopeView rope) =>
            Found(tw_client_get_rope(Handle, id, out rope, (uint)sizeof(RopeView)));

        /// <summary>Throws if it is out of view.</summary>
        public BoatView GetBoat(BoatId id) => Must(
            tw_client_get_boat(Handle, id, out var boat, (uint)sizeof(BoatView)), boat, "boat", id.Value);
        public CompartmentView GetCompartment(BoatId boat, int index) => Must(
            tw_client_get_compartment(Handle, boat, (uint)index, out var view, (uint)sizeof(CompartmentView)), view, "compartment", index);
        public HoleView GetHole(BoatId boat, int index) => Must(
            tw_client_get_hole(Handle, boat, (uint)index, out var view, (uint)sizeof(HoleView)), view, "hole", index);
        public PersonView GetPerson(PersonId id) => Must(
            tw_client_get_person(Handle, id, out var view, (uint)sizeof(PersonView)), view, "person", id.Value);
        public RopeView GetRope(RopeId id) => Must(
            tw_client_get_rope(Handle, id, out var rope, (uint)sizeof(RopeView)), rope, "rope", id.Value);

        /// <summary>Each event comes once, predicted or confirmed.</summary>
        public bool PollEvent(out MatchEvent found) =>
            Found(tw_client_poll_event(Handle, out found, (uint)sizeof(MatchEvent)));

        /// <summary>Each predicted event comes here once more, with its final status.</summary>
        public bool PollVerdict(out MatchEvent found) =>
            Found(tw_client_poll_verdict(Handle, out found, (uint)sizeof(MatchEvent)));

        /// <summary>Tells what has entered the view, left it, or been removed from the match.</summary>
        public bool PollPresence(out Presence presence) =>
            Found(tw_client_poll_presence(Handle, out presence, (uint)sizeof(Presence)));

        /// <summary>Changes whenever the roster does.</summary>
        public uint RosterRevision => tw_client_roster_revision(Handle);
        public int MemberCount => (int)tw_client_count_members(Handle);
        public Member GetMember(int index) => Must(
            tw_client_get_member(Handle, (uint)index, out var member, (uint)sizeof(Member)), member, "member", index);
        public bool TryFindMember(PersonId person, out Member member) =>
            Found(tw_client_find_member(Handle, person, out member, (uint)sizeof(Member)));

        /// <summary>0 without <see cref="ClientFlags.Map"/>.</summary>
        public int MapBoatCount => (int)tw_client_count_map_boats(Handle);
        public MapBoat GetMapBoat(int index) => Must(
            tw_client_get_map_boat(Handle, (uint)index, out var boat, (uint)sizeof(MapBoat)), boat, "map boat", index);

        /// <summary>Moves a spectator's viewpoint.</summary>
        public void Watch(MapVector point) => Check(tw_client_watch_point(Handle, point.East, point.South));
        public void Watch(BoatId boat) => Check(tw_client_watch_boat(Handle, boat));

        private uint FillIds(EntityKind kind) {
            fixed (uint* room = ids) {
                uint capacity = (uint)ids.Length;
                return kind == EntityKind.Boat ? tw_client_list_boats(Handle, (BoatId*)room, capacity)
                    : kind == EntityKind.Person ? tw_client_list_people(Handle, (PersonId*)room, capacity)
                    : tw_client_list_ropes(Handle, (RopeId*)room, capacity);
            }
        }

        private void List<T>(EntityKind kind, List<T> list, Func<uint, T> wrap) {
            uint count;
            while ((count = FillIds(kind)) > ids.Length) {
                ids = new uint[2 * count];
            }
            list.Clear();
            for (uint i = 0; i < count; i++) {
                list.Add(wrap(ids[i]));
            }
        }
    }
}
