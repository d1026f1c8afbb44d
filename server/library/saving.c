/* What a recording keeps of a game.
 *
 * The rules' state is for a resume: the script's path, the store, and the values with their
 * secrets. The public state is for a playback: a run of the messages that would bring a client up
 * to date. A match without rules has neither. */
#include "server/library/embedded.h"

#include <string.h>

/* clang-format off */
#define SAVED_GAME_ROWS(X) \
    X(TEXT,  script, "Its path", SOURCE_PATH_CAPACITY) \
    X(FLAG,  stock,  "Whether that is among the stock files", 0) \
    X(WHOLE, keys,   "How many of the store's follow; values follow those", 0, STORE_MAX_KEYS, 0)

#define SAVED_KEY_ROWS(X) \
    X(TEXT,  key,  "In the store", NAME_CAPACITY) \
    X(WHOLE, size, "Of the bytes that follow", 1, STORE_MAX_BYTES, REQUIRED)

RECORD_DECLARE(saved_game, SAVED_GAME_ROWS);
RECORD_DECLARE(saved_key, SAVED_KEY_ROWS);
RECORD_DEFINE(saved_game, SAVED_GAME_ROWS)
RECORD_DEFINE(saved_key, SAVED_KEY_ROWS)
/* clang-format on */

/* ---- The store ---- */

/* With a null key, a free place. */
static stored_bytes *find_stored(tw_server *server, const char *key) {
    for (stored_bytes *stored = server->store; stored < server->store + STORE_MAX_KEYS; stored++) {
        if (stored->bytes.size > 0 ? key != NULL && strcmp(stored->key, key) == 0 : key == NULL) {
            return stored;
        }
    }
    return NULL;
}

tw_result tw_server_store(tw_server *server, const char *key, const void *bytes, uint32_t size) {
    if (server == NULL || key == NULL || strlen(key) >= NAME_CAPACITY ||
        !text_is_plain(key, strlen(key))) {
        return server_fail(server, TW_ERROR_ARGUMENT, "key: must be under %d bytes of plain text",
                           NAME_CAPACITY);
    }
    if (size > STORE_MAX_BYTES || (bytes == NULL && size > 0)) {
        return server_fail(server, TW_ERROR_ARGUMENT, "bytes: must be at most 1 MiB, and not null");
    }
    stored_bytes *stored = find_stored(server, key);
    stored = stored != NULL ? stored : find_stored(server, NULL);
    if (stored == NULL) {
        return server_fail(server, TW_ERROR_FULL, "the store has %d keys already", STORE_MAX_KEYS);
    }
    byte_writer copy = {0};
    if (size > 0 && !twr_buffer_put(&copy, bytes, size)) {
        return server_fail(server, TW_ERROR_MEMORY, "out of memory");
    }
    twr_buffer_free(&stored->bytes);
    stored->bytes = copy;
    memmove(stored->key, key, strlen(key) + 1);
    return TW_OK;
}

tw_result tw_server_get_stored(tw_server *server, const char *key, const void **bytes,
                               uint32_t *size) {
    if (server == NULL || key == NULL || bytes == NULL || size == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "an argument is null");
    }
    const stored_bytes *stored = find_stored(server, key);
    if (stored == NULL) {
        return server_fail(server, TW_ERROR_NOT_FOUND, "nothing is stored under \"%.64s\"", key);
    }
    *bytes = stored->bytes.data;
    *size = (uint32_t)stored->bytes.size;
    return TW_OK;
}

/* ---- Saving ---- */

static void ask_hooks_to_save(tw_server *server) {
    const bool was_read_only = server->read_only;
    server->read_only = true;
    for (const tw_hooks *hooks = server->hooks; hooks < server->hooks + HOOK_OWNER_COUNT; hooks++) {
        if (hooks->save != NULL) {
            hooks->save(hooks->context, server);
        }
    }
    server->read_only = was_read_only;
}

static void encode_rules(const void *subject, byte_writer *writer) {
    tw_server *server = (tw_server *)subject;
    ask_hooks_to_save(server);
    saved_game game = {.stock = server->script_path.stock};
    if (text_is_plain(server->script_path.text, strlen(server->script_path.text))) {
        memcpy(game.script, server->script_path.text, sizeof game.script);
    }
    for (int i = 0; i < STORE_MAX_KEYS; i++) {
        game.keys += server->store[i].bytes.size > 0;
    }
    const value_board *values = match_values(server->match);
    if (game.script[0] == '\0' && game.keys == 0 && values->revision == 0) {
        return;
    }
    record_encode(saved_game_schema(), &game, writer);
    for (const stored_bytes *stored = server->store; stored < server->store + STORE_MAX_KEYS;
         stored++) {
        if (stored->bytes.size > 0) {
            saved_key key = {.size = (int64_t)stored->bytes.size};
            memcpy(key.key, stored->key, sizeof key.key);
            record_encode(saved_key_schema(), &key, writer);
            bytes_put(writer, stored->bytes.data, stored->bytes.size);
        }
    }
    values_save(values, server->world, writer);
}

static void add_to_run(void *run, const net_message *message) {
    message_run_put(run, message);
}

static void encode_public(const void *subject, byte_writer *writer) {
    const tw_server *server = subject;
    values_tell(match_values(server->match), &(value_reader){0},
                &(value_order){server->world, .context = writer, .send = add_to_run});
    flights_save(&server->flights, writer);
}

/* ---- Restoring ---- */

static bool read_header(const twr_notebook *notes, byte_reader *reader, saved_game *game) {
    const byte_writer *state = &notes->states[TWR_STATE_RULES];
    *reader = (byte_reader){.data = state->data, .size = state->size};
    *game = (saved_game){0};
    return state->size == 0 || record_decode(saved_game_schema(), game, reader, NULL);
}

twr_notes saving_notes(tw_server *server) {
    return (twr_notes){.states = {[TWR_STATE_RULES] = {encode_rules, server},
                                  [TWR_STATE_PUBLIC] = {encode_public, server},
                                  [TWR_STATE_MATCH] = {progress_save, server}}};
}

bool saving_write(tw_server *server, const char *path, sim_problem *problem) {
    twr_notes notes = saving_notes(server);
    notes.names = &server->names;
    return host_save(server->host, path, notes, problem);
}

bool saving_read_script_path(const twr_notebook *notes, source_path *path) {
    saved_game game;
    if (!read_header(notes, &(byte_reader){0}, &game)) {
        return false;
    }
    path->stock = game.stock != 0;
    memcpy(path->text, game.script, sizeof path->text);
    return true;
}

bool saving_restore(tw_server *server, const twr_notebook *notes) {
    byte_reader reader;
    saved_game game;
    bool ok = read_header(notes, &reader, &game);
    for (int64_t i = 0; ok && i < game.keys; i++) {
        saved_key key;
        ok = record_decode(saved_key_schema(), &key, &reader, NULL) &&
             tw_server_store(server, key.key, bytes_get(&reader, (size_t)key.size),
                             (uint32_t)key.size) == TW_OK;
    }
    flights_restore(&server->flights, &notes->states[TWR_STATE_PUBLIC]);
    return ok && values_restore(match_values(server->match), &reader);
}
