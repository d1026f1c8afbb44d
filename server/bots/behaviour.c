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

bot_skipper skipper_make(uint64_t seed, pilot_controls controls, crowd_mood mood) {
    bot_skipper skipper = {.pilot = pilot_make(seed, controls),
                           .rest_seconds = mixes[mood].rest_seconds,
                           .pressed_seconds = -INFINITY};
    const double draw = pilot_between(&skipper.pilot, 0, 1);
    if (draw < mixes[mood].hoppers + mixes[mood].rammers) {
        skipper.temper = draw < mixes[mood].hoppers ? TEMPER_HOPPER : TEMPER_RAMMER;
    }
    return skipper;
}

/* One look: who is looking, and at what. */
typedef struct skipper_look {
    bot_skipper *skipper;
    const tw_client *client;
    bot_sight sight;
    tw_goal goal;
    double now_seconds;
} skipper_look;

static void rest(bot_skipper *skipper, double now_seconds) {
    skipper->restless_seconds =
        now_seconds + skipper->rest_seconds * pilot_between(&skipper->pilot, 0.5, 1.5);
}

/* True if it is not too soon for one, which then counts as made. */
static bool take_press(const skipper_look *look) {
    const bool due = look->now_seconds - look->skipper->pressed_seconds > PRESS_SECONDS;
    look->skipper->pressed_seconds = due ? look->now_seconds : look->skipper->pressed_seconds;
    return due;
}

static void press(const skipper_look *look, uint32_t button) {
    look->skipper->pilot.wanted.buttons |= take_press(look) ? button : 0;
}

static double distance_to(const skipper_look *look, const sighted_boat *other) {
    const double *self = look->sight.self.position;
    return hypot(other->x - self[0], other->z - self[2]);
}

/* ---- Choosing a boat ---- */

static const sighted_boat *cheapest(const skipper_look *look,
                                    double (*cost_of)(const skipper_look *, const sighted_boat *)) {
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

static double cost_to_board(const skipper_look *look, const sighted_boat *other) {
    if (other->free_seats == 0 || hypot(other->vx, other->vz) > LEAVING_MPS) {
        return INFINITY;
    }
    return distance_to(look, other) + (other->flags & TW_BOAT_DRIVEN ? HELM_WORTH_M : 0) +
           (other->id == look->skipper->boat ? LAST_BOAT_COST_M : 0);
}

/* What lies ahead is the easier prey, and the choice then holds from one look to the next. */
static double cost_to_ram(const skipper_look *look, const sighted_boat *other) {
    const double off_the_bow = remainder(
        sight_bearing_to(&look->sight, other->x, other->z) - look->sight.boat.heading, 360);
    return distance_to(look, other) * (1 + fabs(off_the_bow) / 30);
}

/* ---- Out of a boat ---- */

static void seek_a_boat(const skipper_look *look) {
    const sighted_boat *boat = cheapest(look, cost_to_board);
    const tw_person_view *self = &look->sight.self;
    bot_pilot *pilot = &look->skipper->pilot;
    pilot_walk(pilot, self, boat, look->now_seconds);
    if (boat != NULL && distance_to(look, boat) < boat->length / 2 + look->sight.reach) {
        press(look, TW_BUTTON_USE);
    }
}

/* ---- Aboard ---- */

static bool is_stranded(const skipper_look *look) {
    const tw_boat_view *boat = &look->sight.boat;
    return (boat->flags & TW_BOAT_WRECKED) ||
           ((boat->flags & TW_BOAT_AGROUND) &&
            look->now_seconds - look->skipper->pilot.afloat_seconds > PATIENCE_SECONDS);
}

/* As a passenger, or on deck: it takes the helm if that is free, and otherwise rides a while. */
static void ride(const skipper_look *look) {
    const tw_boat_view *boat = &look->sight.boat;
    pilot_stand_by(&look->skipper->pilot, look->now_seconds);
    if (look->now_seconds > look->skipper->restless_seconds || is_stranded(look)) {
        press(look, TW_BUTTON_JUMP);
    } else if (boat->seats[look->sight.helm_seat] == 0) {
        press(look, TW_BUTTON_USE);
    }
}

static pilot_errand plan_hop(const skipper_look *look, bool *leaves) {
    const sighted_boat *next = cheapest(look, cost_to_board);
    const double distance = next != NULL ? distance_to(look, next) : INFINITY;
    const bool tired = look->now_seconds - look->skipper->restless_seconds > PATIENCE_SECONDS;
    if (distance < HOP_M && distance > SWIM_M && !tired) {
        return (pilot_errand){.type = ERRAND_APPROACH, .target = *next};
    }
    *leaves = fabs(look->sight.boat.speed) < LEAVING_MPS;
    return (pilot_errand){.type = ERRAND_STOP};
}

static pilot_errand plan_ram(const skipper_look *look) {
    const sighted_boat *prey = cheapest(look, cost_to_ram);
    if (prey == NULL || look->now_seconds - look->skipper->restless_seconds > PATIENCE_SECONDS) {
        rest(look->skipper, look->now_seconds);
        return (pilot_errand){0};
    }
    return (pilot_errand){.type = ERRAND_RAM, .target = *prey};
}

static void press_for_goal(const skipper_look *look) {
    bot_pilot *pilot = &look->skipper->pilot;
    pilot->wanted.game_buttons = look->goal.buttons;
    if (look->goal.shot_speed > 0) {
        orders_aim(&look->goal, &look->sight, &pilot->wanted);
        pilot->wanted.aim_heading += pilot_between(pilot, -AIM_ERROR_DEGREES, AIM_ERROR_DEGREES);
    }
}

static void command(const skipper_look *look) {
    bot_skipper *skipper = look->skipper;
    const bool restless = look->now_seconds > skipper->restless_seconds;
    bool leaves = false, in_range = false;
    skipper->pilot.errand = (pilot_errand){0};
    if (look->goal.type != TW_GOAL_NONE) {
        skipper->pilot.errand = orders_plan(&look->goal, &look->sight, &in_range);
        if (!in_range) {
            navigator_lead(&skipper->navigator, look->client, &look->sight, look->now_seconds,
                           &skipper->pilot.errand);
        }
    } else if (restless && skipper->temper == TEMPER_HOPPER) {
        skipper->pilot.errand = plan_hop(look, &leaves);
    } else if (restless && skipper->temper == TEMPER_RAMMER) {
        skipper->pilot.errand = plan_ram(look);
    }
    pilot_look(&skipper->pilot, &look->sight, look->now_seconds);
    if (leaves || is_stranded(look)) {
        press(look, TW_BUTTON_JUMP);
    } else if (in_range && take_press(look)) {
        press_for_goal(look);
    }
}

static void decide(const skipper_look *look) {
    bot_skipper *skipper = look->skipper;
    const tw_person_view *self = &look->sight.self;
    if (self->boat != 0 && (!skipper->aboard || self->boat != skipper->boat)) {
        skipper->boat = self->boat;
        skipper->pilot.afloat_seconds = look->now_seconds;
        rest(skipper, look->now_seconds);
    }
    skipper->aboard = self->boat != 0;
    if (!skipper->aboard) {
        seek_a_boat(look);
        return;
    }
    if (self->stance == TW_STANCE_SEATED && self->seat == look->sight.helm_seat) {
        command(look);
    } else {
        ride(look);
    }
    skipper->pilot.wanted.buttons |= look->sight.boat.flood > 0 ? TW_BUTTON_BAIL : 0;
}

/* ---- Each frame ---- */

static bool is_collision(const bot_skipper *skipper, const tw_event *event) {
    return event->type == TW_EVENT_IMPACT && skipper->aboard && event->other != 0 &&
           (event->boat == skipper->boat || event->other == skipper->boat);
}

static void count(bot_skipper *skipper, const tw_event *event) {
    if (event->status == TW_STATUS_CONFIRMED) {
        skipper->tally.collisions += is_collision(skipper, event);
        skipper->tally.sinkings += event->type == TW_EVENT_SUNK && event->boat == skipper->boat;
    }
}

/* No boat or place that it had in mind is in the next match. */
static void start_afresh(bot_skipper *skipper) {
    bot_pilot *pilot = &skipper->pilot;
    *pilot = pilot_make(random_next(&pilot->random), pilot->controls);
    skipper->boat = 0;
    skipper->aboard = false;
}

static void take_events(bot_skipper *skipper, tw_client *client, double now_seconds) {
    tw_client_status status = {0};
    tw_client_get_status(client, &status, sizeof status);
    tw_event event;
    while (tw_client_poll_event(client, &event, sizeof event) == TW_OK) {
        if (event.type == TW_EVENT_NEW_MATCH) {
            start_afresh(skipper);
        }
        count(skipper, &event);
        /* A rammer draws off after each blow, to get a run-up for the next. */
        if (skipper->pilot.errand.type == ERRAND_RAM && is_collision(skipper, &event)) {
            rest(skipper, now_seconds);
        }
    }
    while (tw_client_poll_verdict(client, &event, sizeof event) == TW_OK) {
        count(skipper, &event);
        skipper->tally.boardings += event.status == TW_STATUS_CONFIRMED &&
                                    event.type == TW_EVENT_BOARDED && event.person == status.person;
    }
}

tw_input skipper_play(bot_skipper *skipper, tw_client *client, double now_seconds) {
    take_events(skipper, client, now_seconds);
    if (pilot_wants_to_look(&skipper->pilot, now_seconds)) {
        skipper_look look = {.skipper = skipper, .client = client, .now_seconds = now_seconds};
        tw_client_get_goal(client, &look.goal, sizeof look.goal);
        if (sight_from_client(&look.sight, client)) {
            decide(&look);
        } else {
            pilot_look(&skipper->pilot, NULL, now_seconds);
        }
    }
    return pilot_hold(&skipper->pilot, now_seconds);
}
