#include "levels/import/class/balance.h"

#include "sim/level/block_grid.h"
#include "sim/level/hull_form.h"

#include <math.h>

#define LEAST_GM 0.08  /* In beams. */
#define MOST_LIST 0.02 /* Radians. */

static hull_balance float_upright(const found_hull *hull) {
    const mesh_box plain = {{-hull->beam / 2, -hull->draught, -hull->length / 2},
                            {hull->beam / 2, 1, hull->length / 2}};
    hull_balance balance = {0};
    double volume = 0, area = 0, moment = 0, inertia = 0;
    for (int i = 0; i == 0 || i < hull->box_count; i++) {
        mesh_box box = hull->box_count > 0 ? hull->boxes[i] : plain;
        const double width = mesh_box_size(&box, 0), x = box.low[0] + width / 2;
        const double plan = width * mesh_box_size(&box, 2);
        if (box.low[1] < 0 && box.high[1] >= 0) {
            area += plan;
            moment += plan * x;
            inertia += plan * (x * x + width * width / 12);
        }
        box.high[1] = fmin(box.high[1], 0);
        const double sunk = plan * fmax(mesh_box_size(&box, 1), 0);
        volume += sunk;
        for (int axis = 0; axis < 3; axis++) {
            balance.buoyancy[axis] += sunk * (box.low[axis] + box.high[axis]) / 2;
        }
    }
    for (int axis = 0; volume > 0 && axis < 3; axis++) {
        balance.buoyancy[axis] /= volume;
    }
    balance.metacentre =
        balance.buoyancy[1] + (area > 0 ? (inertia - moment * moment / area) / volume : 0);
    balance.mass = WATER_KG_PER_M3 * volume;
    return balance;
}

int balance_block_weight(const hull_balance *balance, const mesh_box *block) {
    return block->low[1] < balance->ballast_top ? balance->ballast : 1;
}

static void weigh_blocks(hull_balance *balance, const found_hull *hull) {
    double total = 0, moments[3] = {0};
    for (const mesh_box *box = hull->boxes; box < hull->boxes + hull->box_count; box++) {
        const int weight = balance_block_weight(balance, box);
        total += weight;
        for (int axis = 0; axis < 3; axis++) {
            moments[axis] += weight * (box->low[axis] + box->high[axis]) / 2;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        balance->weight[axis] = moments[axis] / total;
    }
    balance->block_mass = balance->mass / total;
    const double gm = balance->metacentre - balance->weight[1];
    balance->upright = gm >= LEAST_GM * hull->beam &&
                       fabs(balance->weight[0] - balance->buoyancy[0]) <= MOST_LIST * gm;
}

hull_balance balance_of(const found_hull *hull, bool sails) {
    hull_balance balance = float_upright(hull);
    if (hull->block_size > 0) {
        balance.ballast_top = -hull->draught / 2;
        balance.thrust_height = -hull->draught / 4;
        while (balance.ballast < BLOCK_MAX_WEIGHT &&
               (sails || !balance.upright || balance.weight[1] > balance.thrust_height)) {
            balance.ballast++;
            weigh_blocks(&balance, hull);
        }
        balance.thrust_height = fmin(balance.thrust_height, balance.weight[1]);
        return balance;
    }
    const double ballasted = sails ? -hull->draught : -hull->draught / 2;
    balance.weight[0] = balance.buoyancy[0];
    balance.weight[1] =
        fmax(fmin(ballasted, balance.metacentre - LEAST_GM * hull->beam), -0.98 * hull->height);
    balance.weight[2] = balance.buoyancy[2];
    balance.thrust_height = balance.weight[1];
    return balance;
}
