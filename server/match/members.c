#include "server/match/match_state.h"

void match_drain(server_match *match) {
    match->draining = true;
}

bool match_is_draining(const server_match *match) {
    return match->draining;
}

roster_presence member_presence(const match_peer *peer) {
    if (peer->stage == PEER_PLAYING) {
        return peer->spectator ? ROSTER_WATCHING : ROSTER_PLAYING;
    }
    return peer->stage == PEER_AWAY || (peer->stage == PEER_LOADING && peer->returning)
               ? ROSTER_AWAY
               : ROSTER_VACANT;
}

bool match_next_member(const server_match *match, uint32_t *cursor, match_member *member) {
    while (*cursor < match->peer_count) {
        match_peer *peer = match->peers[(*cursor)++];
        if (peer->stage >= PEER_LOADING && peer->stage <= PEER_AWAY) {
            *member = (match_member){.peer = peer,
                                     .number = peer->number,
                                     .presence = member_presence(peer),
                                     .spectator = peer->spectator,
                                     .person = peer->person,
                                     .name = peer->name,
                                     .account = peer->account,
                                     .address = peer->link.address};
            return true;
        }
    }
    return false;
}

const match_desc *match_describe(const server_match *match) {
    return &match->desc;
}

uint32_t match_max_connections(const server_match *match) {
    return match->desc.max_players + match->desc.max_spectators + MATCH_SPARE_PEERS;
}
