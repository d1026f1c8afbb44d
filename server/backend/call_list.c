#include "server/backend/call_list.h"

#include "sim/number/assert.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static backend_call *append(call_list *list, uint32_t id, const void *request, size_t size) {
    ASSERT(list->count < BACKEND_MAX_CALLS);
    backend_call *call = calloc(1, sizeof *call + size + 1);
    if (call != NULL) {
        call->id = id;
        memcpy(call->request, request, size);
        list->calls[list->count++] = call;
    }
    return call;
}

backend_call *call_list_add(call_list *list, const char *path, const char *request) {
    backend_call *call = append(list, list->last_id % INT32_MAX + 1, request, strlen(request));
    if (call != NULL) {
        list->last_id = call->id;
        snprintf(call->path, sizeof call->path, "%s", path);
    }
    return call;
}

backend_call *call_list_find(const call_list *list, uint32_t id) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->calls[i]->id == id) {
            return list->calls[i];
        }
    }
    return NULL;
}

backend_call *call_list_take_concluded(call_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        backend_call *call = list->calls[i];
        if (call->has_outcome) {
            memmove(list->calls + i, list->calls + i + 1,
                    (--list->count - i) * sizeof(backend_call *));
            return call;
        }
    }
    return NULL;
}

void backend_call_free(backend_call *call) {
    cJSON_free(call->outcome.body);
    free(call);
}

void call_list_free(call_list *list) {
    while (list->count > 0) {
        backend_call_free(list->calls[--list->count]);
    }
}

/* ---- Saving ---- */

void call_list_save(const call_list *list, byte_writer *writer) {
    bytes_put_varint(writer, list->last_id);
    bytes_put_varint(writer, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        const backend_call *call = list->calls[i];
        bytes_put_varint(writer, call->id);
        bytes_put_text(writer, call->request);
        bytes_put_text(writer, call->path);
        bytes_put_varint(writer, call->has_outcome);
        bytes_put_varint(writer, call->outcome.status);
        bytes_put_text(writer, call->outcome.error);
        bytes_put_text(writer, call->outcome.body != NULL ? call->outcome.body : "");
    }
}

static const char *get_long_text(byte_reader *reader, size_t *size) {
    *size = (size_t)bytes_get_up_to(reader, bytes_left(reader));
    return (const char *)bytes_get(reader, *size);
}

static bool restore_call(call_list *list, byte_reader *reader) {
    const uint32_t id = (uint32_t)bytes_get_up_to(reader, INT32_MAX);
    size_t size = 0;
    const char *request = get_long_text(reader, &size);
    backend_call *call = request != NULL ? append(list, id, request, size) : NULL;
    if (call == NULL) {
        return false;
    }
    bytes_get_text(reader, call->path, sizeof call->path);
    call->has_outcome = bytes_get_up_to(reader, 1) != 0;
    call->outcome.status = (uint32_t)bytes_get_up_to(reader, UINT32_MAX);
    bytes_get_text(reader, call->outcome.error, sizeof call->outcome.error);
    const char *body = get_long_text(reader, &size);
    if (reader->failed || size == 0 || !call->has_outcome) {
        return !reader->failed;
    }
    call->outcome.body = cJSON_malloc(size + 1);
    if (call->outcome.body != NULL) {
        memcpy(call->outcome.body, body, size);
        call->outcome.body[size] = '\0';
    }
    return call->outcome.body != NULL;
}

bool call_list_restore(call_list *list, byte_reader *reader) {
    ASSERT(list->count == 0);
    list->last_id = (uint32_t)bytes_get_up_to(reader, INT32_MAX);
    for (uint64_t left = bytes_get_up_to(reader, BACKEND_MAX_CALLS); left > 0; left--) {
        if (!restore_call(list, reader)) {
            return false;
        }
    }
    return !reader->failed;
}
