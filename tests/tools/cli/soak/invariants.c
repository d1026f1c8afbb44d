#include "tools/cli/soak/invariants.h"
#include "tests/net/story.h"

#include <string.h>

TestSuite(invariants, .fini = story_close);

Test(invariants, name_a_shared_seat_and_a_missing_boat) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 2});
    story_settle();
    entity_set states;
    cr_assert(entity_set_init(&states, match_world(story.match)));
    entity_set_capture(&states, match_world(story.match));
    sim_problem problem = {0};
    cr_assert(invariants_check_ties(&states, &problem));

    sim_person *people = (sim_person *)states.fields[ENTITY_PERSON];
    people[1].boat = people[0].boat;
    cr_assert_not(invariants_check_ties(&states, &problem));
    cr_assert(strstr(problem.message, "share a seat"), "%s", problem.message);

    states.count[ENTITY_BOAT] = 0;
    cr_assert_not(invariants_check_ties(&states, &problem));
    cr_assert(strstr(problem.message, "is parted from boat"), "%s", problem.message);
    entity_set_free(&states);
}

Test(invariants, notice_a_change_that_the_journal_lacks) {
    world_warden warden = {0};
    story_open(OPEN_SEA(""), (testbed_desc){.match.journal = warden_journal(&warden)});
    cr_assert(warden_start(&warden, match_world(story.match)));
    const sim_id boat = story_spawn("launch", 0, 0, 0);
    testbed_tick(story.bed);
    cr_assert_not(warden.failed);

    world_drop(warden.shadow, ENTITY_BOAT, boat);
    testbed_tick(story.bed);
    cr_assert(warden.failed && strstr(warden.problem.message, "another hash"));
    warden_free(&warden);
}
