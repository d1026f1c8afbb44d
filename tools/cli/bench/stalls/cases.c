#include "tools/cli/bench/stalls/case.h"

#include "net/protocol/message.h"
#include "server/library/server_state.h"
#include "server/ops/ops_state.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#define TERRAIN_FILE "stall.raw"
#define LAUNCH_SPAWN "\"spawns\": [{\"class\": \"launch\", \"at\": [0, 0]}]"
#define FINISH_AT(tick) \
    "function on.tick() if game.tick() >= " #tick " then game.finish() end end\n"

enum {
    TERRAIN_SIDE = 4097,
    CROWD = 1000,
    NEWCOMERS = 8,
};

/* ---- Levels ---- */

static void write_open_sea(FILE *out) {
    (void)fputs("\"size\": [6000, 6000], " LAUNCH_SPAWN, out);
}

/* Reefs of several parts each, just awash, on all of the water. */
static void write_reefs(FILE *out) {
    (void)fputs("\"size\": [2000, 2000], " LAUNCH_SPAWN ", \"solids\": [", out);
    for (int i = 0; i < 100 * 100; i++) {
        (void)fprintf(out, "%s{\"center\": [%d, -1, %d], \"size\": [19.5, 2.2, 19.5]}",
                      i > 0 ? "," : "", i % 100 * 20 - 990, i / 100 * 20 - 990);
    }
    (void)fputs("]", out);
}

/* Islands, with a rough bed, which packs badly. */
static void write_islands(FILE *out) {
    FILE *heights = fopen(TERRAIN_FILE, "wb");
    double along[TERRAIN_SIDE];
    for (int i = 0; i < TERRAIN_SIDE; i++) {
        along[i] = sin(i / 200.0);
    }
    for (uint32_t i = 0; heights != NULL && i < TERRAIN_SIDE * TERRAIN_SIDE; i++) {
        const double wave = along[i % TERRAIN_SIDE] * along[i / TERRAIN_SIDE];
        const int value = (int)(24000 + 14000 * wave) + (int)(i * 2654435761U >> 27);
        (void)putc_unlocked(value & 0xff, heights);
        (void)putc_unlocked(value >> 8, heights);
    }
    if (heights != NULL && fclose(heights) == 0) {
        (void)fputs("\"terrain\": {\"heightmap\": \"" TERRAIN_FILE
                    "\", \"cell\": 2, \"min\": -40, \"max\": 40}",
                    out);
    }
}

static void write_boats(FILE *out, const char *class, int count, int apart_m) {
    (void)fputs("\"boats\": [", out);
    for (int i = 0; i < count; i++) {
        (void)fprintf(out, "%s{\"class\": \"%s\", \"at\": [%d, %d], \"moored\": false}",
                      i > 0 ? "," : "", class, i % 15 * apart_m, i / 15 * apart_m);
    }
    (void)fputs("]", out);
}

static void write_triggers(FILE *out) {
    write_boats(out, "launch", 200, 20);
    (void)fputs(", \"auto_moor\": false, \"wind\": {\"speed\": 15}, \"triggers\": [", out);
    for (int i = 0; i < LEVEL_MAX_TRIGGERS; i++) {
        (void)fprintf(out, "%s{\"name\": \"t%d\", \"shape\": \"disc\", \"radius\": %d}",
                      i > 0 ? "," : "", i, 600 + i % 100);
    }
    (void)fputs("]", out);
}

static void write_galleons(FILE *out) {
    write_boats(out, "galleon", 20, 0);
}

static void write_launches(FILE *out) {
    write_boats(out, "launch", 500, 0);
}

/* ---- Players, who have the plain view, on links of the bench's own ---- */

static void discard_messages(tw_server *server) {
    uint8_t message[TW_MAX_MESSAGE_SIZE];
    tw_link_id link = 0;
    uint32_t channel = 0, size = 0;
    while (tw_server_take_message(server, &link, &channel, message, sizeof message, &size) ==
           TW_OK) {
    }
}

static bool knock(tw_server *server, tw_link_id *link) {
    hello_message hello;
    record_init(hello_message_schema(), &hello);
    hello.plain = true;
    net_message greeting, ready;
    message_write(&greeting, MESSAGE_HELLO, &hello);
    message_write(&ready, MESSAGE_READY, NULL);
    return tw_server_open_link(server, NULL, link) == TW_OK &&
           tw_server_receive(server, *link, TW_CHANNEL_RELIABLE, greeting.data,
                             (uint32_t)greeting.size) == TW_OK &&
           tw_server_receive(server, *link, TW_CHANNEL_RELIABLE, ready.data,
                             (uint32_t)ready.size) == TW_OK;
}

static bool knock_together(tw_server *server, uint32_t tick) {
    bool ok = true;
    for (int i = 0; ok && tick == 1 && i < NEWCOMERS; i++) {
        ok = knock(server, &(tw_link_id){0});
    }
    return ok;
}

/* Each drops as soon as they are seated, and the ends of their grace periods are then made one. */
static bool drop_a_crowd(tw_server *server) {
    tw_link_id links[CROWD];
    for (int i = 0; i < CROWD; i++) {
        if (!knock(server, &links[i])) {
            return false;
        }
        if (i % 2 == 1) {
            tw_server_tick(server);
            discard_messages(server);
        }
    }
    tw_server_tick(server);
    const bool is_full = session_count(server->session).players == CROWD;
    for (int i = 0; i < CROWD; i++) {
        tw_server_close_link(server, links[i]);
    }
    return is_full;
}

static bool has_nobody(tw_server *server) {
    return world_count(server->game.world, ENTITY_PERSON) == 0;
}

/* ---- The operator ---- */

static bool ask_to_save(tw_server *server, uint32_t tick) {
    static const char body[] = "{\"name\": \"asked\"}";
    http_response response = {.status = 200};
    if (tick == 1) {
        admin_act(server->ops,
                  &(http_request){"POST", "/admin/save", body, sizeof body - 1, .peer = "bench"},
                  &response);
        twr_buffer_free(&response.body);
    }
    return response.status == 200;
}

static bool is_saved(tw_server *server) {
    (void)server;
    return access("asked.twr", F_OK) == 0;
}

static bool reload(tw_server *server, uint32_t tick) {
    return tick != 10 || tw_server_reload(server) == TW_OK;
}

static bool change_level(tw_server *server, uint32_t tick) {
    return tick != 1 || tw_server_change_level(server, STALL_LEVEL_FILE) == TW_OK;
}

static bool has_played_next_level(tw_server *server) {
    return server->level_changes == 1 && world_tick(server->game.world) > 60;
}

/* ---- The cases ---- */

static const char count_refusals[] = "state = { asked = 0 }\n"
                                     "function on.refuse() state.asked = state.asked + 1; if "
                                     "state.asked == 8 then game.finish() end end";

static const char count_entries[] = "state = { entries = 0 }\n"
                                    "function on.enter()\n"
                                    "    state.entries = state.entries + 1\n"
                                    "    if state.entries == 4096 * 200 then game.finish() end\n"
                                    "end";

static const char fill_state[] = "state = { ledger = {} }\n"
                                 "function on.tick()\n"
                                 "    for _ = 1, math.min(250, 15000 - #state.ledger) do\n"
                                 "        state.ledger[#state.ledger + 1] = { name = 'u' .. "
                                 "#state.ledger, gold = 0, rank = 1.5 }\n"
                                 "    end\n"
                                 "    local entry = state.ledger[math.random(#state.ledger)]\n"
                                 "    entry.gold = entry.gold + 1\n"
                                 "    if game.tick() >= 200 then game.finish() end\n"
                                 "end";

static const char store_bursts[] = "function on.tick()\n"
                                   "    for i = 1, game.tick() % 30 == 0 and 500 or 0 do\n"
                                   "        game.store('purse/' .. game.tick() .. '/' .. i, { gold "
                                   "= i, holds = { 'rum', 'tar' } })\n"
                                   "    end\n"
                                   "    if game.tick() >= 150 then game.finish() end\n"
                                   "end";

static const char ask_for_routes[] = "function on.tick()\n"
                                     "    game.route({ -3800, -3800 + 60 * game.tick() }, { 3800, "
                                     "3800 - 60 * game.tick() }, 'ship')\n"
                                     "    if game.tick() >= 120 then game.finish() end\n"
                                     "end";

/* clang-format off */
const stall_case stall_cases[] = {
    {"no-room", "8 players join where reefs leave no room", write_reefs, count_refusals, 120, .act = knock_together},
    {"save", "POST /admin/save, on a terrain of 4,097 each way", write_islands, NULL, 3600, .act = ask_to_save, .has_happened = is_saved},
    {"triggers", "4,096 triggers each cover the same 200 drifting boats", write_triggers, count_entries, 2400, NULL, NULL, NULL},
    {"galleons", "20 galleons on one spot", write_galleons, FINISH_AT(120), 200, NULL, NULL, NULL},
    {"launches", "500 launches on one spot", write_launches, FINISH_AT(120), 200, NULL, NULL, NULL},
    {"state", "A `state` of 15,000 small tables", write_open_sea, fill_state, 300, NULL, NULL, NULL},
    {"grace", "1,000 players drop, and their grace periods end, in one tick", write_open_sea, "function on.leave() end", 300, drop_a_crowd, NULL, has_nobody},
    {"reload", "The rules are reloaded", write_open_sea, "function on.reload() game.finish() end", 20, .act = reload},
    {"level", "A change of level, between terrains of 4,097 each way", write_islands, NULL, 3600, .act = change_level, .has_happened = has_played_next_level},
    {"store", "Bursts of 500 writes to the store", write_open_sea, store_bursts, 200, NULL, NULL, NULL},
    {"route", "A route across 8 km of islands, in every tick", write_islands, ask_for_routes, 200, NULL, NULL, NULL},
    {0},
};
/* clang-format on */
