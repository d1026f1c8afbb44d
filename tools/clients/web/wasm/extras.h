/* All that the WebAssembly module exports: the public headers, and a few calls of its own. These
 * are no part of libtruewake, since they ship in one package with the JavaScript that calls them.
 */
#ifndef TOOLS_CLIENTS_WEB_WASM_EXTRAS_H
#define TOOLS_CLIENTS_WEB_WASM_EXTRAS_H

#include <truewake/game.h>
#include <truewake/offline.h>
#include <truewake/roster.h>

typedef struct tw_pose {
    double position[3];
    double rotation[4];
} tw_pose;

/* A boat as the newest snapshot has it, with no prediction. */
TW_API tw_result tw_web_get_server_pose(const tw_client *client, tw_boat_id id, tw_pose *out,
                                        uint32_t out_size);

enum {
    TW_ACTION_SIT = 1,
    TW_ACTION_RIGHT = 2,
    TW_ACTION_RECALL = 3,
    TW_ACTION_STAND = 4,
    TW_ACTION_LEAVE = 5,
};

typedef struct tw_action {
    uint32_t type; /* TW_ACTION_*. */
    tw_boat_id boat;
    uint32_t seat;
} tw_action;

/* What TW_BUTTON_USE or TW_BUTTON_JUMP would do now, or TW_ERROR_NOT_FOUND if nothing. */
TW_API tw_result tw_web_get_action(const tw_client *client, uint32_t button, tw_action *out,
                                   uint32_t out_size);

/* What the level or a recording calls a boat or a person; or "". */
TW_API const char *tw_web_name(const tw_client *client, uint32_t kind, uint32_t id);

/* The level's `respawn_seconds`; or -1 if no spawn has a boat, so that the sunk swim. */
TW_API double tw_web_respawn_seconds(const tw_client *client);

/* The `exposure` of tw_client_probe over a square grid, row by row from the north-west. */
TW_API tw_result tw_web_map_exposure(const tw_client *client, double west, double north,
                                     double cell, uint32_t side, float *shares);

#endif
