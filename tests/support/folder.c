#include "tests/support/folder.h"

#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[PATH_MAX];

void folder_enter(void) {
    (void)program_path(); /* It may be relative to the directory that is about to be left. */
    const char *base = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/truewake-test-XXXXXX",
                   base && base[0] == '/' ? base : "/tmp");
    cr_assert(mkdtemp(folder) && chdir(folder) == 0, "cannot make %s", folder);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the test's own folders. */
static void remove_tree(const char *path) {
    if (remove(path) == 0) {
        return;
    }
    DIR *listing = opendir(path);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            char child[PATH_MAX];
            (void)snprintf(child, sizeof child, "%s/%s", path, entry->d_name);
            remove_tree(child);
        }
    }
    closedir(listing);
    (void)remove(path);
}

void folder_leave(void) {
    remove_tree(folder);
}

void folder_write_bytes(const char *path, const void *data, size_t size) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char parent[PATH_MAX];
        (void)snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        (void)mkdir(parent, 0700); /* If it matters, the write below fails. */
    }
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
              path);
}

void folder_write(const char *path, const char *text) {
    folder_write_bytes(path, text, strlen(text));
}

char *folder_read(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    cr_assert(file, "cannot read %s", path);
    char *text = program_read_all(fileno(file), size);
    (void)fclose(file);
    return text;
}
