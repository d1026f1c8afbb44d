/* Memory for a table that is sized for the worst case, and of which most is never touched. */
#ifndef SIM_NUMBER_SPARSE_H
#define SIM_NUMBER_SPARSE_H

#include <stddef.h>

/* As calloc, and freed with free. But calloc writes to all of any memory that it uses again, so a
 * process's later matches would take several times what its first did. */
void *sparse_allocate(size_t count, size_t size);

#endif
