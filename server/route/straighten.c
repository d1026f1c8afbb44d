#include "server/route/straighten.h"

/* A leg keeps only the least room of the points that it replaces. So it may not join open water to
 * a narrows, or it would hug the shore all the way there. */
#define ROOM_RATIO 2.1

enum {
    SLIDE_HALVINGS = 5
};

static bool may_join(const path_straightener *path, sim_fairway *fairway, uint32_t to) {
    double least = INFINITY, most = 0;
    for (uint32_t i = path->from; i <= to; i++) {
        least = lesser(least, path->points[i].room);
        most = greater(most, path->points[i].room);
    }
    fairway->work += 1 + (to - path->from) / 4;
    return most <= ROOM_RATIO * least &&
           fairway_is_clear(fairway, path->points[path->from].at, path->points[to].at, least);
}

/* The stride doubles until a leg fails, and then halves. */
static void drop_points(path_straightener *path, sim_fairway *fairway) {
    const uint32_t end = path->from + 1 + path->beyond;
    ASSERT(end < path->count);
    if (path->stride == 0 && !path->has_failed) {
        path->stride = 1;
    }
    if (path->stride > 0 && end + 1 < path->count) {
        const uint32_t stride = (uint32_t)fixed_min(path->stride, path->count - 1 - end);
        const bool joins = may_join(path, fairway, end + stride);
        path->beyond += joins ? stride : 0;
        path->has_failed |= !joins;
        path->stride = path->has_failed ? stride / 2 : 2 * stride;
        return;
    }
    fairway->work++;
    path->points[path->kept++] = path->points[path->from];
    *path = (path_straightener){path->points, path->count, path->kept, .from = end};
    if (end + 1 == path->count) {
        path->points[path->kept++] = path->points[end];
        path->drawn = 1;
    }
}

/* Along its leg toward one neighbour, for as long as the leg from the other stays clear. */
static void slide(sim_fairway *fairway, path_point *turn, const path_point *toward,
                  const path_point *other) {
    const double room = greater(turn->room, lesser(toward->room, other->room));
    double share = 0;
    for (int i = 1; i <= SLIDE_HALVINGS; i++) {
        const double more = share + ldexp(1, -i);
        share = fairway_is_clear(fairway, other->at, vec2_mix(turn->at, toward->at, more), room)
                    ? more
                    : share;
    }
    turn->at = vec2_mix(turn->at, toward->at, share);
}

bool straighten_step(path_straightener *path, sim_fairway *fairway) {
    if (path->drawn == 0) {
        drop_points(path, fairway);
    } else {
        path_point *turn = &path->points[path->drawn++];
        slide(fairway, turn, turn + 1, turn - 1);
        slide(fairway, turn, turn - 1, turn + 1);
    }
    return path->drawn == 0 || path->drawn + 1 < path->kept;
}
