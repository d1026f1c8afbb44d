#include "net/match/match_state.h"

#include <stdio.h>
#include <string.h>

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
    return (peer->stage == PEER_AWAY && peer->person != 0) ||
                   (peer->stage == PEER_LOADING && peer->returning)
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
                                     .own_bot = peer->own_bot,
                                     .person = peer->person,
                                     .name = peer->name,
                                     .account = peer->account,
                                     .address = peer->link.address};
            return true;
        }
    }
    return false;
}

static match_peer *find_bot_place(server_match *match, const char *name) {
    uint32_t places = 0;
    match_member member;
    for (uint32_t cursor = 0; match_next_member(match, &cursor, &member);) {
        if (member.own_bot && strcmp(member.name, name) == 0) {
            return member.peer;
        }
        places += !member.spectator;
    }
    match_peer *peer = places < match->desc.max_players ? peer_allocate(match) : NULL;
    if (peer != NULL) {
        peer->number = ++match->last_number;
        peer->own_bot = true;
        snprintf(peer->name, sizeof peer->name, "%s", name);
    }
    return peer;
}

void match_reserve_for_bot(server_match *match, const char *name, match_bot_pass *pass) {
    /* Random, so that a bot never takes over the place of another's account. */
    secret_make(pass->account);
    secret_make(pass->secret);
    match_peer *peer = find_bot_place(match, name);
    if (peer == NULL) {
        return;
    }
    if (pass->has_token && peer->account[0] == '\0') {
        memcpy(peer->account, pass->account, sizeof peer->account);
    }
    memcpy(pass->account, peer->account, sizeof pass->account);
    peer->secret = secret_digest_of(pass->secret);
    peer_hold_place(match, peer);
}

const match_desc *match_describe(const server_match *match) {
    return &match->desc;
}

uint32_t match_max_connections(const server_match *match) {
    return match->desc.max_players + match->desc.max_spectators + MATCH_SPARE_PEERS;
}
