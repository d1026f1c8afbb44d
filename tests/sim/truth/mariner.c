/* The turning circles of the Mariner cargo ship, 161 m long at 7.7 m/s. */
#include "tests/sim/truth/truth.h"
#include "tests/support/folder.h"

#include <stdlib.h>
#include <string.h>

#define LENGTH 161.0
#define SPEED 7.7

/* It is the manual's last example of a class. */
static pond *open_mariner(void) {
    char *page = folder_read("docs/classes.md", NULL);
    const char *class = strchr(strstr(page, "## A cargo ship"), '{');
    pond *p = pond_open_class("%.*s", (int)(strstr(class, "```") - class), class);
    free(page);
    return p;
}

typedef struct circle {
    double advance, diameter, speed;
} circle;

/* Full rudder is 35 degrees. */
static circle turn_with(double degrees) {
    pond *p = open_mariner();
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, %g]}), -SPEED);
    pond_helm(p, "a", 1, degrees / 35);
    circle c = {0};
    for (double turned = 0, heading = 0; turned < 360 && pond_time(p) < 1200;) {
        pond_play(p, 0.25);
        const real_boat boat = pond_boat(p, "a");
        c.advance = turned < 90 ? -boat.position.z / LENGTH : c.advance;
        c.diameter = turned < 180 ? boat.position.x / LENGTH : c.diameter;
        c.speed = boat.ground_speed;
        turned += degrees_between(heading, boat.heading);
        heading = boat.heading;
    }
    pond_close(p);
    return c;
}

static void within_15_percent(double ours, double theirs, const char *name) {
    truth_row(ours, 0.85 * theirs, 1.15 * theirs, "Mariner: %s", name);
}

Test(truth, a_class_can_turn_as_the_mariner_does) {
    const circle hard = turn_with(35);
    within_15_percent(hard.advance, 3.55, "advance at 35 degrees, lengths");
    within_15_percent(hard.diameter, 6.4, "tactical diameter at 35 degrees, lengths");
    within_15_percent(hard.speed, 6, "speed in that turn");
    within_15_percent(turn_with(10).diameter, 9.2, "tactical diameter at 10 degrees, lengths");
}
