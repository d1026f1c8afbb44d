#include "tools/cli/token/secret_file.h"

#include "levels/file/source.h"
#include "levels/text/encoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WHITE_SPACE " \t\r\n"

static bool blame(sim_problem *problem, const char *path) {
    snprintf(problem->path, sizeof problem->path, "%s", path);
    return false;
}

char *secret_file_read(const char *path, sim_problem *problem) {
    source_path source;
    size_t size = 0;
    uint8_t *bytes = source_resolve(&source, NULL, path, problem)
                         ? source_read(&source, 1, &size, problem)
                         : NULL;
    char *text = bytes != NULL ? encoding_to_utf8(bytes, size, problem) : NULL;
    free(bytes);
    if (text == NULL) {
        blame(problem, path);
        return NULL;
    }
    const char *start = text + strspn(text, WHITE_SPACE);
    size_t length = strlen(start);
    while (length > 0 && strchr(WHITE_SPACE, start[length - 1]) != NULL) {
        length--;
    }
    memmove(text, start, length);
    text[length] = '\0';
    if (length == 0) {
        free(text);
        problem_set(problem, path, "is empty");
        return NULL;
    }
    return text;
}

bool secret_file_read_key(const char *path, server_key *key, sim_problem *problem) {
    char *text = secret_file_read(path, problem);
    const bool sound = text != NULL && (key_parse(key, text, problem) || blame(problem, path));
    free(text);
    return sound;
}
