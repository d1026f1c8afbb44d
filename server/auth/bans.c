#include "server/auth/bans.h"

#include <string.h>

static bool is_of(const auth_ban *ban, ban_kind kind, const char *subject) {
    return ban->kind == kind && strcmp(ban->subject, subject) == 0;
}

bool bans_set(ban_list *bans, const auth_ban *ban, uint64_t now_ms) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bans->count; i++) {
        if (bans->items[i].end_ms > now_ms && !is_of(&bans->items[i], ban->kind, ban->subject)) {
            bans->items[kept++] = bans->items[i];
        }
    }
    bans->count = kept;
    if (ban->end_ms > now_ms && kept < BANS_CAPACITY) {
        bans->items[bans->count++] = *ban;
    }
    return ban->end_ms <= now_ms || kept < BANS_CAPACITY;
}

bool bans_hold(const ban_list *bans, ban_kind kind, const char *subject, uint64_t now_ms) {
    for (uint32_t i = 0; i < bans->count; i++) {
        if (bans->items[i].end_ms > now_ms && is_of(&bans->items[i], kind, subject)) {
            return true;
        }
    }
    return false;
}
