/* Players whom the rules send away. A hook may run while the match goes through its players, so a
 * kick waits for the end of the tick. */
#include "server/library/server_state.h"

#include "net/library/views/view.h"
#include "net/protocol/slots.h"
#include "net/session/members.h"

#include <stdio.h>
#include <string.h>

static bool find_member(const tw_server *server, tw_person_id person, member_info *member) {
    for (uint32_t cursor = 0; session_next_member(server->session, &cursor, member);) {
        if (person != 0 && member->person == view_id(person)) {
            return true;
        }
    }
    return false;
}

static pending_kick *find_kick(const kick_list *kicks, uint64_t member) {
    for (uint32_t i = 0; i < kicks->count; i++) {
        if (kicks->items[i].member == member) {
            return &kicks->items[i];
        }
    }
    return NULL;
}

static tw_result add_kick(tw_server *server, uint64_t member, const char *reason) {
    kick_list *kicks = &server->kicks;
    pending_kick *items = slots_reach(kicks->items, &kicks->capacity, kicks->count, sizeof *items);
    if (items == NULL) {
        return server_fail(server, TW_ERROR_MEMORY, "out of memory");
    }
    kicks->items = items;
    items[kicks->count].member = member;
    snprintf(items[kicks->count++].reason, sizeof items->reason, "%s", reason);
    return TW_OK;
}

tw_result tw_server_kick(tw_server *server, tw_person_id person, const char *reason) {
    reason = reason != NULL && reason[0] != '\0' ? reason : "kicked by the game";
    if (server == NULL || strlen(reason) >= CLOSE_TEXT_CAPACITY ||
        !text_is_plain(reason, strlen(reason))) {
        return server_fail(server, TW_ERROR_ARGUMENT,
                           "reason: must be under %d bytes of UTF-8, with no control characters",
                           CLOSE_TEXT_CAPACITY);
    }
    if (server_require_acting(server, "a player may be kicked") != TW_OK) {
        return TW_ERROR_NOT_READY;
    }
    member_info member;
    if (find_member(server, person, &member)) {
        return find_kick(&server->kicks, member.number) != NULL
                   ? TW_OK
                   : add_kick(server, member.number, reason);
    }
    /* One who is leaving already has no place, but is still a player. */
    return tw_server_get_player(server, person, &(tw_player){0}, sizeof(tw_player));
}

void kicks_carry_out(tw_server *server) {
    member_info member;
    for (uint32_t cursor = 0;
         server->kicks.count > 0 && session_next_member(server->session, &cursor, &member);) {
        const pending_kick *kick = find_kick(&server->kicks, member.number);
        if (kick != NULL) {
            member_kick(member.member, TW_CLOSE_KICKED, kick->reason);
        }
    }
    server->kicks.count = 0;
}
