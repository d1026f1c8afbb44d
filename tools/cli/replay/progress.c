#include "tools/cli/replay/progress.h"

#include "platform/disk.h"
#include "tools/cli/print.h"
#include "tools/cli/system.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

enum {
    TICKS_PER_LOOK = 64
};

#define QUIET_SECONDS 1.0
#define TERMINAL_SECONDS 0.2
#define LOG_SECONDS 5.0

static double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

replay_progress progress_begin(const twr_replay *replay) {
    disk_facts file;
    return (replay_progress){.replay = replay,
                             .file_size = disk_examine(replay->file, &file) ? file.size : 0,
                             .due_seconds = now_seconds() + QUIET_SECONDS,
                             .terminal = system_is_terminal(STDERR_FILENO)};
}

void progress_update(replay_progress *progress) {
    const twr_replay *replay = progress->replay;
    if (replay->tick % TICKS_PER_LOOK != 0 || now_seconds() < progress->due_seconds) {
        return;
    }
    progress->due_seconds = now_seconds() + (progress->terminal ? TERMINAL_SECONDS : LOG_SECONDS);
    progress_end(progress);
    if (!progress->terminal) {
        print_text(stderr, "%s: ", replay->file);
    }
    print_text(stderr, "at tick %" PRIu64, replay->tick);
    const uint64_t offset = twr_reader_offset(replay->reader);
    if (offset < progress->file_size) {
        print_text(stderr, ", %" PRIu64 "%%", 100 * offset / progress->file_size);
    }
    if (!progress->terminal) {
        print_break(stderr);
    }
    progress->shown = progress->terminal;
}

void progress_end(replay_progress *progress) {
    if (progress->shown) {
        fprintf(stderr, "\r%40s\r", "");
        progress->shown = false;
    }
}
