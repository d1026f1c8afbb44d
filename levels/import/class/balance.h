/* Puts a hull's weight low enough that it floats upright, and under sail rights itself. */
#ifndef LEVELS_IMPORT_CLASS_BALANCE_H
#define LEVELS_IMPORT_CLASS_BALANCE_H

#include "levels/import/model/hull.h"

typedef struct hull_balance {
    double buoyancy[3], weight[3]; /* Their centres. */
    double metacentre;             /* Its height. */
    double thrust_height; /* That of the weight, so that no turn rolls it; but under water. */
    double mass;

    /* The weight of blocks can be moved only by making the lowest heavier, which may fall short. */
    double block_mass, ballast_top;
    int ballast;
    bool upright;
} hull_balance;

hull_balance balance_of(const found_hull *hull, bool sails);

/* In plain blocks. */
int balance_block_weight(const hull_balance *balance, const mesh_box *block);

#endif
