/* What clients hear of the match beyond their view: the roster, the map, and that it is still
 * there.
 *
 * The news is gathered once a round, and each tick of the round tells a share of the peers. */
#include "net/match/match_state.h"

#include "sim/query/query.h"

#include <string.h>

enum {
    ROUNDS_PER_SECOND = 4,
    ROUNDS_PER_MAP_PAGE = 2,
};

/* ---- The roster ---- */

static roster_entry describe(const server_match *match, uint32_t slot) {
    const match_peer *peer = match->peers[slot];
    roster_entry entry = {.slot = slot, .presence = member_presence(peer)};
    if (entry.presence == ROSTER_VACANT) {
        return entry;
    }
    sim_person person;
    entry.person = peer->person;
    entry.boat = world_get_person(match->world, peer->person, &person) ? person.boat : 0;
    memcpy(entry.name, peer->name, sizeof entry.name);
    return entry;
}

static void gather_roster(server_match *match) {
    match_bulletin *bulletin = &match->bulletin;
    for (uint32_t slot = 0; slot < match->peer_count; slot++) {
        const roster_entry now = describe(match, slot);
        roster_line *line = &bulletin->roster[slot];
        if (now.presence != line->entry.presence || now.person != line->entry.person ||
            now.boat != line->entry.boat || strcmp(now.name, line->entry.name) != 0) {
            *line = (roster_line){now, ++bulletin->revision};
        }
    }
}

static void send_roster(server_match *match, match_peer *peer) {
    const match_bulletin *bulletin = &match->bulletin;
    const bool knows_nothing = peer->roster_revision == 0;
    roster_message changes = {.afresh = knows_nothing};
    for (uint32_t slot = 0; slot < match->peer_count; slot++) {
        const roster_line *line = &bulletin->roster[slot];
        if (line->revision <= peer->roster_revision ||
            (knows_nothing && line->entry.presence == ROSTER_VACANT)) {
            continue;
        }
        if (changes.entries.count == ROSTER_MESSAGE_ENTRIES) {
            peer_send_record(match, peer, MESSAGE_ROSTER, &changes);
            changes = (roster_message){0};
        }
        changes.entries.items[changes.entries.count++] = line->entry;
    }
    peer_send_record(match, peer, MESSAGE_ROSTER, &changes);
    peer->roster_revision = bulletin->revision;
}

/* ---- The map ---- */

/* Each page takes up where the last ended, so a larger fleet costs time and not bandwidth. */
static void gather_map_page(server_match *match) {
    map_page *page = &match->bulletin.page;
    *page = (map_page){.tick = (uint32_t)world_tick(match->world),
                       .first_slot = page->end_slot % ID_SLOTS,
                       .end_slot = ID_SLOTS};
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        const uint32_t slot = id_slot(world_id_at(match->world, ENTITY_BOAT, i));
        if (page->count == MAP_PAGE_BOATS) {
            page->end_slot = slot;
            break;
        }
        if (slot >= page->first_slot) {
            page->boats[page->count++] = map_boat_at(match->world, i);
        }
    }
}

static void send_map_page(server_match *match, const match_peer *peer) {
    map_page page = match->bulletin.page;
    const view_bias *bias = peer->viewer.interest.bias;
    if (bias != NULL) {
        page.count = 0;
        for (uint32_t i = 0; i < match->bulletin.page.count; i++) {
            if (!bias_hides(bias, page.boats[i].id)) {
                page.boats[page.count++] = page.boats[i];
            }
        }
    }
    net_message message;
    map_page_write(&page, &message);
    peer_send(match, peer, &message);
}

/* ---- A round ---- */

static void tell(server_match *match, match_peer *peer, bool has_page) {
    if (peer->stage == PEER_LOADING || peer->stage == PEER_READY) {
        peer_send(match, peer, &(net_message){CHANNEL_UNRELIABLE, 1, {MESSAGE_PULSE}});
    }
    if (peer->stage != PEER_PLAYING) {
        return;
    }
    if (peer->roster_revision != match->bulletin.revision) {
        send_roster(match, peer);
    }
    if (peer->wants_map && has_page) {
        send_map_page(match, peer);
    }
}

void bulletin_send(server_match *match) {
    const uint64_t ticks_run = world_tick(match->world) - match->desc.tick - 1;
    const uint32_t round_ticks = match->tick_rate / ROUNDS_PER_SECOND;
    const uint32_t turn = (uint32_t)(ticks_run % round_ticks);
    const bool has_page = !match->desc.no_map && ticks_run / round_ticks % ROUNDS_PER_MAP_PAGE == 0;
    if (turn == 0) {
        gather_roster(match);
    }
    if (turn == 0 && has_page) {
        gather_map_page(match);
    }
    for (uint32_t i = turn; i < match->peer_count; i += round_ticks) {
        tell(match, match->peers[i], has_page);
    }
}
