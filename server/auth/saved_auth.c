/* The bans and the spent tokens, as bytes. Tokens come last and in the order of their use, so that
 * one more changes only the end. */
#include "server/auth/auth_state.h"

enum {
    /* A token is saved for one to two of these after it expires, in case the clock goes back. */
    KEPT_SECONDS = 3600
};

static uint64_t now_ms_of(const server_auth *auth) {
    return session_now_ms(auth->session);
}

void auth_save(const void *subject, byte_writer *writer) {
    const server_auth *auth = subject;
    for (const auth_ban *ban = auth->bans.items; ban < auth->bans.items + auth->bans.count; ban++) {
        if (ban->end_ms > now_ms_of(auth)) {
            bytes_put_varint(writer, ban->end_ms);
            bytes_put_varint(writer, ban->kind);
            bytes_put_text(writer, ban->subject);
        }
    }
    bytes_put_varint(writer, 0);
    const int64_t oldest = (auth->date() / KEPT_SECONDS - 1) * KEPT_SECONDS;
    for (uint32_t i = 0; auth->spent != NULL && i < auth->spent->count; i++) {
        const spent_token *entry = &auth->spent->entries[i];
        if (entry->expires >= oldest) {
            bytes_put_le(writer, entry->serial, sizeof entry->serial);
            bytes_put_signed(writer, entry->expires);
        }
    }
}

bool auth_restore(server_auth *auth, const byte_writer *state, sim_problem *problem) {
    byte_reader reader = {.data = state->data, .size = state->size};
    bool fits = true;
    for (auth_ban ban; state->size > 0 && (ban.end_ms = bytes_get_varint(&reader)) != 0;) {
        ban.kind = (ban_kind)bytes_get_up_to(&reader, BAN_ACCOUNT);
        const size_t length = bytes_get_text(&reader, ban.subject, sizeof ban.subject);
        fits &= text_is_plain(ban.subject, length) && bans_set(&auth->bans, &ban, now_ms_of(auth));
    }
    while (fits && auth->spent != NULL && !reader.failed && bytes_left(&reader) > 0) {
        spent_token entry = {.serial = bytes_get_le(&reader, sizeof entry.serial)};
        entry.expires = bytes_get_signed(&reader);
        fits = auth->spent->count < SPENT_TOKENS_CAPACITY;
        if (fits) {
            spent_tokens_add(auth->spent, entry);
        }
    }
    return (fits && !reader.failed) ||
           problem_set(problem, "", "cannot resume: its bans and spent tokens are malformed");
}
