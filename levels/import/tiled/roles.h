/* What a layer, a tile or an object stands for, told from the words that its designer used. */
#ifndef LEVELS_IMPORT_TILED_ROLES_H
#define LEVELS_IMPORT_TILED_ROLES_H

#include "levels/import/tiled/document.h"
#include "sim/schema/schema.h"

enum {
    MAX_CHOSEN_ROLES = 256
};

/* A name whose words suggest several roles, such as "sea wall", gets the one that is listed first.
 */
typedef enum tiled_role {
    ROLE_NONE,
    ROLE_SKIP,
    ROLE_SPAWN,
    ROLE_BERTH,
    ROLE_TRIGGER,
    ROLE_SOLID,
    ROLE_BOAT,
    ROLE_LAVA,
    ROLE_WATER,
    ROLE_LAND,
    ROLE_COUNT,
} tiled_role;

/* One NAME=ROLE of the user's. A name such as 7 or 7-12 is also a range of tile ids. */
typedef struct chosen_role {
    char name[NAME_CAPACITY];
    uint32_t first_gid, last_gid;
    tiled_role role;
    bool used;
} chosen_role;

typedef struct role_choices {
    chosen_role items[MAX_CHOSEN_ROLES];
    uint32_t count;
} role_choices;

/* `text` may be null. */
bool roles_parse(role_choices *choices, const char *text, sim_problem *problem);

/* These mark the choice that they find, so that unused choices can be reported. */
tiled_role roles_chosen(role_choices *choices, const char *name);
tiled_role roles_chosen_for_tile(role_choices *choices, uint32_t gid);

tiled_role role_of_name(const char *name);
tiled_role role_of_properties(const cJSON *owner);
const char *role_name(tiled_role role);

static inline tiled_role role_or(tiled_role role, tiled_role otherwise) {
    return role != ROLE_NONE ? role : otherwise;
}

#endif
