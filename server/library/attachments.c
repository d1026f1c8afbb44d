/* The public calls about attachments: bytes that a match's saves carry for its game. */
#include "server/library/server_state.h"

#include <string.h>

/* A null key finds a free slot. */
static save_attachment *find_attached(tw_server *server, const char *key) {
    for (save_attachment *attached = server->game.attachments;
         attached < server->game.attachments + MAX_ATTACHMENTS; attached++) {
        if (attached->bytes.size > 0 ? key != NULL && strcmp(attached->key, key) == 0
                                     : key == NULL) {
            return attached;
        }
    }
    return NULL;
}

static tw_result attach(tw_server *server, const char *key, const void *bytes, uint32_t size) {
    if (server == NULL || key == NULL || strlen(key) >= NAME_CAPACITY ||
        !text_is_plain(key, strlen(key))) {
        return server_fail(server, TW_ERROR_ARGUMENT, "key: must be under %d bytes of plain text",
                           NAME_CAPACITY);
    }
    if (size > ATTACHMENT_MAX_BYTES || (bytes == NULL && size > 0)) {
        return server_fail(server, TW_ERROR_ARGUMENT,
                           "the bytes of \"%s\": must be at most %d MiB, and not null", key,
                           ATTACHMENT_MAX_MIB);
    }
    save_attachment *attached = find_attached(server, key);
    attached = attached != NULL ? attached : find_attached(server, NULL);
    if (attached == NULL) {
        return server_fail(server, TW_ERROR_FULL, "%d keys are in use already", MAX_ATTACHMENTS);
    }
    byte_writer copy = {0};
    if (size > 0 && !twr_buffer_put(&copy, bytes, size)) {
        return server_fail(server, TW_ERROR_MEMORY, "out of memory");
    }
    twr_buffer_free(&attached->bytes);
    attached->bytes = copy;
    memmove(attached->key, key, strlen(key) + 1);
    return TW_OK;
}

tw_result tw_server_store(tw_server *server, const char *key, const void *bytes, uint32_t size) {
    const tw_result result = attach(server, key, bytes, size);
    if (result != TW_OK && server != NULL && server->game.saves.is_asking) {
        memcpy(server->game.saves.obstacle, server->error, sizeof server->game.saves.obstacle);
    }
    return result;
}

tw_result tw_server_get_stored(tw_server *server, const char *key, const void **bytes,
                               uint32_t *size) {
    if (server == NULL || key == NULL || bytes == NULL || size == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "an argument is null");
    }
    const save_attachment *attached = find_attached(server, key);
    if (attached == NULL) {
        return server_fail(server, TW_ERROR_NOT_FOUND, "nothing is stored under \"%.64s\"", key);
    }
    *bytes = attached->bytes.data;
    *size = (uint32_t)attached->bytes.size;
    return TW_OK;
}
