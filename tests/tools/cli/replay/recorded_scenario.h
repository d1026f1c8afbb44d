/* A small recorded scenario, for tests of the `replay` commands. */
#ifndef TESTS_TOOLS_CLI_REPLAY_RECORDED_SCENARIO_H
#define TESTS_TOOLS_CLI_REPLAY_RECORDED_SCENARIO_H

#include "tests/support/folder.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    RECORDED_SCENARIO_TICKS = 2400
};

/* Enters a folder with regatta.json, its recording a.twr, and its trace a.jsonl. */
void recorded_scenario_set_up(void);

/* Checks an exit status, and hands the run on. */
program recorded_scenario_expect(int status, program run);

/* Keeps a run's output as a file, and frees the run. */
void recorded_scenario_keep(const char *file, program run);

#endif
