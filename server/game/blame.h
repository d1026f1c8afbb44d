/* Who last harmed each boat, so that a wreck can name its cause. */
#ifndef SERVER_GAME_BLAME_H
#define SERVER_GAME_BLAME_H

#include "sim/step/step.h"

enum {
    /* For so long, harm that nobody did is put down to the last who did some. */
    BLAME_SECONDS = 10
};

/* Either may be 0. */
typedef struct harm_culprit {
    sim_id person, boat;
} harm_culprit;

/* A zeroed one is empty. */
typedef struct blame_book {
    struct blame_entry *entries; /* By slot. */
    uint32_t slots;
} blame_book;

void blame_free(blame_book *book);

/* Call it before the harm is done. A wreck's cause is settled, so nothing changes that. */
void blame_note(blame_book *book, const sim_world *world, sim_id boat, harm_culprit culprit);

/* After each step: blames its hard impacts on the other boat and its helmsman. */
void blame_note_step(blame_book *book, const sim_world *world);

harm_culprit blame_find(const blame_book *book, sim_id boat);

/* Restoring is false without memory; the reader tells of malformed bytes. */
void blame_save(const blame_book *book, byte_writer *writer);
bool blame_restore(blame_book *book, byte_reader *reader);

#endif
