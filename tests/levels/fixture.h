/* Levels for tests. All JSON here is written with ' for ", which reads better in C. */
#ifndef TESTS_LEVELS_FIXTURE_H
#define TESTS_LEVELS_FIXTURE_H

#include "levels/load.h"
#include "tests/support/folder.h"

#include <criterion/criterion.h>

/* Real JSON, valid until the next call. */
const char *fixture_json(const char *text);
void fixture_write(const char *path, const char *text);

/* Both fail the test unless the level compiles. */
sim_level *fixture_level(const char *text);
sim_level *fixture_load(const char *path);

/* Fails the test unless some line holds `expected`, in which ' also stands for ". */
void expect_line(const level_report *report, const char *expected);
void expect_within(const char *output, const char *expected);

/* The level must be refused, for that one reason. */
void expect_refusal(const char *text, const char *expected);

/* In metres. */
double fixture_ground(const sim_level *level, double x, double z);

const class_desc *fixture_class(const sim_level *level, const char *name);

#endif
