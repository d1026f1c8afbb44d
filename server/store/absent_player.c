#include "server/store/absent_player.h"

#include "levels/json/record.h"
#include "levels/json/text.h"

#include <stdlib.h>
#include <string.h>

static const char *const mode_words[] = {"auto", "afloat", "ashore", NULL};

RECORD_DEFINE(stored_hole, STORED_HOLE_ROWS)
RECORD_DEFINE(stored_compartment, STORED_COMPARTMENT_ROWS)
RECORD_DEFINE(stored_hull, STORED_HULL_ROWS)
RECORD_DEFINE(stored_boat, STORED_BOAT_ROWS)
RECORD_DEFINE(stored_person, STORED_PERSON_ROWS)
RECORD_DEFINE(absent_player, ABSENT_PLAYER_ROWS)

static bool parse(absent_player *player, const char *json, sim_problem *problem) {
    level_report report = {0};
    json_file file = {.report = &report};
    bool sound = json_open_text(&file, json);
    if (sound) {
        const json_node root = json_root(&file);
        sound = json_read_record(&root, absent_player_schema(), player, NULL, NULL) &&
                report.count == 0;
    }
    json_close(&file);
    return sound || problem_set(problem, "", "its row is malformed: %.200s", report.lines[0]);
}

bool absent_player_read(absent_player *player, game_store *store, const char *account,
                        sim_problem *problem) {
    record_init(absent_player_schema(), player);
    byte_reader row;
    const tw_result result = store_get(store, STORE_PLAYERS, account, &row, problem);
    return result == TW_ERROR_NOT_FOUND ||
           (result == TW_OK && parse(player, (const char *)row.data, problem));
}

static bool write_within(const absent_player *player, int most_mib, game_store *store,
                         const char *account, sim_problem *problem) {
    if (!record_check(absent_player_schema(), player, problem)) {
        return false;
    }
    cJSON *tree = json_from_record(absent_player_schema(), player);
    char *json = json_print(tree);
    cJSON_Delete(tree);
    if (json == NULL) {
        return problem_set(problem, "", "out of memory");
    }
    const size_t size = strlen(json);
    const bool written =
        size <= (size_t)most_mib << 20
            ? store_set(store, STORE_PLAYERS, account, json, size, problem) == TW_OK
            : problem_set(problem, "", "the store would have over %d MiB of theirs", most_mib);
    cJSON_free(json);
    return written;
}

bool absent_player_write(const absent_player *player, game_store *store, const char *account,
                         sim_problem *problem) {
    return write_within(player, STORE_MAX_PLAYER_KIB >> 10, store, account, problem);
}

bool absent_player_write_usual(const absent_player *player, game_store *store, const char *account,
                               sim_problem *problem) {
    return player->boats.count <= USUAL_STORED_BOATS
               ? write_within(player, USUAL_STORED_MIB, store, account, problem)
               : problem_set(problem, "", "the store has %d of theirs already", USUAL_STORED_BOATS);
}

void absent_player_free(absent_player *player) {
    record_free(absent_player_schema(), player);
}

bool absent_player_add_boat(absent_player *player, const stored_boat *boat, sim_problem *problem) {
    stored_boat *boats = realloc(player->boats.items, (player->boats.count + 1) * sizeof *boats);
    if (boats == NULL) {
        return problem_set(problem, "", "out of memory");
    }
    boats[player->boats.count++] = *boat;
    player->boats.items = boats;
    return true;
}
