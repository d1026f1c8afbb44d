/* Where a match's script is, so that a resume finds it from any folder, and after a move. */
#include "platform/disk.h"
#include "server/library/server_state.h"

#include <stdio.h>
#include <string.h>

source_path script_path_locate(tw_server *server) {
    const source_path *given = &server->game.script_path;
    char *folder = server->game.script_folder;
    if (given->stock || path_is_absolute(given->text)) {
        folder[0] = '\0';
        return *given;
    }
    source_path full = {0};
    if (folder[0] != '\0' &&
        snprintf(full.text, sizeof full.text, "%s/%s", folder, given->text) <
            SOURCE_PATH_CAPACITY &&
        (disk_has(full.text) || !disk_has(given->text))) {
        return full;
    }
    if (folder[0] != '\0') {
        server_log(server, TW_LOG_INFO, "%s is no longer in %s, so this folder's is run",
                   given->text, folder);
    }
    if (!path_of_working_folder(folder)) {
        folder[0] = '\0';
    }
    return *given;
}
