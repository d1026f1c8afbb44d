#include "net/record/output.h"

#include "net/record/buffer.h"
#include "sim/number/assert.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool system_failure(twr_output *output, sim_problem *problem) {
    output->error = errno;
    return problem_set(problem, "", "%s", strerror(output->error));
}

static bool has_links(int descriptor) {
    disk_facts file;
    return !disk_examine_descriptor(descriptor, &file) || !file.is_nameless;
}

/* Every byte that counts as written has been synced, so the result of close() is ignored. A file
 * that never got a flush is deleted. */
static void close_file(twr_output *output) {
    const twr_storage *storage = output->storage;
    if (output->is_open) {
        close(output->descriptor);
        if (output->written == 0 && output->archive != NULL) {
            twr_archive_withdraw(output->archive, storage);
        } else if (output->written == 0) {
            storage->remove(storage->context, NULL, output->name);
        }
    }
    output->is_open = false;
    twr_buffer_clear(&output->pending);
}

/* ---- Beginning ---- */

static bool create_in_archive(twr_output *output, sim_problem *problem) {
    output->descriptor = twr_archive_add(output->archive, output->storage, problem);
    output->error = errno;
    snprintf(output->name, sizeof output->name, "%s/%s", twr_archive_folder(output->archive),
             twr_archive_current(output->archive));
    return output->descriptor >= 0;
}

static bool create_at_path(twr_output *output, sim_problem *problem) {
    const char *path = output->path;
    const char *dot = strrchr(path_file_name(path), '.');
    const char *ending = dot != NULL ? dot : path + strlen(path);
    snprintf(output->name, sizeof output->name, "%s", path);
    for (unsigned next = 2;; next++) {
        output->descriptor = output->storage->create(output->storage->context, NULL, output->name);
        if (output->descriptor >= 0 || errno != EEXIST) {
            return output->descriptor >= 0 || system_failure(output, problem);
        }
        if (output->files_kept == 0) {
            output->error = EEXIST;
            return problem_set(problem, "",
                               "the file exists, and a recording never overwrites one");
        }
        snprintf(output->name, sizeof output->name, "%.*s-%u%s", (int)(ending - path), path, next,
                 ending);
    }
}

bool twr_output_begin(twr_output *output, sim_problem *problem) {
    close_file(output);
    if (!twr_buffer_put(&output->pending, output->opening.data, output->opening.size)) {
        return system_failure(output, problem);
    }
    output->written = 0;
    output->is_open =
        (output->archive != NULL ? create_in_archive : create_at_path)(output, problem);
    output->counts_links = output->is_open && has_links(output->descriptor);
    return output->is_open;
}

/* ---- Writing ---- */

bool twr_output_add(twr_output *output, const twr_chunk *chunk, sim_problem *problem) {
    const bool opens = chunk->type == TWR_CHUNK_START || chunk->type == TWR_CHUNK_LEVEL;
    if (chunk->type == TWR_CHUNK_START) {
        close_file(output);
        twr_buffer_clear(&output->opening);
        output->written = 0;
    }
    ASSERT(opens ? output->written == 0 && !output->is_open : output->is_open);
    if (twr_chunk_append(opens ? &output->opening : &output->pending, output->written, *chunk,
                         output->pack)) {
        return true;
    }
    system_failure(output, problem);
    close_file(output);
    return false;
}

static bool make_room(twr_output *output, sim_problem *problem) {
    if (output->archive == NULL ||
        twr_archive_make_room(output->archive, output->storage,
                              output->written + output->pending.size, problem)) {
        return true;
    }
    output->error = errno;
    return false;
}

/* Linux forgets the pages of a sync that fails, so every try writes all of them again. */
static bool write_pending(twr_output *output, sim_problem *problem) {
    const twr_storage *storage = output->storage;
    const byte_writer *pending = &output->pending;
    if (lseek(output->descriptor, (off_t)output->written, SEEK_SET) < 0) {
        return system_failure(output, problem);
    }
    for (size_t done = 0; done < pending->size;) {
        const ssize_t count = storage->write(storage->context, output->descriptor,
                                             pending->data + done, pending->size - done);
        if (count < 0 && errno != EINTR) {
            return system_failure(output, problem);
        }
        done += count > 0 ? (size_t)count : 0;
    }
    /* EINVAL only says that this kind of file has nothing to sync. */
    return storage->sync(storage->context, output->descriptor) == 0 || errno == EINVAL ||
           system_failure(output, problem);
}

/* The previous file could not be deleted until this one was on the disk. If deleting it fails now,
 * the next flush reports that. */
static void keep_file(twr_output *output) {
    output->files_kept++;
    if (output->archive != NULL) {
        twr_archive_confirm(output->archive);
        make_room(output, NULL);
    }
}

bool twr_output_flush(twr_output *output, sim_problem *problem) {
    if (output->pending.size == 0) {
        return true;
    }
    ASSERT(output->is_open);
    const bool stored = make_room(output, problem) && write_pending(output, problem);
    if (output->counts_links && !has_links(output->descriptor)) {
        close_file(output);
        output->error = ENOENT;
        return problem_set(problem, "", "the file was deleted");
    }
    if (!stored) {
        /* An archive just goes on in a new file. A single recording stays open for another try, so
         * that it remains one file. */
        if (output->archive != NULL || output->written == 0) {
            close_file(output);
        }
        return false;
    }
    if (output->written == 0) {
        keep_file(output);
    }
    output->written += output->pending.size;
    twr_buffer_clear(&output->pending);
    return true;
}

void twr_output_close(twr_output *output) {
    close_file(output);
    twr_archive_close(output->archive);
    twr_buffer_free(&output->pending);
    twr_buffer_free(&output->opening);
}
