/* A server and a client in two processes, joined by nothing but a pair of pipes. Steam, a relay or
 * any other transport of your own goes where `put` and `get` are.
 *
 *   cc pipes.c $(pkg-config --cflags --libs truewake-server) -o pipes && ./pipes */
#include <truewake/server.h>

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* A pipe keeps whole what is written at once, up to PIPE_BUF bytes. */
typedef struct frame {
    uint32_t channel, size;
    char message[TW_MAX_MESSAGE_SIZE];
} frame;

static int put(int pipe, const frame *sent) {
    return write(pipe, sent, sizeof *sent) == sizeof *sent;
}

/* 0 if nothing waits. The end of the pipe comes as TW_CHANNEL_CLOSED. */
static int get(int pipe, frame *got) {
    if (poll(&(struct pollfd){pipe, POLLIN, 0}, 1, 0) <= 0) {
        return 0;
    }
    if (read(pipe, got, sizeof *got) != sizeof *got) {
        got->channel = TW_CHANNEL_CLOSED;
    }
    return 1;
}

static double next_frame(void) {
    struct timespec now;
    poll(NULL, 0, 4);
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int serve(int in, int out) {
    const tw_server_desc desc = {.size = sizeof desc, .flags = TW_SERVER_NO_SOCKET, .bots = 2};
    tw_server *server = NULL;
    tw_link_id link = 0;
    if (tw_server_create(&desc, &server, NULL, 0) != TW_OK) {
        return 1;
    }
    tw_server_open_link(server, NULL, &link);
    frame f = {0};
    while (f.channel != TW_CHANNEL_CLOSED && tw_server_update(server, next_frame())) {
        while (get(in, &f) && f.channel != TW_CHANNEL_CLOSED) {
            tw_server_receive(server, link, f.channel, f.message, f.size);
        }
        while (f.channel != TW_CHANNEL_CLOSED &&
               tw_server_take_message(server, &link, &f.channel, f.message, sizeof f.message,
                                      &f.size) == TW_OK) {
            put(out, &f);
        }
    }
    return tw_server_destroy(server) != TW_OK;
}

static int play(int in, int out) {
    const tw_client_desc desc = {.size = sizeof desc, .name = "Skipper"};
    tw_client *client = NULL;
    if (tw_client_create(&desc, &client, NULL, 0) != TW_OK) {
        return 1;
    }
    tw_client_set_input(client, &(tw_input){.size = sizeof(tw_input), .throttle = 1});
    tw_client_status status = {0};
    tw_boat_view boat = {0};
    while (status.state != TW_STATE_CLOSED) {
        const double now = next_frame();
        frame f = {0};
        while (f.channel != TW_CHANNEL_CLOSED && get(in, &f)) {
            if (f.channel == TW_CHANNEL_CLOSED) {
                tw_client_transport_closed(client);
            } else {
                tw_client_receive(client, f.channel, f.message, f.size, now);
            }
        }
        tw_client_update(client, now);
        tw_client_get_status(client, &status, sizeof status);
        if (status.state == TW_STATE_PLAYING &&
            tw_client_get_boat(client, status.boat, &boat, sizeof boat) == TW_OK &&
            boat.speed > 5) {
            printf("under way at %.1f m/s, with %u boats in view\n", boat.speed,
                   tw_client_list_boats(client, NULL, 0));
            tw_client_leave(client);
        }
        while (tw_client_take_message(client, &f.channel, f.message, sizeof f.message, &f.size) ==
               TW_OK) {
            put(out, &f);
        }
    }
    puts(tw_client_close_text(client));
    tw_client_destroy(client);
    return status.close_reason != TW_CLOSE_LEFT;
}

int main(void) {
    int up[2];
    int down[2];
    signal(SIGPIPE, SIG_IGN);
    const pid_t server = pipe(up) == 0 && pipe(down) == 0 ? fork() : -1;
    if (server < 0) {
        perror("pipes");
        return 1;
    }
    close(server == 0 ? up[1] : up[0]);
    close(server == 0 ? down[0] : down[1]);
    if (server == 0) {
        return serve(up[0], down[1]);
    }
    const int failed = play(down[0], up[1]);
    int served = 0;
    close(up[1]);
    return waitpid(server, &served, 0) != server || served != 0 || failed;
}
