#include "sim/state/additions.h"

#include <stdlib.h>
#include <string.h>

static void list_release(addition_list *list) {
    if (list == NULL || --list->references > 0) {
        return;
    }
    for (uint32_t slot = 0; slot < list->end; slot++) {
        addition_release(list->slots[slot]);
    }
    free(list->sails);
    tree_free(&list->tree);
    free(list);
}

void additions_copy(sim_additions *to, const sim_additions *from) {
    to->level = to->level != NULL ? to->level : from->level;
    for (int kind = 0; kind < ADDED_KIND_COUNT; kind++) {
        addition_list *list = from->lists[kind];
        if (list != NULL) {
            list->references++;
        }
        list_release(to->lists[kind]);
        to->lists[kind] = list;
    }
}

void additions_clear(sim_additions *all) {
    additions_copy(all, &(sim_additions){0});
}

/* ---- Making a list ---- */

/* What `from` has, with room for at least `end` slots. Null without memory. */
static addition_list *list_open(const addition_list *from, uint32_t end) {
    const uint32_t had = from != NULL ? from->end : 0;
    end = end > had ? end : had;
    addition_list *list = calloc(1, sizeof *list + end * sizeof(sim_addition *));
    if (list != NULL) {
        list->references = 1;
        list->end = end;
        for (uint32_t slot = 0; slot < had; slot++) {
            list->slots[slot] = addition_retain(from->slots[slot]);
        }
    }
    return list;
}

static void list_set(addition_list *list, uint32_t slot, sim_addition *addition) {
    ASSERT(slot < list->end);
    addition_retain(addition);
    addition_release(list->slots[slot]);
    list->slots[slot] = addition;
}

static bool list_sails(addition_list *list, const sim_level *level) {
    const uint32_t own = level->desc.classes.count;
    list->sails = malloc((own + list->end) * sizeof *list->sails);
    for (uint32_t i = 0; list->sails != NULL && i < own + list->end; i++) {
        list->sails[i] = i < own ? level->sails[i] : list->slots[i - own]->class.sail;
    }
    return list->sails != NULL;
}

static bool plant_tree(addition_list *list) {
    bounds *boxes = calloc(list->count, sizeof *boxes);
    uint32_t slots[MAX_ADDED_SOLIDS], count = 0;
    for (uint32_t slot = 0; boxes != NULL && slot < list->end; slot++) {
        if (list->slots[slot] != NULL && list->slots[slot]->description.enabled != 0) {
            boxes[count] = solid_bounds(&list->slots[slot]->solid);
            slots[count++] = slot;
        }
    }
    const bool built = boxes != NULL && tree_build(&list->tree, boxes, count);
    for (uint32_t node = 0; built && node + 1 < 2 * count; node++) {
        list->tree.nodes[node].item = slots[list->tree.nodes[node].item];
    }
    free(boxes);
    return built;
}

static bool check_limits(const addition_list *list, addition_kind kind, const sim_level *level,
                         sim_problem *problem) {
    if (list->property_count > MAX_ADDED_PROPERTIES) {
        return problem_set(problem, "",
                           "the %s that are added may have at most %d properties in all",
                           kind == ADDED_CLASS ? "classes" : "solids", MAX_ADDED_PROPERTIES);
    }
    if (kind == ADDED_CLASS) {
        return (level->desc.classes.count + list->end <= LEVEL_MAX_CLASSES ||
                problem_set(problem, "", "a match may have at most %d classes, with the level's",
                            LEVEL_MAX_CLASSES)) &&
               (list->count == list->end || problem_set(problem, "", "a class is missing"));
    }
    if (kind == ADDED_SOLID) {
        return list->end <= MAX_ADDED_SOLIDS ||
               problem_set(problem, "", "at most %d solids may be added", MAX_ADDED_SOLIDS);
    }
    return (list->count <= MAX_BUILT_BOATS && list->block_count <= MAX_BUILT_BLOCKS) ||
           problem_set(problem, "", "a match may have at most %d built boats, of %d blocks in all",
                       MAX_BUILT_BOATS, MAX_BUILT_BLOCKS);
}

static void list_sum_up(addition_list *list, addition_kind kind) {
    while (list->end > 0 && list->slots[list->end - 1] == NULL) {
        list->end--;
    }
    for (uint32_t slot = 0; slot < list->end; slot++) {
        const sim_addition *item = list->slots[slot];
        if (item != NULL) {
            list->count++;
            list->hash += item->hash;
            list->property_count += item->property_count;
            list->block_count += kind == ADDED_HULL ? item->block_count : 0;
        }
    }
}

/* Completes a list, which may be null for want of memory, and puts it in place of its kind's. */
static bool list_close(sim_additions *all, addition_kind kind, addition_list *list,
                       sim_problem *problem) {
    if (list == NULL) {
        return problem_set(problem, "", "does not fit in memory");
    }
    list_sum_up(list, kind);
    const bool is_empty = list->count == 0;
    const bool closed =
        is_empty || (check_limits(list, kind, all->level, problem) &&
                     ((kind == ADDED_CLASS ? list_sails(list, all->level)
                                           : kind == ADDED_HULL || plant_tree(list)) ||
                      problem_set(problem, "", "does not fit in memory")));
    if (closed) {
        list_release(all->lists[kind]);
        all->lists[kind] = is_empty ? NULL : list;
    }
    if (!closed || is_empty) {
        list_release(list);
    }
    return closed;
}

bool additions_put(sim_additions *all, sim_addition *const *added, uint32_t count,
                   sim_problem *problem) {
    ASSERT(count > 0);
    const addition_kind kind = added[0]->kind;
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        end = (uint32_t)fixed_max(end, addition_slot(kind, added[i]->key) + 1);
    }
    addition_list *list = list_open(all->lists[kind], end);
    for (uint32_t i = 0; list != NULL && i < count; i++) {
        list_set(list, addition_slot(kind, added[i]->key), added[i]);
    }
    return list_close(all, kind, list, problem);
}

bool additions_remove(sim_additions *all, addition_kind kind, uint32_t slot, sim_problem *problem) {
    ASSERT(additions_at(all, kind, slot) != NULL);
    addition_list *list = list_open(all->lists[kind], 0);
    if (list != NULL) {
        list_set(list, slot, NULL);
    }
    return list_close(all, kind, list, problem);
}

bool additions_remove_hulls(sim_additions *all, const sim_id *boats, uint32_t count,
                            sim_problem *problem) {
    if (count == 0) {
        return true;
    }
    addition_list *list = list_open(all->lists[ADDED_HULL], 0);
    for (uint32_t i = 0; list != NULL && i < count; i++) {
        ASSERT(additions_hull(all, boats[i]) != NULL);
        list_set(list, id_slot(boats[i]), NULL);
    }
    return list_close(all, ADDED_HULL, list, problem);
}

/* ---- Bytes. For each kind: the end of its slots, and a count. Then for each addition its key and
 * its size, and its bytes. A size of 0 stands for what the reader already has in that slot ---- */

void additions_encode(const sim_additions *all, const sim_additions *known, byte_writer *writer) {
    for (addition_kind kind = 0; kind < ADDED_KIND_COUNT; kind++) {
        bytes_put_varint(writer, additions_end(all, kind));
        bytes_put_varint(writer, all->lists[kind] != NULL ? all->lists[kind]->count : 0);
        for (uint32_t slot = 0; slot < additions_end(all, kind); slot++) {
            const sim_addition *item = additions_at(all, kind, slot);
            if (item != NULL) {
                const bool is_known = known != NULL && additions_at(known, kind, slot) == item;
                const size_t size = is_known ? 0 : item->size;
                bytes_put_varint(writer, (uint64_t)item->key);
                bytes_put_varint(writer, size);
                bytes_put(writer, item->bytes, size);
            }
        }
    }
}

/* It takes an addition that `held` has with the same bytes, to save compiling it again. */
static sim_addition *decode_item(const sim_additions *all, const sim_additions *known,
                                 const sim_additions *held, addition_kind kind, byte_reader *reader,
                                 sim_problem *problem) {
    const int32_t key = (int32_t)bytes_get_up_to(reader, INT32_MAX);
    const size_t size = (size_t)bytes_get_up_to(reader, bytes_left(reader));
    const byte_reader bytes = {.data = bytes_get(reader, size), .size = size};
    const sim_additions *source = size == 0 ? known : held;
    sim_addition *same =
        source != NULL ? additions_at(source, kind, addition_slot(kind, key)) : NULL;
    if (!reader->failed && same != NULL && same->key == key &&
        (size == 0 || (size == same->size && memcmp(bytes.data, same->bytes, size) == 0))) {
        return addition_retain(same);
    }
    if (reader->failed || size == 0) {
        problem_set(problem, "", "is damaged");
        return NULL;
    }
    return addition_decode(all, kind, key, bytes, problem);
}

static bool decode_list(sim_additions *all, const sim_additions *known, const sim_additions *held,
                        addition_kind kind, byte_reader *reader, sim_problem *problem) {
    static const uint32_t most[ADDED_KIND_COUNT] = {LEVEL_MAX_CLASSES, MAX_BUILT_BOATS,
                                                    MAX_ADDED_SOLIDS};
    addition_list *list = list_open(NULL, (uint32_t)bytes_get_up_to(reader, ID_SLOTS));
    uint32_t blocks = 0;
    for (uint64_t left = bytes_get_up_to(reader, most[kind]); list != NULL && left > 0; left--) {
        sim_addition *item = decode_item(all, known, held, kind, reader, problem);
        blocks += item != NULL && kind == ADDED_HULL ? item->block_count : 0;
        const bool fits =
            item != NULL &&
            ((addition_slot(kind, item->key) < list->end && blocks <= MAX_BUILT_BLOCKS) ||
             problem_set(problem, "", "is damaged"));
        if (fits) {
            list_set(list, addition_slot(kind, item->key), item);
        }
        addition_release(item);
        if (!fits) {
            list_release(list);
            return false;
        }
    }
    return list_close(all, kind, list, problem) &&
           (!reader->failed || problem_set(problem, "", "is damaged"));
}

bool additions_decode(sim_additions *all, const sim_additions *known, byte_reader *reader,
                      sim_problem *problem) {
    static const char *const names[ADDED_KIND_COUNT] = {"added classes", "built hulls",
                                                        "added solids"};
    sim_additions fresh = {.level = all->level};
    bool decoded = true;
    for (addition_kind kind = 0; decoded && kind < ADDED_KIND_COUNT; kind++) {
        /* A hull is compiled from its class too. */
        const bool same_classes =
            additions_hash(&fresh, ADDED_CLASS) == additions_hash(all, ADDED_CLASS);
        decoded = decode_list(&fresh, known, kind != ADDED_HULL || same_classes ? all : NULL, kind,
                              reader, problem) ||
                  problem_within(problem, "%s", names[kind]);
    }
    if (decoded) {
        additions_copy(all, &fresh);
    }
    additions_clear(&fresh);
    return decoded;
}
