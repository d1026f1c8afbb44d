#include "levels/import/tiled/roles.h"

#include "levels/import/tiled/gids.h"
#include "levels/text/suggest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name, *words;
} roles[ROLE_COUNT] = {
    [ROLE_NONE] = {"", ""},
    [ROLE_SKIP] = {"skip", ""},
    [ROLE_SPAWN] = {"spawn", " spawn spawnpoint spawner start player "},
    [ROLE_BERTH] = {"berth", " berth mooring "},
    [ROLE_TRIGGER] = {"trigger", " trigger zone checkpoint finish goal "},
    [ROLE_SOLID] = {"solid", " solid collision collider obstacle wall rock pier jetty dock quay "},
    [ROLE_BOAT] = {"boat", " boat "},
    [ROLE_LAVA] = {"lava", " lava "},
    [ROLE_WATER] = {"water", " water sea ocean lake river pond canal "},
    [ROLE_LAND] = {"land", " land ground terrain island shore beach sand grass "},
};

const char *role_name(tiled_role role) {
    return roles[role].name;
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static tiled_role role_of_word(const char *letters, size_t length) {
    char word[NAME_CAPACITY] = " ";
    for (size_t i = 0; i < length && length + 3 < sizeof word; i++) {
        word[i + 1] = (char)(letters[i] | ('a' - 'A'));
    }
    for (int pass = 0; pass < 2 && length > 1 && length + 3 < sizeof word; pass++, length--) {
        const bool plural = word[length] == 's';
        memcpy(word + length + 1, " ", 2);
        for (tiled_role role = ROLE_NONE; role < ROLE_COUNT; role++) {
            if (strstr(roles[role].words, word)) {
                return role;
            }
        }
        if (!plural) {
            break;
        }
    }
    return ROLE_NONE;
}

tiled_role role_of_name(const char *name) {
    tiled_role best = ROLE_NONE;
    while (*name) {
        size_t length = 0;
        while (is_lower(name[length]) ||
               (is_upper(name[length]) && (length == 0 || !is_lower(name[length - 1])))) {
            length++;
        }
        const tiled_role role = role_of_word(name, length);
        best = role != ROLE_NONE && (best == ROLE_NONE || role < best) ? role : best;
        name += length > 0 ? length : 1;
    }
    return best;
}

tiled_role role_of_properties(const cJSON *owner) {
    static const struct {
        const char *name;
        tiled_role if_true, if_false;
    } flags[] = {
        {"solid", ROLE_SOLID, ROLE_NONE},     {"collides", ROLE_SOLID, ROLE_NONE},
        {"navigable", ROLE_WATER, ROLE_LAND}, {"water", ROLE_WATER, ROLE_LAND},
        {"land", ROLE_LAND, ROLE_NONE},
    };
    tiled_role role = ROLE_NONE;
    for (size_t i = 0; i < sizeof flags / sizeof *flags && role == ROLE_NONE; i++) {
        const cJSON *value = tiled_property(owner, flags[i].name);
        role = !value ? ROLE_NONE : tiled_flag(value, false) ? flags[i].if_true : flags[i].if_false;
    }
    return role;
}

static void read_gids(chosen_role *choice) {
    char *end = NULL;
    const unsigned long first = strtoul(choice->name, &end, 10);
    const unsigned long last = *end == '-' ? strtoul(end + 1, &end, 10) : first;
    if (*end == '\0' && first <= last && last <= GID_MASK) {
        choice->first_gid = (uint32_t)first;
        choice->last_gid = (uint32_t)last;
    }
}

static bool parse_choice(chosen_role *choice, const char *text, size_t length,
                         sim_problem *problem) {
    const char *equals = memchr(text, '=', length);
    if (!equals || equals == text || equals - text >= NAME_CAPACITY) {
        return problem_set(problem, "as", "must be as in \"Sea=water,7-12=land\", not \"%.*s\"",
                           (int)length, text);
    }
    char word[NAME_CAPACITY];
    (void)snprintf(choice->name, sizeof choice->name, "%.*s", (int)(equals - text), text);
    (void)snprintf(word, sizeof word, "%.*s", (int)(text + length - equals - 1), equals + 1);
    read_gids(choice);
    suggestion guess = {.typed = word};
    for (choice->role = ROLE_SKIP; choice->role < ROLE_COUNT; choice->role++) {
        if (strcmp(word, role_name(choice->role)) == 0) {
            return true;
        }
        suggest_offer(&guess, role_name(choice->role));
    }
    return problem_set(problem, "as",
                       "a role is land, water, lava, solid, spawn, boat, berth, trigger or skip, "
                       "not \"%s\"%s",
                       word, suggest_hint(&guess));
}

bool roles_parse(role_choices *choices, const char *text, sim_problem *problem) {
    for (; text && *text; text += strspn(text, ", ")) {
        const size_t length = strcspn(text, ",");
        if (choices->count == MAX_CHOSEN_ROLES) {
            return problem_set(problem, "as", "may give at most %d roles", MAX_CHOSEN_ROLES);
        }
        if (!parse_choice(&choices->items[choices->count++], text, length, problem)) {
            return false;
        }
        text += length;
    }
    return true;
}

tiled_role roles_chosen(role_choices *choices, const char *name) {
    for (chosen_role *choice = choices->items; choice < choices->items + choices->count; choice++) {
        if (strcasecmp(choice->name, name) == 0) {
            choice->used = true;
            return choice->role;
        }
    }
    return ROLE_NONE;
}

tiled_role roles_chosen_for_tile(role_choices *choices, uint32_t gid) {
    for (chosen_role *choice = choices->items; choice < choices->items + choices->count; choice++) {
        if (gid > 0 && gid >= choice->first_gid && gid <= choice->last_gid) {
            choice->used = true;
            return choice->role;
        }
    }
    return ROLE_NONE;
}
