#include "server/resume/resume.h"

#include "net/record/buffer.h"
#include "server/resume/last_save.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct narrator {
    saved_match *save;
    warning_log log;
    uint32_t lost_count;
} narrator;

static void tell_of_boat(const narrator *teller, sim_id boat, const char *fate, const char *more) {
    const twr_replay *replay = &teller->save->replay;
    const char *name =
        twr_names_find(&replay->names, replay->level, (entity_ref){ENTITY_BOAT, boat});
    sim_problem news;
    if (name[0] != '\0') {
        problem_set(&news, "", "\"%s\" %s %s", name, fate, more);
    } else {
        problem_set(&news, "", "boat %" PRIu32 " %s %s", id_slot(boat), fate, more);
    }
    log_warning(teller->log, &news);
}

static void tell_of_move(void *teller, sim_id boat, const char *whither) {
    tell_of_boat(teller, boat, "can no longer lie where it was, and goes to", whither);
}

static void tell_of_loss(void *context, sim_id boat, const char *reason) {
    narrator *teller = context;
    tell_of_boat(teller, boat, "is left out:", reason);
    teller->save->lost[teller->lost_count++] = (lost_boat){boat, reason};
}

/* A boat that outlasts its entry in the level keeps the name that it had there. */
static void keep_names(saved_match *save) {
    const level_desc *old = level_describe(save->replay.level);
    const level_desc *edited = level_describe(save->edit.level);
    for (uint32_t i = 0; i < old->boats.count; i++) {
        const entity_ref boat = {ENTITY_BOAT, id_of_placed(i)};
        if (placed_boat_is_vacancy(&edited->boats.items[i]) &&
            old->boats.items[i].name[0] != '\0' &&
            world_find(save->migrated, boat.kind, boat.id) >= 0) {
            twr_names_set(&save->replay.names, boat, old->boats.items[i].name);
        }
    }
}

bool resume_migrate(saved_match *save, const resume_desc *desc, sim_problem *problem) {
    const sim_world *from = save->replay.world;
    if (!level_edit_find(&save->edit, desc->level, from, problem)) {
        return false;
    }
    if (!save->edit.changes_anything) {
        return true;
    }
    save->lost = calloc(world_count(from, ENTITY_BOAT) + 1, sizeof *save->lost);
    if (save->lost != NULL) {
        save->migrated = migrate_world(&(migration_desc){from, &save->edit, desc->sim_path,
                                                         &(narrator){save, desc->log, 0},
                                                         tell_of_move, tell_of_loss});
    }
    if (save->migrated == NULL) {
        return problem_set(problem, "", "out of memory");
    }
    save->world = save->migrated;
    keep_names(save);
    return true;
}

bool resume_load(saved_match *save, const resume_desc *desc, sim_problem *problem) {
    *save = (saved_match){0};
    if (!last_save_open(save, desc, problem)) {
        return false;
    }
    twr_replay *replay = &save->replay;
    if (!replay->begun) {
        return true;
    }
    if (!twr_replay_apply_unstepped(replay)) {
        return problem_set(problem, save->file, "cannot resume: its last commands are malformed");
    }
    if (!twr_replay_migrate(replay, problem)) {
        return false;
    }
    save->world = replay->world;
    return desc->level == NULL || resume_migrate(save, desc, problem);
}

void resume_free(saved_match *save) {
    world_destroy(save->migrated);
    twr_replay_close(&save->replay);
    level_edit_free(&save->edit);
    free(save->lost);
    free(save->file);
    *save = (saved_match){0};
}
