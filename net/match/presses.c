/* What comes of the buttons that a player presses. */
#include "net/match/match_state.h"

#include "net/protocol/press.h"

static void press(server_match *match, const match_player *player, press_button button) {
    player_announce(match, player,
                    (match_event){.type = button == PRESS_USE ? MATCH_USE : MATCH_JUMP});
    sim_command command;
    const match_rules *rules = &match->desc.rules;
    if (press_decide(match->world, player->progress.person, button, &command) &&
        (command.type != COMMAND_SEAT || rules->board == NULL ||
         rules->board(rules->context, &command.as.seat))) {
        match_apply(match, &command, NULL);
    }
}

void presses_take(server_match *match, match_player *player) {
    const uint64_t tick = world_tick(match->world);
    press_button button;
    if (input_queue_take_press(&player->inputs, tick, &button)) {
        press(match, player, button);
    }
    const uint16_t game_buttons = game_input_take(&player->inputs.game, tick, INPUT_MAX_LEAD_TICKS);
    if (game_buttons != 0) {
        player_announce(match, player, (match_event){MATCH_BUTTON, .buttons = game_buttons});
    }
}
