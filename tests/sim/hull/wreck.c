/* Damage, fire and sinking. */
#include "tests/sim/support/pond.h"

Test(wreck, damage_adds_up_and_repair_undoes_it) {
    pond *p = pond_open(JSON({
        "level": {"water": [{}]},
        "script": [{"t": 0, "do": "spawn", "name": "a", "class": "launch", "at": [0, 0]},
                   {"t": 1, "do": "damage", "boat": "a", "amount": 0.25}]
    }));
    pond_play_to(p, 2);
    pond_do(p, JSON({"do": "spawn", "name": "b", "class": "dinghy", "at": [20, 0]}));
    pond_do(p, JSON({"do": "damage", "boat": "a", "amount": %g}), 0.5);
    pond_do(p, JSON({"do": "damage", "boat": "b"}));
    ASSERT_NEAR(pond_boat(p, "a").health, 0.25, 1e-6);
    pond_do(p, JSON({"do": "repair", "boat": "a", "amount": 0.5}));
    pond_play(p, 1);
    ASSERT_NEAR(pond_boat(p, "a").health, 0.75, 1e-6);
    cr_assert(pond_count(p, EVENT_WRECKED, "a") == 0);
    ASSERT_NEAR(pond_event(p, EVENT_WRECKED, "b", 0).t, 2, 0.02);
    pond_do_refused(p, JSON({"do": "repair", "boat": "b"}));
    pond_close(p);
}
