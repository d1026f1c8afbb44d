/* All that a server keeps of one account, for an operator to export or erase: its row among the
 * players who are put away, the game's keys that name it, and what it owns in the world. */
#include "server/library/server_state.h"

#include "levels/json/record.h"
#include "levels/json/text.h"
#include "net/session/members.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS "/:"

enum {
    /* More suggest an account that is named like a word in everybody's keys. */
    UNCONFIRMED_KEYS = 100,
    MAX_EXPORT_MIB = 64,
};

/* ---- What it has in the world ---- */

/* Lists its boats in the reply, and with `erases` leaves them to nobody. True if there is any. */
static bool visit_boats(tw_server *server, const char *account, bool erases, cJSON *reply) {
    const sim_world *world = server->game.world;
    cJSON *list = cJSON_AddArrayToObject(reply, "boats");
    bool owns = false;
    for (uint32_t i = 0; i < world_count(world, ENTITY_BOAT); i++) {
        const sim_id boat = world_id_at(world, ENTITY_BOAT, i);
        if (strcmp(match_owner_of(server->game.match, boat), account) != 0) {
            continue;
        }
        owns = true;
        if (erases) {
            match_disown_boat(server->game.match, boat);
        }
        stored_boat stored;
        if (put_away_describe_boat(server, world, boat, &stored, NULL)) {
            cJSON_AddItemToArray(list, json_from_record(stored_boat_schema(), &stored));
        }
        record_free(stored_boat_schema(), &stored);
    }
    return owns;
}

/* The rules may yet store something of one who has only just left. */
static bool is_present(const tw_server *server, const char *account) {
    bool found = false;
    member_info member;
    for (uint32_t cursor = 0; session_next_member(server->session, &cursor, &member);) {
        found |= strcmp(member.profile->account, account) == 0;
    }
    for (uint32_t i = server->game.events.first; i < server->game.events.end; i++) {
        found |= strcmp(server->game.events.items[i].account, account) == 0;
    }
    return found;
}

/* ---- What it has in the store ---- */

typedef struct account_keys {
    const char *account;
    byte_writer keys; /* Each with its terminator. */
    uint32_t count;
    bool is_short_of_memory;
} account_keys;

static bool names_account(const char *key, const char *account) {
    for (const char *at = key; (at = strstr(at, account)) != NULL; at++) {
        /* strchr finds the terminator too. */
        if ((at == key || strchr(SEPARATORS, at[-1]) != NULL) &&
            strchr(SEPARATORS, at[strlen(account)]) != NULL) {
            return true;
        }
    }
    return false;
}

static bool gather_key(void *context, const char *key) {
    account_keys *found = context;
    if (names_account(key, found->account)) {
        found->is_short_of_memory = !twr_buffer_put(&found->keys, key, strlen(key) + 1);
        found->count++;
    }
    return !found->is_short_of_memory;
}

static tw_result out_of_memory(sim_problem *problem) {
    problem_set(problem, "", "out of memory");
    return TW_ERROR_MEMORY;
}

static tw_result find_keys(const tw_server *server, account_keys *found, sim_problem *problem) {
    const store_walk walk = {STORE_KEYS, .visit = gather_key, .context = found};
    const tw_result result = store_walk_keys(server->store, &walk, problem);
    return found->is_short_of_memory ? out_of_memory(problem) : result;
}

/* Null after the last. Start with null. */
static const char *next_key(const account_keys *found, const char *key) {
    const char *keys = (const char *)found->keys.data;
    const size_t at = key != NULL ? (size_t)(key - keys) + strlen(key) + 1 : 0;
    return at < found->keys.size ? keys + at : NULL;
}

/* One that is not there has no bytes. */
static tw_result get(const tw_server *server, store_space space, const char *key,
                     byte_reader *value, sim_problem *problem) {
    const tw_result result = store_get(server->store, space, key, value, problem);
    return result == TW_ERROR_NOT_FOUND ? TW_OK : result;
}

static tw_result find_nobody(sim_problem *problem) {
    problem_set(problem, "", "nothing is kept of that account");
    return TW_ERROR_NOT_FOUND;
}

/* ---- Exporting ---- */

static bool add_base64(cJSON *object, byte_reader value) {
    const size_t size = sodium_base64_ENCODED_LEN(value.size, sodium_base64_VARIANT_ORIGINAL);
    char *text = malloc(size);
    const bool added =
        text != NULL &&
        cJSON_AddStringToObject(object, "base64",
                                sodium_bin2base64(text, size, value.data, value.size,
                                                  sodium_base64_VARIANT_ORIGINAL)) != NULL;
    free(text);
    return added;
}

static bool add_value(cJSON *object, const char *name, byte_reader value) {
    cJSON *tree = json_parse(value.data, value.size, NULL);
    if (tree == NULL) {
        return add_base64(object, value);
    }
    char *text = json_print(tree); /* Which keeps every digit. */
    const bool added = cJSON_AddRawToObject(object, name, text) != NULL;
    cJSON_free(text);
    cJSON_Delete(tree);
    return added;
}

static bool add_key(cJSON *list, const char *key, byte_reader value) {
    cJSON *item = cJSON_CreateObject();
    return cJSON_AddItemToArray(list, item) && cJSON_AddStringToObject(item, "key", key) != NULL &&
           add_value(item, "value", value);
}

static tw_result export_keys(const tw_server *server, const account_keys *found, cJSON *reply,
                             sim_problem *problem) {
    cJSON *list = cJSON_AddArrayToObject(reply, "keys");
    size_t bytes = 0;
    for (const char *key = NULL; (key = next_key(found, key)) != NULL;) {
        byte_reader value;
        const tw_result result = get(server, STORE_KEYS, key, &value, problem);
        if (result != TW_OK) {
            return result;
        }
        if ((bytes += value.size) > MAX_EXPORT_MIB << 20) {
            problem_set(problem, "account", "its keys hold over %d MiB; read them with sqlite3",
                        MAX_EXPORT_MIB);
            return TW_ERROR_ARGUMENT;
        }
        if (!add_key(list, key, value)) {
            return out_of_memory(problem);
        }
    }
    return TW_OK;
}

static tw_result export_found(tw_server *server, const account_keys *found, cJSON *reply,
                              sim_problem *problem) {
    byte_reader player;
    const tw_result result = get(server, STORE_PLAYERS, found->account, &player, problem);
    if (result != TW_OK) {
        return result;
    }
    if (player.size > 0 && !add_value(reply, "player", player)) {
        return out_of_memory(problem);
    }
    const bool owns = visit_boats(server, found->account, false, reply);
    return owns || player.size > 0 || found->count > 0 ? export_keys(server, found, reply, problem)
                                                       : find_nobody(problem);
}

tw_result account_export(tw_server *server, const account_order *order, cJSON *reply,
                         sim_problem *problem) {
    account_keys found = {.account = order->account};
    tw_result result = find_keys(server, &found, problem);
    result = result == TW_OK ? export_found(server, &found, reply, problem) : result;
    twr_buffer_free(&found.keys);
    return result;
}

/* ---- Erasing ---- */

static tw_result erase_found(tw_server *server, const account_keys *found, cJSON *reply,
                             sim_problem *problem) {
    byte_reader player;
    tw_result result = get(server, STORE_PLAYERS, found->account, &player, problem);
    if (result != TW_OK) {
        return result;
    }
    const bool was_put_away = player.size > 0;
    const bool owned = visit_boats(server, found->account, true, reply);
    if (was_put_away) {
        result = store_set(server->store, STORE_PLAYERS, found->account, NULL, 0, problem);
    }
    for (const char *key = NULL; result == TW_OK && (key = next_key(found, key)) != NULL;) {
        result = store_set(server->store, STORE_KEYS, key, NULL, 0, problem);
    }
    cJSON_AddBoolToObject(reply, "player", was_put_away);
    cJSON_AddNumberToObject(reply, "keys", found->count);
    return owned || was_put_away || found->count > 0 ? result : find_nobody(problem);
}

tw_result account_erase(tw_server *server, const account_order *order, cJSON *reply,
                        sim_problem *problem) {
    if (is_present(server, order->account)) {
        problem_set(problem, "account", "is in the match; kick or ban them first");
        return TW_ERROR_NOT_READY;
    }
    account_keys found = {.account = order->account};
    tw_result result = find_keys(server, &found, problem);
    const bool is_expected =
        order->keys >= 0 ? order->keys == found.count : found.count <= UNCONFIRMED_KEYS;
    if (result == TW_OK && !is_expected) {
        problem_set(problem, "keys",
                    "%u keys name that account; look at its export, and give that number to erase "
                    "them all",
                    found.count);
        result = TW_ERROR_NOT_READY;
    }
    result = result == TW_OK ? erase_found(server, &found, reply, problem) : result;
    twr_buffer_free(&found.keys);
    return result;
}
