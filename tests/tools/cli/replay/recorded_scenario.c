#include "tests/tools/cli/replay/recorded_scenario.h"

static const char scenario[] =
    "{\"level\": {\"name\": \"Regatta\", \"water\": [{}],"
    "  \"solids\": [{\"name\": \"mark\", \"center\": [0, 0, -40], \"size\": [9, 4, 1]}],"
    "  \"boats\": [{\"name\": \"Tern\", \"class\": \"launch\", \"at\": [0, 0]},"
    "              {\"name\": \"=Skua, \\\"II\\\"\", \"class\": \"launch\", \"at\": [40, 0]}]},"
    " \"seconds\": 40, \"script\": ["
    "  {\"do\": \"helm\", \"boat\": \"Tern\", \"throttle\": 0.5},"
    "  {\"t\": 1, \"do\": \"spawn\", \"name\": \"Late\", \"class\": \"dinghy\", \"at\": [-40, 0]},"
    "  {\"do\": \"add_person\", \"name\": \"Rower\", \"at\": [-40, 0]},"
    "  {\"do\": \"seat\", \"person\": \"Rower\", \"boat\": \"Late\"},"
    "  {\"do\": \"input\", \"person\": \"Rower\", \"throttle\": 1, \"rudder\": -0.2},"
    "  {\"t\": 33, \"do\": \"input\", \"person\": \"Rower\", \"throttle\": -1}]}";

program recorded_scenario_expect(int status, program run) {
    cr_assert(run.status == status, "status %d: %s%s", run.status, run.out, run.err);
    return run;
}

void recorded_scenario_keep(const char *file, program run) {
    folder_write(file, run.out);
    program_free(&run);
}

void recorded_scenario_set_up(void) {
    folder_enter();
    folder_write("regatta.json", scenario);
    recorded_scenario_keep(
        "a.jsonl",
        recorded_scenario_expect(0, PROGRAM_RUN("run", "regatta.json", "--record", "a.twr")));
}
