#include "tests/tools/cli/replay/faulty_machine.h"

#include "net/record/recorder.h"
#include "net/record/verify.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <sys/stat.h>

void fault_plant(sim_world *world, fault wrong) {
    sim_boat boat;
    world_read(world, ENTITY_BOAT, wrong.boat, boat.fields);
    boat.fields[wrong.field] += wrong.amount;
    cr_assert(world_put(world, ENTITY_BOAT, boat.fields, NULL));
}

typedef struct faulty_machine {
    sim_world *world;
    twr_recorder *whole, *after;
} faulty_machine;

static void repeat_command(void *context, const sim_command *command) {
    const faulty_machine *machine = context;
    cr_assert(world_apply(machine->world, command, NULL));
    recorder_command(machine->whole, command);
    recorder_command(machine->after, command);
}

static void repeat_input(void *context, sim_id person, sim_input input) {
    const faulty_machine *machine = context;
    cr_assert(world_set_input(machine->world, person, input));
    recorder_input(machine->whole, person, input);
    recorder_input(machine->after, person, input);
}

static twr_recorder *start_recording(const char *path, const sim_world *world,
                                     const twr_names *names) {
    remove(path);
    twr_recorder *recorder =
        recorder_start(&(recorder_desc){path, RECORDER_OFFLINE, .notes.names = names}, world, NULL);
    cr_assert_not_null(recorder);
    return recorder;
}

void record_with_fault(fault wrong) {
    twr_replay replay;
    cr_assert(twr_replay_open_file(&replay, "a.twr", SIM_PATH_BEST));
    faulty_machine machine = {.world = world_create(&replay.shape)};
    cr_assert(world_copy(machine.world, replay.world));
    machine.whole = start_recording("b.twr", machine.world, &replay.names);
    replay.hooks = (twr_hooks){&machine, .command = repeat_command, .input = repeat_input};
    mkdir("there", 0700);
    while (twr_replay_step(&replay)) {
        world_step(machine.world);
        recorder_step(machine.after, machine.world);
        if (replay.tick == wrong.tick) {
            fault_plant(machine.world, wrong);
            machine.after = start_recording("there/b.twr", machine.world, &replay.names);
        }
        recorder_step(machine.whole, machine.world);
    }
    cr_assert(replay.status == TWR_ENDED);
    cr_assert(recorder_close(machine.whole, NULL) && recorder_close(machine.after, NULL));
    world_destroy(machine.world);
    twr_replay_close(&replay);
}
