/* Runs `level import FILE OPTION... -o out.json`, and looks at the level as a server loads it. */
#ifndef TESTS_LEVELS_IMPORTED_H
#define TESTS_LEVELS_IMPORTED_H

#include "tests/levels/fixture.h"

#define IMPORT(...) imported_run((const char *const[]){__VA_ARGS__, NULL})
#define EXPECT_NO_IMPORT(said, ...) imported_refuse(said, (const char *const[]){__VA_ARGS__, NULL})

/* It must succeed. The grid lasts until the next import. */
const terrain_desc *imported_run(const char *const *arguments);

/* It must end with status 2, say that, and leave no file. */
void imported_refuse(const char *expected, const char *const *arguments);

/* All that the last import printed. */
const char *imported_said(void);

/* These are in metres. */
double imported_sample(uint32_t column, uint32_t row);
double imported_ground(double x, double z);
double imported_span(int axis);

/* For a suite's `fini`, in place of folder_leave. */
void imported_leave(void);

#endif
