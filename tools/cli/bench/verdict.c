#include "tools/cli/bench/verdict.h"

#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

void verdict_begin(bench_verdict *verdict, const char *scene, const char *summary) {
    verdict->scene = scene;
    if (!verdict->json) {
        print_line(stdout, "%s: %s", scene, summary);
    }
}

void verdict_note(const bench_verdict *verdict, const char *figure, double value) {
    if (verdict->json) {
        json_line line = json_line_begin(stdout);
        json_put_text(&line, "scene", verdict->scene);
        json_put_number(&line, figure, value);
        json_line_end(&line);
    } else {
        print_line(stdout, "  %-22s%8.2f", figure, value);
    }
}

void verdict_judge(bench_verdict *verdict, const char *figure, double value, target_sense sense,
                   double bound) {
    const bool relative = sense == TIMES_AT_MOST;
    const bool is_floor = sense == AT_LEAST;
    const bool met = is_floor ? value >= bound : value <= bound;
    verdict->missed |= !met;
    if (verdict->json) {
        json_line line = json_line_begin(stdout);
        json_put_text(&line, "scene", verdict->scene);
        json_put_text(&line, "target", figure);
        json_put_number(&line, relative ? "ratio" : "value", value);
        json_put_number(&line, is_floor ? "at_least" : "at_most", bound);
        json_put_flag(&line, "met", met);
        json_line_end(&line);
    } else {
        print_line(stdout, "  %-22s%8.2f %-5s  %-8s %-5g %s", figure, value,
                   relative ? "times" : "", is_floor ? "at least" : "at most", bound,
                   met ? "met" : "MISSED");
    }
}
