/* The roster and the map of an offline client, which it reads off the world. */
#include "net/library/offline/offline.h"

#include "net/session/saved_names.h"

#include <stdio.h>
#include <string.h>

static void name_member(void *context, sim_id person, const char *name) {
    client_directory *directory = context;
    for (uint32_t i = 0; i < directory->member_count; i++) {
        roster_entry *member = &directory->members[i];
        if (member->person == person && name[0] != '\0' && strcmp(member->name, name) != 0) {
            snprintf(member->name, sizeof member->name, "%s", name);
            directory->roster_changes++;
        }
    }
}

static void list_members(offline_client *offline, client_directory *directory) {
    const sim_world *world = offline->base.scene.world;
    const uint32_t count = world_count(world, ENTITY_PERSON);
    bool changed = count != directory->member_count;
    for (uint32_t i = 0; i < count; i++) {
        sim_person person;
        world_read(world, ENTITY_PERSON, i, person.fields);
        roster_entry *member = &directory->members[i];
        if (member->person != person.id || member->boat != person.boat) {
            *member = (roster_entry){
                .slot = i, .presence = ROSTER_PLAYING, .person = person.id, .boat = person.boat};
            snprintf(member->name, sizeof member->name, "%s",
                     twr_names_find(offline->names, offline->replay.level,
                                    (entity_ref){ENTITY_PERSON, person.id}));
            changed = true;
        }
    }
    directory->member_count = count;
    directory->roster_changes += changed;

    /* A server's players are named by no command, but only in its roster. */
    const uint64_t second = world_tick(world) / level_tick_rate(world_level(world));
    if (changed || second != offline->named_second) {
        offline->named_second = second;
        saved_names_read(&offline->replay.notes.states[TWR_STATE_ROSTER], name_member, directory);
    }
}

void offline_fill_directory(offline_client *offline) {
    client_directory *directory = &offline->directory;
    const sim_world *world = offline->base.scene.world;
    list_members(offline, directory);
    directory->boat_count = world_count(world, ENTITY_BOAT);
    for (uint32_t i = 0; i < directory->boat_count; i++) {
        directory->boats[i] = (mapped_boat){map_boat_at(world, i), (uint32_t)world_tick(world)};
    }
}
