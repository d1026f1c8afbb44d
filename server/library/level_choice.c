#include "server/library/level_choice.h"

#include "platform/disk.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

/* ---- Paths ---- */

/* With its last slash; 0 for a stock level. */
static int folder_length_of(const char *source) {
    return (int)(path_file_name(source) - source);
}

static bool join(char path[SOURCE_PATH_CAPACITY], const char *beside, const char *rest) {
    return snprintf(path, SOURCE_PATH_CAPACITY, "%.*s%s", folder_length_of(beside), beside, rest) <
           SOURCE_PATH_CAPACITY;
}

static void set_name(level_choice *choice) {
    const char *file = path_file_name(choice->source);
    const size_t length = strlen(file);
    if (length < LEVEL_NAME_CAPACITY && text_is_plain(file, length)) {
        memcpy(choice->name, file, length + 1);
    } else {
        snprintf(choice->name, LEVEL_NAME_CAPACITY, "%08x", (unsigned)XXH3_64bits(file, length));
    }
}

void level_choice_set(level_choice *choice, const char *source, const level_game *game) {
    char folder[SOURCE_PATH_CAPACITY];
    choice->persistence = game->persistence;
    if (game->file.stock || path_is_absolute(source) || !path_of_working_folder(folder) ||
        snprintf(choice->source, sizeof choice->source, "%s/%s", folder, source) >=
            SOURCE_PATH_CAPACITY) {
        snprintf(choice->source, sizeof choice->source, "%s", source);
    }
    path_use_slashes(choice->source); /* So that any system can resume the save. */
    set_name(choice);
}

bool level_choice_locate_next(const level_choice *choice, char source[SOURCE_PATH_CAPACITY]) {
    disk_facts facts;
    if (!path_is_absolute(choice->next) && join(source, choice->source, choice->next) &&
        disk_examine(source, &facts) && facts.is_file) {
        return true;
    }
    memcpy(source, choice->next, SOURCE_PATH_CAPACITY);
    return !disk_examine(source, &facts) || facts.is_file || facts.is_folder;
}

bool level_choice_locate_later(const level_choice *saved, const level_choice *given,
                               char source[SOURCE_PATH_CAPACITY]) {
    if (saved->origin[0] == '\0' ||
        strcmp(path_file_name(saved->origin), path_file_name(given->source)) != 0) {
        return false;
    }
    /* The game's folder may have moved, with all its levels. */
    const int folder = folder_length_of(saved->origin);
    if (folder == 0 || strncmp(saved->source, saved->origin, (size_t)folder) != 0 ||
        !join(source, given->source, saved->source + folder)) {
        memcpy(source, saved->source, SOURCE_PATH_CAPACITY);
    }
    return true;
}

/* ---- Saving ---- */

void level_choice_save(const void *subject, byte_writer *writer) {
    const level_choice *choice = subject;
    bytes_put_text(writer, choice->source);
    bytes_put_text(writer, choice->origin);
    bytes_put_text(writer, choice->next);
    record_encode(level_persistence_schema(), &choice->persistence, writer);
    bytes_put_varint(writer, choice->rounds_played);
    bytes_put_varint(writer, choice->keeps_rules);
}

bool level_choice_restore(level_choice *choice, const byte_writer *state) {
    *choice = (level_choice){0};
    if (state->size == 0) {
        return true;
    }
    byte_reader reader = {.data = state->data, .size = state->size};
    bytes_get_text(&reader, choice->source, sizeof choice->source);
    bytes_get_text(&reader, choice->origin, sizeof choice->origin);
    bytes_get_text(&reader, choice->next, sizeof choice->next);
    const bool sound =
        record_decode(level_persistence_schema(), &choice->persistence, &reader, NULL);
    choice->rounds_played = (uint32_t)bytes_get_up_to(&reader, UINT32_MAX - 1);
    choice->keeps_rules = bytes_get_up_to(&reader, 1) != 0;
    set_name(choice);
    return sound && !reader.failed && bytes_left(&reader) == 0;
}
