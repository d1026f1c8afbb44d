#include "server/route/route.h"

#include "server/route/frontier.h"
#include "server/route/squares.h"
#include "server/route/straighten.h"

#include <stdlib.h>

#define NARROWS_COST 0.4 /* What a metre costs extra, for each rank that a square lacks. */

/* What remains counts for more than what is behind, and the more so as a search drags on: the
 * route is a little longer, and found far sooner. */
#define FIRST_HASTE 1.2
#define LAST_HASTE 4.0
#define HASTE_PER_SQUARE 0.001

/* A square that is small for its distance from both ends waits, as if the route through it were
 * longer by a share for each rank; and by more for those that it lacks of being roomy. Otherwise a
 * search would go into every cove on its way. */
#define DETAIL_DELAY 0.05
#define NARROWS_DELAY 0.2

#define THREAD_M 0.05 /* The width of a line that only asks what lies between two points. */

enum {
    FREE_DETAIL_RANKS = 3,
    RING_BEARINGS = 16,
};

typedef enum search_stage {
    SEARCH_NEW,
    SEARCH_SPREADING,
    SEARCH_STRAIGHTENING,
} search_stage;

struct route_search {
    sim_fairway *fairway;
    route_request request;
    search_stage stage;
    square_tree squares;
    vec2 ends[2]; /* It spreads from both, each toward the other, until they meet. */
    search_frontier frontiers[2];
    bool is_out_of_memory;
    path_straightener path;
};

/* ---- The ends ---- */

static bool fits(route_search *search, vec2 point) {
    return fairway_is_clear(search->fairway, point, point, fairway_least_room(search->fairway)) &&
           squares_sound(&search->squares, squares_find_at(&search->squares, point)) != SQUARE_FOUL;
}

/* An end that is itself in the fairway must not be moved across a wall. */
static bool find_water(route_search *search, vec2 *end, double reach) {
    if (fits(search, *end)) {
        return true;
    }
    const bool is_afloat = fairway_is_clear(search->fairway, *end, *end, THREAD_M);
    double radius = 0;
    while (radius < reach) {
        radius = lesser(radius + greater(search->squares.finest, radius / 4), reach);
        for (int i = 0; i < RING_BEARINGS; i++) {
            const vec2 out = vec2_turn((vec2){radius, 0}, 2 * PLANE_PI * i / RING_BEARINGS);
            const vec2 point = squares_snap(&search->squares, vec2_add(*end, out));
            if (fits(search, point) &&
                (!is_afloat || fairway_is_clear(search->fairway, *end, point, THREAD_M))) {
                *end = point;
                return true;
            }
        }
    }
    return false;
}

/* ---- Spreading ---- */

static vec2 place_of(const map_square *square) {
    return (vec2){square->x, square->z};
}

/* Along each axis, how much two squares have in common; negative for a gap. */
static void overlap_of(const map_square *a, const map_square *b, int32_t low[2], int32_t size[2]) {
    const int32_t starts[2][2] = {{a->west, b->west}, {a->north, b->north}};
    for (int i = 0; i < 2; i++) {
        low[i] = (int32_t)fixed_max(starts[i][0], starts[i][1]);
        size[i] = (int32_t)fixed_min(starts[i][0] + (1 << a->rank), starts[i][1] + (1 << b->rank)) -
                  low[i];
    }
}

static bool share_a_side(const map_square *a, const map_square *b) {
    int32_t low[2], size[2];
    overlap_of(a, b, low, size);
    return size[0] >= 0 && size[1] >= 0 && size[0] + size[1] > 0;
}

/* A narrow square is entered at its middle; a roomy one on the way to the target. */
static vec2 entry_to(const route_search *search, const map_square *from, const map_square *to) {
    if (to->rank < search->squares.roomy_rank) {
        return squares_middle(&search->squares, to);
    }
    int32_t low[2], size[2];
    overlap_of(from, to, low, size);
    const vec2 first = vec2_scale((vec2){low[0], low[1]}, search->squares.finest);
    const vec2 side = vec2_scale((vec2){size[0], size[1]}, search->squares.finest);
    const vec2 target = search->ends[!from->end];
    const double before = fabs(vec2_cross(side, vec2_sub(place_of(from), first)));
    const double after = fabs(vec2_cross(side, vec2_sub(target, first)));
    const vec2 crossing = vec2_mix(place_of(from), target, before / greater(before + after, 1e-9));
    return segment_nearest(first, vec2_add(first, side), crossing);
}

static double cost_to(const route_search *search, const map_square *from, vec2 entry) {
    const int lacking = (int)fixed_max(search->squares.roomy_rank - from->rank, 0);
    return from->cost + vec2_distance(place_of(from), entry) * (1 + NARROWS_COST * lacking);
}

static double estimate_of(const route_search *search, const map_square *from,
                          const map_square *to) {
    const square_tree *squares = &search->squares;
    const vec2 entry = entry_to(search, from, to);
    const double left = vec2_distance(entry, search->ends[!from->end]);
    const double from_ends = lesser(left, vec2_distance(entry, search->ends[from->end]));
    const int ranks = fixed_bit_length((int64_t)(from_ends / squares_side(squares, to->rank)));
    const double detail = greater(ranks - FREE_DETAIL_RANKS, 0);
    const double lacking = clamped(squares->roomy_rank - to->rank, 0, detail);
    const double haste = lesser(FIRST_HASTE + HASTE_PER_SQUARE * squares->count, LAST_HASTE);
    return (cost_to(search, from, entry) / haste + left) *
           (1 + DETAIL_DELAY * detail + NARROWS_DELAY * lacking * lacking);
}

static void offer(route_search *search, uint32_t from_index, uint32_t to_index) {
    const map_square *from = &search->squares.items[from_index];
    const map_square *to = &search->squares.items[to_index];
    const bool is_own = to->state == SQUARE_REACHED && to->end == from->end;
    if (to->state != SQUARE_FOUL && !is_own && share_a_side(from, to)) {
        const frontier_step step = {(float)estimate_of(search, from, to), from_index, to_index};
        search->fairway->work += 6;
        search->is_out_of_memory |= !frontier_push(&search->frontiers[from->end], step);
    }
}

static void reach(route_search *search, uint32_t index, uint8_t end, uint32_t previous, vec2 at,
                  double cost) {
    map_square *square = &search->squares.items[index];
    square->state = SQUARE_REACHED;
    square->end = end;
    square->previous = previous;
    square->x = (float)at.x;
    square->z = (float)at.z;
    square->cost = (float)cost;
    const int32_t side = 1 << square->rank, west = square->west, north = square->north;
    const int32_t beside[4][2] = {
        {west - 1, north}, {west + side, north}, {west, north - 1}, {west, north + side}};
    const uint8_t rank = square->rank;
    for (int i = 0; i < 4; i++) {
        offer(search, index, squares_find(&search->squares, beside[i][0], beside[i][1], rank));
    }
}

/* ---- The path ---- */

static double room_in(const route_search *search, const map_square *square) {
    const double least = fairway_least_room(search->fairway), most = search->fairway->sea_room;
    return square->rank == 0 ? least
           : square->rank < search->squares.roomy_rank
               ? clamped(1.5 * squares_side(&search->squares, square->rank), least, most)
               : lesser(squares_side(&search->squares, search->squares.roomy_rank), most);
}

/* The root is never clear, so its index can end a chain. */
static uint32_t chain_length(const map_square *squares, uint32_t index) {
    uint32_t length = 0;
    for (; index != 0; index = squares[index].previous) {
        length++;
    }
    return length;
}

/* From the last square of each end's chain, by way of a point that both lead to. */
static void join(route_search *search, const uint32_t last[2], vec2 between) {
    const map_square *squares = search->squares.items;
    const uint32_t middle = chain_length(squares, last[0]);
    const uint32_t count = middle + 1 + chain_length(squares, last[1]);
    path_point *points = malloc(count * sizeof *points);
    if (points == NULL) {
        search->is_out_of_memory = true;
        return;
    }
    points[middle] = (path_point){
        between, lesser(room_in(search, &squares[last[0]]), room_in(search, &squares[last[1]]))};
    for (int end = 0; end < 2; end++) {
        path_point *point = &points[middle];
        for (uint32_t at = last[end]; at != 0; at = squares[at].previous) {
            point += end == 0 ? -1 : 1;
            *point = (path_point){place_of(&squares[at]), room_in(search, &squares[at])};
        }
    }
    search->fairway->work += 2 * (uint64_t)count;
    search->path = (path_straightener){.points = points, .count = count};
    search->stage = SEARCH_STRAIGHTENING;
}

static bool take_points(sea_route *route, const path_point *path, uint32_t count) {
    vec2 *points =
        count <= ROUTE_MAX_POINTS ? realloc(route->points, count * sizeof *points) : NULL;
    if (points == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i] = vec2_round(path[i].at);
    }
    *route = (sea_route){points, count};
    return true;
}

static bool take_line(sea_route *route, vec2 from, vec2 to) {
    return take_points(route, (const path_point[]){{.at = from}, {.at = to}}, 2);
}

/* ---- Searching ---- */

static route_outcome start(route_search *search, sea_route *route) {
    vec2 *ends = search->ends;
    ends[0] = search->request.from;
    ends[1] = search->request.to;
    if (!find_water(search, &ends[0], search->fairway->launching_reach) ||
        !find_water(search, &ends[1], search->request.reach)) {
        return ROUTE_NONE;
    }
    const uint32_t first = squares_find_at(&search->squares, ends[0]);
    const uint32_t last = squares_find_at(&search->squares, ends[1]);
    if (first == last) {
        return take_line(route, ends[0], ends[1]) ? ROUTE_FOUND : ROUTE_TOO_INTRICATE;
    }
    reach(search, first, 0, 0, ends[0], 0);
    reach(search, last, 1, 0, ends[1], 0);
    search->stage = SEARCH_SPREADING;
    return ROUTE_UNFINISHED;
}

static void spread(route_search *search, uint8_t end) {
    const frontier_step step = frontier_pop(&search->frontiers[end]);
    search->fairway->work += 8;
    const square_state state = squares_sound(&search->squares, step.to);
    const map_square *from = &search->squares.items[step.from];
    const map_square *to = &search->squares.items[step.to];
    if (state == SQUARE_CLEAR) {
        const vec2 entry = entry_to(search, from, to);
        reach(search, step.to, end, step.from, entry, cost_to(search, from, entry));
    } else if (state == SQUARE_REACHED && to->end != end) {
        join(search,
             (const uint32_t[]){end == 0 ? step.from : step.to, end == 0 ? step.to : step.from},
             entry_to(search, from, to));
    }
    for (uint32_t i = 0; state == SQUARE_MIXED && i < 4; i++) {
        offer(search, step.from, to->children + i);
    }
}

/* The end with less to try goes next. So one that is up a creek is out of it before the other has
 * searched the sea, and one that is landlocked soon shows it. */
static route_outcome advance(route_search *search, sea_route *route) {
    if (search->stage == SEARCH_NEW) {
        return start(search, route);
    }
    if (search->stage == SEARCH_STRAIGHTENING) {
        return straighten_step(&search->path, search->fairway)              ? ROUTE_UNFINISHED
               : take_points(route, search->path.points, search->path.kept) ? ROUTE_FOUND
                                                                            : ROUTE_TOO_INTRICATE;
    }
    if (search->is_out_of_memory || search->squares.is_full) {
        return ROUTE_TOO_INTRICATE;
    }
    const uint8_t end = search->frontiers[1].count < search->frontiers[0].count;
    if (search->frontiers[end].count == 0) {
        return ROUTE_NONE;
    }
    spread(search, end);
    return ROUTE_UNFINISHED;
}

route_search *route_search_create(sim_fairway *fairway, route_request request) {
    route_search *search = malloc(sizeof *search);
    if (search != NULL) {
        *search = (route_search){fairway, request, .stage = SEARCH_NEW};
        if (!squares_init(&search->squares, fairway)) {
            free(search);
            return NULL;
        }
    }
    return search;
}

void route_search_destroy(route_search *search) {
    if (search != NULL) {
        squares_free(&search->squares);
        free(search->frontiers[0].steps);
        free(search->frontiers[1].steps);
        free(search->path.points);
        free(search);
    }
}

route_outcome route_search_run(route_search *search, uint64_t until, sea_route *route) {
    route_outcome outcome = ROUTE_UNFINISHED;
    while (outcome == ROUTE_UNFINISHED && search->fairway->work < until) {
        outcome = advance(search, route);
    }
    return outcome;
}

void route_free(sea_route *route) {
    free(route->points);
    *route = (sea_route){0};
}

route_outcome route_find(sim_fairway *fairway, route_request request, uint64_t work,
                         sea_route *route) {
    const uint64_t until = fairway->work + work;
    if (fairway_is_clear(fairway, request.from, request.to, fairway->sea_room)) {
        return take_line(route, request.from, request.to) ? ROUTE_FOUND : ROUTE_TOO_INTRICATE;
    }
    route_search *search = route_search_create(fairway, request);
    const route_outcome outcome =
        search != NULL ? route_search_run(search, until, route) : ROUTE_TOO_INTRICATE;
    route_search_destroy(search);
    return outcome;
}
