#include "tools/cli/soak/rejoin_audit.h"

#include "net/library/library.h"
#include "net/session/members.h"

#include <inttypes.h>

static sim_id person_of(const testbed_player *player) {
    member_info member;
    for (uint32_t cursor = 0;
         player->peer != NULL &&
         session_next_member(testbed_session(player->bed), &cursor, &member);) {
        if (member.connection == player->peer) {
            return member.person;
        }
    }
    return 0;
}

bool place_follow(player_place *place, fault_victim *victim, uint32_t moment,
                  sim_problem *problem) {
    const testbed_player *player = victim->player;
    const net_client *core = player->client->core;
    if (place->player != player) {
        *place = (player_place){.player = player};
    }
    const sim_id person = person_of(player);
    const uint32_t match = session_match_number(testbed_session(player->bed));
    if ((place->person == 0 || place->match != match) && person != 0) {
        place->first_moment = place->has_played ? place->first_moment : moment;
        place->has_played = true;
        place->may_close = false;
        place->person = person;
        place->match = match;
        place->moment = moment;
    }
    place->may_close |= !core->hello.follows && core->close_reason == TW_CLOSE_LEVEL_CHANGED;
    place->may_close |= player->orphaned && (victim->gone || core->redial_seconds == 0);
    victim->gone |= place->may_close && core->state == TW_STATE_CLOSED;
    return person == 0 || person == place->person ||
           problem_set(problem, "", "it was person %" PRId32 ", and came back as %" PRId32,
                       place->person, person);
}

void place_rewind(player_place *place, uint32_t moment) {
    if (place->has_played && place->first_moment > moment) {
        *place = (player_place){.player = place->player, .may_close = true};
    } else if (place->moment > moment) {
        place->person = 0;
    }
}
