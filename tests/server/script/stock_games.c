/* The stock games and the manual's, played by bots through the command. */
#include "server/script/script_data.h"
#include "tests/server/fixture.h"
#include "tests/support/program.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static char *manual, *trade_test, *regatta_test, *shipyard_test;
static program game;

static void set_up(void) {
    manual = folder_read("docs/rules.md", NULL);
    trade_test = folder_read("levels/stock/levels/trade_test.lua", NULL);
    regatta_test = folder_read("levels/stock/levels/regatta_test.lua", NULL);
    shipyard_test = folder_read("levels/stock/levels/shipyard_test.lua", NULL);
    folder_enter();
}

static void tear_down(void) {
    free(manual);
    free(trade_test);
    free(regatta_test);
    free(shipyard_test);
    if (game.out != NULL) {
        program_free(&game);
    }
    stage_close();
}

TestSuite(games, .init = set_up, .fini = tear_down);

/* Plays to the end over a poor link, and gives the last line. */
static const cJSON *play(const char *level) {
    game = PROGRAM_RUN("rehearse", level, "--lag", "150", "--loss", "3", "--record", "game.twr",
                       "--json");
    cr_assert_eq(game.status, 0, "%s%s", game.out, game.err);
    const cJSON *last = program_json(&game, -1);
    cr_assert(cJSON_IsTrue(json_at(last, "ended")), "%s", game.out);
    return last;
}

static void expect_recording_to_verify(const cJSON *last) {
    program verify = PROGRAM_RUN("replay", "verify", "game.twr", "--json");
    cr_expect_eq(verify.status, 0, "%s", verify.out);
    cr_expect_str_eq(json_text_at(program_json(&verify, 0), "hash"), json_text_at(last, "hash"));
    program_free(&verify);
}

Test(games, bots_race_the_regatta_and_are_ranked_by_their_times) {
    const cJSON *last = play("regatta");
    const cJSON *ranking = json_at(last, "result.ranking");
    cr_assert_eq(cJSON_GetArraySize(ranking), 4);
    /* Two laps, cutting every ring, are over 1,900 m, and a speedboat makes at most 30 m/s. */
    double before = 1900 / 30.0;
    for (const cJSON *racer = ranking->child; racer != NULL; racer = racer->next) {
        if (racer == ranking->child || cJSON_HasObjectItem(racer, "seconds")) {
            cr_expect(json_number_at(racer, "seconds") >= before &&
                      json_number_at(racer, "laps") == 2);
            before = json_number_at(racer, "seconds");
        } else {
            cr_expect_lt(json_number_at(racer, "laps"), 2);
        }
    }
    expect_recording_to_verify(last);
}

Test(games, the_regatta_passes_its_own_test) {
    folder_write("regatta_test.lua", regatta_test);
    game = PROGRAM_RUN("rehearse", "regatta", "--test", "regatta_test.lua");
    cr_expect_eq(game.status, 0, "%s%s", game.out, game.err);
}

Test(games, at_length_bots_fight_the_duel_until_one_has_sunk_five) {
    const cJSON *last = play("duel");
    cr_expect_str_eq(json_text_at(last, "result.winner"),
                     json_text_at(last, "result.scores.0.name"));
    cr_expect_eq(json_number_at(last, "result.scores.0.sinkings"), 5);
    double sinkings = 0, losses = 0;
    for (const cJSON *score = json_at(last, "result.scores")->child; score; score = score->next) {
        sinkings += json_number_at(score, "sinkings");
        losses += json_number_at(score, "losses");
    }
    cr_expect(losses >= sinkings && losses > 4, "so the sunk came back");
    expect_text(game.err, " wins");
    expect_recording_to_verify(last);
}

Test(games, at_length_bots_tow_the_hulk_into_harbour) {
    const cJSON *last = play("salvage");
    cr_expect(cJSON_IsTrue(json_at(last, "result.saved")), "%s", game.out);
    cr_expect_gt(json_number_at(last, "result.crews.0.metres"), 100);
    expect_recording_to_verify(last);

    stage_open((stage_desc){.server.resume = "game.twr"});
    const tw_boat_view hulk = stage_boat(tw_server_find(stage.server, TW_KIND_BOAT, "Hulk"));
    cr_expect_lt(hypot(hulk.position[0] + 290, hulk.position[2] + 255), 60);
}

Test(games, with_nobody_towing_the_hulk_is_lost) {
    stage_open((stage_desc){.server.level = "salvage", .bed.clients = 1});
    tw_client_leave(story_player(0)->client);
    testbed_run(story.bed, SECONDS(1));
    while (tw_server_tick(stage.server) && story_tick() < 10 * 60 * 60) {
    }
    expect_text(stage_status().result, "\"saved\":false");
}

Test(games, the_shipyard_passes_its_own_test) {
    folder_write("shipyard_test.lua", shipyard_test);
    game = PROGRAM_RUN("rehearse", "shipyard", "--test", "shipyard_test.lua");
    cr_expect_eq(game.status, 0, "%s%s", game.out, game.err);
}

Test(games, at_length_bots_build_and_fight_in_the_shipyard) {
    game = PROGRAM_RUN("rehearse", "shipyard", "--lag", "150", "--loss", "3", "--seconds", "150",
                       "--record", "game.twr", "--json");
    cr_assert_eq(game.status, 0, "%s%s", game.out, game.err);
    expect_text(game.err, " sank ");
    expect_recording_to_verify(program_json(&game, -1));
}

Test(games, at_length_trade_passes_its_own_test) {
    folder_write("trade_test.lua", trade_test);
    game = PROGRAM_RUN("rehearse", "trade", "--test", "trade_test.lua");
    cr_expect_eq(game.status, 0, "%s%s", game.out, game.err);
}

Test(games, at_length_bots_make_a_profit_in_trade_as_its_trace_shows) {
    game = PROGRAM_RUN("rehearse", "trade", "--lag", "150", "--loss", "3", "--seconds", "150",
                       "--record", "game.twr", "--json");
    cr_assert_eq(game.status, 0, "%s%s", game.out, game.err);
    program trace = PROGRAM_RUN("replay", "trace", "game.twr", "--values", "--every", "6007");
    program late =
        PROGRAM_RUN("replay", "trace", "game.twr", "--values", "--from", "6007", "--to", "6007");
    const cJSON *people = json_at(program_json(&trace, -1), "people");
    cr_assert_eq(cJSON_GetArraySize(people), 4);
    /* Each began with 100 gold, which buys a hold that sells for over twice as much. */
    for (const cJSON *person = people->child; person != NULL; person = person->next) {
        cr_expect_gt(json_number_at(person, "values.0"), 100);
    }
    cr_expect(cJSON_Compare(json_at(program_json(&trace, 1), "boats"),
                            json_at(program_json(&late, 0), "boats"), true),
              "a seek gives other values");
    program_free(&trace);
    program_free(&late);
    trace = PROGRAM_RUN("replay", "trace", "game.twr", "--values", "--csv", "--to", "60");
    expect_text(trace.out, ",values_6,values_7");
    program_free(&trace);

    expect_recording_to_verify(program_json(&game, -1));
    program_free(&game);
    game = PROGRAM_RUN("rehearse", "--resume", "game.twr", "--bots", "6", "--seconds", "10");
    cr_expect_eq(game.status, 0, "%s", game.err);
}

Test(games, at_length_each_carries_on_from_a_recording_with_new_players) {
    static const char *const levels[] = {"regatta", "duel", "salvage"};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        unlink("half.twr");
        game = PROGRAM_RUN("rehearse", levels[i], "--seconds", "40", "--bots", "3", "--record",
                           "half.twr");
        cr_assert_eq(game.status, 0, "%s", game.err);
        program_free(&game);
        game = PROGRAM_RUN("rehearse", "--resume", "half.twr", "--bots", "2");
        cr_expect_eq(game.status, 0, "%s", game.err);
        expect_text(game.out, "The rules ended the match");
        program_free(&game);
    }
    game = (program){0};
}

static void save_block(const char *fence, const char *path) {
    const char *start = strstr(manual, fence) + strlen(fence);
    folder_write_bytes(path, start, (size_t)(strstr(start, "```") - start));
}

Test(games, the_manuals_game_is_won_and_verifies_without_its_script) {
    save_block("```json\n", "fetch.json");
    save_block("```lua\n", "fetch.lua");
    const cJSON *last = play("fetch.json");
    expect_text(json_text_at(last, "result.winner"), "bot ");
    cr_assert(unlink("fetch.json") == 0 && unlink("fetch.lua") == 0);
    expect_recording_to_verify(last);
}

static void expect_in_manual(const char *name) {
    bool found = false;
    for (const char *end = "`( "; *end != '\0'; end++) {
        char word[80];
        snprintf(word, sizeof word, "`%s%c", name, *end);
        found |= strstr(manual, word) != NULL;
    }
    cr_expect(found, "`%s` is not in the manual", name);
}

Test(games, the_manual_has_every_hook_and_call) {
    stage_open((stage_desc){.level = SEA(""),
                            "on.tick = print for name in pairs(game) do print(name) end"});
    cr_assert(strstr(stage.log, "launch\n"));
    for (char *name = strtok(stage.log, "\n"); name != NULL; name = strtok(NULL, "\n")) {
        expect_in_manual(name);
    }
    for (script_hook hook = 0; hook < HOOK_COUNT; hook++) {
        expect_in_manual(script_hook_name(hook));
    }
}

Test(games, serve_prints_the_result_and_stops_at_a_bad_script) {
    folder_write("quick.lua",
                 "function on.join(e) print('a\\nb') game.finish { first = e.name } end");
    game = PROGRAM_RUN("serve", "--rules", "quick.lua", "--port", "0", "--no-http", "--bots", "1",
                       "--seconds", "30", "--json");
    cr_assert_eq(game.status, 0, "%s", game.err);
    cr_expect_str_eq(json_text_at(program_json(&game, -1), "result.first"), "bot 1");
    expect_text(game.err, "a\\x0ab\n");
    program_free(&game);

    folder_write("quick.lua", "\nfunction on.join(e) game.finish {");
    game = PROGRAM_RUN("serve", "--rules", "quick.lua", "--port", "0");
    cr_expect(game.status == 2 && game.out[0] == '\0');
    expect_text(game.err, "quick.lua:2: ");
}
