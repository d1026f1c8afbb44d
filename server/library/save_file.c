/* A save that a game asks for. */
#include "server/library/server_state.h"

#include "platform/disk.h"

#include <errno.h>
#include <string.h>

tw_result tw_server_save(tw_server *server, const char *file) {
    if (server_require_idle(server) != TW_OK) {
        return TW_ERROR_ARGUMENT;
    }
    char draft[SOURCE_PATH_CAPACITY];
    if (file == NULL || (size_t)snprintf(draft, sizeof draft, "%s.part", file) >= sizeof draft) {
        return server_fail(server, TW_ERROR_ARGUMENT, "file: is null, or too long a name");
    }
    disk_remove(draft); /* What a crash left. */
    sim_problem problem;
    server->ticking = true;
    const bool saved = saving_write(server, draft, &problem) &&
                       (disk_replace(file, draft) ||
                        problem_set(&problem, file, "cannot save: %s", strerror(errno)));
    server->ticking = false;
    if (!saved) {
        disk_remove(draft);
        return server_fail(server, TW_ERROR_FILE, "%s: %s", file, problem.message);
    }
    return TW_OK;
}
