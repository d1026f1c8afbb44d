/* A trigger watch as bytes. It may be restored in an edited level, where triggers go by name. */
#ifndef SERVER_GAME_SAVED_TRIGGERS_H
#define SERVER_GAME_SAVED_TRIGGERS_H

#include "server/game/triggers.h"

/* One trigger, by its index and its name. -1 for one that the level lacks. */
int32_t trigger_read(const level_desc *level, byte_reader *reader);

/* Who has been told to be inside. `saved` is the level that it was saved in. */
void triggers_save_visits(const trigger_watch *watch, byte_writer *writer);
bool triggers_restore_visits(trigger_watch *watch, const level_desc *level, const level_desc *saved,
                             byte_reader *reader);

/* What is yet to be told. Restore it second. */
void triggers_save_moves(const trigger_watch *watch, byte_writer *writer);
bool triggers_restore_moves(trigger_watch *watch, bool level_is_edited, byte_reader *reader);

#endif
