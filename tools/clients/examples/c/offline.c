/* Races five bots round the stock regatta, with its rules and with no socket, and records the race.
 *
 *   cc offline.c $(pkg-config --cflags --libs truewake-server) -lm -o offline
 *   ./offline race.twr && truewake replay verify race.twr */
#include <truewake/server.h>

#include <math.h>
#include <stdio.h>

/* A game would read a gamepad. This heads for the mark that the rules have set. */
static tw_input steer(const tw_client *client) {
    tw_input input = {.size = sizeof input, .steering = TW_STEER_DIRECTION};
    tw_client_status status;
    tw_boat_view boat;
    tw_goal goal;
    tw_client_get_status(client, &status, sizeof status);
    tw_client_get_goal(client, &goal, sizeof goal);
    if (goal.type != TW_GOAL_NONE &&
        tw_client_get_boat(client, status.boat, &boat, sizeof boat) == TW_OK) {
        const double east = goal.at[0] - boat.position[0];
        const double south = goal.at[1] - boat.position[2];
        const double distance = fmax(hypot(east, south), 1);
        input.direction[0] = east / distance;
        input.direction[1] = south / distance;
    }
    return input;
}

static void print_messages(tw_client *client) {
    char text[TW_GAME_MESSAGE_SIZE];
    uint32_t size = 0;
    while (tw_client_poll_game_message(client, text, sizeof text, &size) == TW_OK) {
        if (text[0] != '\0') { /* Those are the rules' widgets. */
            printf("%5.1f s: %.*s\n", tw_client_match_time(client), (int)size, text);
        }
    }
}

int main(int argc, char **argv) {
    const tw_server_desc desc = {.size = sizeof desc,
                                 .flags = TW_SERVER_NO_SOCKET | TW_SERVER_UNPACED,
                                 .level = "regatta",
                                 .bots = 5,
                                 .record = argc > 1 ? argv[1] : NULL};
    tw_server *server = NULL;
    char error[256];
    if (tw_server_create(&desc, &server, error, sizeof error) != TW_OK) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    const tw_client_desc player = {.size = sizeof player, .name = "Skipper"};
    tw_client *client = NULL;
    if (tw_server_connect(server, &player, &client) != TW_OK) {
        fprintf(stderr, "%s\n", tw_server_error(server));
        tw_server_destroy(server);
        return 1;
    }

    /* A game would read its clock and draw. With nothing to draw, this outruns real time, which is
     * why the server is UNPACED. */
    for (int frame = 0; tw_server_update(server, frame / 60.0); frame++) {
        const tw_input input = steer(client);
        tw_client_set_input(client, &input);
        tw_client_update(client, frame / 60.0);
        print_messages(client);
    }
    print_messages(client);

    tw_server_status status;
    tw_server_get_status(server, &status, sizeof status);
    puts(status.result);
    tw_client_destroy(client);
    return tw_server_destroy(server) != TW_OK;
}
