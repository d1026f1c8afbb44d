/* Objects, as solids, water, land, triggers, spawns, boats and berths. */
#include "levels/import/tiled/gids.h"
#include "levels/import/tiled/outline.h"

#include <math.h>
#include <string.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define WALL_WIDTH_M 1.0
#define BOLLARD_OFFSET_M 3.0

typedef struct conversion {
    tiled_map *map;
    level_draft *draft;
    tiled_object object;
    char label[NAME_CAPACITY];      /* What the level calls it. */
    char origin[3 * NAME_CAPACITY]; /* What messages call it. */
    char used[2 * NAME_CAPACITY];   /* The properties that its role reads, between spaces. */
    uint32_t seen, unmarked, unknown, outside;
} conversion;

static double number_of(const conversion *c, const char *property, double otherwise) {
    const double value = tiled_number(object_property(&c->object, property), otherwise);
    if (isnan(value)) {
        draft_warn(c->draft, "ignored the property \"%s\" of %s: it is not a number", property,
                   c->origin);
    }
    return isnan(value) ? otherwise : value;
}

static cJSON *start_item(const conversion *c, field_target target, char name[NAME_CAPACITY]) {
    cJSON *item = cJSON_CreateObject();
    draft_make_name(c->draft, target, c->label, name);
    draft_put_text(c->draft, item, "name", name);
    return item;
}

static void carry_properties(const conversion *c, cJSON *item) {
    tiled_carry_properties(
        c->map, &(property_source){c->object.own, c->object.template, c->origin, c->used}, item);
}

static bool add_item(const conversion *c, const char *list, cJSON *item, const char *origin) {
    const bool added = draft_add(c->draft, list, item, origin);
    if (added) {
        carry_properties(c, item);
    }
    return added;
}

static void put_point(const conversion *c, cJSON *item, const char *key, point at) {
    draft_put_numbers(c->draft, item, key, (const double[]){at.x, at.y}, 2);
}

static void put_unless(const conversion *c, cJSON *item, const char *key, double value,
                       double usual) {
    if (fabs(value - usual) > 1e-6) {
        draft_put_number(c->draft, item, key, value);
    }
}

/* The keys that areas and solids share. */
static void put_outline(const conversion *c, cJSON *item, const object_outline *outline,
                        const char *round_shape) {
    const outline_kind kind = outline->kind;
    draft_put_text(c->draft, item, "shape",
                   kind == OUTLINE_BOX    ? "box"
                   : kind == OUTLINE_DISC ? round_shape
                                          : "polygon");
    if (kind == OUTLINE_BOX) {
        put_unless(c, item, "heading", outline->heading, 0);
    } else if (kind == OUTLINE_DISC) {
        draft_put_number(c->draft, item, "radius", outline->size.x / 2);
    } else {
        cJSON *points = draft_put(c->draft, item, "points", cJSON_CreateArray());
        for (const point *p = outline->corners; p < outline->corners + outline->count; p++) {
            put_point(c, points, NULL, (point){p->x - outline->center.x, p->y - outline->center.y});
        }
    }
}

static cJSON *start_area(const conversion *c, field_target target, const object_outline *outline) {
    char name[NAME_CAPACITY];
    cJSON *item = start_item(c, target, name);
    put_outline(c, item, outline, "disc");
    put_point(c, item, "center", outline->center);
    if (outline->kind == OUTLINE_BOX) {
        put_point(c, item, "size", outline->size);
    }
    return item;
}

static void add_solid(const conversion *c, const object_outline *outline) {
    const double top = number_of(c, "top", c->map->solid_top);
    const double bottom = number_of(c, "bottom", c->map->bed);
    char name[NAME_CAPACITY];
    cJSON *item = start_item(c, TARGET_SOLID, name);
    put_outline(c, item, outline, "cylinder");
    draft_put_numbers(c->draft, item, "center",
                      (const double[]){outline->center.x, (top + bottom) / 2, outline->center.y},
                      3);
    if (outline->kind == OUTLINE_BOX) {
        draft_put_numbers(c->draft, item, "size",
                          (const double[]){outline->size.x, top - bottom, outline->size.y}, 3);
    } else {
        draft_put_number(c->draft, item, "height", top - bottom);
    }
    put_unless(c, item, "grip", number_of(c, "grip", 1), 1);
    add_item(c, "solids", item, c->origin);
}

static void add_water(const conversion *c, const object_outline *outline, bool lava) {
    tiled_paint_polygon(c->map, outline->corners, outline->count, CELL_WATER);
    c->map->has_water_object |= !lava;
    cJSON *item = start_area(c, TARGET_WATER, outline);
    draft_put_number(c->draft, item, "surface", number_of(c, "surface", c->map->sea_level));
    const point current = {number_of(c, "current_x", 0), number_of(c, "current_z", 0)};
    if (current.x != 0 || current.y != 0) {
        put_point(c, item, "current", current);
    }
    if (lava) {
        draft_put_text(c->draft, item, "kind", "lava");
    }
    char origin[sizeof c->origin + NAME_CAPACITY];
    (void)snprintf(origin, sizeof origin, "all but the hollow of %s", c->origin);
    add_item(c, "water", item, origin);
}

static void add_area(const conversion *c, const object_outline *outline, tiled_role role) {
    if (role == ROLE_SOLID) {
        add_solid(c, outline);
    } else if (role == ROLE_TRIGGER) {
        add_item(c, "triggers", start_area(c, TARGET_NONE, outline), c->origin);
    } else if (outline_is_self_crossing(
                   outline)) { /* Checked before the outline is painted into the ground. */
        draft_warn(c->draft, "skipped %s: points: must not cross themselves", c->origin);
    } else if (role == ROLE_LAND) {
        tiled_paint_polygon(c->map, outline->corners, outline->count, CELL_LAND);
        carry_properties(c, NULL);
    } else {
        add_water(c, outline, role == ROLE_LAVA);
    }
}

static void add_line(const conversion *c, const object_outline *line, tiled_role role) {
    const double width = number_of(c, "width", role == ROLE_SOLID ? WALL_WIDTH_M : c->map->metres);
    for (uint32_t i = 0; i + 1 < line->count; i++) {
        object_outline segment;
        outline_of_segment(line->corners[i], line->corners[i + 1],
                           fmin(fabs(width), LEVEL_MAX_METRES), &segment);
        add_area(c, &segment, role);
    }
}

static void add_berth(const conversion *c, const object_outline *outline, const char *boat,
                      double heading) {
    const double offset = outline->kind == OUTLINE_BOX ? fmin(outline->size.x, outline->size.y) / 2
                                                       : BOLLARD_OFFSET_M;
    char name[NAME_CAPACITY];
    cJSON *item = start_item(c, TARGET_BERTH, name);
    draft_put_text(c->draft, item, "boat", boat);
    put_point(c, item, "bollard",
              (point){outline->center.x - offset * cos(heading * RADIANS_PER_DEGREE),
                      outline->center.y - offset * sin(heading * RADIANS_PER_DEGREE)});
    add_item(c, "berths", item, c->origin);
}

/* A boat or a spawn heads along the longer side of its box. */
static void add_place(const conversion *c, const object_outline *outline, tiled_role role) {
    const char *class = tiled_text(object_property(&c->object, "boat"));
    class = class[0] ? class : c->draft->options->class ? c->draft->options->class : "launch";
    const bool crosswise = outline->kind == OUTLINE_BOX && outline->size.x > outline->size.y + 1e-6;
    const double turn = number_of(c, "heading", outline->heading + (crosswise ? 90 : 0));
    const double heading = fmod(fmod(turn, 360) + 360, 360);
    char name[NAME_CAPACITY];
    cJSON *item = role == ROLE_SPAWN ? cJSON_CreateObject() : start_item(c, TARGET_BOAT, name);
    if (strcmp(class, "none") != 0) {
        draft_put_text(c->draft, item, "class", class);
    }
    put_point(c, item, "at", outline->center);
    put_unless(c, item, "heading", heading, 0);
    if (add_item(c, role == ROLE_SPAWN ? "spawns" : "boats", item, c->origin) &&
        role == ROLE_BERTH) {
        add_berth(c, outline, name, heading);
    }
}

static const char *class_of(const tiled_object *object) {
    const char *class = tiled_class(object->own);
    return class[0] ? class : tiled_class(object->template);
}

static tiled_role role_of_object(tiled_map *map, const tiled_object *object) {
    const char *name = tiled_text(object_get(object, "name"));
    const tiled_role by_precedence[] = {
        roles_chosen(&map->choices, name),
        roles_chosen(&map->choices, class_of(object)),
        role_of_name(class_of(object)),
        role_of_properties(object->own),
        role_of_properties(object->template),
        tiled_role_of_tile(map, object->gid),
        object->layer->role,
        role_of_name(name),
    };
    tiled_role role = ROLE_NONE;
    for (size_t i = 0; i < sizeof by_precedence / sizeof *by_precedence; i++) {
        role = role_or(role, by_precedence[i]);
    }
    return role;
}

static void identify(conversion *c, const cJSON *json) {
    const char *path = tiled_text(tiled_get(json, "template"));
    const cJSON *template = path[0] ? tiled_open_template(c->map, path) : NULL;
    const double gid = tiled_number(tiled_get(json, "gid"), 0);
    c->object.own = json;
    c->object.template = tiled_get(template, "object");
    c->object.gid = gid >= 1 && gid <= UINT32_MAX ? (uint32_t)gid & GID_MASK
                                                  : tiled_template_gid(c->map, template);
    const double id = tiled_number(tiled_get(json, "id"), c->seen);
    const char *name = tiled_text(object_get(&c->object, "name"));
    draft_make_name(c->draft, TARGET_NONE, name[0] ? name : class_of(&c->object), c->label);
    (void)snprintf(c->origin, sizeof c->origin,
                   c->label[0] ? "object %.9g (\"%s\") of layer \"%.64s\""
                               : "object %.9g%s of layer \"%.64s\"",
                   id, c->label, c->object.layer->name);
    if (!c->label[0]) {
        (void)snprintf(c->label, sizeof c->label, "object %.9g", id);
    }
}

static bool is_outside(const conversion *c, const object_outline *outline) {
    const double reach = hypot(outline->size.x, outline->size.y);
    const decimal *size = c->draft->settings.size;
    return 2 * fabs(outline->center.x) - reach > draft_real(size[0], 0) ||
           2 * fabs(outline->center.y) - reach > draft_real(size[1], 0);
}

/* Gives a role to an object that has none, or says why it is skipped. */
static tiled_role guess_role(conversion *c, const object_outline *outline) {
    const char *fault =
        c->object.layer->hidden || !tiled_flag(object_get(&c->object, "visible"), true)
            ? "it is hidden"
        : outline->kind == OUTLINE_POINT ? "it has no size and no role (--as)"
                                         : NULL;
    if (fault) {
        draft_warn(c->draft, "skipped %s: %s", c->origin, fault);
        return ROLE_SKIP;
    }
    const bool classed = class_of(&c->object)[0];
    *(classed ? &c->unknown : &c->unmarked) += 1;
    return classed ? ROLE_TRIGGER : ROLE_SOLID;
}

static void list_used_properties(conversion *c, tiled_role role, outline_kind kind) {
    const bool placed = role == ROLE_SPAWN || role == ROLE_BOAT || role == ROLE_BERTH;
    const bool flagged =
        role == role_or(role_of_properties(c->object.own), role_of_properties(c->object.template));
    (void)snprintf(c->used, sizeof c->used, " %s%s%s",
                   placed                                    ? "boat heading "
                   : role == ROLE_SOLID                      ? "top bottom grip "
                   : role == ROLE_WATER || role == ROLE_LAVA ? "surface current_x current_z "
                                                             : "",
                   kind == OUTLINE_LINE && !placed ? "width " : "",
                   flagged ? "solid collides navigable water land " : "");
}

static void convert(conversion *c) {
    tiled_role role = role_of_object(c->map, &c->object);
    object_outline outline;
    sim_problem problem = {.message = "it is text"};
    if (role == ROLE_SKIP) {
        return;
    }
    if (object_get(&c->object, "text") ||
        !outline_of_object(c->map, &c->object, &outline, &problem)) {
        draft_warn(c->draft, "skipped %s: %s", c->origin, problem.message);
        return;
    }
    if (is_outside(c, &outline)) {
        c->outside++;
        return;
    }
    role = role != ROLE_NONE ? role : guess_role(c, &outline);
    list_used_properties(c, role, outline.kind);
    if (role == ROLE_TRIGGER && outline.kind == OUTLINE_POINT) {
        outline.kind = OUTLINE_DISC;
        outline.size.x = c->map->metres;
    }
    if (role == ROLE_SPAWN || role == ROLE_BOAT || role == ROLE_BERTH) {
        add_place(c, &outline, role);
    } else if (role != ROLE_SKIP && outline.kind == OUTLINE_POINT) {
        draft_warn(c->draft, "skipped %s: it has no size", c->origin);
    } else if (role != ROLE_SKIP) {
        (outline.kind == OUTLINE_LINE ? add_line : add_area)(c, &outline, role);
    }
}

bool tiled_add_objects(tiled_map *map) {
    conversion c = {.map = map, .draft = map->draft};
    for (const tiled_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        const cJSON *objects = layer->role == ROLE_SKIP ? NULL : tiled_get(layer->json, "objects");
        if (c.seen + (uint32_t)cJSON_GetArraySize(objects) > TILED_MAX_OBJECTS) {
            return draft_fail(map->draft, "has more than %d objects", TILED_MAX_OBJECTS);
        }
        const cJSON *json = NULL;
        cJSON_ArrayForEach(json, objects) {
            c.seen++;
            c.object.layer = layer;
            identify(&c, json);
            convert(&c);
        }
    }
    if (c.unmarked > 0) {
        draft_assume(c.draft, "objects with no class are solids: %u of them (--as)",
                     (unsigned)c.unmarked);
    }
    if (c.unknown > 0) {
        draft_assume(c.draft, "objects of an unknown class are triggers: %u of them (--as)",
                     (unsigned)c.unknown);
    }
    if (c.outside > 0) {
        draft_warn(c.draft, "skipped the objects that lie off the map: %u of them",
                   (unsigned)c.outside);
    }
    return true;
}
