#include "net/client/directory.h"

#include <stdlib.h>
#include <string.h>

void directory_free(client_directory *directory) {
    free(directory->members);
    free(directory->boats);
}

/* Turns a list's items from `first` up to `end` into room for `added` others. Gives the list, which
 * may have moved; or null without memory, and then nothing has changed. */
static void *splice(void *list, uint32_t *count, size_t item_size, uint32_t first, uint32_t end,
                    uint32_t added) {
    const bool grows = list == NULL || added > end - first;
    char *items = grows ? realloc(list, (*count + added + 1) * item_size) : list;
    if (items != NULL) {
        memmove(items + (first + added) * item_size, items + end * item_size,
                (*count - end) * item_size);
        *count = *count - (end - first) + added;
    }
    return items;
}

static bool take_entry(client_directory *directory, const roster_entry *entry) {
    uint32_t at = directory->member_count;
    while (at > 0 && directory->members[at - 1].slot >= entry->slot) {
        at--;
    }
    const bool known = at < directory->member_count && directory->members[at].slot == entry->slot;
    const bool present = entry->presence != ROSTER_VACANT;
    roster_entry *members = splice(directory->members, &directory->member_count, sizeof *members,
                                   at, at + known, present);
    if (members == NULL) {
        return false;
    }
    directory->members = members;
    if (present) {
        members[at] = *entry;
    }
    return true;
}

bool directory_take_roster(client_directory *directory, const roster_message *roster) {
    directory->roster_changes++;
    if (roster->afresh) {
        directory->member_count = 0;
    }
    for (uint32_t i = 0; i < roster->entries.count; i++) {
        if (!take_entry(directory, &roster->entries.items[i])) {
            return false;
        }
    }
    return true;
}

static uint32_t boats_before(const client_directory *directory, uint32_t slot) {
    uint32_t count = 0;
    while (count < directory->boat_count && id_slot(directory->boats[count].boat.id) < slot) {
        count++;
    }
    return count;
}

bool directory_take_page(client_directory *directory, const map_page *page) {
    if (directory->has_page && page->tick - directory->page_tick > INT32_MAX) {
        return true;
    }
    const uint32_t first = boats_before(directory, page->first_slot);
    mapped_boat *boats = splice(directory->boats, &directory->boat_count, sizeof *boats, first,
                                boats_before(directory, page->end_slot), page->count);
    if (boats == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < page->count; i++) {
        boats[first + i] = (mapped_boat){page->boats[i], page->tick};
    }
    directory->boats = boats;
    directory->has_page = true;
    directory->page_tick = page->tick;
    return true;
}
