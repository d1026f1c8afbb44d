/* The public calls by which a game brings a server its clients. */
#include "server/library/server_state.h"

#include <string.h>

/* ---- A client in this process ---- */

tw_result tw_server_connect(tw_server *server, const tw_client_desc *desc, tw_client **client) {
    tw_client_desc given;
    if (server == NULL || client == NULL || !library_take(&given, sizeof given, desc)) {
        return server_fail(server, TW_ERROR_ARGUMENT, "desc: must be given, with its size set");
    }
    *client = NULL;
    if (given.address != NULL || given.lag_ms != 0 || given.jitter_ms != 0 ||
        given.loss_percent != 0) {
        return server_fail(server, TW_ERROR_ARGUMENT,
                           "desc: a client in this process has no address, lag, jitter or loss");
    }
    if (server->clients == NULL || session_has_stopped(server->session)) {
        return server_fail(server, TW_ERROR_NOT_READY, "the server is not running");
    }
    const tw_result result = tw_client_create(&given, client, server->error, sizeof server->error);
    if (result == TW_OK && !own_clients_add(server->clients, *client)) {
        tw_client_destroy(*client);
        *client = NULL;
        return server_fail(server, TW_ERROR_MEMORY, "out of memory");
    }
    return result;
}

/* ---- A transport of the game's own ---- */

static bool describe_link(const tw_link_desc *given, net_link *link, sim_problem *problem) {
    tw_link_desc desc = {0};
    if (given != NULL && !library_take(&desc, sizeof desc, given)) {
        return problem_set(problem, "desc", "must have its size set");
    }
    if (desc.flags >= 2U * TW_LINK_CONFIDENTIAL) {
        return problem_set(problem, "desc", LIBRARY_UNKNOWN_BITS);
    }
    const char *address = desc.address != NULL ? desc.address : "";
    const size_t length = strlen(address);
    if (length >= sizeof link->address || !text_is_plain(address, length)) {
        return problem_set(problem, "address",
                           "must be under %d bytes of UTF-8, with no control characters",
                           LINK_ADDRESS_CAPACITY);
    }
    /* Links without an address would all share one limit. */
    *link = (net_link){.traits = (desc.flags & TW_LINK_CONFIDENTIAL ? LINK_CONFIDENTIAL : 0U) |
                                 (length == 0 ? LINK_EXEMPT : 0U)};
    memcpy(link->address, address, length);
    return true;
}

tw_result tw_server_open_link(tw_server *server, const tw_link_desc *desc, tw_link_id *link) {
    if (server_require_idle(server) != TW_OK) {
        return TW_ERROR_ARGUMENT;
    }
    if (link == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "link: is null");
    }
    net_link described;
    sim_problem problem;
    if (!describe_link(desc, &described, &problem)) {
        return server_fail_with(server, TW_ERROR_ARGUMENT, &problem);
    }
    *link = game_links_open(server->links, &described);
    return *link != 0
               ? TW_OK
               : server_fail(server, TW_ERROR_FULL,
                             "there is no room for another link: take the messages that wait");
}

static tw_result found_link(tw_server *server, bool found, tw_link_id link) {
    return found ? TW_OK : server_fail(server, TW_ERROR_NOT_FOUND, "no link has the id %u", link);
}

tw_result tw_server_receive(tw_server *server, tw_link_id link, uint32_t channel,
                            const void *message, uint32_t size) {
    if (server_require_idle(server) != TW_OK) {
        return TW_ERROR_ARGUMENT;
    }
    if (channel >= CHANNEL_COUNT || (message == NULL && size > 0)) {
        return server_fail(server, TW_ERROR_ARGUMENT, "%s",
                           channel >= CHANNEL_COUNT ? "channel: must be reliable or unreliable"
                                                    : "message: is null");
    }
    return found_link(
        server, game_links_receive(server->links, link, (net_channel)channel, message, size), link);
}

tw_result tw_server_take_message(tw_server *server, tw_link_id *link, uint32_t *channel,
                                 void *message, uint32_t capacity, uint32_t *size) {
    if (server == NULL || link == NULL || channel == NULL || message == NULL || size == NULL ||
        capacity < TW_MAX_MESSAGE_SIZE) {
        return server_fail(server, TW_ERROR_ARGUMENT,
                           "no pointer may be null, and capacity must be at least %d",
                           TW_MAX_MESSAGE_SIZE);
    }
    link_delivery delivery;
    if (server->links == NULL || !game_links_take(server->links, &delivery)) {
        return TW_ERROR_EMPTY;
    }
    *link = delivery.id;
    *channel = delivery.closes ? TW_CHANNEL_CLOSED : (uint32_t)delivery.message.channel;
    *size = (uint32_t)delivery.message.size;
    memcpy(message, delivery.message.data, delivery.message.size);
    return TW_OK;
}

tw_result tw_server_close_link(tw_server *server, tw_link_id link) {
    return server_require_idle(server) != TW_OK
               ? TW_ERROR_ARGUMENT
               : found_link(server, game_links_close(server->links, link), link);
}
