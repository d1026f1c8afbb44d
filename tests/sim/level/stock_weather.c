/* The stock classes, with every seat taken, in the stock levels' weather. */
#include "sim/number/random.h"
#include "tests/sim/people/press.h"
#include "tests/sim/support/stock.h"

#include <stdio.h>

/* Those of the levels `offing` and `salvage`, and a calm. */
static const char *const weathers[] = {
    JSON("wind": {"speed": 9, "from": 270, "gusts": 0.3}, "water": [{"waves": [
        {"height": 1, "length": 45, "heading": 85}, {"height": 0.35, "length": 19, "heading": 120},
        {"height": 0.12, "length": 8, "heading": 60}]}]),
                             JSON("wind": {"speed": 11, "from": 205, "gusts": 0.3}, "water": [{"waves": [
        {"height": 0.8, "length": 38, "heading": 20}, {"height": 0.25, "length": 15, "heading": 55}]}]),
                                                     JSON("water": [{}]),
};

static pond *open_in(const char *weather, const char *class) {
    return pond_open(
        JSON({"size": [9000, 9000], %s,
        "boats": [{"name": "a", "class": "%s", "at": [0, 0], "moored": false}]}),
                       weather, class);
}

static void throw_about(const char *weather, const char *class, uint32_t people, uint64_t seed) {
    pond *p = open_in(weather, class);
    for (uint32_t seat = 0; seat < people && seat < pond_boat(p, "a").class->seats.count; seat++) {
        add_seated(p, (char[]){(char)('p' + seat), 0}, "a", (int)seat);
    }
    for (random_stream rng = {seed}; pond_time(p) < 120;) {
        const int throttle = random_below(&rng, 6) == 0 ? -1 : 1,
                  rudder = (int)random_below(&rng, 3) - 1;
        pond_do(p, JSON({"do": "helm", "boat": "a", "throttle": %d, "rudder": %d, "boost": %s}),
                        throttle, rudder, random_below(&rng, 2) == 0 ? "true" : "false");
        pond_play(p, 0.5 * (1 << random_below(&rng, 5)));
    }
    cr_expect(pond_count(p, EVENT_CAPSIZED, "a") == 0 && !pond_boat(p, "a").wrecked,
              "%s with %u, seed %d", class, people, (int)seed);
    pond_close(p);
}

static void expect_seaworthy(const char *class) {
    for (uint64_t i = 0; i < 3; i++) {
        throw_about(weathers[i], class, 1, i);
        throw_about(weathers[i], class, CLASS_MAX_SEATS, 3 + i);
    }
}

Test(stock, none_capsizes_by_its_own_helm_in_any_stock_weather) {
    EACH_STOCK_CLASS (class) {
        expect_seaworthy(class->name);
    }
    expect_seaworthy("sloop");
}

Test(stock, each_that_is_left_alone_moors_itself_in_any_weather_and_sleeps_in_a_calm) {
    EACH_STOCK_CLASS (class) {
        for (int i = 0; i < 3; i++) {
            pond *p = open_in(weathers[i], class->name);
            pond_helm(p, "a", 1, 0.2);
            pond_play(p, 10);
            pond_do(p, JSON({"do": "release", "boat": "a"}));
            pond_play(p, 140);
            cr_expect(pond_boat(p, "a").moored && pond_boat(p, "a").asleep == (i == 2),
                      "%s, weather %d", class->name, i);
            pond_close(p);
        }
    }
}
