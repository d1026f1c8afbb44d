#include "tools/cli/replay/trace_lines.h"

#include "sim/query/query.h"
#include "sim/state/solids.h"
#include "tools/cli/replay/common.h"
#include "tools/cli/text_stream.h"

#include <stdlib.h>

static const char *water_name(const sim_world *world, int64_t wanted) {
    for (uint32_t i = 0; i < world_water_count(world); i++) {
        sim_id id = 0;
        const water_desc *water = world_water_at(world, i, &id);
        if (id == wanted) {
            return water->name;
        }
    }
    return "";
}

static const char *solid_name(const sim_world *world, int64_t index) {
    const solid_desc *solid = solids_describe(world_environment(world), index);
    return solid != NULL ? solid->name : "";
}

static const char *find_name(const void *context, field_target target, int64_t id) {
    const trace_lines *lines = context;
    const twr_replay *replay = lines->replay;
    if (entity_kind_of(target) != ENTITY_KIND_COUNT) {
        return replay_name(replay, (entity_ref){entity_kind_of(target), (sim_id)id}, lines->name);
    }
    const bool solid = target == TARGET_SOLID;
    const char *name = (solid ? solid_name : water_name)(replay->world, id);
    snprintf(lines->name, NAME_CAPACITY, "%s[%u]", solid ? "solids" : "water",
             solid ? (unsigned)id : id_slot((sim_id)id));
    return name[0] != '\0' ? name : lines->name;
}

bool trace_lines_open(trace_lines *lines, const twr_replay *replay, bool with_state) {
    *lines = (trace_lines){.replay = replay,
                           .log = trace_create(replay->world, (trace_names){find_name, lines}),
                           .name = malloc(NAME_CAPACITY)};
    if (lines->log != NULL && with_state) {
        trace_include_state(lines->log);
    }
    return lines->log != NULL && lines->name != NULL;
}

void trace_lines_close(trace_lines *lines) {
    trace_destroy(lines->log);
    free(lines->name);
}

cJSON *trace_lines_take(trace_lines *lines) {
    text_stream stream;
    if (!text_stream_open(&stream)) {
        return NULL;
    }
    trace_write_line(lines->log, stream.file);
    cJSON *line = cJSON_Parse(text_stream_take(&stream, NULL));
    text_stream_close(&stream);
    return line;
}
