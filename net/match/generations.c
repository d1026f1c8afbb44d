#include "net/match/generations.h"

#include "net/snapshot/snapshot.h"
#include "sim/query/query.h"
#include "sim/state/environment.h"
#include "sim/step/decide.h"

#include <string.h>

enum {
    WATER = ENTITY_KIND_COUNT, /* As entity_kind_of has it. */
    FIRST_GENERATION = 2,      /* Before it comes that of the level's own boats and water. */
    GENERATIONS = ID_MAX_GENERATION + 1 - FIRST_GENERATION,
    SNAPSHOTS_PER_SWEEP = 16,
    REST_SWEEPS = BASELINE_COUNT / SNAPSHOTS_PER_SWEEP + 2, /* The first may come at once. */
};

static void forget(generation_counts *counts, entity_kind kind) {
    memset(counts->runs[kind], 0, counts->slots[kind] * sizeof **counts->runs);
    counts->slots[kind] = 0;
}

static sim_id next_in(const generation_run *run, const sim_world *world, uint32_t slot) {
    if (run->count == 0) {
        return id_make(slot, decide_generation(world));
    }
    return run->count < GENERATIONS
               ? id_make(slot, FIRST_GENERATION + (uint32_t)(run->start + run->count) % GENERATIONS)
               : 0;
}

/* Entities lie in order of slot, so `index` keeps pace with the search. Bodies of water may share
 * a slot. */
static sim_id find_unspent(const generation_counts *counts, const sim_world *world,
                           entity_kind kind) {
    const uint32_t count = (int)kind != WATER ? world_count(world, kind) : 0;
    for (uint32_t slot = 0, index = 0; slot < ID_SLOTS; slot++) {
        const bool taken = index < count && id_slot(world_id_at(world, kind, index)) == slot;
        const generation_run *run = &counts->runs[kind][slot];
        const sim_id id = taken || run->rest > 0 ? 0 : next_in(run, world, slot);
        index += taken;
        if (id != 0 && ((int)kind != WATER || !world_has_water(world, id))) {
            return id;
        }
    }
    return 0;
}

sim_id generations_choose(generation_counts *counts, const sim_world *world, field_target target) {
    const entity_kind kind = entity_kind_of(target);
    if (((int)kind == WATER ? decide_water_id(world) : decide_id(world, kind)) == 0) {
        return 0;
    }
    const sim_id id = find_unspent(counts, world, kind);
    if (id != 0) {
        return id;
    }
    forget(counts, kind);
    return find_unspent(counts, world, kind);
}

static generation_run *run_of(generation_counts *counts, entity_kind kind, uint32_t slot) {
    counts->slots[kind] = (uint32_t)fixed_max(counts->slots[kind], slot + 1);
    return &counts->runs[kind][slot];
}

void generations_spend(generation_counts *counts, field_target target, sim_id id) {
    if (id_generation(id) < FIRST_GENERATION) {
        return;
    }
    generation_run *run = run_of(counts, entity_kind_of(target), id_slot(id));
    run->rest = (int)entity_kind_of(target) != WATER ? REST_SWEEPS : 0;
    const uint32_t place = id_generation(id) - FIRST_GENERATION;
    run->start = run->count == 0 ? (uint16_t)place : run->start;
    run->count =
        (uint16_t)fixed_max(run->count, (place + GENERATIONS - run->start) % GENERATIONS + 1);
}

static void mark_taken(generation_counts *counts, const sim_world *world) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < world_count(world, kind); i++) {
            run_of(counts, kind, id_slot(world_id_at(world, kind, i)))->rest = REST_SWEEPS;
        }
    }
}

void generations_sweep(generation_counts *counts, const sim_world *world) {
    const uint32_t interval = snapshot_interval(level_tick_rate(world_level(world)));
    if (world_tick(world) % ((uint64_t)SNAPSHOTS_PER_SWEEP * interval) != 0) {
        return;
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t slot = 0; slot < counts->slots[kind]; slot++) {
            generation_run *run = &counts->runs[kind][slot];
            run->rest = (uint8_t)fixed_max(run->rest - 1, 0);
        }
    }
    mark_taken(counts, world);
}

/* Such a world filled its lowest free slot, and so never one beyond its capacity. */
void generations_assume(generation_counts *counts, const sim_world *world) {
    const uint64_t ticks = world_tick(world) + 1;
    for (entity_kind kind = 0; (int)kind < GENERATION_KINDS; kind++) {
        const uint32_t slots = (int)kind != WATER ? world_capacity(world, kind) : SPARE_WATERS;
        for (uint32_t slot = 0; slot < slots; slot++) {
            *run_of(counts, kind, slot) =
                (generation_run){.count = ticks < GENERATIONS ? (uint16_t)ticks : GENERATIONS};
        }
    }
    mark_taken(counts, world);
}

void generations_save(const generation_counts *counts, byte_writer *writer) {
    for (int kind = 0; kind < GENERATION_KINDS; kind++) {
        bytes_put_varint(writer, counts->slots[kind]);
        for (uint32_t slot = 0; slot < counts->slots[kind]; slot++) {
            bytes_put_varint(writer, counts->runs[kind][slot].start);
            bytes_put_varint(writer, counts->runs[kind][slot].count);
            bytes_put_varint(writer, counts->runs[kind][slot].rest);
        }
    }
}

bool generations_restore(generation_counts *counts, byte_reader *reader) {
    for (entity_kind kind = 0; (int)kind < GENERATION_KINDS; kind++) {
        forget(counts, kind);
        const uint32_t slots = (uint32_t)bytes_get_up_to(reader, ID_SLOTS);
        for (uint32_t slot = 0; slot < slots; slot++) {
            generation_run *run = run_of(counts, kind, slot);
            run->start = (uint16_t)bytes_get_up_to(reader, GENERATIONS - 1);
            run->count = (uint16_t)bytes_get_up_to(reader, GENERATIONS);
            run->rest = (uint8_t)bytes_get_up_to(reader, REST_SWEEPS);
        }
    }
    return !reader->failed;
}
