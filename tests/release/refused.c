/* Joins the server at an address, and succeeds if it is refused for its version of the physics. */
#include <truewake/client.h>

#include <stdio.h>
#include <time.h>

enum {
    FRAMES_PER_SECOND = 100
};

int main(int argc, char **argv) {
    const tw_client_desc desc = {
        .size = sizeof desc, .address = argc > 1 ? argv[1] : "", .name = "Skipper"};
    tw_client *client;
    char error[256];
    if (tw_client_create(&desc, &client, error, sizeof error) != TW_OK) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }

    tw_client_status status = {0};
    for (int frame = 0; status.state != TW_STATE_CLOSED && status.state != TW_STATE_PLAYING;
         frame++) {
        tw_client_update(client, (double)frame / FRAMES_PER_SECOND);
        tw_client_get_status(client, &status, sizeof status);
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / FRAMES_PER_SECOND}, NULL);
    }
    puts(status.state == TW_STATE_CLOSED ? tw_client_close_text(client) : "it was let in");
    tw_client_destroy(client);
    return status.close_reason == TW_CLOSE_PHYSICS_VERSION ? 0 : 1;
}
