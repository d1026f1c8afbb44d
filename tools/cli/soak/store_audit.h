/* Writes to a match's store in every tick, by a rule that tells what it must hold at any tick.
 * Here ticks count from 0 at the start of the first match, and on through the rest. */
#ifndef TOOLS_CLI_SOAK_STORE_AUDIT_H
#define TOOLS_CLI_SOAK_STORE_AUDIT_H

#include "net/record/recorder.h"
#include "server/store/store.h"

/* Just before the recorder hears of the step that reached this tick. */
bool store_audit_write(game_store *store, uint64_t tick, sim_problem *problem);

/* And after. For long spells it commits nothing, as if the file were locked; otherwise it waits for
 * each commit, which takes all chance out of that thread's timing. */
bool store_audit_commit(game_store *store, twr_recorder *recorder, sim_problem *problem);

/* False unless the store is exactly of this tick. */
bool store_audit_check(game_store *store, uint64_t tick, sim_problem *problem);

#endif
