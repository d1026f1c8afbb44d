/* The match beyond a client's view: who is in it, a map of all boats, and where a spectator looks.
 */
#ifndef TRUEWAKE_ROSTER_H
#define TRUEWAKE_ROSTER_H

#include "client.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Players and spectators ---- */

enum {
    TW_MEMBER_PLAYING = 1,
    TW_MEMBER_AWAY = 2, /* Dropped, and may still rejoin. */
    TW_MEMBER_WATCHING = 3,
};

typedef struct tw_member {
    uint32_t state;          /* TW_MEMBER_*. */
    tw_person_id person;     /* 0 for a spectator. */
    tw_boat_id boat;         /* That they are aboard, or 0. It may be out of view. */
    char name[TW_NAME_SIZE]; /* Anyone may choose any name, so show it as text, never as markup. */
} tw_member;

/* The roster trails the match by up to half a second. An index holds until the next update or
 * received message. */
TW_API uint32_t tw_client_count_members(const tw_client *client);
TW_API tw_result tw_client_get_member(const tw_client *client, uint32_t index, tw_member *member,
                                      uint32_t member_size);
TW_API tw_result tw_client_find_member(const tw_client *client, tw_person_id person,
                                       tw_member *member, uint32_t member_size);

/* A number that changes whenever the roster does. */
TW_API uint32_t tw_client_roster_revision(const tw_client *client);

/* ---- The map ---- */

typedef struct tw_map_boat {
    tw_boat_id id;
    uint32_t class_index;
    double x, z;    /* To the nearest metre. */
    double heading; /* To within a degree. */
    double age;     /* How long before the newest snapshot it was so. */
} tw_map_boat;

/* Every boat of the match, near or far, in order of id; none without TW_CLIENT_MAP. An index holds
 * as the roster's does. */
TW_API uint32_t tw_client_count_map_boats(const tw_client *client);
TW_API tw_result tw_client_get_map_boat(const tw_client *client, uint32_t index, tw_map_boat *boat,
                                        uint32_t boat_size);

/* ---- A spectator's viewpoint ----
 *
 * A spectator has the boats and people around it. Both calls may be made on every frame, and give
 * TW_ERROR_ARGUMENT for a player. */

TW_API tw_result tw_client_watch_point(tw_client *client, double x, double z);

/* The boat need not be in view. When it is gone, the viewpoint stays where it last was. */
TW_API tw_result tw_client_watch_boat(tw_client *client, tw_boat_id boat);

#ifdef __cplusplus
}
#endif

#endif
