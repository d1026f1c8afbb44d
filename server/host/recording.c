#include "server/host/recording.h"

#include "net/session/members.h"

#include <inttypes.h>

enum {
    /* Of sound saving before the log says so, or a disk that comes and goes would fill it. */
    RECOVERY_MS = 3000
};

static const sim_world *world_of(const host_recording *recording) {
    return match_world(session_match(recording->session));
}

static uint64_t tick_rate_of(const host_recording *recording) {
    return level_tick_rate(world_level(world_of(recording)));
}

/* ---- The journal ---- */

static void on_command(void *context, const sim_command *command) {
    recorder_command(((const host_recording *)context)->recorder, command);
}

static void on_input(void *context, sim_id person, sim_input input) {
    recorder_input(((const host_recording *)context)->recorder, person, input);
}

static void on_news(void *context, const uint8_t *data, size_t size) {
    recorder_message(((const host_recording *)context)->recorder, data, size);
}

match_journal recording_journal(host_recording *recording) {
    return (match_journal){recording, on_command, on_input, NULL, on_news};
}

/* ---- Files ---- */

static twr_notes with_own_notes(const host_recording *recording, twr_notes notes) {
    notes.states[TWR_STATE_ROSTER] = (twr_state_source){session_export_members, recording->session};
    notes.states[TWR_STATE_AUTH] = (twr_state_source){auth_save, recording->auth};
    return notes;
}

static twr_recorder *start_recorder(const host_recording *recording, recorder_desc desc,
                                    sim_problem *problem) {
    desc.notes = with_own_notes(recording, desc.notes);
    return recorder_start(&desc, world_of(recording), problem);
}

void recording_begin_match(host_recording *recording, twr_notes notes) {
    recorder_begin_match(recording->recorder, world_of(recording),
                         with_own_notes(recording, notes));
}

bool recording_start(host_recording *recording, recorder_desc desc, sim_problem *problem) {
    if (desc.path == NULL && desc.archive == NULL) {
        return true;
    }
    desc.persistent = true;
    recording->recorder = start_recorder(recording, desc, problem);
    return recording->recorder != NULL;
}

bool recording_save(const host_recording *recording, const char *path, twr_notes notes,
                    sim_problem *problem) {
    twr_recorder *recorder = start_recorder(
        recording, (recorder_desc){.path = path, .pace = RECORDER_OFFLINE, .notes = notes},
        problem);
    return recorder != NULL && recorder_close(recorder, problem);
}

/* ---- Whether it keeps up ---- */

static void report_health(host_recording *recording) {
    const recorder_health health = recorder_describe(recording->recorder);
    const uint64_t now_ms = session_now_ms(recording->session);
    sim_problem news;
    if (!health.saving) {
        if (recording->recovery_ms == 0) {
            problem_set(&news, health.path,
                        "nothing after tick %" PRIu64 " is saved: %s; the server keeps trying",
                        health.saved_tick, health.obstacle.message);
            log_warning(recording->log, &news);
        }
        recording->recovery_ms = now_ms + RECOVERY_MS;
    } else if (recording->recovery_ms != 0 && now_ms >= recording->recovery_ms) {
        recording->recovery_ms = 0;
        problem_set(&news, recorder_file(recording->recorder), "the match is being saved again");
        log_warning(recording->log, &news);
    }
}

void recording_end_tick(host_recording *recording) {
    if (recording->recorder == NULL || session_is_in_intermission(recording->session)) {
        return;
    }
    recorder_step(recording->recorder, world_of(recording));
    if (match_is_over(session_match(recording->session))) {
        recorder_flush(recording->recorder);
    }
    report_health(recording);
}

saving_status recording_describe(const host_recording *recording) {
    if (recording->recorder == NULL) {
        return (saving_status){0};
    }
    const recorder_health health = recorder_describe(recording->recorder);
    const uint64_t unsaved_ticks = world_tick(world_of(recording)) - health.saved_tick;
    return (saving_status){health.saving, unsaved_ticks / tick_rate_of(recording)};
}
