/* GDAL, with only the drivers that we need and no way to other files or the network. */
#ifndef TOOLS_IMPORTERS_GDAL_SETUP_H
#define TOOLS_IMPORTERS_GDAL_SETUP_H

#include <stdbool.h>

void gdal_setup(void);

/* The first error since then, which is nearest to the cause; or "". */
const char *gdal_first_error(void);

bool gdal_ran_out_of_memory(void);

#endif
