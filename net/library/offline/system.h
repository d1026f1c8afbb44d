/* All that an offline client asks of the system. A build without files or zstd, such as one for a
 * browser, leaves out system.c, and with it tw_client_save, and defines this itself. */
#ifndef NET_LIBRARY_OFFLINE_SYSTEM_H
#define NET_LIBRARY_OFFLINE_SYSTEM_H

#include "net/record/reader.h"

/* Any may be null. */
typedef struct offline_services {
    const twr_files *files;
    twr_unpacker *unpack;
    twr_packer *pack;
} offline_services;

extern const offline_services offline_system;

#endif
