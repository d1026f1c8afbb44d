#include "platform/folder.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <unistd.h>

static char top[PATH_CAPACITY];

static void enter_top(void) {
    char scratch[PATH_CAPACITY];
    folder_for_scratch(scratch);
    cr_assert(folder_make_unique(top, scratch, "truewake-") && chdir(top) == 0);
}

static void remove_top(void) {
    folder_remove(top);
}

TestSuite(platform, .init = enter_top, .fini = remove_top);

static bool is_folder(const char *path) {
    disk_facts facts;
    return disk_examine(path, &facts) && facts.is_folder;
}

Test(platform, a_folder_is_made_with_those_above_it) {
    const char *const paths[] = {"a", "a/b/c", "d//e/", "./f/../g/h", "a/b/c"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        cr_expect(folder_make(paths[i]) && is_folder(paths[i]), "%s", paths[i]);
    }
    close(disk_create("file", false));
    cr_expect(!folder_make("file/i") && errno == ENOTDIR);
}

Test(platform, removing_a_folder_spares_what_its_links_lead_to) {
    cr_assert(folder_make("gone/inner") && folder_make("kept/inner"));
    cr_assert(symlink("../../kept", "gone/inner/link") == 0);
    folder_remove("gone");
    cr_expect(!disk_has("gone") && is_folder("kept/inner"));
}

Test(platform, a_lock_lasts_until_its_folder_is_closed) {
    open_folder *first = folder_open("."), *second = folder_open(top);
    cr_assert(folder_lock(first));
    cr_expect(!folder_lock(second) && errno == EWOULDBLOCK);
    folder_close(first);
    cr_expect(folder_lock(second));
    folder_close(second);
}

Test(platform, a_file_has_a_folder_however_it_is_named) {
    const char *const cases[][2] = {
        {"a.twr", "."}, {"/a.twr", "/"}, {"saves//a.twr", "saves"}, {"../x/a.twr", "../x"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char folder[PATH_CAPACITY];
        path_of_folder(cases[i][0], folder);
        cr_expect_str_eq(folder, cases[i][1]);
    }
}
