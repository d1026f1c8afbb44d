#include "tools/cli/bench/prepared_scene.h"

#include "levels/load.h"
#include "tools/cli/text_stream.h"

#include <stdlib.h>

sim_world *bench_world(const bench_take *take, sim_path path) {
    return world_create(
        &(world_desc){.level = take->level, .max_boats = take->boats, .path = path});
}

void bench_give_order(sim_world *world, const helm_command *helm) {
    world_apply(world, &(sim_command){.type = COMMAND_HELM, .as.helm = *helm}, NULL);
}

static sim_level *build_level(const bench_scene *scene, level_report *report) {
    text_stream json;
    const char *text = NULL;
    if (text_stream_open(&json)) {
        (void)fputc('{', json.file);
        scene->write_level(scene, json.file);
        (void)fputc('}', json.file);
        text = text_stream_take(&json, NULL);
    }
    sim_level *level = NULL;
    if (text) {
        level = level_parse(text, report);
    } else {
        report_add(report, "", "", "out of memory");
    }
    text_stream_close(&json);
    return level;
}

/* Gives the orders that come before a stint, and notes them. */
static void steer(bench_take *take, sim_world *world, uint32_t stint, random_stream *luck) {
    for (uint32_t i = 0; take->scene->steer && i < take->boats; i++) {
        sim_boat boat;
        world_read(world, ENTITY_BOAT, i, boat.fields);
        const bench_lookout lookout = {&boat, &level_describe(take->level)->boats.items[i], i,
                                       (double)world_tick(world) / level_tick_rate(take->level),
                                       luck};
        helm_command helm = command_make(COMMAND_HELM).as.helm;
        helm.boat = boat.id;
        if (take->scene->steer(&lookout, &helm)) {
            bench_give_order(world, &helm);
            take->orders[take->order_count++] = (bench_order){stint, helm};
        }
    }
}

uint32_t bench_count_touching(const sim_world *world, uint64_t *last_touch) {
    uint32_t link_count = 0, touching = 0;
    const entity_link *links = world_links(world, &link_count);
    for (const entity_link *link = links; link < links + link_count; link++) {
        const bool boats = link->a.kind == ENTITY_BOAT && link->b.kind == ENTITY_BOAT;
        for (int end = 0; boats && end < 2; end++) {
            uint64_t *tick = &last_touch[id_slot(end == 0 ? link->a.id : link->b.id)];
            touching += *tick != world_tick(world);
            *tick = world_tick(world);
        }
    }
    return touching;
}

static void play(bench_take *take, sim_world *world, uint64_t *last_touch) {
    random_stream luck = {2};
    for (uint32_t stint = 0; stint < take->scene->warm_stints; stint++) {
        steer(take, world, stint, &luck);
        take->order_count = 0;
        for (int tick = 0; tick < BENCH_STINT_TICKS; tick++) {
            world_step(world);
        }
    }
    world_copy(take->start, world);
    if ((take->scene->needs & BENCH_ROLLBACK) != 0) {
        return;
    }
    for (uint32_t stint = 0; stint < take->scene->timed_stints; stint++) {
        steer(take, world, stint, &luck);
        for (int tick = 0; tick < BENCH_STINT_TICKS; tick++) {
            world_step(world);
            take->touching += bench_count_touching(world, last_touch);
        }
    }
    take->touching /= (double)take->boats * take->ticks;
}

bool bench_rehearse(bench_take *take, const bench_scene *scene, sim_path path,
                    level_report *report) {
    *take = (bench_take){.scene = scene,
                         .level = build_level(scene, report),
                         .ticks = scene->timed_stints * BENCH_STINT_TICKS};
    if (!take->level) {
        return false;
    }
    take->boats = level_describe(take->level)->boats.count;
    take->orders = calloc((size_t)take->boats * scene->timed_stints, sizeof *take->orders);
    take->start = bench_world(take, path);
    take->end = bench_world(take, path);
    uint64_t *last_touch = calloc(take->boats, sizeof *last_touch);
    const bool ready =
        take->orders && take->start && take->end && last_touch && world_populate(take->end);
    if (ready) {
        play(take, take->end, last_touch);
    }
    free(last_touch);
    return ready || report_add(report, "", "", "out of memory");
}

void bench_take_free(bench_take *take) {
    free(take->orders);
    world_destroy(take->start);
    world_destroy(take->end);
    level_destroy(take->level);
}
