/* What the store reads back: a save's note and its level, and a value or a player's row that an
 * operator may have edited. A part's first byte says which it is. */
#include "net/session/session_state.h"
#include "server/library/server_state.h"
#include "tests/fuzz/support/fuzz.h"

#include <stdio.h>
#include <string.h>

enum {
    NOTE,
    VALUE,
    LEVEL,
    PLAYER,
    KIND_COUNT,
};

enum {
    VISIT_TICKS = 5
};

/* Whatever loads must be stored again, unless it is too large, and then load again. */
static char script[] = "local Ship = {} Ship.__index = Ship\n"
                       "function on.start() game.store('ship', setmetatable({}, Ship)) end\n"
                       "function on.admin()\n"
                       "  local loads, value = pcall(game.load, 'given')\n"
                       "  if not loads then return end\n"
                       "  local stores, why = pcall(game.store, 'again', value)\n"
                       "  assert(stores or why:find('KiB'), why)\n"
                       "  game.load('again')\n"
                       "end\n";

static tw_server *create_server(void) {
    fuzz_serve_files(&(fuzz_part){(uint8_t *)script, strlen(script)}, 1);
    const tw_server_desc desc = {sizeof desc,       TW_SERVER_NO_SOCKET,
                                 .level = "offing", .rules = "main.lua",
                                 .max_players = 1,  .rules_budget_ms = 60000};
    tw_server *server = NULL;
    FUZZ_REQUIRE(tw_server_create(&desc, &server, NULL, 0) == TW_OK && tw_server_tick(server));
    return server;
}

static void try_value(const fuzz_part *text) {
    static tw_server *server;
    server = server != NULL ? server : create_server();
    tw_server_write_key(server, "given", text->data, (uint32_t)text->size);
    tw_server_admin_message(server, "{}", &(const char *){0});
    store_end_tick(server->store, 0, 0); /* A whole tick would take most of the time. */
    FUZZ_REQUIRE(script_count_errors(server->game.script) == 0);
}

static game_store *open_from(const byte_writer *note) {
    char file[SOURCE_PATH_CAPACITY];
    snprintf(file, sizeof file, "%s/a.twr", fuzz_scratch_folder());
    return store_open(&(store_desc){.save_file = file, .note = note}, NULL);
}

/* A store that opens is saved, and opens from that with the same contents. */
static void try_note(const fuzz_part *note) {
    game_store *first = open_from(&(byte_writer){note->data, note->size, note->size});
    if (first == NULL) {
        return;
    }
    byte_writer saved = {0}, again = {0};
    FUZZ_REQUIRE(store_encode_whole(first, &saved, NULL));
    game_store *second = open_from(&saved);
    FUZZ_REQUIRE(second != NULL && store_encode_whole(second, &again, NULL));
    FUZZ_REQUIRE(saved.size == again.size && memcmp(saved.data, again.data, saved.size) == 0);
    store_close(first, false, NULL);
    store_close(second, false, NULL);
    twr_buffer_free(&saved);
    twr_buffer_free(&again);
}

/* What is restored is saved again as something that restores. */
static void try_level(const fuzz_part *state) {
    static level_choice choice, again;
    static const level_choice given = {.source = "/moved/first.json"};
    if (state->size == 0 ||
        !level_choice_restore(&choice, &(byte_writer){state->data, state->size, state->size})) {
        return;
    }
    char source[SOURCE_PATH_CAPACITY];
    level_choice_locate_later(&choice, &given, source);
    FUZZ_REQUIRE(text_is_plain(choice.name, strlen(choice.name)));
    byte_writer saved = {0};
    FUZZ_REQUIRE(twr_buffer_encode(&saved, level_choice_save, &choice) &&
                 level_choice_restore(&again, &saved) && strcmp(choice.source, again.source) == 0);
    twr_buffer_free(&saved);
}

/* ---- A player who comes back ---- */

static char harbour[] =
    "{\"persistent\": true, \"size\": [200, 200], \"tick_rate\": 20, \"max_boats\": 4,"
    " \"terrain\": {\"heights\": [[3, 3], [-9, -9]], \"cell\": 200}, \"water\": [{}],"
    " \"boats\": [{\"name\": \"Tern\", \"class\": \"dinghy\", \"at\": [8, 30]}],"
    " \"berths\": [{\"boat\": \"Tern\", \"bollard\": [8, 35]}],"
    " \"spawns\": [{\"class\": \"amphibian\", \"at\": [0, 30]}]}";

static tw_server *open_harbour(char account[NAME_CAPACITY]) {
    fuzz_serve_files(&(fuzz_part){(uint8_t *)harbour, strlen(harbour)}, 1);
    const tw_server_desc desc = {sizeof desc, TW_SERVER_NO_SOCKET, .level = "main.json",
                                 .max_players = 1};
    tw_server *server = NULL;
    FUZZ_REQUIRE(tw_server_create(&desc, &server, NULL, 0) == TW_OK && tw_server_tick(server));
    guest_account_of_name(&system_services, "Ann", account);
    return server;
}

/* Whether she got in. She has left again by then. */
static bool visit(tw_server *server) {
    tw_client *client = NULL;
    const tw_client_desc desc = {sizeof desc, TW_CLIENT_LIGHT, .name = "Ann"};
    FUZZ_REQUIRE(tw_server_connect(server, &desc, &client) == TW_OK);
    bool has_played = false;
    for (int tick = 0; tick < VISIT_TICKS; tick++) {
        tw_client_update(client, tick / 20.0);
        tw_server_tick(server);
        has_played |= world_count(server->game.world, ENTITY_PERSON) > 0;
    }
    tw_client_destroy(client);
    tw_server_tick(server);
    tw_server_tick(server);
    FUZZ_REQUIRE(world_count(server->game.world, ENTITY_PERSON) == 0);
    return has_played;
}

/* Whoever gets in leaves a row that can be read. */
static void try_player(const fuzz_part *row) {
    char account[NAME_CAPACITY];
    tw_server *server = open_harbour(account);
    store_set(server->store, STORE_PLAYERS, account, row->data, row->size, NULL);
    if (visit(server)) {
        absent_player absent;
        FUZZ_REQUIRE(absent_player_read(&absent, server->store, account, NULL));
        absent_player_free(&absent);
    }
    tw_server_destroy(server);
}

void fuzz_run(const fuzz_part *parts, size_t count) {
    static void (*const tries[KIND_COUNT])(const fuzz_part *) = {
        [NOTE] = try_note, [VALUE] = try_value, [LEVEL] = try_level, [PLAYER] = try_player};
    for (size_t i = 0; i < count; i++) {
        const fuzz_part rest = {parts[i].data + 1, parts[i].size - 1};
        tries[parts[i].data[0] % KIND_COUNT](&rest);
    }
}

static void seed(uint8_t kind, const void *data, size_t size) {
    seed_start_part(kind);
    seed_put(data, size);
    seed_finish();
}

static void seed_harbour(void) {
    static const char laden[] =
        "{\"person\":{\"level\":\"main.json\",\"at\":[1,0,40],\"boat\":7,\"boat_class\":\"ship\","
        "\"own_boat\":true,\"deck\":[1,2],\"values\":[1,0,0,0,0,0,0,-9],\"secrets\":1},\"boats\":["
        "{\"class\":\"ship\",\"name\":\"Auk\",\"level\":\"main.json\",\"id\":7,\"at\":[40,0,60],"
        "\"heading\":90,\"depth\":5,\"health\":0.5,\"fire\":0.2,\"flood\":0.1,\"cargo\":900,"
        "\"speed\":2,\"thrust\":2,\"steering\":2,\"grip\":2},"
        "{\"class\":\"amphibian\",\"at\":[0,0,-90],\"mode\":\"afloat\",\"surface\":4}]}";
    seed(PLAYER, laden, strlen(laden));
    char account[NAME_CAPACITY];
    tw_server *server = open_harbour(account);
    byte_reader row;
    FUZZ_REQUIRE(tw_server_set_owner(server, tw_server_find(server, TW_KIND_BOAT, "Tern"),
                                     account) == TW_OK &&
                 visit(server) &&
                 store_get(server->store, STORE_PLAYERS, account, &row, NULL) == TW_OK);
    seed(PLAYER, row.data, row.size);
    tw_server_destroy(server);

    static const level_choice later = {.source = "/game/reefs/second.json",
                                       .origin = "/game/first.json",
                                       .next = "cove",
                                       .rounds_played = 2};
    byte_writer state = {0};
    FUZZ_REQUIRE(twr_buffer_encode(&state, level_choice_save, &later));
    seed(LEVEL, state.data, state.size);
    twr_buffer_free(&state);
}

void fuzz_make_seeds(void) {
    seed_harbour();
    static const char *const values[] = {
        "{\"gold\":12,\"holds\":[\"rum\",true,null],\"rate\":2.0e3}",
        "{\"$pairs\":[[7,{\"$number\":\"-inf\"}],[{\"$bytes\":\"00ff\"},{}]]}",
        "{\"$root\":[{\"$ref\":1}],\"$tables\":[{\"$metatable\":{\"$ref\":1},\"__mode\":\"k\"}]}",
    };
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        seed(VALUE, values[i], strlen(values[i]));
    }
    tw_server *server = create_server();
    byte_reader ship;
    FUZZ_REQUIRE(store_get(server->store, STORE_KEYS, "ship", &ship, NULL) == TW_OK);
    seed(VALUE, ship.data, ship.size);
    byte_writer note = {0};
    FUZZ_REQUIRE(store_set(server->store, STORE_PLAYERS, "ann", "boat", 4, NULL) == TW_OK &&
                 store_encode_whole(server->store, &note, NULL));
    seed(NOTE, note.data, note.size);
    twr_buffer_free(&note);
    tw_server_destroy(server);
}
