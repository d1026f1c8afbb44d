/* Which level a game is played on, how it came to be, and which is to follow it. */
#ifndef SERVER_LIBRARY_LEVEL_CHOICE_H
#define SERVER_LIBRARY_LEVEL_CHOICE_H

#include "levels/load.h"
#include "net/record/buffer.h"
#include "server/store/absent_player.h"

/* A source is what level_load takes: a stock level's name, or here a path from the root. */
typedef struct level_choice {
    char source[SOURCE_PATH_CAPACITY]; /* Empty if a save does not say. */
    char name[LEVEL_NAME_CAPACITY];    /* That without its folder, as plain text. */
    char
        origin[SOURCE_PATH_CAPACITY]; /* Of the level that the server began with, after a change. */
    char next[SOURCE_PATH_CAPACITY];  /* As it was asked for, until it is loaded or has failed. */
    level_persistence persistence;
    uint32_t rounds_played; /* On this level, before this one. */
    bool keeps_rules; /* They were named in place of the level's own, so every level has them. */
} level_choice;

/* For a level that has just been loaded from `source`. */
void level_choice_set(level_choice *choice, const char *source, const level_game *game);

/* What to load for `next`: a file beside the present level, if there is one of that name. False if
 * it is something that could keep a reader waiting, such as a pipe. */
bool level_choice_locate_next(const level_choice *choice, char source[SOURCE_PATH_CAPACITY]);

/* A server is restarted with the level that it began with. If `given` is that, and the save is of
 * a later one, this gives where that one is now. */
bool level_choice_locate_later(const level_choice *saved, const level_choice *given,
                               char source[SOURCE_PATH_CAPACITY]);

/* The source of TWR_STATE_LEVEL, and what takes it back. */
twr_encoder level_choice_save;
bool level_choice_restore(level_choice *choice, const byte_writer *state);

#endif
