/* The tables that describe our classes to the engine. bind/ makes them from the public headers. */
#ifndef TOOLS_CLIENTS_GODOT_EXTENSION_BINDING_H
#define TOOLS_CLIENTS_GODOT_EXTENSION_BINDING_H

#include "tools/clients/godot/extension/engine.h"

#include <stddef.h>
#include <truewake/offline.h>
#include <truewake/server.h>

enum {
    MAX_PARAMETERS = 8,
    ERROR_CAPACITY = 1024,
};

typedef struct bound_call bound_call;
typedef struct bound_class bound_class;

/* Each is a member's form in C, and then in Godot. */
typedef enum field_kind {
    FIELD_U32,
    FIELD_I32,
    FIELD_U64,
    FIELD_FLAG,       /* uint32_t; bool. */
    FIELD_REAL,       /* Times its scale. */
    FIELD_NAME,       /* char[]. */
    FIELD_TEXT,       /* const char *, which is null for "". */
    FIELD_VECTOR2,    /* double[2]. */
    FIELD_VECTOR3,    /* double[3]. */
    FIELD_HULL_POINT, /* The same, in a frame that is turned to face -Z. */
    FIELD_ROTATION,   /* Likewise. */
    FIELD_CELL,       /* int32_t[3]. */
    FIELD_IDS,        /* uint32_t[]. */
    FIELD_POINTS,     /* double[][3]. */
    FIELD_TRAINS,     /* double[][4]. */
    FIELD_BYTES,      /* A pointer, with a count in another member. */
    FIELD_PLACES,     /* Likewise, of pairs of doubles. */
} field_kind;

typedef struct bound_field {
    field_kind kind;
    size_t offset, size;
    double scale;
    size_t count_offset;
} bound_field;

typedef struct bound_parameter {
    const char *name;
    GDExtensionVariantType type;
    const char *class_name; /* Of an object; or for a whole number, of its enumeration. */
} bound_parameter;

typedef enum method_need {
    NEEDS_NOTHING,
    NEEDS_MATCH, /* Its node has a client or a server. */
} method_need;

typedef struct bound_method {
    const char *owner, *name;
    void (*run)(bound_call *call);
    method_need need;
    bound_parameter result; /* Its type is NIL if there is none. */
    uint32_t parameter_count;
    bound_parameter parameters[MAX_PARAMETERS];
    const bound_field *field; /* For a getter or a setter. */
} bound_method;

typedef struct bound_property {
    bound_method getter; /* Its result has the property's name. */
    bound_method setter; /* Its name is null if there is none. */
} bound_property;

typedef struct bound_constant {
    const char *enumeration, *name;
    int64_t value;
    bool is_flag;
} bound_constant;

/* A record holds a copy of a public struct, and owns all that the copy points to. Any other class
 * is a node, which holds a node_state. Each list ends with a null name. */
struct bound_class {
    const char *name, *parent;
    size_t record_size;
    bool is_sized; /* Its first member is its size. */
    const bound_method *methods;
    const bound_property *properties;
    const bound_constant *constants;
    const char *help; /* XML. */
};

extern const bound_class *const bound_classes[]; /* Parents first, and then null. */
extern const bound_class class_tw_client_desc, class_tw_offline_desc, class_tw_server_desc,
    class_tw_server_event;

typedef struct bound_instance {
    const bound_class *class;
    GDExtensionObjectPtr object;
    max_align_t data[];
} bound_instance;

/* instance.c */
bound_instance *instance_create(const bound_class *class, bool is_finished); /* Or null. */
void instance_free(void *class, void *instance);
bound_instance *instance_of(GDExtensionObjectPtr object); /* Null if it is not ours. */

/* record.c. To `adopt` is to replace a copy's pointers with its own, or without memory with null.
 */
void record_adopt(const bound_class *class, void *record);
void record_release(const bound_class *class, void *record);
void record_get(bound_call *call);
void record_set(bound_call *call);

/* dispatch.c: the two ways in which the engine calls a bound_method. */
void dispatch_values(void *method, void *instance, const void *const *arguments, void *result);
void dispatch_variants(void *method, void *instance, const void *const *arguments,
                       GDExtensionInt count, void *result, GDExtensionCallError *error);

#endif
