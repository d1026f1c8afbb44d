/* What the rules have told a match and its world does not hold, as bytes: the ids that are spent,
 * the spectators' sight, each player's goal and sight, the inputs that wait for the next step, and
 * the impacts that are not to be reported again yet. A list that begins with an id ends with 0. */
#include "net/match/match_state.h"

/* ---- Sight and goals ---- */

static void save_visibility(const visibility_list *visibility, const sim_world *world,
                            byte_writer *writer) {
    for (uint32_t i = 0; visibility != NULL && i < visibility->count; i++) {
        const visibility_entry *item = &visibility->items[i];
        if (item->visibility != VISIBILITY_USUAL &&
            world_find(world, ENTITY_BOAT, item->boat) >= 0) {
            bytes_put_varint(writer, (uint64_t)item->boat);
            bytes_put_varint(writer, item->visibility);
        }
    }
    bytes_put_varint(writer, 0);
}

/* With a `person` of 0, the spectators'. False if a boat that should be hidden could not be. */
static bool restore_visibility(server_match *match, sim_id person, byte_reader *reader) {
    bool ok = true;
    for (sim_id boat; ok && (boat = id_read(reader)) != 0;) {
        const boat_visibility visibility = (boat_visibility)bytes_get_up_to(
            reader, person == 0 ? VISIBILITY_SHOWN : VISIBILITY_PINNED);
        ok = person == 0 ? match_set_spectators_visibility(match, boat, visibility)
                         : match_player_of(match, person) == NULL ||
                               match_set_visibility(match, person, boat, visibility);
    }
    return ok;
}

static void save_players(const server_match *match, byte_writer *writer) {
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_PERSON); i++) {
        const match_player *player =
            match_player_of(match, world_id_at(match->world, ENTITY_PERSON, i));
        if (player != NULL && (player->visibility != NULL || player->goal.type != TW_GOAL_NONE)) {
            bytes_put_varint(writer, (uint64_t)player->progress.person);
            record_encode(goal_message_schema(), &player->goal, writer);
            save_visibility(player->visibility, match->world, writer);
        }
    }
    bytes_put_varint(writer, 0);
}

static bool restore_players(server_match *match, byte_reader *reader) {
    for (sim_id person; (person = id_read(reader)) != 0;) {
        goal_message goal;
        if (!record_decode(goal_message_schema(), &goal, reader, NULL) ||
            !restore_visibility(match, person, reader)) {
            return false;
        }
        match_set_goal(match, person, &goal);
    }
    return true;
}

/* ---- Inputs for those who are no players ---- */

static void save_held_inputs(const match_game *game, byte_writer *writer) {
    for (const held_input *held = game->held; held < game->held + game->held_count; held++) {
        bytes_put_varint(writer, (uint64_t)held->person);
        bytes_put_signed(writer, held->input.x);
        bytes_put_signed(writer, held->input.y);
        bytes_put_varint(writer, held->input.buttons);
    }
    bytes_put_varint(writer, 0);
}

static void restore_held_inputs(server_match *match, byte_reader *reader) {
    for (sim_id person; (person = id_read(reader)) != 0;) {
        sim_input input;
        input.x = (int8_t)fixed_limit(bytes_get_signed(reader), INPUT_FULL);
        input.y = (int8_t)fixed_limit(bytes_get_signed(reader), INPUT_FULL);
        input.buttons = (uint8_t)bytes_get_up_to(reader, INPUT_ALL_BUTTONS);
        match_hold_input(match, person, input);
    }
}

/* ---- All of it ---- */

void match_export_orders(const server_match *match, byte_writer *writer) {
    generations_save(&match->generations, writer);
    save_visibility(match->spectators.orders, match->world, writer);
    save_players(match, writer);
    save_held_inputs(&match->game, writer);
    event_filter_save(match->filter, world_tick(match->world), writer);
}

bool match_import_orders(server_match *match, byte_reader *reader) {
    if (!generations_restore(&match->generations, reader) ||
        !restore_visibility(match, 0, reader) || !restore_players(match, reader)) {
        return false;
    }
    restore_held_inputs(match, reader);
    event_filter_restore(match->filter, reader);
    return !reader->failed;
}
