#include "server/bots/behaviour.h"

#include "server/bots/goal.h"

#include <math.h>
#include <stddef.h>

#define PRESS_SECONDS 0.7   /* Between presses. */
#define PATIENCE_SECONDS 20 /* With one exploit. */
#define SWIM_M 25.0         /* How near another boat it leaves its own. */
#define AIM_ERROR_DEGREES 1.5
#define HOP_M 150.0           /* How far it goes for another boat. */
#define LEAVING_MPS 2.0       /* Any faster, and its boat would coast out of reach. */
#define HELM_WORTH_M 40.0     /* How much farther it goes for a free helm than for a seat. */
#define LAST_BOAT_COST_M 60.0 /* And for a boat other than the one that it has just left. */

static const struct crowd_mix {
    double hoppers, rammers; /* Shares. */
    double rest_seconds;
} mixes[] = {
    [MOOD_MIXED] = {0.15, 0.15, 40},
    [MOOD_CALM] = {0, 0, 40},
    [MOOD_BRAWL] = {0.3, 0.7, 4},
};

bot_behaviour behaviour_make(uint64_t seed, pilot_controls controls, crowd_mood mood) {
    bot_behaviour behaviour = {.pilot = pilot_make(seed, controls),
                               .rest_seconds = mixes[mood].rest_seconds,
                               .pressed_seconds = -INFINITY};
    const double draw = pilot_between(&behaviour.pilot, 0, 1);
    if (draw < mixes[mood].hoppers + mixes[mood].rammers) {
        behaviour.temper = draw < mixes[mood].hoppers ? TEMPER_HOPPER : TEMPER_RAMMER;
    }
    return behaviour;
}

/* One look: who is looking, and at what. */
typedef struct behaviour_look {
    bot_behaviour *behaviour;
    const tw_client *client;
    bot_sight sight;
    tw_goal goal;
    double now_seconds;
} behaviour_look;

static void rest(bot_behaviour *behaviour, double now_seconds) {
    behaviour->restless_seconds =
        now_seconds + behaviour->rest_seconds * pilot_between(&behaviour->pilot, 0.5, 1.5);
}

/* True if it is not too soon for one, which then counts as made. */
static bool take_press(const behaviour_look *look) {
    const bool due = look->now_seconds - look->behaviour->pressed_seconds > PRESS_SECONDS;
    look->behaviour->pressed_seconds = due ? look->now_seconds : look->behaviour->pressed_seconds;
    return due;
}

static void press(const behaviour_look *look, uint32_t button) {
    look->behaviour->pilot.wanted.buttons |= take_press(look) ? button : 0;
}

static double distance_to(const behaviour_look *look, const sighted_boat *other) {
    const double *self = look->sight.self.position;
    return hypot(other->x - self[0], other->z - self[2]);
}

/* ---- Choosing a boat ---- */

static const sighted_boat *cheapest(const behaviour_look *look,
                                    double (*cost_of)(const behaviour_look *,
                                                      const sighted_boat *)) {
    const sighted_boat *best = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < look->sight.other_count; i++) {
        const sighted_boat *other = &look->sight.others[i];
        const double cost = other->flags & TW_BOAT_WRECKED ? INFINITY : cost_of(look, other);
        if (cost < least) {
            least = cost;
            best = other;
        }
    }
    return best;
}

static double cost_to_board(const behaviour_look *look, const sighted_boat *other) {
    if (other->free_seats == 0 || hypot(other->vx, other->vz) > LEAVING_MPS) {
        return INFINITY;
    }
    return distance_to(look, other) + (other->flags & TW_BOAT_DRIVEN ? HELM_WORTH_M : 0) +
           (other->id == look->behaviour->boat ? LAST_BOAT_COST_M : 0);
}

/* What lies ahead is the easier prey, and the choice then holds from one look to the next. */
static double cost_to_ram(const behaviour_look *look, const sighted_boat *other) {
    const double off_the_bow = remainder(
        sight_bearing_to(&look->sight, other->x, other->z) - look->sight.boat.heading, 360);
    return distance_to(look, other) * (1 + fabs(off_the_bow) / 30);
}

/* ---- Out of a boat ---- */

static void seek_a_boat(const behaviour_look *look) {
    const sighted_boat *boat = cheapest(look, cost_to_board);
    const tw_person_view *self = &look->sight.self;
    bot_pilot *pilot = &look->behaviour->pilot;
    pilot_walk(pilot, self, boat, look->now_seconds);
    if (boat != NULL && distance_to(look, boat) < boat->length / 2 + look->sight.reach) {
        press(look, TW_BUTTON_USE);
    }
}

/* ---- Aboard ---- */

static bool is_stranded(const behaviour_look *look) {
    const tw_boat_view *boat = &look->sight.boat;
    return (boat->flags & TW_BOAT_WRECKED) ||
           ((boat->flags & TW_BOAT_AGROUND) &&
            look->now_seconds - look->behaviour->pilot.afloat_seconds > PATIENCE_SECONDS);
}

/* As a passenger, or on deck: it takes the helm if that is free, and otherwise rides a while. */
static void ride(const behaviour_look *look) {
    const tw_boat_view *boat = &look->sight.boat;
    pilot_stand_by(&look->behaviour->pilot, look->now_seconds);
    if (look->now_seconds > look->behaviour->restless_seconds || is_stranded(look)) {
        press(look, TW_BUTTON_JUMP);
    } else if (boat->seats[look->sight.helm_seat] == 0) {
        press(look, TW_BUTTON_USE);
    }
}

static pilot_errand plan_hop(const behaviour_look *look, bool *leaves) {
    const sighted_boat *next = cheapest(look, cost_to_board);
    const double distance = next != NULL ? distance_to(look, next) : INFINITY;
    const bool tired = look->now_seconds - look->behaviour->restless_seconds > PATIENCE_SECONDS;
    if (distance < HOP_M && distance > SWIM_M && !tired) {
        return (pilot_errand){.type = ERRAND_APPROACH, .target = *next};
    }
    *leaves = fabs(look->sight.boat.speed) < LEAVING_MPS;
    return (pilot_errand){.type = ERRAND_STOP};
}

static pilot_errand plan_ram(const behaviour_look *look) {
    const sighted_boat *prey = cheapest(look, cost_to_ram);
    if (prey == NULL || look->now_seconds - look->behaviour->restless_seconds > PATIENCE_SECONDS) {
        rest(look->behaviour, look->now_seconds);
        return (pilot_errand){0};
    }
    return (pilot_errand){.type = ERRAND_RAM, .target = *prey};
}

static void press_for_goal(const behaviour_look *look) {
    bot_pilot *pilot = &look->behaviour->pilot;
    pilot->wanted.game_buttons = look->goal.buttons;
    if (look->goal.shot_speed > 0) {
        goal_aim(&look->goal, &look->sight, &pilot->wanted);
        pilot->wanted.aim_heading += pilot_between(pilot, -AIM_ERROR_DEGREES, AIM_ERROR_DEGREES);
    }
}

static void command(const behaviour_look *look) {
    bot_behaviour *behaviour = look->behaviour;
    const bool restless = look->now_seconds > behaviour->restless_seconds;
    bool leaves = false, in_range = false;
    behaviour->pilot.errand = (pilot_errand){0};
    if (look->goal.type != TW_GOAL_NONE) {
        behaviour->pilot.errand = goal_plan(&look->goal, &look->sight, &in_range);
        if (!in_range) {
            navigator_lead(&behaviour->navigator, look->client, &look->sight, look->now_seconds,
                           &behaviour->pilot.errand);
        }
    } else if (restless && behaviour->temper == TEMPER_HOPPER) {
        behaviour->pilot.errand = plan_hop(look, &leaves);
    } else if (restless && behaviour->temper == TEMPER_RAMMER) {
        behaviour->pilot.errand = plan_ram(look);
    }
    pilot_look(&behaviour->pilot, &look->sight, look->now_seconds);
    if (leaves || is_stranded(look)) {
        press(look, TW_BUTTON_JUMP);
    } else if (in_range && take_press(look)) {
        press_for_goal(look);
    }
}

static void decide(const behaviour_look *look) {
    bot_behaviour *behaviour = look->behaviour;
    const tw_person_view *self = &look->sight.self;
    if (self->boat != 0 && (!behaviour->aboard || self->boat != behaviour->boat)) {
        behaviour->boat = self->boat;
        behaviour->pilot.afloat_seconds = look->now_seconds;
        rest(behaviour, look->now_seconds);
    }
    behaviour->aboard = self->boat != 0;
    if (!behaviour->aboard) {
        seek_a_boat(look);
        return;
    }
    if (self->stance == TW_STANCE_SEATED && self->seat == look->sight.helm_seat) {
        command(look);
    } else {
        ride(look);
    }
    behaviour->pilot.wanted.buttons |= look->sight.boat.flood > 0 ? TW_BUTTON_BAIL : 0;
}

/* ---- Each frame ---- */

static bool is_collision(const bot_behaviour *behaviour, const tw_event *event) {
    return event->type == TW_EVENT_IMPACT && behaviour->aboard && event->other != 0 &&
           (event->boat == behaviour->boat || event->other == behaviour->boat);
}

static void count(bot_behaviour *behaviour, const tw_event *event) {
    if (event->status == TW_STATUS_CONFIRMED) {
        behaviour->tally.collisions += is_collision(behaviour, event);
        behaviour->tally.sinkings += event->type == TW_EVENT_SUNK && event->boat == behaviour->boat;
    }
}

/* No boat or place that it had in mind is in the next match. */
static void start_afresh(bot_behaviour *behaviour) {
    bot_pilot *pilot = &behaviour->pilot;
    *pilot = pilot_make(random_next(&pilot->random), pilot->controls);
    behaviour->boat = 0;
    behaviour->aboard = false;
}

static void take_events(bot_behaviour *behaviour, tw_client *client, double now_seconds) {
    tw_client_status status = {0};
    tw_client_get_status(client, &status, sizeof status);
    tw_event event;
    while (tw_client_poll_event(client, &event, sizeof event) == TW_OK) {
        if (event.type == TW_EVENT_NEW_MATCH) {
            start_afresh(behaviour);
        }
        count(behaviour, &event);
        /* A rammer draws off after each blow, to get a run-up for the next. */
        if (behaviour->pilot.errand.type == ERRAND_RAM && is_collision(behaviour, &event)) {
            rest(behaviour, now_seconds);
        }
    }
    while (tw_client_poll_verdict(client, &event, sizeof event) == TW_OK) {
        count(behaviour, &event);
        behaviour->tally.boardings += event.status == TW_STATUS_CONFIRMED &&
                                      event.type == TW_EVENT_BOARDED &&
                                      event.person == status.person;
    }
}

tw_input behaviour_play(bot_behaviour *behaviour, tw_client *client, double now_seconds) {
    take_events(behaviour, client, now_seconds);
    if (pilot_wants_to_look(&behaviour->pilot, now_seconds)) {
        behaviour_look look = {
            .behaviour = behaviour, .client = client, .now_seconds = now_seconds};
        tw_client_get_goal(client, &look.goal, sizeof look.goal);
        if (sight_from_client(&look.sight, client)) {
            decide(&look);
        } else {
            pilot_look(&behaviour->pilot, NULL, now_seconds);
        }
    }
    return pilot_hold(&behaviour->pilot, now_seconds);
}
