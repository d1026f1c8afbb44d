/* The command that a press of use or jump results in. The match and a predicting client both decide
 * it here. */
#ifndef NET_PROTOCOL_PRESS_H
#define NET_PROTOCOL_PRESS_H

#include "net/protocol/input_packet.h"
#include "sim/step/decide.h"

static inline bool press_decide(const sim_world *world, sim_id person, press_button button,
                                sim_command *command) {
    return (button == PRESS_USE ? decide_use : decide_jump)(world, person, command);
}

#endif
