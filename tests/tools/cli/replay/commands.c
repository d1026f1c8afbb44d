#include "tests/tools/cli/replay/recorded_scenario.h"

#include <cairo.h>
#include <stdint.h>
#include <stdlib.h>

TestSuite(replay, .init = recorded_scenario_set_up, .fini = folder_leave);

static void expect_message(int status, program run, const char *words) {
    cr_assert(strstr(recorded_scenario_expect(status, run).err, words), "%s", run.err);
    program_free(&run);
}

/* Spoils a byte three quarters of the way through. */
static void write_damaged(const char *file) {
    size_t size = 0;
    char *bytes = folder_read("a.twr", &size);
    bytes[size * 3 / 4] ^= 1;
    folder_write_bytes(file, bytes, size);
    free(bytes);
}

Test(replay, verify_judges_each_file_and_exits_with_the_worst) {
    write_damaged("bad.twr");
    program run =
        recorded_scenario_expect(1, PROGRAM_RUN("replay", "verify", "bad.twr", "a.twr", "--json"));
    cr_assert(cJSON_IsFalse(json_at(program_json(&run, 0), "ok")));
    cr_assert(cJSON_IsTrue(json_at(program_json(&run, 1), "ok")));
    cr_assert_str_eq(json_text_at(program_json(&run, 1), "file"), "a.twr");
    program_free(&run);
    expect_message(2, PROGRAM_RUN("replay", "verify", "a.twr", "regatta.json", "bad.twr"),
                   "regatta.json: not a Truewake recording");
}

Test(replay, info_counts_what_the_scenario_did) {
    program info = recorded_scenario_expect(0, PROGRAM_RUN("replay", "info", "a.twr", "--json"));
    program verify =
        recorded_scenario_expect(0, PROGRAM_RUN("replay", "verify", "a.twr", "--json"));
    const cJSON *line = program_json(&info, 0);
    cr_assert_str_eq(json_text_at(line, "level"), "Regatta");
    cr_assert_str_eq(json_text_at(line, "hash"), json_text_at(program_json(&verify, 0), "hash"));
    cr_assert(json_number_at(line, "last_tick") == RECORDED_SCENARIO_TICKS);
    cr_assert(json_number_at(line, "seconds") == 40 && json_number_at(line, "keyframes") == 3);
    cr_assert(json_number_at(line, "inputs") == 2 && json_number_at(line, "commands.spawn") == 1);
    program_free(&info);
    program_free(&verify);
}

Test(replay, a_trace_is_the_scenarios_own_to_the_byte_even_after_a_seek) {
    char *expected = folder_read("a.jsonl", NULL);
    program whole = recorded_scenario_expect(0, PROGRAM_RUN("replay", "trace", "a.twr"));
    cr_assert_str_eq(whole.out, expected);
    program tail =
        recorded_scenario_expect(0, PROGRAM_RUN("replay", "trace", "a.twr", "--from", "32s"));
    cr_assert(json_number_at(program_json(&tail, 0), "tick") == 1920);
    cr_assert_str_eq(tail.out, expected + strlen(expected) - strlen(tail.out));
    program_free(&whole);
    program_free(&tail);
    free(expected);
}

Test(replay, csv_has_a_row_for_each_boat_and_keeps_names_as_text) {
    program run =
        recorded_scenario_expect(0, PROGRAM_RUN("replay", "trace", "a.twr", "--csv", "--to", "0"));
    cr_assert(strstr(run.out, "tick,t,hash,name,id,class,position_x,position_y,") == run.out);
    cr_assert(strstr(run.out, ",\"'=Skua, \"\"II\"\"\",32769,\"launch\",40,"), "%s", run.out);
    program events = recorded_scenario_expect(
        0, PROGRAM_RUN("replay", "trace", "a.twr", "--csv", "--rows=events"));
    cr_assert(strstr(events.out, "tick,type,boat,person,other,solid,point_x,") == events.out);
    cr_assert(strstr(events.out, ",\"impact\",\"Tern\",,,\"mark\","), "%s", events.out);
    program_free(&run);
    program_free(&events);
}

Test(replay, a_cut_stands_alone_and_agrees_with_the_whole) {
    program cut = recorded_scenario_expect(
        0, PROGRAM_RUN("replay", "cut", "a.twr", "--from", "1907", "--to", "2011", "-o", "c.twr"));
    program diff =
        recorded_scenario_expect(0, PROGRAM_RUN("replay", "diff", "a.twr", "c.twr", "--json"));
    cr_assert(json_number_at(program_json(&diff, 0), "ticks_agreed") == 2011 - 1907 + 1);
    cr_assert(remove("a.twr") == 0);
    program trace = recorded_scenario_expect(0, PROGRAM_RUN("replay", "trace", "c.twr"));
    cr_assert_str_eq(json_text_at(program_json(&trace, -1), "boats.2.seats.0"), "Rower");
    program_free(&cut);
    program_free(&diff);
    program_free(&trace);
}

Test(replay, what_precedes_damage_can_be_read_and_salvaged) {
    write_damaged("bad.twr");
    expect_message(1, PROGRAM_RUN("replay", "info", "bad.twr"), "damaged at byte");
    expect_message(1, PROGRAM_RUN("replay", "trace", "bad.twr", "--from=39s"), "damaged at byte");
    expect_message(0, PROGRAM_RUN("replay", "trace", "bad.twr", "--from=16s", "--to=17s"), "");
    expect_message(1, PROGRAM_RUN("replay", "cut", "bad.twr", "-o", "c.twr"), "damaged at byte");
    program diff =
        recorded_scenario_expect(0, PROGRAM_RUN("replay", "diff", "a.twr", "c.twr", "--json"));
    cr_assert(json_number_at(program_json(&diff, 0), "last_tick") > RECORDED_SCENARIO_TICKS / 2.0);
    program_free(&diff);
}

Test(replay, mistakes_are_named) {
    expect_message(2, PROGRAM_RUN("replay", "trace", "a.twr", "--from=41s"), "ends earlier");
    expect_message(2, PROGRAM_RUN("replay", "trace", "a.twr", "--from=9", "--to=8"), "--to");
    expect_message(2, PROGRAM_RUN("replay", "trace", "a.twr", "--to=1.5"), "must be a tick");
    expect_message(2, PROGRAM_RUN("replay", "cut", "a.twr", "-o", "a.twr"), "never overwrites");
    expect_message(2, PROGRAM_RUN("replay", "plot", "a.twr", "-o", "a.twr"), "a.twr");
    expect_message(2, PROGRAM_RUN("replay", "diff", "a.twr", "regatta.json"), "line 1 is not");
    folder_write("far.jsonl", "{\"tick\": 9999, \"hash\": \"0123456789abcdef\"}");
    expect_message(2, PROGRAM_RUN("replay", "diff", "a.twr", "far.jsonl"), "no tick in common");
}

static uint32_t count_pixels(const char *file, uint32_t colour) {
    cairo_surface_t *image = cairo_image_surface_create_from_png(file);
    cr_assert(cairo_surface_status(image) == CAIRO_STATUS_SUCCESS);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
    const int size = cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
    uint32_t count = 0;
    for (int i = 0; i < size; i++) {
        count += (pixels[i] & 0xffffff) == colour;
    }
    cairo_surface_destroy(image);
    return count;
}

Test(replay, a_plot_marks_an_impact_only_once_it_has_happened) {
    const uint32_t impact_red = 0xef1111;
    expect_message(0, PROGRAM_RUN("replay", "plot", "a.twr", "--pixels=300", "-o", "all.png"), "");
    expect_message(
        0, PROGRAM_RUN("replay", "plot", "a.twr", "--pixels=300", "--to=2s", "-o", "early.png"),
        "");
    cr_assert(count_pixels("all.png", impact_red) > 0 &&
              count_pixels("early.png", impact_red) == 0);
}
