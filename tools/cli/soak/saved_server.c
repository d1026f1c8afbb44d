#include "tools/cli/soak/saved_server.h"

#include "net/match/saving.h"
#include "net/record/writer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RECOVERY_MS = 1200, /* A new file is tried every second, and a failure takes ticks to learn. */
    SILENT_LOSS_MS =
        TWR_STALL_MS + 1000, /* The most that is unsaved while it says that it saves. */
};

static void require(saved_server *server, bool held, const char *what, const char *cause) {
    if (!held && !server->failed) {
        server->failed =
            !problem_set(&server->problem, "", "%s%s%s", what, cause[0] != '\0' ? ": " : "", cause);
    }
}

static void note_moment(saved_server *server) {
    require(server, save_audit_note(&server->audit, server->session, server->steps),
            "not enough memory for the audit", "");
}

static uint64_t tick_rate_of(const saved_server *server) {
    return level_tick_rate(world_level(match_world(server->match)));
}

static uint64_t ms_of(const saved_server *server, uint64_t ticks) {
    return ticks * 1000 / tick_rate_of(server);
}

static bool takes_every_write(disk_condition condition) {
    return condition == DISK_SOUND || condition == DISK_SHORT_WRITE;
}

/* ---- Recording ---- */

static void on_command(void *context, const sim_command *command) {
    const saved_server *server = context;
    recorder_command(server->recorder, command);
    server->desc.journal.command(server->desc.journal.context, command);
}

static void on_input(void *context, sim_id person, sim_input input) {
    const saved_server *server = context;
    recorder_input(server->recorder, person, input);
    server->desc.journal.input(server->desc.journal.context, person, input);
}

static void on_step(void *context, const sim_world *world) {
    const saved_server *server = context;
    server->desc.journal.stepped(server->desc.journal.context, world);
}

/* Lets the disk catch up, and takes the recorder's word for what is on it. */
static recorder_health settle(saved_server *server) {
    const recorder_health health =
        faulty_disk_settle(server->disk, server->recorder, (uint64_t)server->now_us / 1000);
    if (health.saved_mark >= server->first_mark) {
        server->audit.promised =
            server->first_moment + (uint32_t)(health.saved_mark - server->first_mark);
    }
    return health;
}

void saved_server_tick(saved_server *server) {
    sim_problem cause = {0};
    const int64_t tick_us = (int64_t)(1000000 / tick_rate_of(server));
    server->now_us += tick_us;
    session_tick(server->session);
    if (session_is_in_intermission(server->session)) {
        settle(server);
        return;
    }
    server->steps++;
    if (!server->failed) {
        require(server, store_audit_write(server->store, server->steps, &cause),
                "the store took no write", cause.message);
    }
    recorder_step(server->recorder, match_world(server->match));
    note_moment(server);
    if (server->failed) {
        return;
    }
    const recorder_health health = settle(server);
    require(server, store_audit_commit(server->store, server->recorder, &cause),
            "the store took no commit", cause.message);
    const uint64_t unsaved_ticks = world_tick(match_world(server->match)) - health.saved_tick;
    server->sound_us = takes_every_write(server->condition) ? server->sound_us + tick_us : 0;
    require(server, !health.saving || ms_of(server, unsaved_ticks) <= SILENT_LOSS_MS,
            "it says that it is saving, and has fallen behind", "");
    require(server,
            server->sound_us / 1000 < RECOVERY_MS ||
                (health.saving && unsaved_ticks <= tick_rate_of(server) / TWR_CHUNKS_PER_SECOND),
            "it does not keep up on a sound disk", health.obstacle.message);
}

void saved_server_set_disk(saved_server *server, disk_condition condition) {
    server->condition = condition;
    /* A fault may come and go within an intermission, which has no step. */
    server->sound_us = takes_every_write(condition) ? server->sound_us : 0;
    faulty_disk_set(server->disk, condition);
    if (server->recorder != NULL) {
        settle(server);
    }
}

static void end_stall(saved_server *server) {
    if (server->condition == DISK_STALLED_SYNC) {
        saved_server_set_disk(server, DISK_SOUND);
    }
}

static twr_notes notes_of(saved_server *server) {
    return (twr_notes){.states = {[TWR_STATE_ROSTER] = {session_export_members, server->session},
                                  [TWR_STATE_MATCH] = {save_encode_orders, server->match},
                                  [TWR_STATE_STORE] = {store_encode_note, server->store}}};
}

/* ---- From one match to the next ---- */

void saved_server_finish(saved_server *server, const char *result, uint32_t intermission_ms) {
    match_declare_over(server->match);
    recorder_flush(server->recorder);
    settle(server);
    session_tell_result(server->session, result, intermission_ms);
    session_begin_intermission(server->session);
}

void saved_server_change(saved_server *server, const sim_level *level) {
    match_desc desc = server->desc;
    desc.journal = match_describe(server->match)->journal;
    desc.level = level;
    desc.tick = 0;
    served_match next;
    sim_problem cause = {0};
    require(server, served_match_create(&next, session_describe(server->session), &desc, &cause),
            "it made no next match", cause.message);
    if (!server->failed) {
        note_moment(server);
        recorder_end_match(server->recorder);
        settle(server);
        match_wind_up(server->match);
        session_change_match(server->session, &next);
        server->match = session_match(server->session);
        server->first_moment = server->audit.count;
        note_moment(server);
        recorder_begin_match(server->recorder, match_world(server->match), notes_of(server));
        server->first_mark = recorder_mark(server->recorder);
        settle(server);
    }
    served_match_free(&next);
}

/* ---- Starting ---- */

static void start_recording(saved_server *server, twr_archive *archive) {
    server->first_moment = server->audit.count;
    server->sound_us = 0;
    note_moment(server);
    if (server->failed) {
        return;
    }
    const recorder_desc desc = {.notes = notes_of(server),
                                .archive = archive,
                                .file_ticks = server->file_ticks,
                                .persistent = true,
                                .starts_anyway = true,
                                .storage = faulty_disk_storage(server->disk)};
    sim_problem cause = {0};
    server->recorder = recorder_start(&desc, match_world(server->match), &cause);
    require(server, server->recorder != NULL, "it did not start", cause.message);
    if (server->recorder != NULL) {
        server->first_mark = recorder_mark(server->recorder);
        settle(server);
    }
}

static server_session *create_session(saved_server *server, const sim_world *world,
                                      sim_problem *problem) {
    match_desc desc = server->desc;
    desc.journal = (match_journal){server, on_command, on_input, on_step, NULL};
    desc.world = world;
    desc.tick = world != NULL ? 0 : desc.tick; /* As a real server, it knows no match's first. */
    desc.level = world != NULL ? world_level(world) : desc.level;
    session_desc session = server->session_desc;
    session.services = &system_services;
    session.resumable = true;
    return session_create(&session, &desc, problem);
}

static bool begin_match(saved_server *server, sim_problem *problem) {
    server->session = create_session(server, NULL, problem);
    server->match = server->session != NULL ? session_match(server->session) : NULL;
    return server->session != NULL;
}

static bool resume_match(saved_server *server, sim_problem *problem) {
    saved_match save;
    const resume_desc desc = {.path = server->folder, .sim_path = server->desc.path};
    const bool loaded = resume_load(&save, &desc, problem) &&
                        (save.world != NULL || problem_set(problem, "", "there is no save"));
    server_session *session = loaded ? create_session(server, save.world, problem) : NULL;
    if (session == NULL) {
        resume_free(&save);
        return false;
    }
    server->joins += session_count(server->session).joins;
    session_destroy(server->session);
    resume_free(&server->save);
    server->session = session;
    server->match = session_match(session);
    server->save = save;
    const byte_writer *roster = &save.replay.notes.states[TWR_STATE_ROSTER];
    const byte_writer *orders = &save.replay.notes.states[TWR_STATE_MATCH];
    return session_import_members(session, roster->data, roster->size, problem) &&
           (match_import_orders(server->match,
                                &(byte_reader){.data = orders->data, .size = orders->size}) ||
            problem_set(problem, "", "its orders are malformed")) &&
           save_audit_rewind(&server->audit, session, orders, problem);
}

static bool open_store(saved_server *server, twr_archive *archive, sim_problem *problem) {
    const saved_match *save = &server->save;
    const save_audit *audit = &server->audit;
    server->steps = audit->count > 0 ? audit->moments[audit->count - 1].steps : 0;
    server->store = store_open(
        &(store_desc){archive, save->file, .note = &save->replay.notes.states[TWR_STATE_STORE]},
        problem);
    return server->store != NULL && store_audit_check(server->store, server->steps, problem);
}

static void start(saved_server *server, bool (*make_match)(saved_server *, sim_problem *)) {
    sim_problem cause = {0};
    twr_archive *archive = twr_archive_open(server->folder, UINT64_MAX, &cause);
    require(server, archive != NULL && make_match(server, &cause), "it did not start",
            cause.message);
    if (!server->failed) {
        require(server, open_store(server, archive, &cause), "the store is not of its tick",
                cause.message);
    }
    if (!server->failed) {
        start_recording(server, archive);
    }
    twr_archive_close(archive);
}

void saved_server_open(saved_server *server, uint64_t disk_seed) {
    char parent[PATH_CAPACITY];
    folder_for_scratch(parent);
    if (!folder_make_unique(server->folder, parent, "truewake-soak-")) {
        server->failed = !problem_set(&server->problem, "",
                                      "cannot make a folder in %.100s: %s; set TMPDIR to another",
                                      parent, strerror(errno));
        server->folder[0] = '\0';
    }
    server->disk = faulty_disk_create(disk_seed);
    require(server, server->disk != NULL, "not enough memory for the disk", "");
    if (!server->failed) {
        start(server, begin_match);
    }
}

void saved_server_resume(saved_server *server) {
    if (!server->failed) {
        end_stall(server);
        start(server, resume_match);
    }
}

/* ---- Stopping ---- */

void saved_server_stop(saved_server *server) {
    end_stall(server);
    note_moment(server);
    sim_problem cause = {0};
    const bool whole = recorder_close(server->recorder, &cause);
    server->recorder = NULL;
    store_close(server->store, whole && server->condition != DISK_DYING, NULL);
    server->store = NULL;
    if (whole && !server->failed) {
        server->audit.promised = server->audit.count - 1;
    }
    require(server, whole || !takes_every_write(server->condition),
            "it stopped on a sound disk, and did not save the end", cause.message);
    if (server->condition == DISK_DYING) {
        server->crashes++;
        require(server, faulty_disk_cut_power(server->disk, server->folder),
                "the power could not be cut", "");
        saved_server_set_disk(server, DISK_SOUND);
    }
}

void saved_server_verify(saved_server *server, uint64_t *verified) {
    server->failed =
        server->failed || !save_audit_folder(server->folder, server->crashes, server->desc.path,
                                             verified, &server->problem);
}

void saved_server_close(saved_server *server) {
    if (server->recorder != NULL) {
        saved_server_stop(server);
    }
    store_close(server->store, false, NULL);
    session_destroy(server->session);
    resume_free(&server->save);
    save_audit_free(&server->audit);
    faulty_disk_destroy(server->disk);
    if (server->folder[0] != '\0') {
        folder_remove(server->folder);
    }
}
