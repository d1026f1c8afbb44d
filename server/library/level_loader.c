#include "server/library/level_loader.h"

#include "net/compress/packed_level.h"
#include "platform/disk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void report_problem(level_loader *loader, const sim_problem *problem) {
    report_add(&loader->report, loader->choice.source, problem->path, "%s", problem->message);
}

/* Not from its file, which may have been spoilt since. */
static void copy_level(level_loader *loader) {
    sim_problem problem;
    size_t size = 0;
    uint8_t *bytes = packed_level_make(loader->same_level, &size, &problem);
    loader->level = bytes != NULL ? packed_level_open(bytes, size, &problem) : NULL;
    free(bytes);
    if (loader->level == NULL) {
        report_problem(loader, &problem);
    }
    loader->choice.rounds_played++;
}

/* A stock level has no ending, so a file's is easily left out. */
static void suggest_ending(level_loader *loader, const char *source) {
    level_choice guess = loader->choice;
    char file[SOURCE_PATH_CAPACITY];
    if (!disk_has(source) &&
        snprintf(guess.next, sizeof guess.next, "%s.json", source) < SOURCE_PATH_CAPACITY &&
        level_choice_locate_next(&guess, file) && disk_has(file)) {
        loader->report.count = 0;
        report_add(&loader->report, "", "", "no level \"%.200s\"; did you mean \"%.200s\"?", source,
                   guess.next);
    }
}

static void read_level(level_loader *loader) {
    level_choice *choice = &loader->choice;
    char source[SOURCE_PATH_CAPACITY];
    level_game game;
    if (!level_choice_locate_next(choice, source)) {
        report_add(&loader->report, source, "", "is not a plain file");
        return;
    }
    loader->level = level_load_game(source, &loader->report, &game);
    if (loader->level == NULL) {
        suggest_ending(loader, source);
        return;
    }
    if (choice->origin[0] == '\0') {
        memcpy(choice->origin, choice->source, sizeof choice->origin);
    }
    level_choice_set(choice, source, &game);
    choice->next[0] = '\0';
    choice->rounds_played = 0;
    loader->rules = game.rules;
    loader->models = loader->reads_models ? models_load(choice->source) : NULL;
}

static void load(void *context) {
    level_loader *loader = context;
    (loader->choice.next[0] != '\0' ? read_level : copy_level)(loader);
    loader->match.level = loader->level;
    loader->match.persistent = loader->choice.persistence.persistent != 0;
    loader->match.keep_boats = loader->choice.persistence.keep_boats != 0;
    sim_problem problem;
    if (loader->level != NULL &&
        !served_match_create(&loader->served, &loader->session, &loader->match, &problem)) {
        served_match_free(&loader->served);
        report_problem(loader, &problem);
    }
    atomic_store(&loader->is_done, true);
}

void level_loader_start(level_loader *loader) {
    const int error = uv_thread_create(&loader->thread, load, loader);
    loader->has_thread = error == 0;
    if (error != 0) {
        report_add(&loader->report, "", "", "cannot start a thread: %s", uv_strerror(error));
    }
}

bool level_loader_is_done(level_loader *loader, bool waits) {
    if (loader->has_thread && (waits || atomic_load(&loader->is_done))) {
        uv_thread_join(&loader->thread);
        loader->has_thread = false;
    }
    return !loader->has_thread;
}

void level_loader_free(level_loader *loader) {
    level_loader_is_done(loader, true);
    served_match_free(&loader->served);
    level_destroy(loader->level);
    models_release(loader->models);
}
