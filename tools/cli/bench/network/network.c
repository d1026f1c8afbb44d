/* `truewake bench network`: measures the netcode. docs/performance.md has the method. */
#include "levels/text/suggest.h"
#include "tools/cli/bench/network/scenes.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

#include <string.h>

typedef struct network_settings {
    const char *scene;
    int64_t seconds;
    bool check;
} network_settings;

/* clang-format off */
static const cli_option options[] = {
    {"--scene", "NAME", "Play only this scene, and any that it is compared with", CLI_INTO(network_settings, scene)},
    {"--seconds", "S", "Simulated time that is measured in each scene", CLI_INTO(network_settings, seconds), .min = 1, .max = 600, .fallback = "10"},
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(network_settings, check)},
};
/* clang-format on */

static const network_scene *find_scene(const char *name, suggestion *guess) {
    for (const network_scene *scene = network_scenes; name != NULL && scene->name; scene++) {
        if (strcmp(scene->name, name) == 0) {
            return scene;
        }
        if (guess != NULL) {
            suggest_offer(guess, scene->name);
        }
    }
    return NULL;
}

#define PUT_FIGURE(name) json_put_number(&line, #name, figures->name);

static void print_figures(const network_scene *scene, const network_figures *figures, bool json) {
    if (json) {
        json_line line = json_line_begin(stdout);
        json_put_text(&line, "scene", scene->name);
        NETWORK_FIGURES(PUT_FIGURE)
        json_line_end(&line);
        return;
    }
    print_line(stdout,
               "%s: %.1f m/s, %.0f%% touching; %.1f exact boats at %.1f bits; client %.2f ms, "
               "server %.1f us",
               scene->name, figures->speed, figures->touching, figures->exact_boats, figures->bits,
               figures->client_ms, figures->server_us);
}

static double figure_of(const network_figures *figures, const network_target *target) {
    double value = 0;
    memcpy(&value, (const char *)figures + target->offset, sizeof value);
    return value;
}

static void judge(bench_verdict *verdict, const network_scene *scene, const network_target *target,
                  const network_figures all[NETWORK_MAX_SCENES]) {
    const double base =
        target->sense == TIMES_AT_MOST
            ? figure_of(&all[find_scene(scene->base, NULL) - network_scenes], target)
            : 1;
    verdict->scene = scene->name;
    verdict_judge(verdict, target->figure, figure_of(&all[scene - network_scenes], target) / base,
                  target->sense, target->bound);
}

static cli_status run(const cli_context *context, const void *given) {
    const network_settings *settings = given;
    suggestion guess = {.typed = settings->scene};
    const network_scene *only = find_scene(settings->scene, &guess);
    if (settings->scene != NULL && only == NULL) {
        return print_error("--scene: no scene \"%s\"%s", settings->scene, suggest_hint(&guess));
    }
    network_figures all[NETWORK_MAX_SCENES] = {0};
    bench_verdict verdict = {.json = context->json};
    for (const network_scene *scene = network_scenes; scene->name; scene++) {
        if (only != NULL && scene != only && scene != find_scene(only->base, NULL)) {
            continue;
        }
        network_figures *figures = &all[scene - network_scenes];
        sim_problem problem = {0};
        if (!scene_run_play(&scene->regatta, (uint32_t)settings->seconds, context->path, figures,
                            &problem)) {
            print_error("%s: %s", scene->name, problem.message);
            return CLI_CHECK_FAILED;
        }
        print_figures(scene, figures, context->json);
        for (const network_target *target = scene->targets; target->figure; target++) {
            judge(&verdict, scene, target, all);
        }
    }
    return verdict.missed && settings->check ? CLI_CHECK_FAILED : CLI_OK;
}

const cli_command cli_bench_network = {"bench network",
                                       "Measure the netcode with a thousand simulated players",
                                       CLI_OPTIONS(network_settings, options), run};
