/* The life of a member: from taking a place, through drops and the grace period, to leaving. */
#include "net/session/session_state.h"

#include <stdio.h>
#include <string.h>

/* ---- Reading ---- */

static bool holds_place(const session_member *member) {
    return member->stage == MEMBER_CONNECTED || member->stage == MEMBER_AWAY;
}

sim_id member_person(const session_member *member) {
    return member->player != NULL ? member->player->progress.person : 0;
}

roster_presence member_presence(const session_member *member) {
    if (member->stage == MEMBER_CONNECTED && member->connection->stage == CONNECTION_PLAYING) {
        return member->spectator ? ROSTER_WATCHING : ROSTER_PLAYING;
    }
    return holds_place(member) && member_person(member) != 0 ? ROSTER_AWAY : ROSTER_VACANT;
}

bool session_next_member(const server_session *session, uint32_t *cursor, member_info *info) {
    while (*cursor < session->member_end) {
        session_member *member = &session->members[(*cursor)++];
        if (holds_place(member)) {
            *info = (member_info){.member = member,
                                  .connection = member->connection,
                                  .number = member->number,
                                  .presence = member_presence(member),
                                  .spectator = member->spectator,
                                  .person = member_person(member),
                                  .profile = &member->profile};
            return true;
        }
    }
    return false;
}

bool members_have_room(const server_session *session, bool for_spectator) {
    uint32_t count = 0;
    uint32_t slots = 0;
    for (uint32_t i = 0; i < session->member_end; i++) {
        const session_member *member = &session->members[i];
        slots += member->stage != MEMBER_FREE;
        count += holds_place(member) && member->spectator == for_spectator;
    }
    return slots < session->member_capacity &&
           count < (for_spectator ? session->desc.max_spectators : session_max_players(session));
}

void member_announce(const session_member *member, match_event event) {
    event.person = member_person(member);
    event.profile = &member->profile;
    match_announce(member->session->match, event);
}

/* ---- Taking a place ---- */

session_member *member_create(server_session *session, const player_profile *profile) {
    uint32_t slot = 0;
    while (slot < session->member_end && session->members[slot].stage != MEMBER_FREE) {
        slot++;
    }
    if (slot == session->member_capacity) {
        return NULL;
    }
    session->member_end += slot == session->member_end;
    session_member *member = &session->members[slot];
    *member = (session_member){.stage = MEMBER_AWAY,
                               .session = session,
                               .number = ++session->last_number,
                               .profile = *profile,
                               .listed = member->listed,
                               .listed_revision = member->listed_revision};
    return member;
}

static void start_grace(session_member *member) {
    const server_session *session = member->session;
    const uint64_t end_ms = session_now_ms(session) + (uint64_t)session->desc.grace_ms;
    member->deadline_ms = end_ms > member->held_until_ms ? end_ms : member->held_until_ms;
}

static void hold_place(session_member *member) {
    member->held_until_ms = session_in_seconds(member->session, SESSION_HOLD_SECONDS);
    start_grace(member);
}

session_member *session_restore_member(server_session *session, const player_profile *profile,
                                       const player_progress *progress, bool in_process) {
    session_member *member = member_create(session, profile);
    if (member != NULL && progress->person != 0) {
        member->player = match_restore_player(session->match, &member->profile, member, progress);
        ASSERT(member->player != NULL); /* There is room for every person to be a player. */
    }
    if (member != NULL) {
        member->in_process = in_process;
        hold_place(member);
    }
    return member;
}

static session_member *find_bot_place(server_session *session, const char *name) {
    member_info info;
    for (uint32_t cursor = 0; session_next_member(session, &cursor, &info);) {
        if (info.profile->own_bot && strcmp(info.profile->name, name) == 0) {
            return info.member;
        }
    }
    player_profile profile = {0};
    snprintf(profile.name, sizeof profile.name, "%s", name);
    return members_have_room(session, false) ? member_create(session, &profile) : NULL;
}

void session_reserve_for_bot(server_session *session, const char *name, bot_pass *pass) {
    const session_services *services = session->desc.services;
    /* Random, so that a bot never takes over the place of another's account. */
    services->make_secret(pass->account);
    services->make_secret(pass->secret);
    session_member *member = find_bot_place(session, name);
    if (member == NULL) {
        return;
    }
    if (pass->has_token && member->profile.account[0] == '\0') {
        memcpy(member->profile.account, pass->account, sizeof pass->account);
    }
    memcpy(pass->account, member->profile.account, sizeof pass->account);
    member->profile.own_bot = true;
    member->secret = services->digest_secret(pass->secret);
    hold_place(member);
}

/* ---- Losing it ---- */

void member_free(session_member *member) {
    member->stage = MEMBER_FREE;
    member->player = NULL;
}

void member_dismiss(session_member *member) {
    ASSERT(member->stage == MEMBER_AWAY);
    if (member->player == NULL) {
        member_free(member);
        return;
    }
    member->stage = MEMBER_LEAVING;
    member->secret = (secret_digest){0};
    match_dismiss_player(member->player);
}

static void leave(session_member *member, const char *text) {
    member_dismiss(member);
    if (member->stage == MEMBER_LEAVING) {
        member_announce(member, (match_event){MATCH_LEFT, .reason = text});
    }
}

static bool is_final(uint32_t reason) {
    return reason == TW_CLOSE_LEFT || reason == TW_CLOSE_KICKED || reason == TW_CLOSE_BANNED ||
           reason == TW_CLOSE_TOO_FAST || reason == TW_CLOSE_TURNED_AWAY || reason == TW_CLOSE_FULL;
}

void member_lose_connection(session_member *member, uint32_t reason, const char *text) {
    ASSERT(member->stage == MEMBER_CONNECTED);
    const server_session *session = member->session;
    member->stage = MEMBER_AWAY;
    member->connection = NULL;
    if (member_person(member) != 0) {
        match_set_away(member->player);
    } else if (member->player != NULL) {
        match_dismiss_player(member->player);
        member->player = NULL;
    }
    if (session->stopped || reason == TW_CLOSE_REPLACED) {
        return; /* The place is a save's to keep, or the next connection's. */
    }
    const bool is_held = session_now_ms(session) < member->held_until_ms;
    if ((member->player == NULL && !member->has_played) || is_final(reason) ||
        (session->desc.grace_ms == 0 && !is_held)) {
        leave(member, text);
        return;
    }
    start_grace(member);
    if (member->player != NULL) {
        member_announce(member, (match_event){MATCH_DROPPED, .reason = text});
    }
}

void member_kick(session_member *member, uint32_t reason, const char *text) {
    if (member->stage == MEMBER_AWAY) {
        leave(member, text);
    } else {
        connection_close(member->connection, reason, "%s", text);
    }
}

void member_check_deadline(session_member *member) {
    if (member->stage == MEMBER_AWAY && session_now_ms(member->session) >= member->deadline_ms) {
        leave(member, "the grace period ended");
    }
}

/* ---- What the match says of their players ---- */

static void on_seated(void *owner) {
    const session_member *member = owner;
    connection_start_playing(member->connection, false);
}

static void on_refused(void *owner, uint32_t reason, const char *text) {
    const session_member *member = owner;
    connection_close(member->connection, reason, "%s", text);
}

static void on_removed(void *owner) {
    ASSERT(((const session_member *)owner)->stage == MEMBER_LEAVING);
    member_free(owner);
}

const match_seating members_seating = {on_seated, on_refused, on_removed};
