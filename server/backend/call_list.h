/* The calls whose replies the rules have yet to hear, oldest first. A save holds the list, so each
 * call has its reply even if the server stops meanwhile. */
#ifndef SERVER_BACKEND_CALL_LIST_H
#define SERVER_BACKEND_CALL_LIST_H

#include "server/backend/address.h"
#include "server/backend/outcome.h"
#include "sim/schema/bytes.h"

enum {
    BACKEND_MAX_CALLS = 256
};

typedef struct backend_call {
    uint32_t id;
    bool has_outcome;
    backend_outcome outcome;
    char path[BACKEND_PATH_CAPACITY];
    char request[]; /* JSON. */
} backend_call;

/* A zeroed one is empty. */
typedef struct call_list {
    uint32_t last_id, count;
    backend_call *calls[BACKEND_MAX_CALLS];
} call_list;

/* For a list that is not full. Null without memory. */
backend_call *call_list_add(call_list *list, const char *path, const char *request);
backend_call *call_list_find(const call_list *list, uint32_t id); /* Or null. */

/* Takes out the oldest that has an outcome, for backend_call_free; or gives null. */
backend_call *call_list_take_concluded(call_list *list);
void backend_call_free(backend_call *call);
void call_list_free(call_list *list);

void call_list_save(const call_list *list, byte_writer *writer);

/* Into an empty list. Calls that were in flight come back without an outcome. */
bool call_list_restore(call_list *list, byte_reader *reader);

#endif
