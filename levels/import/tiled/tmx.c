/* Turns TMX, TSX and TX files into the tree that Tiled would have saved as JSON. */
#include "levels/import/tiled/document.h"
#include "levels/json/text.h"
#include "levels/text/encoding.h"
#include "levels/text/number.h"
#include "sim/number/assert.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ATTRIBUTES = 64 /* Kept, on one element and those that merge with it. */
};

typedef enum element_form {
    FORM_ITEM,   /* An object, appended to the list `key`. */
    FORM_MEMBER, /* An object, under `key`. */
    FORM_MERGED, /* Its attributes and children are its parent's. */
    FORM_POINTS, /* A list of points, under `key`. */
    FORM_GID,    /* One tile of a layer that has no encoding. */
} element_form;

typedef struct element_rule {
    const char *name;
    const char *parents; /* Between spaces; null is any. */
    element_form form;
    const char *key;
    const char *type;
} element_rule;

static const element_rule rules[] = {
    {"tileset", " map ", FORM_ITEM, "tilesets", NULL},
    {"tileset", " template ", FORM_MEMBER, "tileset", NULL},
    {"tile", " tileset ", FORM_ITEM, "tiles", NULL},
    {"tileoffset", " tileset ", FORM_MEMBER, "tileoffset", NULL},
    {"wangsets", " tileset ", FORM_MERGED, NULL, NULL},
    {"wangset", " wangsets ", FORM_ITEM, "wangsets", NULL},
    {"wangcolor", " wangset ", FORM_ITEM, "colors", NULL},
    {"wangtile", " wangset ", FORM_ITEM, "wangtiles", NULL},
    {"terraintypes", " tileset ", FORM_MERGED, NULL, NULL},
    {"terrain", " terraintypes ", FORM_ITEM, "terrains", NULL},
    {"layer", " map group ", FORM_ITEM, "layers", "tilelayer"},
    {"objectgroup", " map group ", FORM_ITEM, "layers", "objectgroup"},
    {"imagelayer", " map group ", FORM_ITEM, "layers", "imagelayer"},
    {"group", " map group ", FORM_ITEM, "layers", "group"},
    {"data", " layer ", FORM_MERGED, NULL, NULL},
    {"chunk", " data ", FORM_ITEM, "chunks", NULL},
    {"tile", " data chunk ", FORM_GID, NULL, NULL},
    {"object", " objectgroup ", FORM_ITEM, "objects", NULL},
    {"object", " template ", FORM_MEMBER, "object", NULL},
    {"ellipse", " object ", FORM_MEMBER, "ellipse", NULL},
    {"capsule", " object ", FORM_MEMBER, "capsule", NULL},
    {"point", " object ", FORM_MEMBER, "point", NULL},
    {"text", " object ", FORM_MEMBER, "text", NULL},
    {"polygon", " object ", FORM_POINTS, "polygon", NULL},
    {"polyline", " object ", FORM_POINTS, "polyline", NULL},
    {"properties", NULL, FORM_MERGED, NULL, NULL},
    {"property", " properties ", FORM_ITEM, "properties", NULL},
};

typedef struct open_element {
    char name[16]; /* Between spaces. */
    cJSON *node;   /* Null if it is being skipped. */
} open_element;

typedef struct converter {
    XML_Parser parser;
    cJSON *root;
    open_element open[JSON_MAX_DEPTH];
    size_t depth;
    size_t values;
    FILE *text; /* Gathers that of the open <data>, <chunk> or <property>. */
    char *gathered;
    size_t gathered_size;
    const char *fault;
} converter;

static void stop(converter *c, const char *fault) {
    c->fault = c->fault ? c->fault : fault;
    XML_StopParser(c->parser, XML_FALSE);
}

static cJSON *add(converter *c, cJSON *parent, const char *key, cJSON *value) {
    if (++c->values <= JSON_MAX_VALUES &&
        (key ? cJSON_AddItemToObject(parent, key, value) : cJSON_AddItemToArray(parent, value))) {
        return value;
    }
    cJSON_Delete(value);
    stop(c, c->values > JSON_MAX_VALUES ? "has too many values" : "does not fit in memory");
    return NULL;
}

static const char *attribute(const char **attributes, const char *name, const char *otherwise) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return otherwise;
}

static void add_points(converter *c, cJSON *list, const char *text) {
    for (text += strspn(text, " "); *text && !c->fault; text += strspn(text, " ")) {
        double x = 0;
        double y = 0;
        const char *comma = number_read(text, '.', &x);
        const char *end = comma > text && *comma == ',' ? number_read(comma + 1, '.', &y) : comma;
        if (end <= comma + 1) {
            stop(c, "points must be written as in \"0,0 16,8\"");
            return;
        }
        cJSON *point = add(c, list, NULL, cJSON_CreateObject());
        add(c, point, "x", cJSON_CreateNumber(x));
        add(c, point, "y", cJSON_CreateNumber(y));
        text = end;
    }
}

/* Stores what was gathered as the `data` of a node, unless that is null. */
static void end_text(converter *c, cJSON *node) {
    if (c->text) {
        bool whole = !ferror(c->text);
        whole &= fclose(c->text) == 0;
        c->text = NULL;
        if (node) {
            add(c, node, "data", whole ? cJSON_CreateString(c->gathered) : NULL);
        }
        free(c->gathered);
    }
}

static void begin_text(converter *c) {
    end_text(c, NULL);
    c->gathered = NULL;
    c->text = open_memstream(&c->gathered, &c->gathered_size);
    if (!c->text) {
        stop(c, "does not fit in memory");
    }
}

/* Gives the node that takes the element's attributes and children, or null. */
static cJSON *apply(converter *c, const element_rule *rule, cJSON *parent,
                    const char **attributes) {
    if (rule->form == FORM_ITEM) {
        cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, rule->key);
        list = list ? list : add(c, parent, rule->key, cJSON_CreateArray());
        cJSON *node = add(c, list, NULL, cJSON_CreateObject());
        if (rule->type) {
            add(c, node, "type", cJSON_CreateString(rule->type));
        }
        return node;
    }
    if (rule->form == FORM_GID && c->text) {
        (void)fprintf(c->text, "%s,", attribute(attributes, "gid", "0"));
    }
    if (rule->form == FORM_MERGED || rule->form == FORM_GID) {
        return rule->form == FORM_MERGED ? parent : NULL;
    }
    if (tiled_get(parent, rule->key)) {
        return NULL;
    }
    if (rule->form == FORM_POINTS) {
        add_points(c, add(c, parent, rule->key, cJSON_CreateArray()),
                   attribute(attributes, "points", ""));
        return NULL;
    }
    return add(c, parent, rule->key, cJSON_CreateObject());
}

static cJSON *place(converter *c, const char *name, const char **attributes) {
    if (c->depth == 0) {
        c->root = cJSON_CreateObject();
        add(c, c->root, "type", cJSON_CreateString(name));
        return c->root;
    }
    const open_element *parent = &c->open[c->depth - 1];
    for (size_t i = 0; parent->node && i < sizeof rules / sizeof *rules; i++) {
        if (strcmp(rules[i].name, name) == 0 &&
            (!rules[i].parents || strstr(rules[i].parents, parent->name))) {
            return apply(c, &rules[i], parent->node, attributes);
        }
    }
    return NULL;
}

/* A property of several lines has them in place of a `value`. */
static bool holds_text(const open_element *element) {
    return element->node &&
           (!strcmp(element->name, " data ") || !strcmp(element->name, " chunk ") ||
            (!strcmp(element->name, " property ") && !tiled_get(element->node, "value")));
}

static void on_start(void *context, const char *name, const char **attributes) {
    converter *c = context;
    if (c->fault || c->depth == JSON_MAX_DEPTH) {
        stop(c, "is nested too deep");
        return;
    }
    open_element element = {.node = place(c, name, attributes)};
    (void)snprintf(element.name, sizeof element.name, " %s ", name);
    c->open[c->depth++] = element;
    int kept = cJSON_GetArraySize(element.node);
    for (; element.node && *attributes && kept < MAX_ATTRIBUTES; attributes += 2, kept++) {
        add(c, element.node, attributes[0], cJSON_CreateString(attributes[1]));
    }
    if (holds_text(&element)) {
        begin_text(c);
    }
}

static void on_end(void *context, const char *name) {
    converter *c = context;
    (void)name;
    ASSERT(c->fault || c->depth > 0);
    if (!c->fault && holds_text(&c->open[--c->depth])) {
        cJSON *node = c->open[c->depth].node;
        end_text(c, tiled_get(node, "data") ? NULL : node);
    }
}

static void on_text(void *context, const char *text, int length) {
    const converter *c = context;
    if (c->text) {
        (void)fwrite(text, 1, (size_t)length, c->text);
    }
}

/* Tiled declares nothing, and entities are how a small file is made to expand. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations) {
        stop(context, "a map may not declare XML entities or attributes of its own");
    }
}

/* Debian 13's expat prefers 64-bit forms of these calls, which Debian 12's lacks. No map is long
 * enough to need them. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static void locate(XML_Parser parser, sim_problem *problem) {
    problem_within(problem, "line %lu, column %lu", (unsigned long)XML_GetCurrentLineNumber(parser),
                   (unsigned long)XML_GetCurrentColumnNumber(parser) + 1);
}
#pragma GCC diagnostic pop

/* A null `encoding` is the one that the document declares. */
static cJSON *parse(const char *bytes, size_t size, const char *encoding, sim_problem *problem) {
    converter c = {.parser = XML_ParserCreate(encoding)};
    if (!c.parser) {
        problem_set(problem, "", "does not fit in memory");
        return NULL;
    }
    XML_SetUserData(c.parser, &c);
    XML_SetElementHandler(c.parser, on_start, on_end);
    XML_SetCharacterDataHandler(c.parser, on_text);
    XML_SetStartDoctypeDeclHandler(c.parser, on_doctype);
    if (XML_Parse(c.parser, bytes, (int)size, XML_TRUE) != XML_STATUS_OK || c.fault) {
        problem_set(problem, "", "%s%s", c.fault ? "" : "not valid XML: ",
                    c.fault ? c.fault : XML_ErrorString(XML_GetErrorCode(c.parser)));
        locate(c.parser, problem);
        cJSON_Delete(c.root);
        c.root = NULL;
    }
    end_text(&c, NULL);
    XML_ParserFree(c.parser);
    return c.root;
}

/* XML declares its own encoding. But an editor that saves it as UTF-16, which has zero bytes,
 * leaves the declaration as it was. */
cJSON *tmx_parse(const uint8_t *bytes, size_t size, sim_problem *problem) {
    if (memchr(bytes, 0, size) == NULL) {
        return parse((const char *)bytes, size, NULL, problem);
    }
    char *text = encoding_to_utf8(bytes, size, problem);
    cJSON *root = text != NULL ? parse(text, strlen(text), "UTF-8", problem) : NULL;
    free(text);
    return root;
}
