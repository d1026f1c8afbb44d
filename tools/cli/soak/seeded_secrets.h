/* Secrets go into a recording, so they decide how its chunks pack, and what a cut write keeps. */
#ifndef TOOLS_CLI_SOAK_SEEDED_SECRETS_H
#define TOOLS_CLI_SOAK_SEEDED_SECRETS_H

#include <stdint.h>

/* From now on every secret of this process follows from the seed. Never for one that opens a port.
 */
void secrets_seed(uint64_t seed);

#endif
