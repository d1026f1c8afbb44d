/* States an invariant of our own code. Input is checked, never asserted.
 *
 * With -DTRUEWAKE_ASSERTS, as in the tests, the soak and fuzzing, a false condition aborts with its
 * file and line. Otherwise the condition is compiled but never evaluated, so it costs nothing and
 * must have no side effects. */
#ifndef SIM_NUMBER_ASSERT_H
#define SIM_NUMBER_ASSERT_H

#ifdef TRUEWAKE_ASSERTS
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
