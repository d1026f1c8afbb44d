#include "tools/testbed/audit.h"
#include "tests/net/story.h"

#include <string.h>

TestSuite(audit, .fini = story_close);

Test(audit, names_the_field_that_differs) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 1});
    story_settle();
    static match_audit truth;
    static match_audit copy;
    cr_assert(audit_record(&truth, match_world(story.match)));
    cr_assert(audit_record(&copy, match_world(story.match)));
    client_baseline *held = &copy.truths[story_tick() % AUDIT_TICKS];
    sim_problem problem = {0};
    cr_assert(audit_check(&truth, held, &problem));

    ((sim_boat *)held->states.fields[ENTITY_BOAT])->stroke++;
    cr_assert_not(audit_check(&truth, held, &problem));
    cr_assert(strstr(problem.message, "stroke: 1, not 0"), "%s", problem.message);
    audit_free(&truth);
    audit_free(&copy);
}
