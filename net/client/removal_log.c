#include "net/client/removal_log.h"

void removal_log_note(removal_log *log, const net_snapshot *snapshot, const entity_set *outcome) {
    for (uint32_t i = 0; i < snapshot->entry_count; i++) {
        const snapshot_entry *entry = &snapshot->entries[i];
        if (entry->fate != FATE_GONE && !fate_is_resimulated(entry->fate)) {
            continue;
        }
        const entity_ref entity = {entry->kind, *entry->then};
        if (entity_set_find(outcome, entity.kind, entity.id) < 0 && !removal_log_has(log, entity)) {
            log->removed[log->count++ % VIEW_MAX_ENTITIES] = entity;
        }
    }
}

bool removal_log_has(const removal_log *log, entity_ref entity) {
    for (uint32_t i = 0; i < log->count && i < VIEW_MAX_ENTITIES; i++) {
        if (log->removed[i].id == entity.id && log->removed[i].kind == entity.kind) {
            return true;
        }
    }
    return false;
}
