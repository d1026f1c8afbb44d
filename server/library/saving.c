/* What a recording keeps of a game.
 *
 * The rules' state is for a resume: the script's path, the attachments, and the values with their
 * secrets. The public state is for a playback: a run of the messages that would bring a client up
 * to date. A match without rules has neither. */
#include "server/library/server_state.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    /* Saves must work for this long before the log says so, or a fault that comes and goes would
     * fill the log. */
    RECOVERY_SECONDS = 3
};

/* clang-format off */
#define SAVED_GAME_ROWS(X) \
    X(TEXT,  script, "Its path, if that is plain text", SOURCE_PATH_CAPACITY) \
    X(FLAG,  stock,  "Whether that is among the stock files", 0) \
    X(WHOLE, keys,   "How many attachments follow; values follow those", 0, MAX_ATTACHMENTS, 0) \
    X(WHOLE, path_size,   "Of any other path, whose bytes come before the keys", 0, SOURCE_PATH_CAPACITY - 1, 0) \
    X(WHOLE, folder_size, "Of the folder that it is relative to, whose bytes come next", 0, SOURCE_PATH_CAPACITY - 1, 0) \
    X(WHOLE, began_seconds, "Of simulated time, at tick 0", 0, INT64_C(1) << 40, 0)

#define SAVED_KEY_ROWS(X) \
    X(TEXT,  key,  "Of the attachment", NAME_CAPACITY) \
    X(WHOLE, size, "Of the bytes that follow", 1, ATTACHMENT_MAX_BYTES, REQUIRED)

RECORD_DECLARE(saved_game, SAVED_GAME_ROWS);
RECORD_DECLARE(saved_key, SAVED_KEY_ROWS);
RECORD_DEFINE(saved_game, SAVED_GAME_ROWS)
RECORD_DEFINE(saved_key, SAVED_KEY_ROWS)
/* clang-format on */

/* ---- Saving ---- */

static uint64_t tick_rate_of(const tw_server *server) {
    return level_tick_rate(world_level(server->game.world));
}

static void report_save(tw_server *server) {
    save_record *saves = &server->game.saves;
    const uint64_t tick = world_tick(server->game.world);
    const char *failure =
        server->game.script != NULL ? script_save_failure(server->game.script) : NULL;
    if (failure != NULL) {
        snprintf(saves->obstacle, sizeof saves->obstacle, "%s", failure);
    }
    if (saves->obstacle[0] == '\0') {
        saves->saved_tick = tick;
        if (saves->recovery_tick != 0 && tick >= saves->recovery_tick) {
            saves->recovery_tick = 0;
            tw_server_log(server, TW_LOG_WARNING, "the rules' state is being saved again");
        }
        return;
    }
    if (saves->recovery_tick == 0) {
        server_log(server, TW_LOG_WARNING,
                   "the rules' state cannot be saved, and a resume would have that of tick %" PRIu64
                   ": %s",
                   saves->saved_tick, saves->obstacle);
        if (failure != NULL) {
            script_log_traceback(server->game.script);
        }
    }
    saves->recovery_tick = tick + RECOVERY_SECONDS * tick_rate_of(server);
}

static void ask_hooks_to_save(tw_server *server) {
    const bool was_read_only = server->read_only;
    server->read_only = server->game.saves.is_asking = true;
    server->game.saves.obstacle[0] = '\0';
    for (const tw_hooks *hooks = server->game.hooks; hooks < server->game.hooks + HOOK_OWNER_COUNT;
         hooks++) {
        if (hooks->save != NULL) {
            hooks->save(hooks->context, server);
        }
    }
    server->read_only = was_read_only;
    server->game.saves.is_asking = false;
    report_save(server);
}

static void put_rules(const tw_server *server, byte_writer *writer) {
    const char *path = server->game.script_path.text;
    saved_game game = {.stock = server->game.script_path.stock,
                       .folder_size = (int64_t)strlen(server->game.script_folder),
                       .began_seconds = server->game.began_seconds};
    if (text_is_plain(path, strlen(path))) {
        memcpy(game.script, path, sizeof game.script);
    } else {
        game.path_size = (int64_t)strlen(path);
    }
    for (int i = 0; i < MAX_ATTACHMENTS; i++) {
        game.keys += server->game.attachments[i].bytes.size > 0;
    }
    const value_board *values = match_values(server->game.match);
    if (path[0] == '\0' && game.keys == 0 && game.began_seconds == 0 && values->revision == 0) {
        return;
    }
    record_encode(saved_game_schema(), &game, writer);
    bytes_put(writer, path, (size_t)game.path_size);
    bytes_put(writer, server->game.script_folder, (size_t)game.folder_size);
    for (const save_attachment *attached = server->game.attachments;
         attached < server->game.attachments + MAX_ATTACHMENTS; attached++) {
        if (attached->bytes.size > 0) {
            saved_key key = {.size = (int64_t)attached->bytes.size};
            memcpy(key.key, attached->key, sizeof key.key);
            record_encode(saved_key_schema(), &key, writer);
            bytes_put(writer, attached->bytes.data, attached->bytes.size);
        }
    }
    values_save(values, server->game.world, writer);
}

/* The journal calls again with more room if the bytes do not fit. They must then be the same, so
 * the hooks are not asked twice. */
static void encode_rules(const void *subject, byte_writer *writer) {
    tw_server *server = (tw_server *)subject;
    if (!server->game.saves.is_current && !server->game.saves.is_held) {
        ask_hooks_to_save(server);
        server->game.saves.recording_is_behind = server->game.saves.obstacle[0] != '\0';
    }
    put_rules(server, writer);
    server->game.saves.is_current = !bytes_fit(writer);
}

static void add_to_run(void *run, const net_message *message) {
    message_run_put(run, message);
}

static void encode_public(const void *subject, byte_writer *writer) {
    const tw_server *server = subject;
    values_tell(match_values(server->game.match), &(value_reader){0},
                &(value_order){server->game.world, .context = writer, .send = add_to_run});
    projectiles_save(&server->game.projectiles, writer);
}

/* ---- Restoring ---- */

static void get_path(byte_reader *reader, int64_t size, char path[SOURCE_PATH_CAPACITY]) {
    const uint8_t *bytes = size > 0 ? bytes_get(reader, (size_t)size) : NULL;
    if (bytes != NULL) {
        memcpy(path, bytes, (size_t)size);
        path[size] = '\0';
    }
}

static bool read_header(const twr_notebook *notes, byte_reader *reader, saved_game *game,
                        char folder[SOURCE_PATH_CAPACITY]) {
    const byte_writer *state = &notes->states[TWR_STATE_RULES];
    *reader = (byte_reader){.data = state->data, .size = state->size};
    *game = (saved_game){0};
    if (state->size > 0 && !record_decode(saved_game_schema(), game, reader, NULL)) {
        return false;
    }
    get_path(reader, game->path_size, game->script);
    get_path(reader, game->folder_size, folder);
    return !reader->failed;
}

twr_notes saving_notes(tw_server *server) {
    return (twr_notes){.states = {[TWR_STATE_RULES] = {encode_rules, server},
                                  [TWR_STATE_PUBLIC] = {encode_public, server},
                                  [TWR_STATE_MATCH] = {progress_save, server},
                                  [TWR_STATE_STORE] = {store_encode_note, server->store},
                                  [TWR_STATE_LEVEL] = {level_choice_save, &server->game.choice}}};
}

bool saving_write(tw_server *server, const char *path, sim_problem *problem) {
    ask_hooks_to_save(server);
    if (server->game.saves.obstacle[0] != '\0') {
        return problem_set(problem, path, "not saved: %s", server->game.saves.obstacle);
    }
    byte_writer whole_store = {0};
    sim_problem cause;
    if (!store_encode_whole(server->store, &whole_store, &cause)) {
        twr_buffer_free(&whole_store);
        return problem_set(problem, path, "not saved: %s", cause.message);
    }
    twr_notes notes = saving_notes(server);
    notes.states[TWR_STATE_STORE] = (twr_state_source){twr_state_copy, &whole_store};
    notes.names = &server->game.names;
    server->game.saves.is_held = true;
    const bool written = recording_save(host_recording_of(server->host), path, notes, problem);
    server->game.saves.is_held = false;
    twr_buffer_free(&whole_store);
    return written;
}

saving_status saving_describe(const tw_server *server) {
    saving_status status = recording_describe(host_recording_of(server->host));
    const bool is_recorded = status.saving || status.unsaved_seconds > 0;
    if (is_recorded && server->game.saves.obstacle[0] != '\0') {
        const uint64_t seconds =
            (world_tick(server->game.world) - server->game.saves.saved_tick) / tick_rate_of(server);
        status.saving = false;
        status.unsaved_seconds =
            seconds > status.unsaved_seconds ? seconds : status.unsaved_seconds;
    }
    return status;
}

bool saving_is_whole(const tw_server *server, sim_problem *problem) {
    return !server->game.saves.recording_is_behind ||
           problem_set(problem, "", "the rules' state after tick %" PRIu64 " is not saved: %s",
                       server->game.saves.saved_tick, server->game.saves.obstacle);
}

bool saving_read_script_path(tw_server *server, const twr_notebook *notes) {
    source_path *path = &server->game.script_path;
    saved_game game;
    if (!read_header(notes, &(byte_reader){0}, &game, server->game.script_folder)) {
        return false;
    }
    path->stock = game.stock != 0;
    memcpy(path->text, game.script, sizeof path->text);
    return true;
}

bool saving_restore(tw_server *server, const twr_notebook *notes) {
    byte_reader reader;
    saved_game game;
    bool ok = read_header(notes, &reader, &game, (char[SOURCE_PATH_CAPACITY]){0});
    for (int64_t i = 0; ok && i < game.keys; i++) {
        saved_key key;
        ok = record_decode(saved_key_schema(), &key, &reader, NULL) &&
             tw_server_store(server, key.key, bytes_get(&reader, (size_t)key.size),
                             (uint32_t)key.size) == TW_OK;
    }
    server->game.began_seconds = game.began_seconds;
    projectiles_restore(&server->game.projectiles, &notes->states[TWR_STATE_PUBLIC]);
    return ok && values_restore(match_values(server->game.match), &reader);
}
