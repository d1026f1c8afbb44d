#include "net/record/output.h"

#include "net/record/buffer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool system_failure(sim_problem *problem) {
    return problem_set(problem, "", "%s", strerror(errno));
}

bool twr_output_flush(twr_output *output, sim_problem *problem) {
    byte_writer *pending = &output->pending;
    if (output->archive != NULL &&
        !twr_archive_make_room(output->archive, output->written + pending->size, problem)) {
        return false;
    }
    for (size_t done = 0; done < pending->size;) {
        const ssize_t count = write(output->descriptor, pending->data + done, pending->size - done);
        if (count < 0 && errno != EINTR) {
            return system_failure(problem);
        }
        done += count > 0 ? (size_t)count : 0;
    }
    output->written += pending->size;
    twr_buffer_clear(pending);
    /* EINVAL only says that this kind of file has nothing to sync. */
    return fsync(output->descriptor) == 0 || errno == EINVAL || system_failure(problem);
}

static bool close_file(twr_output *output, sim_problem *problem) {
    const int descriptor = output->descriptor;
    output->descriptor = -1;
    return descriptor < 0 || close(descriptor) == 0 || system_failure(problem);
}

static bool begin_next_file(twr_output *output, sim_problem *problem) {
    if (!twr_output_flush(output, problem) || !close_file(output, problem)) {
        return false;
    }
    output->written = 0;
    output->descriptor = twr_archive_add(output->archive, problem);
    return output->descriptor >= 0 &&
           (twr_buffer_put(&output->pending, output->opening.data, output->opening.size) ||
            system_failure(problem));
}

bool twr_output_add(twr_output *output, const twr_chunk *chunk, sim_problem *problem) {
    if (output->ended && output->archive != NULL && !begin_next_file(output, problem)) {
        return false;
    }
    output->ended = chunk->type == TWR_CHUNK_END;
    byte_writer *pending = &output->pending;
    const size_t start = pending->size;
    if (!twr_chunk_append(pending, output->written, *chunk, output->pack)) {
        return system_failure(problem);
    }
    const bool opens = chunk->type == TWR_CHUNK_START || chunk->type == TWR_CHUNK_LEVEL;
    return !opens || output->archive == NULL ||
           twr_buffer_put(&output->opening, pending->data + start, pending->size - start) ||
           system_failure(problem);
}

bool twr_output_close(twr_output *output, sim_problem *problem) {
    const bool closed = close_file(output, problem);
    twr_archive_close(output->archive);
    twr_buffer_free(&output->pending);
    twr_buffer_free(&output->opening);
    return closed;
}
