#include "tools/cli/soak/random_level.h"

#include "levels/load.h"

#include <stdio.h>

enum {
    SPARE_BOATS = 120 /* Room for a heap that no view can hold. */
};

/* A beach to the north, with a pier, a post, a rock, a ramp and a gate. */
static const char scenery[] =
    "'terrain': {'cell': 60, 'heights': [[6, 7, 5, 8, 6], [1, 2, 0.5, 1, 3], [-7, -9, -8, -6, -9],"
    "  [-15, -12, -14, -16, -12], [-20, -20, -18, -20, -20]]},"
    "'solids': ["
    "  {'name': 'pier', 'center': [-20, 0.3, -40], 'size': [4, 1, 40]},"
    "  {'name': 'gate', 'center': [30, 0, 10], 'size': [20, 6, 0.3], 'enabled': false},"
    "  {'name': 'ramp', 'center': [25, -0.5, -42], 'size': [8, 1, 24], 'pitch': 8, 'grip': 0.2},"
    "  {'shape': 'cylinder', 'center': [8, 0, 8], 'radius': 0.3, 'height': 12},"
    "  {'shape': 'polygon', 'center': [-45, 0, 20], 'height': 3,"
    "   'points': [[0, 0], [12, 0], [12, 4], [4, 4], [4, 12], [0, 12]]},"
    "  {'shape': 'convex', 'center': [45, -2, -15],"
    "   'points': [[-4, 0, -4], [4, 0, -4], [0, 0, 5], [0, 5, 0]]}],"
    "'shelters': [{'center': [-20, -30], 'radius': 25, 'share': 0.2, 'fade': 10}],"
    "'classes': {'coaster': {'extends': 'ship', 'deck': true},"
    "  'raft': {'deck': true, 'bulkheads': [0], 'seats': [{'role': 'helm'}, {'position': [0, 1, "
    "3]}],"
    "   'blocks': {'layers': [['####', '####', '####', '####', '####', '####', '####', '####']]}}},"
    "'boats': ["
    "  {'name': 'ferry', 'class': 'launch', 'at': [-15, -25]},"
    "  {'class': 'skiff', 'at': [-25, -28]}, {'class': 'dinghy', 'at': [0, -54]},"
    "  {'class': 'coaster', 'at': [-25, 35], 'heading': 90}, {'class': 'raft', 'at': [-14, -35]},"
    "  {'class': 'catamaran', 'at': [35, 35]},"
    "  {'class': 'sloop', 'at': [10, 25], 'moored': false}, {'class': 'amphibian', 'at': [10, "
    "-64]}],"
    "'berths': [{'name': 'quay', 'boat': 'ferry', 'bollard': [-19, 0.8, -25]}],"
    "'spawns': ["
    "  {'class': 'speedboat', 'at': [0, 0]}, {'at': [-19, 0.8, -26], 'heading': 90},"
    "  {'class': 'amphibian', 'at': [10, -35]}, {'class': 'skiff', 'at': [-8, -15]},"
    "  {'at': [0, -57], 'heading': 180}, {'class': 'sloop', 'at': [15, 0], 'heading': 200},"
    "  {'class': 'raft', 'at': [0, 30]}, {'class': 'dinghy', 'at': [-10, 5]}]";

/* A pool of lava, a creek that is dug into the beach, and an aqueduct that only low boats pass
 * under. */
static const char waters[] =
    "{'shape': 'disc', 'center': [-50, -62], 'radius': 10, 'surface': 2.5, 'kind': 'lava'},"
    "{'shape': 'box', 'center': [45, -60], 'size': [14, 50], 'depth': 1.5},"
    "{'shape': 'box', 'center': [30, 50], 'size': [60, 8], 'surface': 4, 'depth': 1.5}";

static const char *const seas[] = {
    "{}",
    "{'waves': [{'height': 0.6, 'length': 18, 'heading': 20}, {'height': 0.2, 'length': 9}]}",
    "{'current': [0.5, -0.3], 'river': {'path': [[-70, 0], [0, 10], [70, -10]], 'width': 30,"
    " 'speed': 2}}",
};

#define ANY_OF(random, list) (list)[random_below(random, sizeof(list) / sizeof *(list))]

sim_level *arena_make(random_stream *random, uint32_t players, level_report *report) {
    static const unsigned tick_rates[] = {60, 60, 60, 60, 20, 30, 45, 120};
    static const unsigned view_distances[] = {25, 45, 80, 1000};
    static const char *const mostly[] = {"true", "true", "true", "false"};
    const unsigned tick_rate = ANY_OF(random, tick_rates);
    const unsigned view_distance = ANY_OF(random, view_distances);
    const char *sea = ANY_OF(random, seas);
    const char *auto_moor = ANY_OF(random, mostly);
    const char *boat_contact = random_below(random, 16) > 0 ? "true" : "false";
    const unsigned wind = random_below(random, 3) * 6;
    const unsigned leak_seconds = random_below(random, 2) * 10;

    char json[2 * sizeof scenery];
    snprintf(json, sizeof json,
             "{'tick_rate': %u, 'view_distance': %u, 'max_boats': %u, 'auto_moor': %s,"
             " 'boat_contact': %s, 'leak_seconds': %u, 'respawn_seconds': 2,"
             " 'wind': {'speed': %u, 'from': 250, 'gusts': 0.4}, 'water': [%s, %s], %s}",
             tick_rate, view_distance, (unsigned)players + SPARE_BOATS, auto_moor, boat_contact,
             leak_seconds, wind, sea, waters, scenery);
    for (char *at = json; *at != '\0'; at++) {
        *at = (char)(*at == '\'' ? '"' : *at);
    }
    return level_parse(json, report);
}
