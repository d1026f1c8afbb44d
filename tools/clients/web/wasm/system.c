/* What stands in for the system. There are no files, and the two calls of zstd that unpack are
 * imports, which module/zstd.ts supplies. */
#include "net/library/offline/system.h"

#include "net/record/packing.h"

const offline_services offline_system = {.unpack = twr_unpack};
