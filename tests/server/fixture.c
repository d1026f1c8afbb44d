#include "tests/server/fixture.h"

#include "tools/testbed/server_host.h"

stage_state stage;

static void note_event(void *context, tw_server *server, const tw_server_event *event) {
    if (stage.event_count < STAGE_MAX_EVENTS) {
        stage.events[stage.event_count++] = *event;
    }
    if (stage.hooks.event != NULL) {
        stage.hooks.event(context, server, event);
    }
}

static void note_line(void *context, uint32_t level, const char *text) {
    (void)context, (void)level;
    const size_t used = strlen(stage.log);
    snprintf(stage.log + used, sizeof stage.log - used, "%s\n", text);
}

static tw_result create(stage_desc *desc, char *error, uint32_t error_size) {
    stage = (stage_state){.hooks = desc->hooks};
    if (desc->level != NULL) {
        fixture_write(desc->server.level = "level.json", desc->level);
    }
    if (desc->lua != NULL) {
        folder_write(desc->server.rules = "rules.lua", desc->lua);
    }
    desc->hooks.size = sizeof desc->hooks;
    desc->hooks.event = note_event;
    desc->hooks.log = note_line;
    desc->server.size = sizeof desc->server;
    desc->server.flags |= TW_SERVER_UNPACED;
    desc->server.hooks = &desc->hooks;
    return tw_server_create(&desc->server, &stage.server, error, error_size);
}

/* A tick may change the match. */
static void tick(void *server) {
    tw_server_tick(server);
    story.match = session_match(story.session);
    story.level = (sim_level *)world_level(match_world(story.match));
}

void stage_open(stage_desc desc) {
    char error[512];
    cr_assert(create(&desc, error, sizeof error) == TW_OK, "%s", error);
    desc.bed.host = rehearsal_host(stage.server);
    desc.bed.host.tick = tick;
    story.session = desc.bed.host.session;
    story.match = session_match(story.session);
    story.level = (sim_level *)world_level(match_world(story.match));
    story.bed = testbed_open(&desc.bed, NULL);
    cr_assert(story.bed);
    story_settle();
}

const char *stage_refuse(stage_desc desc) {
    static char error[512];
    cr_assert(create(&desc, error, sizeof error) != TW_OK && stage.server == NULL, "it started");
    return error;
}

void stage_end_with(tw_result expected) {
    cr_expect_eq(tw_server_destroy(stage.server), expected, "%s", stage.log);
    stage.server = NULL;
    story.level = NULL;
    story_close();
}

void stage_end(void) {
    stage_end_with(TW_OK);
}

void stage_close(void) {
    stage_end();
    folder_leave();
}

static tw_result command(const char *json, uint32_t *created) {
    char text[512];
    snprintf(text, sizeof text, "%s", json);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return tw_server_command(stage.server, text, created);
}

uint32_t stage_command(const char *json) {
    uint32_t created = 0;
    cr_assert(command(json, &created) == TW_OK, "%s: %s", json, tw_server_error(stage.server));
    return created;
}

const char *stage_bad_command(const char *json) {
    const uint64_t before = tw_server_hash(stage.server);
    cr_assert(command(json, NULL) != TW_OK, "%s", json);
    cr_assert(tw_server_hash(stage.server) == before, "%s", json);
    return tw_server_error(stage.server);
}

uint32_t stage_count(uint32_t type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < stage.event_count; i++) {
        count += stage.events[i].type == type;
    }
    return count;
}

const tw_server_event *stage_event(uint32_t type, uint32_t index) {
    for (uint32_t i = 0, seen = 0; i < stage.event_count; i++) {
        if (stage.events[i].type == type && seen++ == index) {
            return &stage.events[i];
        }
    }
    cr_assert_fail("no event %u of type %u", index, type);
    return NULL;
}

tw_boat_view stage_boat(tw_boat_id boat) {
    tw_boat_view view;
    cr_assert(tw_client_get_boat(tw_server_world(stage.server), boat, &view, sizeof view) == TW_OK);
    return view;
}

tw_server_status stage_status(void) {
    tw_server_status status;
    cr_assert(tw_server_get_status(stage.server, &status, sizeof status) == TW_OK);
    return status;
}

const char *stage_message(tw_client *client) {
    static char text[TW_GAME_MESSAGE_SIZE + 1];
    uint32_t size = 0;
    tw_client_poll_game_message(client, text, sizeof text, &size);
    text[size] = '\0';
    return text;
}

int32_t stage_value(const tw_client *client, uint32_t kind, uint32_t id, uint32_t index) {
    int32_t values[TW_VALUE_COUNT];
    cr_assert(tw_client_get_values(client, kind, id, values, TW_VALUE_COUNT) == TW_OK);
    return values[index];
}
