#include "server/helm/lookout.h"

#define UNDER_WAY_MPS 0.3
#define MARGIN_SECONDS 0.1 /* Margins grow by what the boat covers in this time. */

static plane_capsule hull_at(const boat_lookout *lookout, vec2 at, vec2 bow) {
    return hull_capsule(at, bow, lookout->fairway.length, lookout->fairway.beam);
}

static bool hull_is_clear(boat_lookout *lookout, vec2 at, vec2 bow, double margin) {
    const plane_capsule hull = hull_at(lookout, at, bow);
    return fairway_is_clear(&lookout->fairway, hull.from, hull.to, hull.radius + margin);
}

/* A boat that is nearer than its usual margin may come no nearer. */
static void measure_margin(boat_lookout *lookout) {
    const hull_motion *now = &lookout->motion;
    const double beam = lookout->fairway.beam, slack = beam / 200;
    double fouls = beam / 8 + 0.15 + MARGIN_SECONDS * vec2_length(now->velocity) + slack;
    double clears = -beam / 5;
    if (hull_is_clear(lookout, now->at, now->bow, fouls)) {
        clears = fouls;
    } else {
        lookout->is_fouled = !hull_is_clear(lookout, now->at, now->bow, clears);
    }
    while (!lookout->is_fouled && fouls - clears > slack) {
        const double middle = (fouls + clears) / 2;
        *(hull_is_clear(lookout, now->at, now->bow, middle) ? &clears : &fouls) = middle;
    }
    lookout->land_margin = clears - slack;
}

void lookout_post(boat_lookout *lookout) {
    const hull_motion *now = &lookout->motion;
    measure_margin(lookout);
    const plane_capsule hull = hull_at(lookout, now->at, now->bow);
    for (uint32_t i = 0; i < lookout->traffic.count; i++) {
        const traffic_boat *other = lookout->traffic.boats[i];
        const plane_capsule its = hull_capsule(other->at, other->bow, other->length, other->beam);
        lookout->gaps[i] = capsule_gap(&hull, &its);
    }
}

boat_track track_start(const hull_motion *motion, double step_seconds) {
    boat_track track;
    track.poses[0] = (track_pose){motion->at, motion->bow, 0};
    track.count = 1;
    track.step_seconds = step_seconds;
    return track;
}

void track_add(boat_track *track, const hull_motion *motion) {
    ASSERT(track->count < TRACK_MAX_POSES);
    const track_pose *last = &track->poses[track->count - 1];
    track->poses[track->count++] =
        (track_pose){motion->at, motion->bow, last->metres + vec2_distance(last->at, motion->at)};
}

/* ---- Other boats ---- */

/* The water between the hulls when their middles are nearest during a step, up to `enough`. */
static double gap_during(boat_lookout *lookout, const boat_track *track, uint32_t step,
                         const traffic_boat *other, double enough) {
    const track_pose *before = &track->poses[step - 1], *after = &track->poses[step];
    const vec2 from =
        vec2_sub(before->at, traffic_foresee(other, (step - 1) * track->step_seconds));
    const vec2 to = vec2_sub(after->at, traffic_foresee(other, step * track->step_seconds));
    const double reach = (lookout->fairway.length + other->length) / 2 + enough;
    if (segment_square_gap(from, to, (vec2){0, 0}) > reach * reach) {
        return enough;
    }
    lookout->fairway.work += 4;
    const bool is_long = vec2_distance(from, to) > other->beam;
    const vec2 at = is_long ? segment_nearest(from, to, (vec2){0, 0}) : to;
    const plane_capsule own = hull_at(lookout, at, after->bow);
    const plane_capsule its = hull_capsule((vec2){0, 0}, other->bow, other->length, other->beam);
    return lesser(capsule_gap(&own, &its), enough);
}

traffic_verdict lookout_judge_traffic(boat_lookout *lookout, const boat_track *track) {
    traffic_verdict verdict = {.foul = track->count};
    for (uint32_t i = 0; i < lookout->traffic.count; i++) {
        const traffic_boat *other = lookout->traffic.boats[i];
        const double beams = lookout->fairway.beam + other->beam;
        const double closing = vec2_distance(lookout->motion.velocity, other->velocity);
        const double least =
            lesser(beams / 8 + 0.3 + MARGIN_SECONDS * closing, lookout->gaps[i] - beams / 64);
        const double berth = beams + 5 * MARGIN_SECONDS * closing;
        const bool is_moving = vec2_length(other->velocity) > UNDER_WAY_MPS;
        const double steps = is_moving ? lookout->traffic_seconds / track->step_seconds : INFINITY;
        lookout->fairway.work += verdict.foul / 2;
        for (uint32_t step = 1; step < verdict.foul && step <= steps; step++) {
            const double gap = gap_during(lookout, track, step, other, berth);
            verdict.crowding = greater(verdict.crowding,
                                       lesser((lesser(lookout->gaps[i], berth) - gap) / berth, 1));
            if (gap < least) {
                verdict.foul = step;
                verdict.is_moving = is_moving;
            }
        }
    }
    return verdict;
}

/* ---- Land and solids ---- */

static bool step_is_clear(boat_lookout *lookout, const track_pose *after) {
    const track_pose *before = after - 1;
    return hull_is_clear(lookout, after->at, after->bow, lookout->land_margin) &&
           (after->metres - before->metres < lookout->fairway.length / 2 ||
            fairway_is_clear(&lookout->fairway, before->at, after->at,
                             lookout->fairway.beam / 2 + lookout->land_margin));
}

/* One capsule round the whole of a stretch, which in open water settles it. */
static bool stretch_is_clear(boat_lookout *lookout, const track_pose *first,
                             const track_pose *last) {
    const vec2 from = hull_at(lookout, first->at, first->bow).from;
    const vec2 to = hull_at(lookout, last->at, last->bow).to;
    double square = 0;
    for (const track_pose *placed = first; placed <= last; placed++) {
        const plane_capsule hull = hull_at(lookout, placed->at, placed->bow);
        square = greater(square, greater(segment_square_gap(from, to, hull.from),
                                         segment_square_gap(from, to, hull.to)));
    }
    lookout->fairway.work += (uint64_t)(last - first);
    return fairway_is_clear(&lookout->fairway, from, to,
                            sqrt(square) + lookout->fairway.beam / 2 + lookout->land_margin);
}

/* Of the poses after `first` and up to `last`; or 0. */
static uint32_t first_foul(boat_lookout *lookout, const track_pose *poses, uint32_t first,
                           uint32_t last) {
    if (last - first == 1) {
        return step_is_clear(lookout, &poses[last]) ? 0 : last;
    }
    if (last - first > 2 && stretch_is_clear(lookout, &poses[first], &poses[last])) {
        return 0;
    }
    const uint32_t middle = (first + last) / 2, foul = first_foul(lookout, poses, first, middle);
    return foul != 0 ? foul : first_foul(lookout, poses, middle, last);
}

uint32_t lookout_judge_land(boat_lookout *lookout, const boat_track *track, uint32_t end) {
    ASSERT(end <= track->count);
    const uint32_t foul = end > 1 ? first_foul(lookout, track->poses, 0, end - 1) : 0;
    return foul != 0 ? foul : end;
}
