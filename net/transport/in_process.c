#include "net/transport/in_process.h"

static void on_send(void *context, net_channel channel, const uint8_t *data, size_t size) {
    const in_process_link *link = context;
    link->client.receive(link->client.context, channel, data, size);
}

static void on_close(void *context, const char *why) {
    in_process_link *link = context;
    link->connection = NULL;
    link->client.closed(link->client.context, why);
}

void in_process_connect(in_process_link *link, in_process_client client, link_acceptor server) {
    *link = (in_process_link){.client = client, .server = server};
    link->connection = server.connect(
        server.context, &(net_link){.context = link,
                                    .send = on_send,
                                    .close = on_close,
                                    .traits = LINK_IN_PROCESS | LINK_CONFIDENTIAL | LINK_EXEMPT});
}

void in_process_pump(in_process_link *link) {
    net_message message;
    while (link->connection != NULL && link->client.take(link->client.context, &message)) {
        link->server.receive(link->connection, message.channel, message.data, message.size);
    }
}

void in_process_disconnect(in_process_link *link) {
    if (link->connection != NULL) {
        link->server.disconnect(link->connection);
        link->connection = NULL;
    }
}
