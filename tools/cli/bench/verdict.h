/* A measured figure, printed beside its target. */
#ifndef TOOLS_CLI_BENCH_VERDICT_H
#define TOOLS_CLI_BENCH_VERDICT_H

#include <stdbool.h>

typedef enum target_sense {
    AT_MOST,
    AT_LEAST,
    TIMES_AT_MOST, /* The figure is a ratio. */
} target_sense;

/* Start it with `missed` false. */
typedef struct bench_verdict {
    bool json;
    const char *scene;
    bool missed;
} bench_verdict;

/* Starts a scene. `summary` is for people. */
void verdict_begin(bench_verdict *verdict, const char *scene, const char *summary);

/* A figure that has no target. */
void verdict_note(const bench_verdict *verdict, const char *figure, double value);

void verdict_judge(bench_verdict *verdict, const char *figure, double value, target_sense sense,
                   double bound);

#endif
