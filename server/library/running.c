/* The public calls that run a server: by hand, by a game's frames, or in real time. */
#include "server/library/server_state.h"

#include <math.h>

static const double longest_run_seconds = 1e9;
/* A game that has been held up for longer carries on from where it was. */
static const double longest_frame_seconds = 0.25;
static const double pulse_seconds = 0.25;

/* ---- By hand ---- */

uint32_t tw_server_tick(tw_server *server) {
    if (server_require_idle(server) != TW_OK || session_has_stopped(server->session)) {
        return 0;
    }
    server->ticking = true;
    if (!finish_stands(server)) {
        loop_tick(server->host, &server->stats);
    }
    server->ticking = false;
    if (session_is_over(server->session)) {
        host_stop(server->host);
    }
    return !session_has_stopped(server->session);
}

tw_result tw_server_stop(tw_server *server) {
    const tw_result result = server_require_idle(server);
    if (result == TW_OK && !session_has_stopped(server->session)) {
        host_stop(server->host);
    }
    return result;
}

/* ---- By frames ---- */

tw_result tw_server_set_paused(tw_server *server, uint32_t paused) {
    if (server == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    server->pacing.paused = paused != 0;
    return TW_OK;
}

static void idle(tw_server *server) {
    frame_pacing *pacing = &server->pacing;
    if (pacing->updated_at - pacing->pulsed_at >= pulse_seconds) {
        pacing->pulsed_at = pacing->updated_at;
        session_pulse(server->session);
    }
    server->ticking = true;
    host_idle(server->host);
    server->ticking = false;
}

uint32_t tw_server_update(tw_server *server, double now_seconds) {
    if (server_require_idle(server) != TW_OK) {
        return 0;
    }
    if (!library_is_time(now_seconds)) {
        server_fail(server, TW_ERROR_ARGUMENT, "now_seconds: must be a clock's reading");
        return 0;
    }
    frame_pacing *pacing = &server->pacing;
    if (!pacing->has_time) {
        pacing->has_time = true;
        pacing->updated_at = pacing->pulsed_at = now_seconds;
    }
    const double elapsed = fmin(fmax(now_seconds - pacing->updated_at, 0), longest_frame_seconds);
    pacing->updated_at = fmax(pacing->updated_at, now_seconds);
    if (pacing->paused) {
        idle(server);
    } else {
        pacing->ticks_due += elapsed * server->game.view.tick_rate;
    }
    /* Seconds that stand for a whole tick seldom multiply back to it exactly. */
    while (!pacing->paused && pacing->ticks_due > 1 - 1e-6 && tw_server_tick(server)) {
        pacing->ticks_due -= 1;
    }
    return !session_has_stopped(server->session);
}

/* ---- In real time ---- */

static void reload(void *server) {
    operator_reload(server, &(const char *){NULL}); /* It logs what comes of that. */
}

tw_result tw_server_run(tw_server *server, double seconds, uint32_t flags) {
    if (server_require_idle(server) != TW_OK) {
        return TW_ERROR_ARGUMENT;
    }
    const bool stopped = session_has_stopped(server->session);
    if (stopped || !(seconds >= 0 && seconds <= longest_run_seconds)) {
        return server_fail(server, TW_ERROR_ARGUMENT, "%s",
                           stopped ? "the match has stopped"
                                   : "seconds: must be from 0 to 1000000000");
    }
    const double ticks = round(seconds * level_tick_rate(world_level(server->game.world)));
    const loop_desc loop = {.max_ticks = seconds > 0 ? (uint64_t)fmax(1, ticks) : 0,
                            .handle_signals = (flags & TW_RUN_SIGNALS) != 0,
                            .on_sighup = flags & TW_RUN_SIGHUP ? reload : NULL,
                            .context = server};
    sim_problem problem;
    server->ticking = true;
    if (finish_stands(server)) {
        host_stop(server->host);
        server->ticking = false;
        return TW_OK;
    }
    server->has_run = loop_run(server->host, &loop, &server->stats, &problem);
    server->ticking = false;
    return server->has_run ? TW_OK : server_fail_with(server, TW_ERROR_UNSUPPORTED, &problem);
}
