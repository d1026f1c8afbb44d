/* zstd for the bodies of chunks. The core takes these as arguments, so it builds without them. */
#ifndef NET_RECORD_PACKING_H
#define NET_RECORD_PACKING_H

#include "net/record/chunk.h"

twr_packer twr_pack;
twr_unpacker twr_unpack;

#endif
