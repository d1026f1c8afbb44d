#include "levels/import/model/obj_check.h"

#include <stdlib.h>
#include <string.h>

#define MOST_LOOSE                                                                \
    0.1 /* Of the last part's vertices. Whole files have a few that nothing uses. \
         */

enum {
    FEW_LOOSE = 2,
    LEAST_VERTEX_BYTES = 2,
};

typedef struct obj_scan {
    bool *used; /* For each vertex. */
    size_t vertices;
    size_t first_of_part; /* A part is vertices, and then the faces, lines or points on them. */
    bool in_vertices, ends_with_comment;
} obj_scan;

static bool is_space(uint8_t byte) {
    return byte == ' ' || byte == '\t';
}

/* A corner is such as 7, -1 or 7/2/5, and counts from 1 or back from the latest vertex. */
static void use_corners(obj_scan *scan, const uint8_t *at, const uint8_t *end) {
    for (; at < end; at++) {
        if (!is_space(at[-1])) {
            continue;
        }
        const bool back = *at == '-';
        size_t number = 0;
        for (const uint8_t *digit = at + back;
             digit < end && *digit >= '0' && *digit <= '9' && number <= scan->vertices; digit++) {
            number = 10 * number + (size_t)(*digit - '0');
        }
        if (number >= 1 && number <= scan->vertices) {
            scan->used[back ? scan->vertices - number : number - 1] = true;
        }
    }
}

static void scan_line(obj_scan *scan, const uint8_t *at, const uint8_t *end) {
    while (at < end && is_space(*at)) {
        at++;
    }
    scan->ends_with_comment = at < end ? *at == '#' : scan->ends_with_comment;
    if (end - at < LEAST_VERTEX_BYTES || !is_space(at[1])) {
        return;
    }
    if (*at == 'v') {
        scan->first_of_part = scan->in_vertices ? scan->first_of_part : scan->vertices;
        scan->vertices++;
        scan->in_vertices = true;
    } else if (*at == 'f' || *at == 'l' || *at == 'p') {
        use_corners(scan, at + 1, end);
        scan->in_vertices = false;
    }
}

bool obj_check(const uint8_t *bytes, size_t size, sim_problem *problem) {
    obj_scan scan = {.used = calloc(size / LEAST_VERTEX_BYTES + 1, sizeof *scan.used)};
    if (!scan.used) {
        return problem_set(problem, "", "does not fit in memory");
    }
    size_t start = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (size_t end = start; end <= size; end++) {
        if (end == size || bytes[end] == '\n' || bytes[end] == '\r') {
            scan_line(&scan, bytes + start, bytes + end);
            start = end + 1;
        }
    }
    const size_t count = scan.vertices - scan.first_of_part;
    size_t loose = 0;
    for (size_t i = scan.first_of_part; i < scan.vertices; i++) {
        loose += !scan.used[i];
    }
    free(scan.used);
    return scan.ends_with_comment || loose <= FEW_LOOSE ||
           (double)loose <= MOST_LOOSE * (double)count ||
           problem_set(problem, "",
                       "is cut short: %zu of its last %zu vertices have no face. If it is whole, "
                       "add the line \"# end\"",
                       loose, count);
}
