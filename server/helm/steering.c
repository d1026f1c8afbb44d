#include "server/helm/courses.h"

#include "net/library/views/view.h"

#define LINED_UP 0.25     /* Radians off its course, within which there is no more to turn. */
#define FAR_OFF 0.7       /* Beyond which a blocked boat turns short at once. */
#define NEARLY_ASTERN 2.1 /* Beyond which it keeps to the way that it has begun to turn. */
#define KICK_SECONDS 0.6  /* A kick is tried for this long, and then stopped. */
#define GENTLY 0.35       /* The throttle of a kick for which there is little room. */
#define ALONGSIDE_M 0.5
#define SHAVE_M 0.1
#define SHELVING 0.02    /* The least slope that shows the way off. */
#define HEAVE_SECONDS 10 /* Hard aground, it tries each way for this long. */

/* The most that it makes while it turns short. */
static double kick_speed(const helm_look *look) {
    return lesser(0.3 * look->handling.top_speed, 0.3 * sqrt(look->lookout.fairway.length) + 0.3);
}

/* Whether going round would only circle the end of the passage. */
static bool end_is_inside_turn(const helm_look *look, double error) {
    const hull_motion *motion = &look->lookout.motion;
    const boat_handling *handling = &look->handling;
    const vec2 end = look->passage.points[look->passage.count - 1];
    const double radius =
        lesser(handling->turn_radius,
               greater(fabs(motion_headway(motion)), handling->rudder_speed) / handling->turn_rate);
    const vec2 centre = vec2_step(motion->at, vec2_starboard(motion->bow), copysign(radius, error));
    return handling->astern > 0 && look->passage.length - look->fix.along < 2 * radius &&
           vec2_distance(centre, end) < radius - look->passage.range / 2;
}

/* ---- Stopping ---- */

/* Something that is done for a while, and then a stop. */
typedef struct stop_trial {
    helm_setting first;
    double seconds;
    double swing; /* As it stops; */
    int lane;
    bool steers; /* or it steers on along that lane. */
} stop_trial;

static helm_setting stopping(const helm_look *look, const stop_trial *trial,
                             const hull_motion *motion, const passage_fix *fix) {
    const double swing =
        trial->steers ? motion_swing_toward(motion, courses_heading(look, motion, fix, trial->lane))
                      : trial->swing;
    return handling_halt(&look->handling, motion, swing);
}

/* For how many steps it is clear; TRACK_MAX_POSES if all the way. */
static uint32_t try_stop(helm_look *look, const stop_trial *trial) {
    hull_motion motion = look->lookout.motion;
    passage_fix fix = look->fix;
    const double step = courses_step_seconds(&look->handling);
    boat_track track =
        track_start(&motion, fabs(motion_headway(&motion)) > kick_speed(look) ? step : step / 2);
    for (bool goes_on = true; goes_on && track.count < TRACK_MAX_POSES;) {
        const bool holds = (track.count - 1) * track.step_seconds < trial->seconds;
        handling_advance(&look->handling, &motion,
                         holds ? trial->first : stopping(look, trial, &motion, &fix),
                         track.step_seconds);
        passage_follow(&look->passage, &fix, motion.at, look->lookout.fairway.length);
        track_add(&track, &motion);
        goes_on = holds || fabs(motion_headway(&motion)) > 0.1 || fabs(motion.throttle) > 0.3;
    }
    look->lookout.fairway.work += 10 * track.count;
    const uint32_t foul = lookout_judge_land(&look->lookout, &track,
                                             lookout_judge_traffic(&look->lookout, &track).foul);
    return foul < track.count ? foul : TRACK_MAX_POSES;
}

/* With the helm that keeps it clear for longest. */
static helm_setting stop_now(helm_look *look, int lane) {
    const stop_trial trials[] = {
        {.steers = true, .lane = lane}, {.swing = 0}, {.swing = 1}, {.swing = -1}};
    const stop_trial *best = trials;
    uint32_t longest = 0;
    for (size_t i = 0; longest < TRACK_MAX_POSES && i < sizeof trials / sizeof *trials; i++) {
        const uint32_t steps = try_stop(look, &trials[i]);
        best = steps > longest ? &trials[i] : best;
        longest = steps > longest ? steps : longest;
    }
    return stopping(look, best, &look->lookout.motion, &look->fix);
}

/* A boat turns less as it stops. So a clear course is not enough: it must also be able to stop from
 * where the next look will find it. Another boat may be dodged sooner than stopped for. */
static helm_setting go_ahead(helm_look *look, const course_trial *best) {
    const helm_setting setting = courses_setting(look, best);
    stop_trial trial = {setting, KICK_SECONDS + look->handling.stroke_seconds, .steers = true,
                        .lane = best->plan.lane};
    const uint32_t neighbours = look->lookout.traffic.count;
    look->lookout.traffic.count = best->is_blocked ? neighbours : 0;
    const bool is_safe =
        look->handling.astern == 0 || try_stop(look, &trial) == TRACK_MAX_POSES ||
        (!best->is_blocked && motion_headway(&look->lookout.motion) < kick_speed(look));
    look->lookout.traffic.count = neighbours;
    return is_safe ? setting : stop_now(look, best->plan.lane);
}

/* ---- Turning short ---- */

static helm_setting kick(const helm_look *look, double throttle, double swing) {
    const hull_motion *motion = &look->lookout.motion;
    const bool has_way = copysign(1, throttle) * motion_headway(motion) > kick_speed(look);
    return handling_swing(&look->handling, motion, has_way ? 0 : throttle, swing);
}

typedef struct kick_choice {
    double throttle, swing;
    bool shaves; /* It may use up nearly all of the margin from the land. */
} kick_choice;

/* A change of gear must be good for longer, or the boat would dither at the end of its room. */
static bool kick_is_safe(helm_look *look, kick_choice choice, int gear) {
    boat_lookout *lookout = &look->lookout;
    const double margin = lookout->land_margin;
    const double until_felt =
        look->handling.stroke_seconds +
        fabs(choice.throttle - lookout->motion.throttle) / look->handling.throttle_rate;
    const stop_trial trial = {kick(look, choice.throttle, choice.swing),
                              (choice.throttle * gear < 0 ? 3 : 1) * KICK_SECONDS + until_felt,
                              .swing = 0};
    lookout->land_margin =
        choice.shaves ? lesser(margin, SHAVE_M + lookout->fairway.beam / 100) : margin;
    const bool is_safe = try_stop(look, &trial) == TRACK_MAX_POSES;
    lookout->land_margin = margin;
    return is_safe;
}

/* The first that is safe, if any. */
static bool choose_kick(helm_look *look, steering_plan *plan, const kick_choice *choices,
                        size_t count, helm_setting *setting) {
    for (const kick_choice *choice = choices; choice < choices + count; choice++) {
        if ((choice->throttle > 0 || look->handling.astern > 0) &&
            kick_is_safe(look, *choice, plan->gear)) {
            plan->gear = choice->throttle > 0 ? 1 : -1;
            *setting = kick(look, choice->throttle, choice->swing);
            return true;
        }
    }
    return false;
}

/* Whether land lies close along one side: 1 is starboard. */
static bool lies_along(helm_look *look, int side) {
    sim_fairway *fairway = &look->lookout.fairway;
    const hull_motion *motion = &look->lookout.motion;
    const vec2 beside = vec2_step(motion->at, vec2_starboard(motion->bow),
                                  side * (ALONGSIDE_M + fairway->length / 15));
    const vec2 quarter = vec2_step(beside, motion->bow, (fairway->beam - fairway->length) / 2);
    return !fairway_is_clear(fairway, quarter, quarter, fairway->beam / 2) &&
           !fairway_is_clear(fairway, beside, beside, fairway->beam);
}

/* Alongside a quay, to swing the bow out is to swing the stern in. So it draws off by long runs
 * ahead and astern, easing out whichever end leads. */
static bool sidle(helm_look *look, steering_plan *plan, helm_setting *setting) {
    const double throttle = GENTLY * plan->gear, out = plan->gear * plan->swing;
    const kick_choice choices[] = {{throttle, out, true},       {throttle, out / 2, true},
                                   {throttle, out / 5, true},   {throttle, out / 15, true},
                                   {throttle, 0, true},         {-throttle, -out, true},
                                   {-throttle, -out / 3, true}, {-throttle, 0, true}};
    return lies_along(look, -plan->swing) && !lies_along(look, plan->swing) &&
           choose_kick(look, plan, choices, sizeof choices / sizeof *choices, setting);
}

/* Each gear is held until the boat has way on or runs out of room. */
static bool back_and_fill(helm_look *look, steering_plan *plan, helm_setting *setting) {
    const bool has_way = plan->gear * motion_headway(&look->lookout.motion) > kick_speed(look);
    const double gear = has_way ? -plan->gear : plan->gear, swing = plan->swing;
    const kick_choice choices[] = {{gear, swing, false},           {GENTLY * gear, swing, false},
                                   {-gear, swing, false},          {GENTLY * -gear, swing, false},
                                   {GENTLY * gear, swing, true},   {GENTLY * -gear, swing, true},
                                   {GENTLY * plan->gear, 0, true}, {GENTLY * -plan->gear, 0, true},
                                   {GENTLY * gear, -swing, true},  {GENTLY * -gear, -swing, true}};
    return choose_kick(look, plan, choices, sizeof choices / sizeof *choices, setting);
}

/* It points the right way, and needs room to get round what is in front of it. */
static bool back_off(helm_look *look, steering_plan *plan, double error, helm_setting *setting) {
    const kick_choice choices[] = {
        {-1, error / LINED_UP, false}, {-GENTLY, error / LINED_UP, false}, {-GENTLY, 0, false}};
    return choose_kick(look, plan, choices, sizeof choices / sizeof *choices, setting);
}

static helm_setting turn_short(helm_look *look, steering_plan *plan, double error) {
    const bool turns = fabs(error) > LINED_UP;
    if (turns && look->handling.class->drive == DRIVE_OARS &&
        kick_is_safe(look, (kick_choice){0, plan->swing, false}, 0)) {
        return handling_halt(&look->handling, &look->lookout.motion, plan->swing);
    }
    helm_setting setting;
    return sidle(look, plan, &setting) || (turns ? back_and_fill(look, plan, &setting)
                                                 : back_off(look, plan, error, &setting))
               ? setting
               : stop_now(look, plan->lane);
}

/* Toward the end that is in the fairway, or else over deeper water; or else each way in turn. */
static helm_setting work_free(helm_look *look) {
    sim_fairway *fairway = &look->lookout.fairway;
    const hull_motion *motion = &look->lookout.motion;
    int gear = 0;
    int64_t rise = 0;
    for (int end = -1; end <= 1; end += 2) {
        const vec2 at = vec2_step(motion->at, motion->bow, end * fairway->length / 2);
        gear += fairway_is_clear(fairway, at, at, fairway->beam / 2) ? end : 0;
        rise += end *
                (int64_t)level_ground(fairway->level, view_coordinate(at.x), view_coordinate(at.z));
    }
    if (gear == 0 && real(fixed_abs(rise), 16) > SHELVING * fairway->length) {
        gear = rise > 0 ? -1 : 1;
    } else if (gear == 0) {
        gear = (int64_t)(look->seconds / HEAVE_SECONDS) % 2 == 0 ? -1 : 1;
    }
    const double error = vec2_angle(motion->bow, steering_course(look));
    return kick(look, look->handling.astern > 0 ? gear : 1,
                gear < 0 && look->handling.astern > 0 ? 0 : clamped(error, -1, 1));
}

static bool must_turn_short(const helm_look *look, const course_trial *best, double error,
                            bool has_begun) {
    const double length = look->lookout.fairway.length;
    if (look->handling.astern == 0) {
        return best->is_blocked && best->free_metres < length / 4;
    }
    if (fabs(error) > LINED_UP && end_is_inside_turn(look, error)) {
        return true;
    }
    if (!best->is_blocked || (best->must_wait && !has_begun)) {
        return false;
    }
    return fabs(error) > (has_begun ? LINED_UP : FAR_OFF) && !best->must_wait
               ? has_begun || best->free_metres < 2 * length
               : best->free_metres < (has_begun ? 1.5 : 0.3) * length;
}

/* With its course nearly astern either way round will do, so it takes the one with more water. */
static int8_t first_swing(helm_look *look, double error) {
    sim_fairway *fairway = &look->lookout.fairway;
    const hull_motion *motion = &look->lookout.motion;
    const int8_t side = error < 0 ? -1 : 1;
    const vec2 abeam = vec2_scale(vec2_starboard(motion->bow), side * fairway->length);
    const bool goes_the_long_way =
        fabs(error) > NEARLY_ASTERN &&
        !fairway_is_clear(fairway, motion->at, vec2_add(motion->at, abeam), fairway->beam / 4) &&
        fairway_is_clear(fairway, motion->at, vec2_sub(motion->at, abeam), fairway->beam / 4);
    return (int8_t)(goes_the_long_way ? -side : side);
}

helm_setting steering_choose(helm_look *look, steering_plan *plan) {
    if (look->lookout.is_fouled) {
        *plan = (steering_plan){0};
        return work_free(look);
    }
    const course_trial best = courses_find_best(look, *plan);
    const double error = vec2_angle(look->lookout.motion.bow, steering_course(look));
    const steering_plan last = *plan;
    *plan = best.plan;
    /* Blocked alongside a quay, it must draw off before it can go round anything. */
    const int open_side =
        best.is_blocked && !best.must_wait && last.gear != 0 && fabs(error) < FAR_OFF
            ? lies_along(look, -1) - lies_along(look, 1)
            : 0;
    if (open_side == 0 && !must_turn_short(look, &best, error, last.gear != 0)) {
        return go_ahead(look, &best);
    }
    plan->gear = last.gear != 0 ? last.gear : 1;
    plan->swing = open_side != 0                                  ? (int8_t)open_side
                  : last.gear != 0 && fabs(error) > NEARLY_ASTERN ? last.swing
                                                                  : first_swing(look, error);
    return turn_short(look, plan, error);
}
