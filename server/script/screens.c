#include "server/script/screens.h"

#include "net/match/game.h"
#include "net/protocol/slots.h"
#include "net/record/buffer.h"
#include "sim/number/assert.h"

#include <stdio.h>

enum {
    HEADER_BYTES = sizeof SCREEN_MARK, /* The mark, and whose screen it is. */
    /* The rest of what a player may be sent is left for the rules' own messages. */
    MESSAGES_PER_SECOND = GAME_SENDS_PER_SECOND / 2,
    MESSAGE_BURST = 16,
};

/* ---- What is shown ---- */

static void screen_free(player_screen *screen) {
    for (uint32_t i = 0; i < screen->widget_count; i++) {
        free(screen->widgets[i].json);
    }
    free(screen->widgets);
    twr_buffer_free(&screen->lines);
    *screen = (player_screen){0};
}

void screens_free(screen_set *screens) {
    screen_free(&screens->shared);
    for (uint32_t slot = 0; slot < screens->own_slots; slot++) {
        screen_free(&screens->own[slot]);
    }
    free(screens->own);
    *screens = (screen_set){0};
}

/* Makes it if need be. Null without memory. */
static player_screen *reach_screen(screen_set *screens, tw_person_id person) {
    if (person == SCREEN_OF_EVERYONE) {
        return &screens->shared;
    }
    const uint32_t slot = id_slot((sim_id)person);
    player_screen *own = slots_reach(screens->own, &screens->own_slots, slot, sizeof *own);
    if (own == NULL) {
        return NULL;
    }
    screens->own = own;
    if (own[slot].person != person) {
        screen_free(&own[slot]);
        own[slot].person = person;
    }
    return &own[slot];
}

static shown_widget *find_widget(const player_screen *screen, const char *id) {
    for (uint32_t i = 0; i < screen->widget_count; i++) {
        if (strcmp(screen->widgets[i].id, id) == 0) {
            return &screen->widgets[i];
        }
    }
    return NULL;
}

const char *screens_find(const screen_set *screens, tw_person_id person, const char *id) {
    const uint32_t slot = id_slot((sim_id)person);
    const bool has_own = slot < screens->own_slots && screens->own[slot].person == person;
    const shown_widget *widget = has_own ? find_widget(&screens->own[slot], id) : NULL;
    widget = widget != NULL ? widget : find_widget(&screens->shared, id);
    return widget != NULL ? widget->json : NULL;
}

/* Null without memory. */
static shown_widget *add_widget(player_screen *screen, const char *id) {
    shown_widget *all = realloc(screen->widgets, (screen->widget_count + 1) * sizeof *all);
    if (all == NULL) {
        return NULL;
    }
    screen->widgets = all;
    screen->ids_are_told = false;
    shown_widget *widget = &all[screen->widget_count++];
    *widget = (shown_widget){0};
    snprintf(widget->id, sizeof widget->id, "%s", id);
    return widget;
}

static void remove_widget(player_screen *screen, shown_widget *widget) {
    free(widget->json);
    const size_t later = --screen->widget_count - (size_t)(widget - screen->widgets);
    memmove(widget, widget + 1, later * sizeof *widget);
    screen->ids_are_told = false;
}

static tw_result put_widget(player_screen *screen, shown_widget *widget, const char *id,
                            const char *json) {
    if (widget == NULL && screen->widget_count == SCREEN_MAX_WIDGETS) {
        return TW_ERROR_FULL;
    }
    const size_t size = strlen(json) + 1;
    char *copy = malloc(size);
    if (copy == NULL || (widget == NULL && (widget = add_widget(screen, id)) == NULL)) {
        free(copy);
        return TW_ERROR_MEMORY;
    }
    free(widget->json);
    widget->json = memcpy(copy, json, size);
    widget->is_told = false;
    return TW_OK;
}

tw_result screens_show(screen_set *screens, tw_person_id person, const char *id, const char *json) {
    ASSERT(strlen(id) < TW_NAME_SIZE && strpbrk(id, "\"\\\n") == NULL); /* It is not escaped. */
    player_screen *screen = reach_screen(screens, person);
    if (screen == NULL) {
        return TW_ERROR_MEMORY;
    }
    screens->is_used = true;
    shown_widget *widget = find_widget(screen, id);
    if (json == NULL ? widget == NULL : widget != NULL && strcmp(widget->json, json) == 0) {
        return TW_OK;
    }
    screens->has_news = screen->has_news = true;
    if (json == NULL) {
        remove_widget(screen, widget);
        return TW_OK;
    }
    return put_widget(screen, widget, id, json);
}

/* ---- Telling ---- */

static void retell(screen_set *screens, tw_person_id person) {
    player_screen *screen = reach_screen(screens, person);
    if (screen != NULL) {
        for (uint32_t i = 0; i < screen->widget_count; i++) {
            screen->widgets[i].is_told = false;
        }
        screen->ids_are_told = false;
        screens->has_news = screen->has_news = true;
    }
}

void screens_note_event(screen_set *screens, const tw_server_event *event) {
    if (event->type == TW_EVENT_JOIN || event->type == TW_EVENT_REJOIN) {
        retell(screens, event->person);
        retell(screens, SCREEN_OF_EVERYONE);
    } else if (event->type == TW_EVENT_WATCH) {
        retell(screens, SCREEN_OF_EVERYONE);
    } else if (event->type == TW_EVENT_LEAVE) {
        const uint32_t slot = id_slot((sim_id)event->person);
        if (slot < screens->own_slots) {
            screen_free(&screens->own[slot]);
        }
    }
}

static void put_text(byte_writer *out, const char *text) {
    bytes_put(out, text, strlen(text));
}

/* It starts a new line, in case the client has only a part of the last. */
static void encode_news(const void *subject, byte_writer *out) {
    const player_screen *screen = subject;
    if (!screen->ids_are_told) {
        put_text(out, "\n[");
        for (uint32_t i = 0; i < screen->widget_count; i++) {
            put_text(out, i > 0 ? ",\"" : "\"");
            put_text(out, screen->widgets[i].id);
            put_text(out, "\"");
        }
        put_text(out, "]\n");
    }
    for (uint32_t i = 0; i < screen->widget_count; i++) {
        if (!screen->widgets[i].is_told) {
            put_text(out, "{\"");
            put_text(out, screen->widgets[i].id);
            put_text(out, "\":");
            put_text(out, screen->widgets[i].json);
            put_text(out, "}\n");
        }
    }
}

static void write_news(player_screen *screen) {
    twr_buffer_clear(&screen->lines);
    screen->sent = 0;
    if (twr_buffer_encode(&screen->lines, encode_news, screen)) {
        for (uint32_t i = 0; i < screen->widget_count; i++) {
            screen->widgets[i].is_told = true;
        }
        screen->ids_are_told = true;
        screen->has_news = false;
    }
}

/* As much as a message holds, and no part of a character. */
static size_t piece_size(const uint8_t *text, size_t left) {
    const size_t room = TW_GAME_MESSAGE_SIZE - HEADER_BYTES;
    size_t size = left < room ? left : room;
    while (size < left && size > room - 3 && (text[size] & 0xc0) == 0x80) {
        size--;
    }
    return size;
}

/* True if there is more to send. A player who is away is told afresh when they are back. */
static bool send_news(player_screen *screen, tw_server *server, double now_seconds) {
    if (screen->has_news && screen->sent == screen->lines.size) {
        write_news(screen);
    }
    while (screen->sent < screen->lines.size &&
           rate_limit_take(&screen->pace, now_seconds, MESSAGES_PER_SECOND, MESSAGE_BURST)) {
        char message[TW_GAME_MESSAGE_SIZE] = SCREEN_MARK;
        message[HEADER_BYTES - 1] = screen->person == SCREEN_OF_EVERYONE ? '*' : '+';
        const uint8_t *text = screen->lines.data + screen->sent;
        const size_t size = piece_size(text, screen->lines.size - screen->sent);
        memcpy(message + HEADER_BYTES, text, size);
        const tw_result result =
            tw_server_send(server, screen->person, message, (uint32_t)(HEADER_BYTES + size));
        if (result == TW_ERROR_FULL) {
            break;
        }
        screen->sent = result == TW_OK ? screen->sent + size : screen->lines.size;
    }
    return screen->has_news || screen->sent < screen->lines.size;
}

void screens_send(screen_set *screens, tw_server *server, double now_seconds) {
    if (screens->is_used && screens->has_news) {
        screens->has_news = send_news(&screens->shared, server, now_seconds);
        for (uint32_t slot = 0; slot < screens->own_slots; slot++) {
            screens->has_news |= send_news(&screens->own[slot], server, now_seconds);
        }
    }
}
