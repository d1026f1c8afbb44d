#include "server/game/projectiles.h"

#include <math.h>

static void tell(server_match *match, const launch_message *launch, message_type type,
                 const void *record) {
    const double seconds = (double)launch->seconds / DECIMAL_ONE;
    const flight_point middle = launch_follow(launch, seconds / 2);
    const double radius = hypot(middle.velocity[0], middle.velocity[2]) * seconds / 2;
    net_message message;
    message_write(&message, type, record);
    match_send_near(
        match, &message,
        (vec3){llround(middle.position[0] * ONE(16)), 0, llround(middle.position[2] * ONE(16))},
        llround(radius * ONE(16)));
}

bool projectiles_launch(projectile_list *projectiles, server_match *match, launch_message *launch) {
    if (projectiles->count == GAME_MAX_PROJECTILES) {
        return false;
    }
    launch->id = projectiles->last_id = projectiles->last_id % INT32_MAX + 1;
    projectiles->items[projectiles->count++] = *launch;
    tell(match, launch, MESSAGE_LAUNCH, launch);
    return true;
}

/* False if it flies on. */
static bool find_landing(const launch_message *launch, const sim_world *world,
                         landing_message *landing) {
    const uint32_t tick_rate = level_tick_rate(world_level(world));
    const double ticks = (double)world_tick(world) - (double)launch->tick;
    sim_hit hit;
    const bool struck =
        launch_trace(launch, world, (ticks - 1) / tick_rate, ticks / tick_rate, &hit);
    if (!struck && world_tick(world) < launch_last_tick(launch, tick_rate)) {
        return false;
    }
    const vec3 at = struck ? hit.point : launch_point(launch, ticks / tick_rate);
    *landing =
        (landing_message){.id = launch->id,
                          .tick = (int64_t)world_tick(world),
                          .kind = launch->kind,
                          .hit = hit.kind,
                          .target = hit.id,
                          .point = {decimal_from_fixed(at.x, 16), decimal_from_fixed(at.y, 16),
                                    decimal_from_fixed(at.z, 16)}};
    return true;
}

void projectiles_advance(projectile_list *projectiles, server_match *match,
                         projectile_listener *listener, void *context) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < projectiles->count; i++) {
        const launch_message *launch = &projectiles->items[i];
        landing_message landing;
        if (find_landing(launch, match_world(match), &landing)) {
            tell(match, launch, MESSAGE_LANDING, &landing);
            listener(context, launch, &landing);
        } else {
            projectiles->items[kept++] = *launch;
        }
    }
    projectiles->count = kept;
}

void projectiles_save(const projectile_list *projectiles, byte_writer *run) {
    for (uint32_t i = 0; i < projectiles->count; i++) {
        net_message message;
        message_write(&message, MESSAGE_LAUNCH, &projectiles->items[i]);
        message_run_put(run, &message);
    }
}

void projectiles_restore(projectile_list *projectiles, const byte_writer *run) {
    byte_reader reader = {.data = run->data, .size = run->size};
    for (byte_reader message;
         projectiles->count < GAME_MAX_PROJECTILES && message_run_take(&reader, &message);) {
        launch_message *launch = &projectiles->items[projectiles->count];
        if (bytes_get_le(&message, 1) == MESSAGE_LAUNCH &&
            message_read(&message, MESSAGE_LAUNCH, launch, NULL)) {
            projectiles->last_id = launch->id;
            projectiles->count++;
        }
    }
}
