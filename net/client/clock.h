/* The client's place in the match's time: just so far ahead that its inputs arrive before their
 * tick.
 *
 * Each sample says at which tick a packet sent at some local time arrived. That does not depend on
 * the clock's own pace, so correcting the pace cannot overshoot, however long the round trip. */
#ifndef NET_CLIENT_CLOCK_H
#define NET_CLIENT_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

enum {
    CLOCK_SAMPLES = 32
};

/* Set `tick_rate`, and zero the rest. */
typedef struct client_clock {
    uint32_t tick_rate;
    uint64_t origin; /* All else is in ticks from this one. */
    uint64_t sample_count;
    double samples[CLOCK_SAMPLES];
    double offset; /* From local time, in ticks, to the tick of a slow packet's arrival. */

    bool running;
    double position;
    double updated_seconds;
    double frame_ticks; /* An input may wait this long for the update that sends it. */
} client_clock;

void clock_add_sample(client_clock *clock, double sent_seconds, uint64_t arrival_tick);

/* Starts once it has enough samples. It never runs backward, nor up to `limit`. */
void clock_advance(client_clock *clock, double now_seconds, uint64_t limit);

/* Of a running clock: the tick that is under way, and how much of it has passed. */
uint64_t clock_tick(const client_clock *clock);
double clock_fraction(const client_clock *clock);

#endif
