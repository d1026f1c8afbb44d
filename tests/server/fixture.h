/* A whole server on the testbed, with hooks that note all they are told. Any failure here fails the
 * test. The calls of story.h work on it too.
 *
 *   TestSuite(name, .init = folder_enter, .fini = stage_close); */
#ifndef TESTS_SERVER_FIXTURE_H
#define TESTS_SERVER_FIXTURE_H

#include "tests/levels/fixture.h"
#include "tests/net/story.h"

#include <stdio.h>
#include <string.h>
#include <truewake/server.h>

/* Open water, with a spawn of a launch that heads east. Here JSON may have ' for ". */
#define SEA(more) \
    "{'water': [{}], 'spawns': [{'class': 'launch', 'at': [0, 0], 'heading': 90}]" more "}"

enum {
    STAGE_MAX_EVENTS = 2048
};

typedef struct stage_desc {
    const char *level; /* JSON, or null to resume. */
    const char *lua;   /* Or null. */
    tw_hooks hooks;    /* `event` runs after the stage has taken its note. */
    tw_server_desc server;
    testbed_desc bed;
} stage_desc;

typedef struct stage_state {
    tw_server *server;
    tw_hooks hooks;
    char log[1 << 16]; /* A line for each call. */
    uint32_t event_count;
    tw_server_event events[STAGE_MAX_EVENTS]; /* The first; without their text. */
} stage_state;

extern stage_state stage;

/* The first runs until the clients play. The second gives the error, and expects one. */
void stage_open(stage_desc desc);
const char *stage_refuse(stage_desc desc);

/* Ends the match and its recording, and leaves the folder for another. */
void stage_end(void);
void stage_end_with(tw_result expected); /* Of tw_server_destroy. */
void stage_close(void);

uint32_t stage_command(const char *json);        /* Must succeed. Gives what it creates. */
const char *stage_bad_command(const char *json); /* Must fail. Gives the error. */

uint32_t stage_count(uint32_t type);
const tw_server_event *stage_event(uint32_t type, uint32_t index); /* Must be there. */
tw_boat_view stage_boat(tw_boat_id boat);
tw_server_status stage_status(void);

/* The client's next message, or "". It holds until the next call. */
const char *stage_message(tw_client *client);
int32_t stage_value(const tw_client *client, uint32_t kind, uint32_t id, uint32_t index);

#define expect_text(text, part) cr_expect(strstr(text, part), "no \"%s\" in: %s", part, text)

#endif
