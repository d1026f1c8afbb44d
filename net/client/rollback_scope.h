/* How far a surprise can spread within a prediction, so that a rollback re-runs only that much.
 *
 * This is a generous guess, not a proof. What it misses is mispredicted until a snapshot shows so,
 * and what is confirmed never depends on it. */
#ifndef NET_CLIENT_ROLLBACK_SCOPE_H
#define NET_CLIENT_ROLLBACK_SCOPE_H

#include "net/client/predicted_tick.h"

/* Adds to `choice` all that could meet it between `from` and the tick of `predicted`, and all that
 * is tied to that. False if it cannot tell, since an entity that has no place was a surprise. */
bool rollback_scope_widen(entity_choice *choice, const client_baseline *from,
                          const sim_world *predicted);

#endif
