#include "server/host/loop.h"

#include "server/host/schedule.h"
#include "server/host/signals.h"

#include <signal.h>
#include <uv.h>

enum {
    NS_PER_MS = 1000000,
    LINGER_MS = 1500, /* The longest wait for clients to hear that the server stops. */
    LINGER_POLL_MS = 5,
};

typedef struct server_loop {
    server_host *host;
    const loop_desc *desc;
    loop_stats *stats;
    tick_schedule schedule;
    uint64_t max_ticks;     /* Of that schedule. */
    uint64_t linger_end_ms; /* 0 while the match runs. */
    uv_loop_t *uv;
    uv_timer_t timer;
    uv_idle_t haste; /* Runs in place of the timer while a tick is overdue. */
    uv_signal_t interrupt, terminate, hang_up;
    int terminals; /* How many of the standard streams were one at the start. */
} server_loop;

static void close_own_handle(uv_handle_t *handle, void *loop) {
    if (handle->data == loop && !uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

static void finish(server_loop *loop) {
    uv_walk(loop->uv, close_own_handle, loop);
    uv_stop(loop->uv);
}

static void on_linger(uv_timer_t *timer) {
    server_loop *loop = timer->data;
    if (!host_idle(loop->host) || uv_now(loop->uv) >= loop->linger_end_ms) {
        finish(loop);
    }
}

static void stop(server_loop *loop) {
    uv_idle_stop(&loop->haste);
    host_stop(loop->host);
    loop->linger_end_ms = uv_now(loop->uv) + LINGER_MS;
    uv_timer_start(&loop->timer, on_linger, 0, LINGER_POLL_MS);
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    server_loop *loop = handle->data;
    if (loop->linger_end_ms == 0) {
        stop(loop);
    } else {
        finish(loop);
    }
}

static void on_hang_up(uv_signal_t *handle, int number) {
    (void)number;
    server_loop *loop = handle->data;
    if (loop->linger_end_ms != 0) {
        return;
    }
    if (signals_lost_terminal(loop->terminals)) {
        stop(loop);
    } else {
        loop->desc->on_sighup(loop->desc->context);
    }
}

void loop_tick(server_host *host, loop_stats *stats) {
    const uint64_t began_ns = uv_hrtime();
    host_tick(host);
    stats->ticks++;
    stats->busy_ns += uv_hrtime() - began_ns;
}

static void take_turn(server_loop *loop);

static void on_timer(uv_timer_t *timer) {
    take_turn(timer->data);
}

static void on_haste(uv_idle_t *haste) {
    take_turn(haste->data);
}

/* libuv counts whole milliseconds, so the timer is set afresh for each deadline. It is never set to
 * none, because a timer that is always due would shut out the signals. */
static void await_tick(server_loop *loop) {
    const uint64_t now_ns = uv_hrtime();
    const uint64_t due_ns = schedule_next_ns(&loop->schedule);
    if (due_ns > now_ns) {
        uv_timer_start(&loop->timer, on_timer, (due_ns - now_ns) / NS_PER_MS + 1, 0);
    } else {
        uv_idle_start(&loop->haste, on_haste);
    }
}

static uint32_t tick_rate_of(const server_host *host) {
    return level_tick_rate(world_level(match_world(host_match(host))));
}

/* Another level may have another. */
static void follow_tick_rate(server_loop *loop) {
    tick_schedule *schedule = &loop->schedule;
    const uint32_t tick_rate = tick_rate_of(loop->host);
    if (tick_rate != schedule->tick_rate) {
        if (loop->max_ticks != UINT64_MAX) {
            loop->max_ticks = (loop->max_ticks - schedule->ticks) * tick_rate / schedule->tick_rate;
        }
        *schedule = (tick_schedule){.start_ns = schedule_next_ns(schedule),
                                    .tick_rate = tick_rate,
                                    .late_ticks = schedule->late_ticks};
    }
}

static void take_turn(server_loop *loop) {
    uv_idle_stop(&loop->haste);
    if (schedule_take(&loop->schedule, uv_hrtime())) {
        loop->stats->late_ticks = loop->schedule.late_ticks;
        loop_tick(loop->host, loop->stats);
    }
    uv_update_time(loop->uv);
    follow_tick_rate(loop);
    if (loop->schedule.ticks >= loop->max_ticks || session_is_over(host_session(loop->host))) {
        stop(loop);
    } else {
        await_tick(loop);
    }
}

static int watch_signal(server_loop *loop, uv_signal_t *handle, int number) {
    const int error = uv_signal_init(loop->uv, handle);
    handle->data = loop;
    return error != 0 ? error
                      : uv_signal_start(handle, number == SIGHUP ? on_hang_up : on_signal, number);
}

static int start(server_loop *loop) {
    int error = uv_timer_init(loop->uv, &loop->timer);
    uv_idle_init(loop->uv, &loop->haste); /* It cannot fail. */
    loop->timer.data = loop->haste.data = loop;
    if (error == 0 && loop->desc->handle_signals) {
        error = watch_signal(loop, &loop->interrupt, SIGINT);
        error = error != 0 ? error : watch_signal(loop, &loop->terminate, signals_other_stop);
    }
    if (error == 0 && loop->desc->on_sighup != NULL) {
        loop->terminals = signals_count_terminals();
        error = watch_signal(loop, &loop->hang_up, SIGHUP);
    }
    if (error != 0) {
        return error;
    }
    loop->max_ticks = loop->desc->max_ticks != 0 ? loop->desc->max_ticks : UINT64_MAX;
    loop->schedule =
        (tick_schedule){.start_ns = uv_hrtime(), .tick_rate = tick_rate_of(loop->host)};
    return uv_timer_start(&loop->timer, on_timer, 0, 0);
}

bool loop_run(server_host *host, const loop_desc *desc, loop_stats *stats, sim_problem *problem) {
    server_loop loop = {.host = host, .desc = desc, .stats = stats, .uv = host_loop(host)};
    const int error = start(&loop);
    if (error != 0) {
        finish(&loop);
    }
    host_run(host);
    return error == 0 || problem_set(problem, "", "cannot start the loop: %s", uv_strerror(error));
}

void loop_linger(server_host *host) {
    for (int waited_ms = 0; waited_ms < LINGER_MS && host_idle(host); waited_ms += LINGER_POLL_MS) {
        uv_sleep(LINGER_POLL_MS);
    }
}
