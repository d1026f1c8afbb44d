/* The match's side of a connection: its start, its messages and its end. */
#include "net/match/match_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HELLO_SECONDS = 5,
    SILENT_SECONDS = 10,
};

/* ---- Sending ---- */

static void link_send(server_match *match, const match_link *link, const net_message *message) {
    match->counters.bytes_sent += message->size;
    link->send(link->context, message->channel, message->data, message->size);
}

void peer_send(server_match *match, const match_peer *peer, const net_message *message) {
    link_send(match, &peer->link, message);
}

void peer_send_record(server_match *match, const match_peer *peer, message_type type,
                      const void *record) {
    net_message message;
    message_write(&message, type, record);
    peer_send(match, peer, &message);
}

void peer_allow_silence(const match_peer *peer, uint32_t seconds) {
    if (peer->link.allow_silence != NULL) {
        peer->link.allow_silence(peer->link.context, seconds * 1000);
    }
}

void peer_send_pieces(server_match *match, const match_peer *peer, transfer_sender *transfer) {
    net_message piece;
    while (transfer_next_piece(transfer, peer->link.max_message_bytes, &piece)) {
        peer_send(match, peer, &piece);
    }
}

/* ---- Ending ---- */

static bool is_connected(const match_peer *peer) {
    return peer->stage >= PEER_GREETING && peer->stage <= PEER_PLAYING;
}

static void link_close(server_match *match, const match_link *link, const close_message *why) {
    net_message message;
    message_write(&message, MESSAGE_CLOSE, why);
    link_send(match, link, &message);
    link->close(link->context);
}

static void note_refusal(server_match *match, const match_peer *peer, const char *reason) {
    match->counters.refusals++;
    match_announce(match, (match_event){.type = MATCH_REFUSED, .reason = reason}, peer);
}

static void depart(server_match *match, match_peer *peer, const char *reason) {
    if (peer->person == 0) {
        peer->stage = PEER_FREE;
        return;
    }
    peer->stage = PEER_DEPARTED;
    /* A saved roster still lets back those whom the server's stopping sent away. */
    if (!match->stopped) {
        peer->secret = (secret_digest){0};
    }
    match_announce(match, (match_event){.type = MATCH_LEFT, .reason = reason}, peer);
}

static void keep_place(server_match *match, match_peer *peer) {
    const uint64_t grace_ticks = (uint64_t)match->desc.grace_ms * match->tick_rate / 1000;
    peer->stage = PEER_AWAY;
    const uint64_t grace_end = world_tick(match->world) + grace_ticks;
    peer->deadline = grace_end > peer->held_until ? grace_end : peer->held_until;
    peer->inputs = (input_queue){0};
}

void peer_hold_place(server_match *match, match_peer *peer) {
    peer->held_until = match_ticks_from_now(match, MATCH_HOLD_SECONDS);
    keep_place(match, peer);
}

/* Here and below, `cause` is one of TW_CLOSE_*. */
static bool is_final(uint32_t cause) {
    return cause == TW_CLOSE_LEFT || cause == TW_CLOSE_KICKED || cause == TW_CLOSE_BANNED ||
           cause == TW_CLOSE_TOO_FAST;
}

static void release(server_match *match, match_peer *peer, uint32_t cause, const char *reason) {
    if (peer->stage == PEER_PLAYING && peer->spectator) {
        match->counters.spectators--;
        match_announce(match, (match_event){.type = MATCH_SPECTATOR_LEFT, .reason = reason}, peer);
    } else if (peer->stage == PEER_PLAYING) {
        match->counters.players--;
    }
    viewer_free(&peer->viewer);
    const bool is_held = world_tick(match->world) < peer->held_until;
    if (peer->person == 0 || cause == TW_CLOSE_REPLACED) {
        peer->stage = PEER_FREE;
    } else if (is_final(cause) || match->stopped || (match->desc.grace_ms == 0 && !is_held)) {
        depart(match, peer, reason);
    } else {
        keep_place(match, peer);
        match_announce(match, (match_event){.type = MATCH_DROPPED, .reason = reason}, peer);
    }
}

void peer_close(server_match *match, match_peer *peer, uint32_t reason, const char *format, ...) {
    close_message why = {.reason = reason};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why.text, sizeof why.text, format, arguments);
    va_end(arguments);
    link_close(match, &peer->link, &why);
    const bool was_in = peer->stage == PEER_PLAYING || peer->returning;
    if (!was_in && !match->stopped && reason != TW_CLOSE_REPLACED) {
        note_refusal(match, peer, why.text);
    }
    release(match, peer, reason, why.text);
}

void match_close(server_match *match, match_peer *peer, uint32_t reason, const char *text) {
    if (peer->stage == PEER_AWAY) {
        depart(match, peer, text);
    } else {
        peer_close(match, peer, reason, "%s", text);
    }
}

void peer_check_deadline(server_match *match, match_peer *peer) {
    /* One who is ready waits only for their turn. */
    if (world_tick(match->world) < peer->deadline || peer->stage == PEER_READY) {
        return;
    }
    if (peer->stage == PEER_AWAY) {
        depart(match, peer, "the grace period ended");
    } else if (peer->stage == PEER_PLAYING) {
        peer_close(match, peer, TW_CLOSE_LOST, "the server heard nothing from the client for %d s",
                   SILENT_SECONDS);
    } else if (is_connected(peer)) {
        peer_close(match, peer, TW_CLOSE_TOO_SLOW, "%s took longer than the server allows",
                   peer->stage == PEER_GREETING ? "the handshake" : "loading the level");
    }
}

void match_disconnect(server_match *match, match_peer *peer) {
    release(match, peer, TW_CLOSE_LOST, "the connection ended");
}

void match_declare_over(server_match *match) {
    match->game.is_over = true;
}

bool match_is_over(const server_match *match) {
    return match->game.is_over;
}

bool match_has_stopped(const server_match *match) {
    return match->stopped;
}

static const close_message *why_stopped(const server_match *match) {
    static const close_message over = {TW_CLOSE_MATCH_OVER, "the match is over"};
    static const close_message stopped = {TW_CLOSE_SERVER_STOPPED, "the server has stopped"};
    return match->game.is_over ? &over : &stopped;
}

void match_stop(server_match *match) {
    match->stopped = true;
    const bool may_be_back = match->desc.resumable && !match->game.is_over && !match->draining;
    const close_message *why = why_stopped(match);
    for (uint32_t i = 0; i < match->peer_count; i++) {
        match_peer *peer = match->peers[i];
        if (!is_connected(peer)) {
            continue;
        }
        if (peer->stage == PEER_PLAYING) {
            game_tell_peer(match, peer);
        }
        /* Before its welcome, a client that has a token can read nothing but a close. */
        if (may_be_back && peer->stage != PEER_GREETING) {
            peer_send_record(match, peer, MESSAGE_RESTARTING, &(redial_message){MATCH_REDIAL_MS});
        }
        peer_close(match, peer, (uint32_t)why->reason, "%s", why->text);
    }
}

/* ---- Joining ---- */

uint32_t peer_count_between(const server_match *match, peer_stage first, peer_stage last) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < match->peer_count; i++) {
        count += match->peers[i]->stage >= first && match->peers[i]->stage <= last;
    }
    return count;
}

match_peer *peer_allocate(server_match *match) {
    for (uint32_t i = 0; i < match->peer_count; i++) {
        if (match->peers[i]->stage == PEER_FREE) {
            game_forget_peer(match->peers[i]);
            return memset(match->peers[i], 0, sizeof(match_peer));
        }
    }
    match_peer *peer = match->peer_count < match->peer_capacity ? calloc(1, sizeof *peer) : NULL;
    if (peer != NULL) {
        match->peers[match->peer_count++] = peer;
    }
    return peer;
}

static bool is_crowded(const server_match *match) {
    return peer_count_between(match, PEER_GREETING, PEER_AWAY) >= match_max_connections(match);
}

match_peer *match_connect(server_match *match, const match_link *link) {
    static const close_message crowded = {TW_CLOSE_FULL, "the server is full"};
    match_peer *peer = match->stopped || is_crowded(match) ? NULL : peer_allocate(match);
    if (peer == NULL) {
        const close_message *why = match->stopped ? why_stopped(match) : &crowded;
        link_close(match, link, why);
        note_refusal(match, NULL, why->text);
        return NULL;
    }
    peer->stage = PEER_GREETING;
    peer->deadline = match_ticks_from_now(match, HELLO_SECONDS);
    peer->link = *link;
    peer->link.max_message_bytes =
        link->max_message_bytes == 0
            ? MESSAGE_MAX_BYTES
            : (uint32_t)fixed_clamp(link->max_message_bytes, MESSAGE_MIN_LIMIT, MESSAGE_MAX_BYTES);
    viewer_init(&peer->viewer, peer->link.max_message_bytes, match->desc.tick);
    return peer;
}

void peer_start_playing(server_match *match, match_peer *peer) {
    peer->stage = PEER_PLAYING;
    peer->deadline = match_ticks_from_now(match, SILENT_SECONDS);
    peer->held_until = 0;
    peer->viewer.person = peer->person;
    peer->phase = match->next_phase++ % snapshot_interval(match->tick_rate);
    match_counters *counters = &match->counters;
    if (peer->spectator) {
        counters->spectators++;
        match_announce(match, (match_event){.type = MATCH_SPECTATOR_JOINED}, peer);
        return;
    }
    counters->joins += !peer->returning;
    counters->rejoins += peer->returning;
    counters->players++;
    counters->players_peak = (uint32_t)fixed_max(counters->players_peak, counters->players);
    match_announce(match, (match_event){.type = peer->returning ? MATCH_REJOINED : MATCH_JOINED},
                   peer);
}

/* ---- Receiving ---- */

static bool take_receipt(server_match *match, match_peer *peer, byte_reader *reader) {
    receipt_message receipt;
    if (!message_read(reader, MESSAGE_RECEIPT, &receipt, NULL)) {
        return false;
    }
    transfer_sender *transfer =
        receipt.transfer == TRANSFER_LEVEL ? &peer->level : &peer->viewer.environment;
    if (!transfer_take_receipt(transfer, &receipt)) {
        return false;
    }
    peer_send_pieces(match, peer, transfer);
    return true;
}

static bool take_close(server_match *match, match_peer *peer, byte_reader *reader) {
    close_message why;
    if (!message_read(reader, MESSAGE_CLOSE, &why, NULL)) {
        return false;
    }
    peer->link.close(peer->link.context);
    const bool left = why.reason == TW_CLOSE_LEFT;
    release(match, peer, left ? TW_CLOSE_LEFT : TW_CLOSE_LOST,
            left ? "the player left" : "the client gave up");
    return true;
}

bool peer_note_sequence(server_match *match, match_peer *peer, uint16_t sequence) {
    const uint16_t advance = (uint16_t)(sequence - peer->sequence);
    if (peer->has_sequence && (advance == 0 || advance > INT16_MAX)) {
        return false;
    }
    peer->has_sequence = true;
    peer->sequence = sequence;
    peer->deadline = match_ticks_from_now(match, SILENT_SECONDS);
    return true;
}

/* An overtaken packet may still fill a gap in the inputs, but its news is old. */
static bool take_input(server_match *match, match_peer *peer, const uint8_t *data, size_t size) {
    const uint64_t tick = world_tick(match->world);
    input_packet packet;
    if (!input_packet_read(&packet, data, size, tick)) {
        return false;
    }
    const bool taken_whole = input_queue_add(&peer->inputs, &packet, tick);
    if (!peer_note_sequence(match, peer, packet.sequence)) {
        return true;
    }
    match_viewer *viewer = &peer->viewer;
    viewer->has_baseline = packet.has_baseline;
    viewer->baseline_tick = packet.baseline_tick;
    if (taken_whole) {
        viewer->has_echo = true;
        viewer->echo_sequence = packet.sequence;
        viewer->echo_tick = tick;
    }
    match->counters.desyncs += (uint8_t)(packet.desyncs - peer->desyncs);
    peer->desyncs = packet.desyncs;
    return true;
}

static bool take_evidence(server_match *match, match_peer *peer, const byte_reader *reader) {
    const desync_outcome outcome = desync_report_add(&peer->report, &match->reports, &peer->viewer,
                                                     &match->history, reader->data, reader->size);
    if (outcome == DESYNC_REPORTED) {
        match_announce(match, (match_event){.type = MATCH_DESYNC, .reason = peer->report.text},
                       peer);
    }
    return outcome != DESYNC_MALFORMED;
}

static bool take_reliable(server_match *match, match_peer *peer, byte_reader *reader) {
    switch (bytes_get_le(reader, 1)) {
    case MESSAGE_HELLO:
        return peer->stage == PEER_GREETING && handshake_take_hello(match, peer, NULL, reader);
    case MESSAGE_RECEIPT:
        return peer->stage != PEER_GREETING && take_receipt(match, peer, reader);
    case MESSAGE_READY:
        if (peer->stage != PEER_LOADING || !message_read(reader, MESSAGE_READY, NULL, NULL)) {
            return false;
        }
        peer->stage = PEER_READY;
        peer_allow_silence(peer, 0);
        if (peer->returning || peer->spectator) {
            peer_start_playing(match, peer);
        }
        return true;
    case MESSAGE_VIEWPOINT:
        return peer->spectator && spectator_take_viewpoint(peer, reader);
    case MESSAGE_PLAIN_PRESS:
        return peer->stage == PEER_PLAYING && peer->plain && plain_take_press(match, peer, reader);
    case MESSAGE_EVIDENCE:
        return peer->stage == PEER_PLAYING && take_evidence(match, peer, reader);
    case MESSAGE_GAME:
        return peer->stage == PEER_PLAYING && !peer->spectator &&
               game_take_letter(match, peer, reader);
    case MESSAGE_CLOSE:
        return take_close(match, peer, reader);
    default:
        return false;
    }
}

void match_receive(server_match *match, match_peer *peer, net_channel channel, const uint8_t *data,
                   size_t size) {
    match->counters.bytes_received += size;
    bool understood = size > 0 && size <= MESSAGE_MAX_BYTES;
    if (understood && channel == CHANNEL_RELIABLE) {
        understood = take_reliable(match, peer, &(byte_reader){.data = data, .size = size});
    } else if (understood) {
        understood = peer->stage == PEER_PLAYING &&
                     (peer->plain ? plain_take_input : take_input)(match, peer, data, size);
    }
    match->counters.malformed += !understood;
}
