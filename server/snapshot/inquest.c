#include "server/snapshot/inquest.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* What the client should have had. */
typedef struct inquest_truth {
    const view_list *view;
    const history_frame *frame;
} inquest_truth;

static void say(desync_inquest *inquest, const char *format, ...) PRINTF_LIKE(2);

static void say(desync_inquest *inquest, const char *format, ...) {
    const size_t used = strlen(inquest->report);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(inquest->report + used, sizeof inquest->report - used, format, arguments);
    va_end(arguments);
}

/* All that differ, since the cause cannot be told from its effects. Ten digits tell any two values
 * of a field apart. */
static void say_fields(desync_inquest *inquest, const state_table *table, const int32_t *theirs,
                       const int32_t *ours) {
    const char *lead = "the client has ";
    for (uint32_t i = 0; i < table->field_count; i++) {
        const state_field *field = &table->fields[i];
        const double one = (double)ONE(field->bits);
        if (theirs[i] != ours[i]) {
            say(inquest, "%s%s %.10g%s%s (server %.10g)", lead, field->name, theirs[i] / one,
                field->unit[0] != '\0' ? " " : "", field->unit, ours[i] / one);
            lead = ", ";
        }
    }
}

/* Either state may be null. Only the first difference is told in full. */
static void compare(desync_inquest *inquest, entity_kind kind, sim_id id, const int32_t *theirs,
                    const int32_t *ours) {
    const state_table *table = state_table_of(kind);
    const bool both = theirs != NULL && ours != NULL;
    if ((both && memcmp(theirs, ours, table->field_count * sizeof *ours) == 0) ||
        inquest->differences++ > 0) {
        return;
    }
    say(inquest, ", %s %" PRId32 ": ", table->name, id);
    if (both) {
        say_fields(inquest, table, theirs, ours);
    } else {
        say(inquest, "the client %s", ours != NULL ? "lacks it" : "has it, and should not");
    }
}

static const int32_t *pass_next(desync_inquest *inquest, const inquest_truth *truth) {
    const slot_key key = truth->view->keys[inquest->passed++];
    const entity_set *states = &truth->frame->states;
    const int32_t index = entity_set_find_slot(states, slot_key_kind(key), key % ID_SLOTS);
    return entity_set_at(states, slot_key_kind(key), (uint32_t)index);
}

/* All of the view that sorts before `key` is missing from the evidence. */
static void pass_until(desync_inquest *inquest, const inquest_truth *truth, slot_key key) {
    const view_list *view = truth->view;
    while (inquest->passed < view->count && view->keys[inquest->passed] < key) {
        const entity_kind kind = slot_key_kind(view->keys[inquest->passed]);
        const int32_t *ours = pass_next(inquest, truth);
        compare(inquest, kind, *ours, NULL, ours);
    }
}

static void hear_state(desync_inquest *inquest, const inquest_truth *truth, entity_kind kind,
                       const int32_t *theirs) {
    const slot_key key = slot_key_of(kind, *theirs & INT32_MAX);
    pass_until(inquest, truth, key);
    const bool sent =
        inquest->passed < truth->view->count && truth->view->keys[inquest->passed] == key;
    compare(inquest, kind, *theirs, theirs, sent ? pass_next(inquest, truth) : NULL);
}

static void sum_up(desync_inquest *inquest, const inquest_truth *truth, evidence_header header) {
    if (truth->view == NULL) {
        say(inquest, "%s the client's states came too late to compare",
            inquest->differences > 0 ? "; the rest of" : ":");
        return;
    }
    pass_until(inquest, truth, NO_SLOT);
    if (inquest->differences > 1) {
        say(inquest, "; %" PRIu32 " states differ", inquest->differences);
    }
    if (header.environment_hash != (uint32_t)truth->frame->environment_hash) {
        say(inquest, "%s the environment differs", inquest->differences > 0 ? ";" : ":");
    } else if (inquest->differences == 0) {
        say(inquest, ": every state agrees, so the snapshot's own hash was wrong");
    }
}

/* ---- Deciding what to hear ---- */

static inquest_truth find_truth(const match_viewer *viewer, const match_history *history,
                                uint64_t tick) {
    const view_list *view = view_log_at(&viewer->views, tick, history->tick_rate);
    const bool kept = history->tick - tick < history->frame_count;
    return (inquest_truth){kept ? view : NULL, history_at(history, tick)};
}

static bool take_from_quota(report_quota *quota, const match_history *history) {
    if (history->tick >= quota->renewal_tick) {
        *quota =
            (report_quota){history->tick + (uint64_t)EVIDENCE_PAUSE_SECONDS * history->tick_rate,
                           INQUEST_MAX_REPORTS};
    }
    const bool granted = quota->left > 0;
    quota->left -= granted;
    return granted;
}

/* Old evidence counts as just within the history, so that a client cannot work through the past. */
static void open_inquest(desync_inquest *inquest, const match_history *history, uint64_t tick) {
    const uint64_t counted =
        history->tick - tick < history->frame_count ? tick : history->tick - history->frame_count;
    *inquest = (desync_inquest){counted + (uint64_t)EVIDENCE_PAUSE_SECONDS * history->tick_rate,
                                .open = true, .tick = tick};
    say(inquest, "at tick %" PRIu64, tick);
}

inquest_outcome inquest_hear(desync_inquest *inquest, report_quota *quota,
                             const match_viewer *viewer, const match_history *history,
                             const uint8_t *data, size_t size) {
    bit_coder reader = bits_reader(data, size);
    const evidence_header header = evidence_read_header(&reader);
    if (reader.failed || header.tick > history->tick) {
        return INQUEST_MALFORMED;
    }
    if (header.tick >= inquest->next_tick) {
        open_inquest(inquest, history, header.tick);
    }
    const bool heard = inquest->open && inquest->tick == header.tick;
    const inquest_truth truth = find_truth(viewer, history, header.tick);
    entity_kind kind = ENTITY_BOAT;
    int32_t fields[ENTITY_MAX_FIELDS];
    while (evidence_read_state(&reader, &kind, fields)) {
        if (heard && truth.view != NULL) {
            hear_state(inquest, &truth, kind, fields);
        }
    }
    bool last = false;
    if (!evidence_read_end(&reader, &last)) {
        inquest->open = false;
        return INQUEST_MALFORMED;
    }
    if (!heard || !last) {
        return INQUEST_QUIET;
    }
    inquest->open = false;
    sum_up(inquest, &truth, header);
    return take_from_quota(quota, history) ? INQUEST_REPORTS : INQUEST_QUIET;
}
