/* The lint of includes, on small trees of its own. */
#include "tests/support/folder.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char root[PATH_MAX];

static void add(const char *file, const char *header) {
    char text[128];
    snprintf(text, sizeof text, "#include \"%s\"\n", header);
    folder_write(file, text);
}

/* A tree that keeps every rule. */
static void set_up(void) {
    cr_assert_not_null(getcwd(root, sizeof root));
    folder_enter();
    add("sim/state/world_data.h", "sim/number/fixed.h");
    add("sim/people/crew.h", "sim/state/world_data.h");
    add("sim/people/walk.c", "sim/contact/contact.h");
    add("net/client/client.c", "net/protocol/message.h");
    add("net/protocol/message.h", "net/crypto/cipher.h");
    add("net/crypto/cipher.h", "sim/step/step.h");
}

TestSuite(check_includes, .init = set_up, .fini = folder_leave);

/* A null `complaint` expects the tree to pass. */
static void expect_lint(const char *complaint) {
    char command[PATH_MAX + 128];
    snprintf(command, sizeof command,
             "'%s/tools/build/check-rules.sh' $(find sim net -name '*.[ch]') 2>said", root);
    const int status = system(command); /* NOLINT(cert-env33-c): the shell lists the files. */
    char *said = folder_read("said", NULL);
    cr_assert((status == 0) == (complaint == NULL), "status %d: %s", status, said);
    cr_assert(complaint == NULL || strstr(said, complaint), "%s", said);
    free(said);
}

Test(check_includes, a_layer_may_use_its_own_row_and_those_below) {
    expect_lint(NULL);
}

Test(check_includes, a_layer_may_not_use_one_above) {
    add("sim/query/probe.c", "sim/hull/kernel.h");
    expect_lint("sim/query/probe.c: includes sim/hull/kernel.h, which is in a higher layer");
}

Test(check_includes, a_new_folder_of_the_simulation_needs_a_layer) {
    add("sim/air/lift.c", "sim/number/fixed.h");
    expect_lint("sim/air is in no layer");
}

Test(check_includes, a_cycle_within_a_row_fails) {
    add("sim/contact/solver.c", "sim/people/walk.h");
    expect_lint("is in an include cycle");
}

Test(check_includes, a_cycle_through_three_folders_fails_and_names_its_includes) {
    add("net/crypto/keys.c", "net/client/client.h");
    expect_lint("net/crypto/keys.c includes net/client/client.h");
}

Test(check_includes, a_relative_path_is_no_way_round) {
    add("sim/query/probe.c", "../hull/kernel.h");
    expect_lint("from the root");
}

Test(check_includes, the_inside_of_a_world_is_hidden_even_behind_another_header) {
    add("net/client/replica.c", "sim/people/crew.h");
    expect_lint("net/client/replica.c -> sim/people/crew.h -> sim/state/world_data.h");
}
