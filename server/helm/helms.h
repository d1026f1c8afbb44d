/* The boats that the server helms. Each is driven by the `helm` command, so it is recorded, sent
 * and predicted like any other, and takes no person.
 *
 * All that they do follows from the world and from what is saved here: there is no clock, no cache
 * and no random number. */
#ifndef SERVER_HELM_HELMS_H
#define SERVER_HELM_HELMS_H

#include "net/match/match.h"
#include "server/helm/planner.h"

/* A zeroed one is empty. */
typedef struct helm_fleet {
    boat_voyage *voyages; /* In order of id. */
    uint32_t count, capacity;
    route_planner planner;
    traffic_picture traffic; /* Working memory. */
} helm_fleet;

/* It hears the `event`, `place` and `reason` of a report, and may not change the fleet. */
typedef struct helm_listener {
    void *context;
    void (*hear)(void *context, const boat_voyage *voyage, const voyage_report *report);
} helm_listener;

void helms_free(helm_fleet *fleet);

boat_voyage *helms_find(const helm_fleet *fleet, sim_id boat); /* Or null. */

/* The boat is in the world. It takes over the goal's places. The goal that a boat has already
 * changes nothing. False without memory. */
bool helms_set_goal(helm_fleet *fleet, const sim_world *world, sim_id boat, voyage_goal goal);

/* Takes a boat's helm now, at the throttle that it has, and not only at its first look. */
void helms_take_hold(server_match *match, sim_id id);

/* Leaves a boat's helm as it is, to whoever has commanded it. */
void helms_forget(helm_fleet *fleet, sim_id boat);

/* Just before each step, and just after. */
void helms_steer(helm_fleet *fleet, server_match *match, helm_listener listener);
void helms_note_step(helm_fleet *fleet, const sim_world *world, helm_listener listener);

/* saved_helms.c. Restoring is false without memory; the reader tells of malformed bytes. */
void helms_save(const helm_fleet *fleet, byte_writer *writer);
bool helms_restore(helm_fleet *fleet, const sim_world *world, byte_reader *reader);

#endif
