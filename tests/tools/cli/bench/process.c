/* That the benchmarks which run in processes measure what they say, at a small size. */
#include "tests/sim/support/pond.h"
#include "tests/support/served.h"

#include <string.h>

static double figure_of(program *run, const char *scene, const char *target) {
    for (int i = 0;; i++) {
        const cJSON *line = program_json(run, i);
        if (cJSON_HasObjectItem(line, "target") &&
            strcmp(json_text_at(line, "scene"), scene) == 0 &&
            strcmp(json_text_at(line, "target"), target) == 0) {
            return json_number_at(line, "value");
        }
    }
}

Test(bench_process, a_recording_of_bots_is_made_verified_and_sought_in) {
    program run = PROGRAM_RUN("bench", "replay", "--minutes", "0.1", "--json");
    program_ended(&run, 0);
    /* In six seconds the level is most of it. The hashes alone are 0.45. */
    ASSERT_WITHIN(figure_of(&run, "replay", "kb_per_player_minute"), 4, 12);
    cr_assert(figure_of(&run, "replay", "slowest_seek_ms") > 0);
    program_free(&run);
}

Test(bench_process, at_length_a_server_and_its_floor_are_both_loaded) {
    program run = PROGRAM_RUN("bench", "server", "--players", "8", "--seconds", "0.5", "--json");
    program_ended(&run, 0);
    cr_assert(figure_of(&run, "floor", "datagrams_per_player") > 0);
    cr_assert(figure_of(&run, "server", "cores_per_1000") > 0);
    program_free(&run);
}

Test(bench_process, helmed_boats_sail_and_routes_are_found) {
    program run = PROGRAM_RUN("bench", "helm", "--side", "1025", "--seconds", "3", "--json");
    program_ended(&run, 0);
    cr_assert(figure_of(&run, "helmed", "ms_per_tick") > 0);
    cr_assert(figure_of(&run, "routes", "slowest_ms") > 0);
    program_free(&run);
}

Test(bench_process, at_length_players_come_back_to_a_world_and_trade) {
    program run = PROGRAM_RUN("bench", "world", "--accounts", "640", "--seconds", "2", "--json");
    program_ended(&run, 0);
    cr_assert(figure_of(&run, "world", "returns_per_second") > 0);
    cr_assert(figure_of(&run, "world", "tick_p99_ms") > 0);
    program_free(&run);
}
