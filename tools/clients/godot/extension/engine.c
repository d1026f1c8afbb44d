#include "tools/clients/godot/extension/engine.h"

#include <stdlib.h>

/* Of each method's signature, as `godot --dump-extension-api` gives them. */
static const int64_t size_hash = 3173160232, resize_hash = 848867239;
static const int64_t notification_hash = 4023243586, set_transform_hash = 2952846383;

engine_interface engine;

static GDExtensionPtrBuiltInMethod sizers[TYPE(VARIANT_MAX)], resizers[TYPE(VARIANT_MAX)];
static GDExtensionMethodBindPtr notification, set_transform;
static void *node_3d_tag;
static GDExtensionInterfaceGetProcAddress find_function;

engine_function *engine_find(const char *name) {
    return find_function(name);
}

bool engine_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    engine.library = library;
    find_function = find;
    bool found = true;
#define X(name, type) \
    found &= (engine.name = (GDExtensionInterface##type)engine_find(#name)) != NULL;
    ENGINE_FUNCTIONS(X)
#undef X
    return found;
}

void engine_start(void) {
    engine_value names[] = {engine_name("size"),   engine_name("resize"),
                            engine_name("Object"), engine_name("notification"),
                            engine_name("Node3D"), engine_name("set_transform")};
    for (GDExtensionVariantType type = TYPE(PACKED_BYTE_ARRAY); type <= TYPE(PACKED_VECTOR4_ARRAY);
         type++) {
        sizers[type] = engine.variant_get_ptr_builtin_method(type, &names[0], size_hash);
        resizers[type] = engine.variant_get_ptr_builtin_method(type, &names[1], resize_hash);
    }
    notification = engine.classdb_get_method_bind(&names[2], &names[3], notification_hash);
    set_transform = engine.classdb_get_method_bind(&names[4], &names[5], set_transform_hash);
    node_3d_tag = engine.classdb_get_class_tag(&names[4]);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        engine_destroy(TYPE(STRING_NAME), &names[i]);
    }
}

engine_value engine_name(const char *text) {
    engine_value name;
    engine.string_name_new_with_latin1_chars(&name, text, false);
    return name;
}

void engine_destroy(GDExtensionVariantType type, void *value) {
    const GDExtensionPtrDestructor destroy = engine.variant_get_ptr_destructor(type);
    if (destroy != NULL) {
        destroy(value);
    }
}

void engine_finish_object(GDExtensionObjectPtr object) {
    const int64_t postinitialize = 0;
    const GDExtensionBool reversed = false;
    engine.object_method_bind_ptrcall(notification, object,
                                      (const void *[]){&postinitialize, &reversed}, NULL);
}

void engine_place_node(uint64_t instance_id, const float transform[12]) {
    GDExtensionObjectPtr node = engine.object_get_instance_from_id(instance_id);
    if (node != NULL && engine.object_cast_to(node, node_3d_tag) != NULL) {
        engine.object_method_bind_ptrcall(set_transform, node, (const void *[]){transform}, NULL);
    }
}

char *engine_read_text(const void *string) {
    const GDExtensionInt size = engine.string_to_utf8_chars(string, NULL, 0);
    char *text = calloc((size_t)size + 1, 1);
    if (text != NULL) {
        engine.string_to_utf8_chars(string, text, size);
    }
    return text;
}

void engine_write_text(void *string, const char *text) {
    engine_destroy(TYPE(STRING), string);
    engine.string_new_with_utf8_chars(string, text != NULL ? text : "");
}

size_t engine_count(GDExtensionVariantType type, const void *packed_array) {
    int64_t count = 0;
    sizers[type]((void *)packed_array, NULL, &count, 0);
    return (size_t)count;
}

void *engine_resize(GDExtensionVariantType type, void *packed_array, size_t count) {
    const int64_t wanted = (int64_t)count;
    int64_t error = 0;
    resizers[type](packed_array, (const void *[]){&wanted}, &error, 1);
    if (count == 0 || error != 0) {
        return NULL;
    }
    switch (type) {
    case TYPE(PACKED_BYTE_ARRAY):
        return engine.packed_byte_array_operator_index(packed_array, 0);
    case TYPE(PACKED_INT32_ARRAY):
        return engine.packed_int32_array_operator_index(packed_array, 0);
    case TYPE(PACKED_FLOAT32_ARRAY):
        return engine.packed_float32_array_operator_index(packed_array, 0);
    case TYPE(PACKED_VECTOR2_ARRAY):
        return engine.packed_vector2_array_operator_index(packed_array, 0);
    case TYPE(PACKED_VECTOR3_ARRAY):
        return engine.packed_vector3_array_operator_index(packed_array, 0);
    default:
        return engine.packed_vector4_array_operator_index(packed_array, 0);
    }
}
