/* `truewake run`: plays a scenario as fast as it will go, and prints its trace. */
#include "levels/scenario/scenario.h"
#include "net/record/recorder.h"
#include "tools/cli/print.h"
#include "tools/cli/run/trace.h"

typedef struct run_settings {
    const char *scenario;
    int64_t every;
    const char *record;
} run_settings;

static const cli_option options[] = {
    {"SCENARIO", NULL, "A scenario's file", CLI_INTO(run_settings, scenario), .required = true},
    {"--every", "TICKS", "Ticks between lines of the trace", CLI_INTO(run_settings, every),
     .min = 1, .max = 1e15, .fallback = "60"},
    {"--record", "FILE", "Also write a recording, to a file that does not exist yet",
     CLI_INTO(run_settings, record)},
};

typedef struct player {
    scenario_run *run;
    trace *log;
    twr_recorder *recorder;
    level_report report;
} player;

static void record_command(void *user, const sim_command *command) {
    recorder_command(((player *)user)->recorder, command);
}

static void record_input(void *user, sim_id person, sim_input input) {
    recorder_input(((player *)user)->recorder, person, input);
}

static const char *find_name(const void *run, field_target target, int64_t id) {
    return scenario_name(run, target, id);
}

static cli_status play(player *p, uint64_t last_tick, uint64_t every) {
    trace_write_line(p->log, stdout);
    for (uint64_t tick = 1; tick <= last_tick && !ferror(stdout); tick++) {
        if (!scenario_play_until(p->run, tick, &p->report)) {
            return print_report(&p->report);
        }
        recorder_step(p->recorder, scenario_world(p->run));
        if (!trace_gather(p->log)) {
            return print_error("out of memory");
        }
        if (tick % every == 0 || tick == last_tick) {
            trace_write_line(p->log, stdout);
        }
    }
    return CLI_OK;
}

static cli_status record_and_play(player *p, const scenario *plan, const run_settings *settings) {
    sim_problem problem = {0};
    if (settings->record) {
        p->recorder =
            recorder_open(settings->record, scenario_world(p->run), RECORDER_OFFLINE, &problem);
        if (!p->recorder) {
            return print_problem(&problem);
        }
    }
    if (scenario_late_steps(plan) > 0) {
        print_line(stderr, "%s: warning: it ends before %u of its script's steps can take effect",
                   settings->scenario, scenario_late_steps(plan));
    }
    const cli_status status = play(p, scenario_last_tick(plan), (uint64_t)settings->every);
    return recorder_close(p->recorder, &problem) ? status : print_problem(&problem);
}

static cli_status run(const cli_context *context, const void *given_settings) {
    const run_settings *settings = given_settings;
    player p = {0};
    const scenario_hooks hooks = {
        .user = &p, .on_command = record_command, .on_input = record_input};
    scenario *plan = scenario_load(settings->scenario, &p.report);
    p.run = plan ? scenario_start(plan, context->path, &hooks, &p.report) : NULL;
    p.log = p.run ? trace_create(scenario_world(p.run), (trace_names){find_name, p.run}) : NULL;
    const cli_status status = p.log   ? record_and_play(&p, plan, settings)
                              : p.run ? print_error("out of memory")
                                      : print_report(&p.report);
    trace_destroy(p.log);
    scenario_stop(p.run);
    scenario_destroy(plan);
    return status;
}

const cli_command cli_run = {"run", "Play a scenario and print its trace as JSON",
                             CLI_OPTIONS(run_settings, options), run};
