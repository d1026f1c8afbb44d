/* Those who may not join: addresses and accounts. */
#ifndef SERVER_AUTH_BANS_H
#define SERVER_AUTH_BANS_H

#include "sim/schema/schema.h"

enum {
    BANS_CAPACITY = 1024
};

typedef enum ban_kind {
    BAN_ADDRESS,
    BAN_ACCOUNT,
} ban_kind;

typedef struct auth_ban {
    ban_kind kind;
    char subject[NAME_CAPACITY];
    uint64_t end_ms; /* On the session's clock; UINT64_MAX for good. */
} auth_ban;

/* It starts zeroed. */
typedef struct ban_list {
    uint32_t count;
    auth_ban items[BANS_CAPACITY];
} ban_list;

/* Replaces any ban of the same subject, so one that has ended lifts it. False if there is no room.
 */
bool bans_set(ban_list *bans, const auth_ban *ban, uint64_t now_ms);

bool bans_hold(const ban_list *bans, ban_kind kind, const char *subject, uint64_t now_ms);

#endif
