/* The questions that only a server can answer. The rest are a client's, asked of its view. */
#include "server/library/server_state.h"

#include "net/library/views/view.h"
#include "sim/query/query.h"

const tw_client *tw_server_world(const tw_server *server) {
    return server != NULL ? &server->game.view : NULL;
}

/* How far from a point of the map it is, Q16 m. */
static int64_t distance_to(const sim_world *world, entity_kind kind, uint32_t index, int32_t x,
                           int32_t z) {
    if (kind == ENTITY_BOAT) {
        return world_distance_to_hull(world, index, x, z);
    }
    sim_person person;
    vec3 at = {0};
    world_read(world, ENTITY_PERSON, index, person.fields);
    world_person_position(world, &person, &at);
    return vec3_length((vec3){at.x - x, 0, at.z - z});
}

uint32_t tw_server_overlap(const tw_server *server, uint32_t kind, double x, double z,
                           double radius, uint32_t *ids, uint32_t capacity) {
    if (server == NULL || kind >= VALUE_KINDS || isnan(x) || isnan(z)) {
        return 0;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < world_count(server->game.world, (entity_kind)kind); i++) {
        const int64_t distance = distance_to(server->game.world, (entity_kind)kind, i,
                                             view_coordinate(x), view_coordinate(z));
        if (real(distance, 16) <= radius && count++ < capacity && ids != NULL) {
            ids[count - 1] = (uint32_t)world_id_at(server->game.world, (entity_kind)kind, i);
        }
    }
    return count;
}

uint32_t tw_server_list_inside(const tw_server *server, uint32_t kind, uint32_t trigger,
                               uint32_t *ids, uint32_t capacity) {
    return server != NULL && kind < VISITOR_KINDS
               ? triggers_list_inside(&server->game.triggers, (entity_kind)kind, trigger, ids,
                                      ids != NULL ? capacity : 0)
               : 0;
}

uint32_t tw_server_list_players(const tw_server *server, tw_person_id *ids, uint32_t capacity) {
    return server != NULL ? match_list_players(server->game.match, ids, ids != NULL ? capacity : 0)
                          : 0;
}
