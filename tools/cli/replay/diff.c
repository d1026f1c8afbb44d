/* truewake replay diff */
#include "tools/cli/print.h"
#include "tools/cli/replay/common.h"
#include "tools/cli/replay/diff_side.h"
#include "tools/cli/replay/mismatch.h"

#include <inttypes.h>

typedef struct diff_settings {
    const char *first, *second;
} diff_settings;

static const cli_option options[] = {
    {"A", NULL, "A recording, or a trace in JSON", CLI_INTO(diff_settings, first),
     .required = true},
    {"B", NULL, "Another", CLI_INTO(diff_settings, second), .required = true},
};

/* Of the ticks that both sides have. */
typedef struct agreement {
    uint64_t count;
    uint64_t first_tick, last_tick;
    bool differs; /* At the tick where both now stand. */
} agreement;

static agreement walk(diff_side *first, diff_side *second) {
    agreement same = {0};
    for (uint64_t tick = first->tick > second->tick ? first->tick : second->tick;
         diff_side_advance(first, tick) && diff_side_advance(second, first->tick);) {
        tick = second->tick;
        if (first->tick == tick) {
            same.differs = diff_side_hash(first) != diff_side_hash(second);
            if (same.differs) {
                break;
            }
            same.first_tick = same.count++ == 0 ? tick : same.first_tick;
            same.last_tick = tick++;
        }
    }
    return same;
}

static json_line begin_json(const agreement *same, bool identical) {
    json_line line = json_line_begin(stdout);
    json_put_flag(&line, "same", identical);
    json_put_whole(&line, "ticks_agreed", (int64_t)same->count);
    return line;
}

static cli_status report_difference(diff_side *first, diff_side *second, const agreement *same,
                                    bool json) {
    difference_list differences = {0};
    diff_side_compare(&differences, first, second);
    if (json) {
        json_line line = begin_json(same, false);
        json_put_whole(&line, "tick", (int64_t)first->tick);
        differences_put(&line, &differences, (const char *const[]){"a", "b"});
        json_line_end(&line);
        return CLI_CHECK_FAILED;
    }
    print_line(stdout, "They first differ at tick %" PRIu64 ":", first->tick);
    differences_print(&differences, (const char *const[]){first->file, second->file});
    if (differences.count == 0) {
        print_line(stdout, "  in a field that a trace has only with `replay trace --state`");
    }
    if (same->count > 0 && same->last_tick + 1 < first->tick) {
        print_line(stdout, "They agree at tick %" PRIu64 ". Trace with --every 1 to look between.",
                   same->last_tick);
    }
    return CLI_CHECK_FAILED;
}

/* This machine cannot repeat a recording, so it has no state to stand for that side. */
static cli_status report_mismatch(twr_replay *replay, const agreement *same, bool json) {
    difference_list differences = {0};
    mismatch_find(replay, &differences);
    const cli_status status = replay_conclude(replay);
    if (json) {
        json_line line = begin_json(same, false);
        json_put_whole(&line, "tick", (int64_t)world_tick(replay->world));
        json_put_text(&line, "file", replay->file);
        mismatch_put(&line, replay, &differences);
        json_line_end(&line);
    } else {
        mismatch_print(replay, &differences);
    }
    return status;
}

static cli_status report_agreement(const agreement *same, bool json) {
    if (json) {
        json_line line = begin_json(same, true);
        json_put_whole(&line, "first_tick", (int64_t)same->first_tick);
        json_put_whole(&line, "last_tick", (int64_t)same->last_tick);
        json_line_end(&line);
    } else {
        print_line(stdout,
                   "They agree on all %" PRIu64 " ticks that both have, from %" PRIu64
                   " to %" PRIu64 ".",
                   same->count, same->first_tick, same->last_tick);
    }
    return CLI_OK;
}

static cli_status diff(diff_side *first, diff_side *second, bool json) {
    const agreement same = walk(first, second);
    if (same.differs) {
        return report_difference(first, second, &same, json);
    }
    if (first->status != CLI_OK || second->status != CLI_OK) {
        return first->status > second->status ? first->status : second->status;
    }
    if (first->replay.status == TWR_MISMATCH || second->replay.status == TWR_MISMATCH) {
        diff_side *side = first->replay.status == TWR_MISMATCH ? first : second;
        return report_mismatch(&side->replay, &same, json);
    }
    return same.count > 0
               ? report_agreement(&same, json)
               : print_error("%s and %s have no tick in common", first->file, second->file);
}

static cli_status run(const cli_context *context, const void *given) {
    const diff_settings *settings = given;
    diff_side first, second;
    diff_side_open(&first, settings->first, context->path);
    diff_side_open(&second, settings->second, context->path);
    cli_status status = first.status > second.status ? first.status : second.status;
    if (status == CLI_OK) {
        status = diff(&first, &second, context->json);
    }
    diff_side_close(&first);
    diff_side_close(&second);
    return status;
}

const cli_command cli_replay_diff = {
    .name = "replay diff",
    .summary = "Find the first tick, entity and field in which two recordings or traces differ",
    CLI_OPTIONS(diff_settings, options),
    .run = run,
};
