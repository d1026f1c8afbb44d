#include "levels/import/draft/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool output_cannot_write(const char *path, level_report *errors) {
    return report_add(errors, "", "", "cannot write \"%.400s\": %s", path, strerror(errno));
}

bool output_name(output_file *file, const char *output, const char *ending, level_report *errors) {
    const char *dot = ending ? strrchr(path_last_part(output), '.') : NULL;
    const int stem = (int)(dot ? (size_t)(dot - output) : strlen(output));
    ending = ending ? ending : "";
    if (snprintf(file->path, sizeof file->path, "%.*s%s", stem, output, ending) < 0 ||
        snprintf(file->draft_path, sizeof file->draft_path, "%.*s%s.%ld.part", stem, output, ending,
                 (long)getpid()) >= (int)sizeof file->draft_path) {
        file->draft_path[0] = '\0';
        return report_add(errors, "", "--output", "is too long");
    }
    return true;
}

bool output_is_input(const output_file *file, const output_rules *rules) {
    struct stat input, output;
    for (size_t i = 0; i < sizeof rules->inputs / sizeof *rules->inputs; i++) {
        if (rules->inputs[i] && lstat(file->path, &output) == 0 &&
            stat(rules->inputs[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino) {
            return true;
        }
    }
    return false;
}

bool output_claim(output_file *file, const char *output, const char *ending,
                  const output_rules *rules) {
    level_report *errors = rules->errors;
    struct stat facts;
    if (!output_name(file, output, ending, errors)) {
        return false;
    }
    if (lstat(file->path, &facts) != 0) {
        return true;
    }
    if (output_is_input(file, rules)) {
        return report_add(errors, file->path, "",
                          "is the file being imported; choose another name");
    }
    if (!S_ISREG(facts.st_mode)) {
        return report_add(errors, file->path, "", "is not a plain file; choose another name");
    }
    if (rules->is_recording && rules->is_recording(file->path)) {
        return report_add(errors, file->path, "", "is a recording; choose another name");
    }
    return rules->force ||
           report_add(errors, file->path, "", "exists already; give --force to replace it");
}
