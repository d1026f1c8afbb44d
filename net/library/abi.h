/* The manners of the public interface: structs that may grow, and errors as text. */
#ifndef NET_LIBRARY_ABI_H
#define NET_LIBRARY_ABI_H

#include "sim/schema/problem.h"

#include <stddef.h>
#include <truewake/base.h>

/* Copies a struct to a caller whose idea of its size may be older or newer. */
tw_result library_give(void *to, uint32_t to_size, const void *from, size_t from_size);

#define LIBRARY_UNKNOWN_BITS "has a flag or a reserved member that this version does not know"

/* Copies a caller's struct that starts with its own size. */
bool library_take(void *to, size_t to_size, const void *from);

/* Writes a problem into a caller's `error`, which may be null, and hands the result on. */
tw_result library_explain(tw_result result, const sim_problem *problem, char *error,
                          uint32_t error_size);

/* Whether a caller's number could be a clock's reading. */
bool library_is_time(double seconds);

#endif
