#include "tools/cli/bench/results.h"

#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

#include <stdlib.h>
#include <string.h>

int bench_compare_numbers(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The median over the rounds of `over`, each divided by its round's `under` unless that is null. A
 * ratio within one round is spared most of the drift in a machine's speed. */
static double median(const double *over, const double *under, uint32_t rounds) {
    double values[BENCH_MAX_ROUNDS];
    for (uint32_t i = 0; i < rounds; i++) {
        values[i] = over[i] / (under ? under[i] : 1);
    }
    qsort(values, rounds, sizeof *values, bench_compare_numbers);
    return (values[(rounds - 1) / 2] + values[rounds / 2]) / 2;
}

/* ---- Scenes ---- */

static void print_scene_json(const bench_results *results, uint32_t index) {
    const bench_take *take = &results->takes[index];
    json_line line = json_line_begin(stdout);
    json_put_text(&line, "scene", take->scene->name);
    json_put_whole(&line, "boats", take->boats);
    json_put_whole(&line, "ticks", take->ticks);
    json_put_whole(&line, "rounds", results->rounds);
    json_put_number(&line, "touching", take->touching);
    json_put_hash(&line, "hash", world_hash(take->end));
    json_open_object(&line, "ns_per_boat_tick");
    for (uint32_t runner = 0; runner < results->runner_count; runner++) {
        if (bench_plays(results, index, runner)) {
            json_put_number(&line, results->runners[runner]->name,
                            median(results->ns[index][runner], NULL, results->rounds));
        }
    }
    json_close_object(&line);
    json_line_end(&line);
}

static void print_heading(const bench_results *results) {
    print_line(stdout, "Processor time in ns per boat-tick, hash included: the median of %u %s",
               results->rounds, results->rounds == 1 ? "round" : "rounds");
    print_break(stdout);
    print_text(stdout, "%-12s", "scene");
    for (uint32_t runner = 0; runner < results->runner_count; runner++) {
        print_text(stdout, "%10s", results->runners[runner]->name);
    }
    print_line(stdout, "%10s", "touching");
}

static void print_scene_row(const bench_results *results, uint32_t index) {
    const bench_take *take = &results->takes[index];
    print_text(stdout, "%-12s", take->scene->name);
    for (uint32_t runner = 0; runner < results->runner_count; runner++) {
        if (bench_plays(results, index, runner)) {
            print_text(stdout, "%10.1f", median(results->ns[index][runner], NULL, results->rounds));
        } else {
            print_text(stdout, "%10s", "-");
        }
    }
    print_line(stdout, "%9.0f%%  %s", 100 * take->touching, take->scene->summary);
}

/* ---- Targets ---- */

/* Its time in each round, or null if it was not run. */
static const double *find_entry(const bench_results *results, bench_entry entry) {
    const char *wanted = entry.runner ? entry.runner : results->runners[results->fastest]->name;
    for (uint32_t take = 0; take < results->take_count; take++) {
        for (uint32_t runner = 0; runner < results->runner_count; runner++) {
            if (strcmp(results->takes[take].scene->name, entry.scene) == 0 &&
                strcmp(results->runners[runner]->name, wanted) == 0 &&
                bench_plays(results, take, runner)) {
                return results->ns[take][runner];
            }
        }
    }
    return NULL;
}

static bool print_target(const bench_target *target, double ratio, bool json) {
    const bool is_floor = target->least > 0;
    const double bound = is_floor ? target->least : target->most;
    const bool met = is_floor ? ratio >= bound : ratio <= bound;
    if (json) {
        json_line line = json_line_begin(stdout);
        json_put_text(&line, "target", target->name);
        json_put_number(&line, "ratio", ratio);
        json_put_number(&line, is_floor ? "at_least" : "at_most", bound);
        json_put_flag(&line, "met", met);
        json_line_end(&line);
    } else {
        print_line(stdout, "%-32s%6.2f times   %-8s %-4g %s", target->name, ratio,
                   is_floor ? "at least" : "at most", bound, met ? "met" : "MISSED");
    }
    return met;
}

bool bench_print(const bench_results *results, bool json) {
    if (!json) {
        print_heading(results);
    }
    for (uint32_t take = 0; take < results->take_count; take++) {
        (json ? print_scene_json : print_scene_row)(results, take);
    }
    if (!json) {
        print_break(stdout);
    }
    bool all_met = true;
    for (const bench_target *target = bench_targets; target->name; target++) {
        const double *over = find_entry(results, target->over);
        const double *under = find_entry(results, target->under);
        if (over && under) {
            all_met &= print_target(target, median(over, under, results->rounds), json);
        }
    }
    return all_met;
}
