/* The widgets that the rules show, and their way to the clients as game messages.
 *
 * Each player has a screen, and one more is everyone's. A screen's changes are a stream of lines of
 * JSON, cut into messages. docs/interface.md has the format. */
#ifndef SERVER_SCRIPT_SCREENS_H
#define SERVER_SCRIPT_SCREENS_H

#include "net/protocol/rate_limit.h"
#include "sim/schema/bytes.h"

#include <string.h>
#include <truewake/server.h>

enum {
    SCREEN_MAX_WIDGETS = 64,
    WIDGET_MAX_BYTES = 16384,
    SCREEN_OF_EVERYONE = 0, /* In place of a person. */
};

/* Starts each message. No text does, and a client that prints one as a C string prints nothing. */
#define SCREEN_MARK "\0ui"

typedef struct shown_widget {
    char id[TW_NAME_SIZE];
    char *json;
    bool is_told;
} shown_widget;

typedef struct player_screen {
    tw_person_id person;
    shown_widget *widgets; /* In the order of their first showing. */
    uint32_t widget_count;
    bool ids_are_told;
    bool has_news;
    byte_writer lines; /* On their way. Only when they have all gone are more written. */
    size_t sent;
    rate_limit pace;
} player_screen;

/* A zeroed one is empty. */
typedef struct screen_set {
    player_screen shared;
    player_screen *own; /* By the person's slot. */
    uint32_t own_slots;
    bool is_used; /* Rules that show nothing send nothing. */
    bool has_news;
} screen_set;

/* Null `json` hides it. Gives TW_ERROR_FULL beyond SCREEN_MAX_WIDGETS, or TW_ERROR_MEMORY. */
tw_result screens_show(screen_set *screens, tw_person_id person, const char *id, const char *json);

/* The player's own of that id, or else everyone's; or null. */
const char *screens_find(const screen_set *screens, tw_person_id person, const char *id);

/* After the rules have heard it. Whoever has come is told everything afresh. */
void screens_note_event(screen_set *screens, const tw_server_event *event);

/* Once a tick. */
void screens_send(screen_set *screens, tw_server *server, double now_seconds);

void screens_free(screen_set *screens);

static inline bool screen_is_message(const char *data, size_t size) {
    return size >= sizeof SCREEN_MARK && memcmp(data, SCREEN_MARK, sizeof SCREEN_MARK - 1) == 0;
}

#endif
