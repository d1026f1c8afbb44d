#include "net/client/clock.h"

#include <math.h>

enum {
    SAMPLES_TO_START = 3,
    SAMPLES_PER_OUTLIER = 16, /* So few may be later than the offset: a spike is not chased. */
};

/* An input is then on time even if the first two packets that hold it are lost. */
static const double spare_ticks = 1.5;
static const double max_pace_change = 0.05;
static const double settle_seconds = 0.5;
/* Errors that a change of pace would take seconds to mend. */
static const double jump_if_behind_seconds = 0.1;
static const double wait_if_ahead_seconds = 0.25;
static const double longest_frame_seconds = 0.1;

static double ticks_from_origin(const client_clock *clock, uint64_t tick) {
    return tick >= clock->origin ? (double)(tick - clock->origin) : -(double)(clock->origin - tick);
}

static double latest_but_outliers(const client_clock *clock) {
    const uint64_t count =
        clock->sample_count < CLOCK_SAMPLES ? clock->sample_count : CLOCK_SAMPLES;
    double latest[CLOCK_SAMPLES / SAMPLES_PER_OUTLIER + 1];
    const uint64_t outliers = count / SAMPLES_PER_OUTLIER;
    for (uint64_t rank = 0; rank <= outliers; rank++) {
        latest[rank] = -INFINITY;
    }
    for (uint64_t i = 0; i < count; i++) {
        double sample = clock->samples[i];
        for (uint64_t rank = 0; rank <= outliers; rank++) {
            const double lesser = fmin(sample, latest[rank]);
            latest[rank] = fmax(sample, latest[rank]);
            sample = lesser;
        }
    }
    return latest[outliers];
}

void clock_add_sample(client_clock *clock, double sent_seconds, uint64_t arrival_tick) {
    if (clock->sample_count == 0) {
        clock->origin = arrival_tick;
    }
    clock->samples[clock->sample_count++ % CLOCK_SAMPLES] =
        ticks_from_origin(clock, arrival_tick) - sent_seconds * clock->tick_rate;
    clock->offset = latest_but_outliers(clock);
}

static double paced_position(const client_clock *clock, double elapsed_ticks, double target) {
    const double behind_seconds = (target - clock->position - elapsed_ticks) / clock->tick_rate;
    if (!clock->running || behind_seconds > jump_if_behind_seconds) {
        return target;
    }
    if (behind_seconds < -wait_if_ahead_seconds) {
        return target + jump_if_behind_seconds * clock->tick_rate;
    }
    const double change =
        fmax(fmin(behind_seconds / settle_seconds, max_pace_change), -max_pace_change);
    return clock->position + elapsed_ticks * (1 + change);
}

void clock_advance(client_clock *clock, double now_seconds, uint64_t limit) {
    const double elapsed_ticks = fmax(now_seconds - clock->updated_seconds, 0) * clock->tick_rate;
    clock->updated_seconds = now_seconds;
    const double frame_ticks = fmin(elapsed_ticks, longest_frame_seconds * clock->tick_rate);
    clock->frame_ticks += (frame_ticks - clock->frame_ticks) / 8;
    if (clock->sample_count < SAMPLES_TO_START) {
        return;
    }
    const double target =
        now_seconds * clock->tick_rate + clock->offset + spare_ticks + clock->frame_ticks;
    const double paced = paced_position(clock, elapsed_ticks, target);
    clock->position = fmax(clock->position, fmin(paced, ticks_from_origin(clock, limit) - 1));
    clock->running = true;
}

uint64_t clock_tick(const client_clock *clock) {
    return clock->origin + (uint64_t)clock->position;
}

double clock_fraction(const client_clock *clock) {
    return clock->position - floor(clock->position);
}
