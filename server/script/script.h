/* A game's rules in Lua. The script is given the calls of <truewake/server.h>, and nothing else of
 * the server or the machine. docs/rules.md is its manual. */
#ifndef SERVER_SCRIPT_SCRIPT_H
#define SERVER_SCRIPT_SCRIPT_H

#include "levels/file/source.h"

#include <cJSON.h>
#include <truewake/server.h>

enum {
    SCRIPT_DEFAULT_BUDGET_MS = 50,
    SCRIPT_DEFAULT_MEMORY_MB = 64,
    ATTACHMENT_MAX_MIB = 32, /* For each key of tw_server_store, and so for `state`. */
};

typedef struct rules_script rules_script;

/* tw_server_command, for a command that is a tree already. */
typedef tw_result script_command(tw_server *server, const cJSON *command, uint32_t *created);

typedef struct script_desc {
    script_command *command;
    const char *name;        /* What errors call the file. It must outlive the script. */
    const source_path *file; /* Its modules lie in the same folder, or beneath it. */
    uint32_t budget_ms;      /* Of processor time, for each call of a hook. */
    uint32_t memory_mb;
    uint64_t
        seed; /* 0 selects the default, here and in the two above. A save's seed overrides this. */
    bool level_is_edited; /* Since the save that is being resumed. */
    bool is_reload;       /* So the actions of its top level are skipped. */
    bool is_test; /* Of the rules. It is never resumed, so it may load a module at any time. */
} script_desc;

/* Runs the file, and gives the hooks that call what it has defined. Null if it fails. */
rules_script *script_load(tw_server *server, const script_desc *desc, tw_hooks *hooks,
                          sim_problem *problem);

/* Loads the same file again, with the `state` of `old`, which the caller then destroys. If it
 * fails, `old` and `hooks` are as they were. */
rules_script *script_reload(rules_script *old, tw_hooks *hooks, sim_problem *problem);

/* Why the hook that was last called failed or was left out; or null. It allows null. */
const char *script_last_failure(const rules_script *script);

/* Why its last `save` hook stored nothing, or null. The caller logs that; script_log_traceback adds
 * the traceback, if it is called before the script's next hook. */
const char *script_save_failure(const rules_script *script);
void script_log_traceback(const rules_script *script);

/* Both allow null. */
void script_destroy(rules_script *script);
uint64_t script_count_errors(const rules_script *script);

#endif
