/* What a level holds for a game alone: triggers and properties. */
#include "net/library/views/view.h"

#include "sim/state/environment.h"
#include "sim/water/area.h"

#include <string.h>

uint32_t tw_client_count_triggers(const tw_client *client) {
    return view_world(client) != NULL ? view_level(client)->triggers.count : 0;
}

tw_result tw_client_get_trigger(const tw_client *client, uint32_t index, tw_trigger_view *view,
                                uint32_t view_size) {
    if (index >= tw_client_count_triggers(client)) {
        return view_failure(client);
    }
    const trigger_desc *trigger = &view_level(client)->triggers.items[index];
    tw_trigger_view out = {.heading = fmod(real_decimal(trigger->heading) + 360, 360),
                           .radius = real_decimal(given_or(trigger->radius, 0))};
    memcpy(out.name, trigger->name, sizeof out.name);
    real_decimals(out.center, trigger->center, 2);
    return library_give(view, view_size, &out, sizeof out);
}

uint32_t tw_client_get_trigger_outline(const tw_client *client, uint32_t index, double *corners,
                                       uint32_t capacity) {
    if (index >= tw_client_count_triggers(client)) {
        return 0;
    }
    map_area area;
    area_init(&area, &AREA_OF(&view_level(client)->triggers.items[index]));
    return view_outline(client, &area, corners, capacity);
}

static uint32_t count_added(const sim_additions *all, addition_kind kind) {
    return all->lists[kind] != NULL ? all->lists[kind]->property_count : 0;
}

uint32_t tw_client_count_properties(const tw_client *client) {
    if (view_world(client) == NULL) {
        return 0;
    }
    const sim_additions *all = &world_environment(view_world(client))->additions;
    return view_level(client)->properties.count + count_added(all, ADDED_CLASS) +
           count_added(all, ADDED_SOLID);
}

/* Those of the classes come first. */
static tw_property find_added(const sim_additions *all, uint32_t index) {
    const bool of_class = index < count_added(all, ADDED_CLASS);
    index -= of_class ? 0 : count_added(all, ADDED_CLASS);
    sim_addition *const *slot = all->lists[of_class ? ADDED_CLASS : ADDED_SOLID]->slots;
    for (; *slot == NULL || index >= (*slot)->property_count; slot++) {
        index -= *slot != NULL ? (*slot)->property_count : 0;
    }
    const sim_addition *owner = *slot;
    const added_property *held = &owner->properties[index];
    const level_desc *level = level_describe(all->level);
    return of_class ? (tw_property){held->key, held->json, owner->settings.name, TW_OWNER_CLASS,
                                    level->classes.count + (uint32_t)owner->key}
                    : (tw_property){held->key, held->json, owner->description.name, TW_OWNER_SOLID,
                                    level->solids.count + (uint32_t)owner->key};
}

static const char *owner_name(const level_desc *level, const property_desc *property) {
    const sim_field *list = schema_find(level_desc_schema(), property_owner_words[property->owner]);
    if (list == NULL) {
        return level->name;
    }
    const sim_field *name = schema_find(list->schema(), "name");
    return name != NULL && property->index < field_item_count(list, level)
               ? field_text(name, field_item(list, level, (uint32_t)property->index))
               : "";
}

tw_result tw_client_get_property(const tw_client *client, uint32_t index, tw_property *property,
                                 uint32_t property_size) {
    if (index >= tw_client_count_properties(client)) {
        return view_failure(client);
    }
    const uint32_t own = view_level(client)->properties.count;
    if (index >= own) {
        const tw_property added =
            find_added(&world_environment(view_world(client))->additions, index - own);
        return library_give(property, property_size, &added, sizeof added);
    }
    const property_desc *held = &view_level(client)->properties.items[index];
    const tw_property out = {held->key, held->json, owner_name(view_level(client), held),
                             (uint32_t)held->owner, (uint32_t)held->index};
    return library_give(property, property_size, &out, sizeof out);
}
