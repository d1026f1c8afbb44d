/* `game.show`, as a client hears it. */
#include "server/script/screens.h"
#include "tests/server/fixture.h"

TestSuite(widgets, .init = folder_enter, .fini = stage_close);

/* A player's message is run as the body of this. */
#define RULES(bodies)                                     \
    "local bodies = {" bodies "}\n"                       \
    "function on.message(e)\n"                            \
    "  local ok, why = pcall(bodies[e.text], e.person)\n" \
    "  if not ok then print(why) end\n"                   \
    "end"

typedef struct streams {
    char own[1 << 17], shared[1 << 12], text[256];
} streams;

static const streams *listen_to(uint32_t player) {
    static streams heard;
    heard.own[0] = heard.shared[0] = heard.text[0] = '\0';
    char data[TW_GAME_MESSAGE_SIZE + 1];
    uint32_t size = 0;
    while (tw_client_poll_game_message(story_player(player)->client, data, sizeof data, &size) ==
           TW_OK) {
        data[size] = '\0';
        if (screen_is_message(data, size)) {
            cr_assert((data[4] & 0xc0) != 0x80, "a character was cut in two");
            strcat(data[3] == '*' ? heard.shared : heard.own, data + 4);
        } else {
            strcat(heard.text, data);
        }
    }
    return &heard;
}

static void say(const char *text) {
    cr_assert(tw_client_send_game_message(story_player(0)->client, text, (uint32_t)strlen(text)) ==
              TW_OK);
    testbed_run(story.bed, 500);
}

Test(widgets, only_changes_are_sent_and_only_to_those_whom_they_are_for) {
    stage_open((stage_desc){
        .level = SEA(""),
        RULES("a = function(p) game.show(p, 'g', { type = 'gauge', value = 1 })"
              "  game.show(p, 'g', { type = 'gauge', value = 2, label = 'a\\n\"b' }) end,"
              "b = function(p) game.show(p, 'g', { type = 'gauge', value = 2, label = 'a\\n\"b' })"
              "  game.show('everyone', 'c', { type = 'clock', ends = 9.5 }) end,"
              "c = function(p) game.show(p, 'g', nil) end"),
        .bed.clients = 2});
    cr_expect_str_empty(listen_to(0)->own, "rules that show nothing send nothing");
    say("a");
    cr_expect_str_eq(
        listen_to(0)->own,
        "\n[\"g\"]\n{\"g\":{\"type\":\"gauge\",\"label\":\"a\\u000a\\\"b\",\"value\":2}}\n");
    cr_expect_str_eq(listen_to(1)->own, "\n[]\n");
    say("b");
    cr_expect_str_empty(listen_to(0)->own);
    cr_expect_str_eq(listen_to(1)->shared,
                     "\n[\"c\"]\n{\"c\":{\"type\":\"clock\",\"ends\":9.5}}\n");
    cr_assert(tw_server_reload(stage.server) == TW_OK);
    say("c");
    cr_expect_str_eq(listen_to(0)->own, "\n[]\n", "a reload keeps what is shown");
}

Test(widgets, whoever_comes_later_is_told_what_everyone_is_shown) {
    stage_open(
        (stage_desc){.level = SEA(""),
                     "game.show('everyone', 'm', { type = 'marker', label = 7, at = { 1, 2 } })"
                     "on.tick = function() end",
                     .server.max_spectators = 1,
                     .bed.clients = 1});
    for (uint32_t i = 1; i <= 2; i++) {
        testbed_join(story.bed, &(tw_client_desc){.size = sizeof(tw_client_desc),
                                                  .flags = i == 2 ? TW_CLIENT_SPECTATOR : 0,
                                                  .name = i == 2 ? "Eye" : "Late"});
        testbed_run(story.bed, SECONDS(2));
        const char *shared = listen_to(i)->shared;
        expect_text(shared, "{\"m\":{\"type\":\"marker\",\"label\":7,\"at\":[1.0,2.0]}}");
    }
}

Test(widgets, large_ones_arrive_whole_and_leave_room_for_messages) {
    stage_open((stage_desc){
        .level = SEA(""),
        RULES("a = function(p) for i = 1, 5 do"
              "  game.show(p, 'w' .. i, { type = 'text', text = ('\\u{20ac}'):rep(5000) }) end end,"
              "b = function(p) game.send(p, 'heard') end"),
        .bed.clients = 1});
    say("a");
    say("b");
    testbed_run(story.bed, SECONDS(3));
    const streams *heard = listen_to(0);
    cr_expect_str_eq(heard->text, "heard");
    cr_expect_eq(strlen(heard->own),
                 strlen("\n['w1','w2','w3','w4','w5']\n") +
                     5 * (strlen("{'w1':{'type':'text','text':''}}\n") + 15000));
}

Test(widgets, a_bad_one_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"{ type = 'guage' }", "no type \"guage\"; did you mean \"gauge\"?"},
        {"{ type = 'gauge' }", "a gauge needs `value`"},
        {"{ type = 'gauge', value = 0 / 0 }", "value: must be a finite number"},
        {"{ type = 'text', text = 'a', colour = 'bad' }", "did you mean \"color\"?"},
        {"{ type = 'text', text = 'a', color = '#12;url' }", "six hex digits"},
        {"{ type = 'text', text = {} }", "text: must be text or a number"},
        {"{ type = 'text', text = ('a'):rep(20000) }", "at most 16384 bytes"},
        {"{ type = 'clock' }", "a clock needs `ends` or `began`"},
        {"{ type = 'button', label = 'a', message = '' }", "message: must be text of 1 to 500"},
        {"{ type = 'list', rows = { 'a' } }", "a row: must be a list"},
        {"{ type = 'row', items = { { type = 'prompt' } } }", "a prompt cannot be in another"},
        {"{ type = 'marker', label = 'a', boat = 'Nemo' }", "nothing is called \"Nemo\""},
        {"loop", "holds itself"},
    };
    char lua[4096];
    FILE *out = fmemopen(lua, sizeof lua, "w");
    fputs("on.tick = function() end local loop = { type = 'row' } loop.items = { loop }\n"
          "print(pcall(function() for i = 1, 65 do game.show('everyone', i, { type = 'prompt' })"
          " end end))\n",
          out);
    fputs("print(pcall(game.broadcast, '\\0ui*[]'))\n", out);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fprintf(out, "print(pcall(game.show, 'everyone', '1', %s))\n", cases[i][0]);
    }
    cr_assert(fclose(out) == 0);
    stage_open((stage_desc){.level = SEA(""), lua});
    expect_text(stage.log, "starts as only a widget may");
    expect_text(stage.log, "at most 64 widgets");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_text(stage.log, cases[i][1]);
    }
}
