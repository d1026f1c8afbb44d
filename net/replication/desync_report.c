#include "net/replication/desync_report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* What the client should have had. */
typedef struct server_truth {
    const view_list *view;
    const history_frame *frame;
    bool lacks_hulls; /* So its environment is not the frame's, and cannot be compared. */
} server_truth;

static void say(desync_report *report, const char *format, ...) PRINTF_LIKE(2);

static void say(desync_report *report, const char *format, ...) {
    const size_t used = strlen(report->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->text + used, sizeof report->text - used, format, arguments);
    va_end(arguments);
}

/* All that differ, since the cause cannot be told from its effects. Ten digits tell any two values
 * of a field apart. */
static void say_fields(desync_report *report, const state_table *table, const int32_t *theirs,
                       const int32_t *ours) {
    const char *lead = "the client has ";
    for (uint32_t i = 0; i < table->field_count; i++) {
        const state_field *field = &table->fields[i];
        const double one = (double)ONE(field->bits);
        if (theirs[i] != ours[i]) {
            say(report, "%s%s %.10g%s%s (server %.10g)", lead, field->name, theirs[i] / one,
                field->unit[0] != '\0' ? " " : "", field->unit, ours[i] / one);
            lead = ", ";
        }
    }
}

/* Either state may be null. Only the first difference is told in full. */
static void compare(desync_report *report, entity_kind kind, sim_id id, const int32_t *theirs,
                    const int32_t *ours) {
    const state_table *table = state_table_of(kind);
    const bool both = theirs != NULL && ours != NULL;
    if ((both && memcmp(theirs, ours, table->field_count * sizeof *ours) == 0) ||
        report->differences++ > 0) {
        return;
    }
    say(report, ", %s %" PRId32 ": ", table->name, id);
    if (both) {
        say_fields(report, table, theirs, ours);
    } else {
        say(report, "the client %s", ours != NULL ? "lacks it" : "has it, and should not");
    }
}

static const int32_t *pass_next(desync_report *report, const server_truth *truth) {
    const slot_key key = truth->view->keys[report->passed++];
    const entity_set *states = &truth->frame->states;
    const int32_t index = entity_set_find_slot(states, slot_key_kind(key), key % ID_SLOTS);
    return entity_set_at(states, slot_key_kind(key), (uint32_t)index);
}

/* All of the view that sorts before `key` is missing from the evidence. */
static void pass_until(desync_report *report, const server_truth *truth, slot_key key) {
    const view_list *view = truth->view;
    while (report->passed < view->count && view->keys[report->passed] < key) {
        const entity_kind kind = slot_key_kind(view->keys[report->passed]);
        const int32_t *ours = pass_next(report, truth);
        compare(report, kind, *ours, NULL, ours);
    }
}

static void hear_state(desync_report *report, const server_truth *truth, entity_kind kind,
                       const int32_t *theirs) {
    const slot_key key = slot_key_of(kind, *theirs & INT32_MAX);
    pass_until(report, truth, key);
    const bool sent =
        report->passed < truth->view->count && truth->view->keys[report->passed] == key;
    compare(report, kind, *theirs, theirs, sent ? pass_next(report, truth) : NULL);
}

static void sum_up(desync_report *report, const server_truth *truth, evidence_header header) {
    if (truth->view == NULL) {
        say(report, "%s the client's states came too late to compare",
            report->differences > 0 ? "; the rest of" : ":");
        return;
    }
    pass_until(report, truth, NO_SLOT);
    if (report->differences > 1) {
        say(report, "; %" PRIu32 " states differ", report->differences);
    }
    if (truth->lacks_hulls ? report->differences == 0
                           : header.environment_hash != (uint32_t)truth->frame->environment_hash) {
        say(report, "%s the environment differs", report->differences > 0 ? ";" : ":");
    } else if (report->differences == 0) {
        say(report, ": every state agrees, so the snapshot's own hash was wrong");
    }
}

/* ---- Deciding what to hear ---- */

static server_truth find_truth(const snapshot_stream *stream, const match_history *history,
                               uint64_t tick) {
    const view_list *view = view_log_at(&stream->views, tick, history->tick_rate);
    const bool kept = history->tick - tick < history->frame_count;
    return (server_truth){kept ? view : NULL, history_at(history, tick),
                          stream->withheld.count > 0};
}

static bool take_from_quota(report_quota *quota, const match_history *history) {
    if (history->tick >= quota->renewal_tick) {
        *quota =
            (report_quota){history->tick + (uint64_t)EVIDENCE_PAUSE_SECONDS * history->tick_rate,
                           DESYNC_MAX_REPORTS};
    }
    const bool granted = quota->left > 0;
    quota->left -= granted;
    return granted;
}

/* Old evidence counts as just within the history, so that a client cannot work through the past. */
static void open_report(desync_report *report, const match_history *history, uint64_t tick) {
    const uint64_t counted =
        history->tick - tick < history->frame_count ? tick : history->tick - history->frame_count;
    *report = (desync_report){counted + (uint64_t)EVIDENCE_PAUSE_SECONDS * history->tick_rate,
                              .open = true, .tick = tick};
    say(report, "at tick %" PRIu64, tick);
}

desync_outcome desync_report_add(desync_report *report, report_quota *quota,
                                 const snapshot_stream *stream, const match_history *history,
                                 const uint8_t *data, size_t size) {
    bit_coder reader = bits_reader(data, size);
    const evidence_header header = evidence_read_header(&reader);
    if (reader.failed || header.tick > history->tick) {
        return DESYNC_MALFORMED;
    }
    if (header.tick >= report->next_tick) {
        open_report(report, history, header.tick);
    }
    const bool heard = report->open && report->tick == header.tick;
    const server_truth truth = find_truth(stream, history, header.tick);
    entity_kind kind = ENTITY_BOAT;
    int32_t fields[ENTITY_MAX_FIELDS];
    while (evidence_read_state(&reader, &kind, fields)) {
        if (heard && truth.view != NULL) {
            hear_state(report, &truth, kind, fields);
        }
    }
    bool last = false;
    if (!evidence_read_end(&reader, &last)) {
        report->open = false;
        return DESYNC_MALFORMED;
    }
    if (!heard || !last) {
        return DESYNC_QUIET;
    }
    report->open = false;
    sum_up(report, &truth, header);
    return take_from_quota(quota, history) ? DESYNC_REPORTED : DESYNC_QUIET;
}
