/* Makes the recordings of a machine whose simulation has a fault. */
#ifndef TESTS_TOOLS_CLI_REPLAY_FAULTY_MACHINE_H
#define TESTS_TOOLS_CLI_REPLAY_FAULTY_MACHINE_H

#include "sim/state/world.h"

/* The step that reaches `tick` adds `amount` to a field of the boat at an index. */
typedef struct fault {
    uint64_t tick;
    uint32_t boat;
    size_t field;
    int32_t amount;
} fault;

#define FAULTY_FIELD(name) (offsetof(sim_boat, name) / sizeof(int32_t))

void fault_plant(sim_world *world, fault wrong);

/* Plays a.twr again with a fault, as b.twr. From the fault on, there/b.twr has the same ticks and
 * starts with a keyframe, so a sound machine reads in it what the faulty one reads in b.twr. */
void record_with_fault(fault wrong);

#endif
