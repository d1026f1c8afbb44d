#include "tools/cli/replay/common.h"

#include "tools/cli/print.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LATEST_TICK 9e15 /* Doubles are exact up to here. */

static bool read_tick(const char *option, const char *text, uint32_t tick_rate, uint64_t *tick) {
    if (text == NULL) {
        return true;
    }
    char *unit = NULL;
    const double number = strtod(text, &unit);
    const bool in_seconds = strcmp(unit, "s") == 0;
    const double ticks = in_seconds ? round(number * tick_rate) : number;
    if (unit == text || (*unit != '\0' && !in_seconds) || !(ticks >= 0 && ticks <= LATEST_TICK) ||
        ticks != floor(ticks)) {
        print_error("%s: must be a tick such as 600, or a time such as 10s, not \"%s\"", option,
                    text);
        return false;
    }
    *tick = (uint64_t)ticks;
    return true;
}

cli_status replay_open_span(twr_replay *replay, const char *file, const span_settings *span,
                            const cli_context *context, uint64_t *last_tick) {
    if (!twr_replay_open_file(replay, file, context->path)) {
        return replay_conclude(replay);
    }
    uint64_t from = replay->first_tick;
    *last_tick = UINT64_MAX;
    if (!read_tick("--from", span->from, level_tick_rate(replay->level), &from) ||
        !read_tick("--to", span->to, level_tick_rate(replay->level), last_tick)) {
        return CLI_BAD_INPUT;
    }
    if (*last_tick < replay->first_tick) {
        return print_error("--to: %s begins later, at tick %" PRIu64, file, replay->first_tick);
    }
    if (*last_tick < from) {
        return print_error("--to: must not come before --from");
    }
    if (twr_replay_seek(replay, from) ||
        (replay->status == TWR_MISMATCH && world_tick(replay->world) == from)) {
        return CLI_OK;
    }
    return twr_replay_holds(replay)
               ? print_error("--from: %s ends earlier, at tick %" PRIu64, file, replay->tick)
               : replay_conclude(replay);
}

cli_status replay_conclude(const twr_replay *replay) {
    if (twr_replay_holds(replay)) {
        return CLI_OK;
    }
    print_problem(&replay->problem);
    const twr_status status = replay->status;
    return status == TWR_FOREIGN || status == TWR_NEWER || status == TWR_UNREADABLE
               ? CLI_BAD_INPUT
               : CLI_CHECK_FAILED;
}

const char *replay_name(const twr_replay *replay, entity_ref entity, char buffer[NAME_CAPACITY]) {
    const char *name = twr_names_find(&replay->names, replay->level, entity);
    if (name[0] != '\0') {
        return name;
    }
    const uint32_t slot = id_slot(entity.id);
    if (entity.kind == ENTITY_BOAT && entity.id == id_of_placed(slot)) {
        snprintf(buffer, NAME_CAPACITY, "boats[%" PRIu32 "]", slot);
    } else {
        snprintf(buffer, NAME_CAPACITY, "%s %" PRIu32, state_table_of(entity.kind)->name, slot);
    }
    return buffer;
}
