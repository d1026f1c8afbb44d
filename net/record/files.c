#include "net/record/files.h"

#include "platform/disk.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void *open_file(const char *name, sim_problem *problem) {
    FILE *file = disk_open(name, false);
    if (file == NULL) {
        problem_set(problem, "", "%s", strerror(errno));
    }
    return file;
}

static twr_status read_file(void *file, uint8_t *data, size_t size, sim_problem *problem) {
    if (fread(data, 1, size, file) == size) {
        return TWR_OK;
    }
    return ferror(file) ? TWR_FAIL(TWR_UNREADABLE, problem, "%s", strerror(errno)) : TWR_TRUNCATED;
}

static bool seek_file(void *file, uint64_t offset, sim_problem *problem) {
    return fseeko(file, (off_t)offset, SEEK_SET) == 0 ||
           problem_set(problem, "", "cannot seek: %s", strerror(errno));
}

static void close_file(void *file) {
    fclose(file);
}

const twr_files twr_stdio = {open_file, read_file, seek_file, close_file};
