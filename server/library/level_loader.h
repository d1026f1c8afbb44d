/* Loads the level of the next match, and makes that match, on a thread of its own. */
#ifndef SERVER_LIBRARY_LEVEL_LOADER_H
#define SERVER_LIBRARY_LEVEL_LOADER_H

#include "net/session/session.h"
#include "server/http/models.h"
#include "server/library/level_choice.h"

#include <stdatomic.h>
#include <uv.h>

/* Set the first five, and leave the rest zero. */
typedef struct level_loader {
    level_choice choice; /* The present game's, which becomes the next one's. */
    /* For another round, when `choice.next` is empty. It must outlive the loading. */
    const sim_level *same_level;
    session_desc session;
    match_desc match; /* But for what the level settles. */
    bool reads_models;

    uv_thread_t thread;
    bool has_thread;
    atomic_bool is_done;

    /* What comes of it. Without a match, the report says why. */
    sim_level *level;
    source_path rules;
    http_models *models; /* Null for another round. */
    served_match served;
    level_report report;
} level_loader;

void level_loader_start(level_loader *loader);

/* Until this gives true, nothing in the loader may be touched. */
bool level_loader_is_done(level_loader *loader, bool waits);

/* Waits for the thread, and frees whatever has not been taken. */
void level_loader_free(level_loader *loader);

#endif
