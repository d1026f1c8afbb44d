/* The exact coding of one entity's state, for any kind. */
#ifndef NET_SNAPSHOT_STATE_CODE_H
#define NET_SNAPSHOT_STATE_CODE_H

#include "net/protocol/bits.h"
#include "sim/state/fields.h"

/* Codes in place those `fields` that a version of the physics has, as differences from `reference`,
 * or from a typical state if `reference` is null. A reader fails on a field that is out of range.
 */
void state_code(bit_coder *coder, uint32_t physics, entity_kind kind, const int32_t *reference,
                int32_t *fields);

#endif
