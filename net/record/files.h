/* Files for a reader, through stdio. The core takes this as an argument, so it builds without. */
#ifndef NET_RECORD_FILES_H
#define NET_RECORD_FILES_H

#include "net/record/reader.h"

extern const twr_files twr_stdio;

#endif
