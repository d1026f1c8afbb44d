/* What the store reads back: a save's note, and a value that an operator may have edited. A part's
 * first byte says which it is. */
#include "server/library/server_state.h"
#include "tests/fuzz/support/fuzz.h"

#include <stdio.h>
#include <string.h>

enum {
    NOTE,
    VALUE,
    KIND_COUNT,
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

void fuzz_run(const fuzz_part *parts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const fuzz_part rest = {parts[i].data + 1, parts[i].size - 1};
        (parts[i].data[0] % KIND_COUNT == NOTE ? try_note : try_value)(&rest);
    }
}

static void seed(uint8_t kind, const void *data, size_t size) {
    seed_start_part(kind);
    seed_put(data, size);
    seed_finish();
}

void fuzz_make_seeds(void) {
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
