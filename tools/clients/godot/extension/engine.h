/* The engine's functions, and the few of its values that we make or read. */
#ifndef TOOLS_CLIENTS_GODOT_EXTENSION_ENGINE_H
#define TOOLS_CLIENTS_GODOT_EXTENSION_ENGINE_H

#include <gdextension_interface.h>
#include <stdbool.h>

/* clang-format off */
#define ENGINE_FUNCTIONS(X) \
    X(classdb_construct_object2,                         ClassdbConstructObject2) \
    X(classdb_register_extension_class5,                 ClassdbRegisterExtensionClass5) \
    X(classdb_register_extension_class_integer_constant, ClassdbRegisterExtensionClassIntegerConstant) \
    X(classdb_register_extension_class_method,           ClassdbRegisterExtensionClassMethod) \
    X(classdb_register_extension_class_property,         ClassdbRegisterExtensionClassProperty) \
    X(classdb_unregister_extension_class,                ClassdbUnregisterExtensionClass) \
    X(classdb_get_class_tag,                             ClassdbGetClassTag) \
    X(classdb_get_method_bind,                           ClassdbGetMethodBind) \
    X(get_variant_from_type_constructor,                 GetVariantFromTypeConstructor) \
    X(get_variant_to_type_constructor,                   GetVariantToTypeConstructor) \
    X(object_cast_to,                                    ObjectCastTo) \
    X(object_get_instance_binding,                       ObjectGetInstanceBinding) \
    X(object_get_instance_from_id,                       ObjectGetInstanceFromId) \
    X(object_method_bind_ptrcall,                        ObjectMethodBindPtrcall) \
    X(object_set_instance,                               ObjectSetInstance) \
    X(object_set_instance_binding,                       ObjectSetInstanceBinding) \
    X(packed_byte_array_operator_index,                  PackedByteArrayOperatorIndex) \
    X(packed_byte_array_operator_index_const,            PackedByteArrayOperatorIndexConst) \
    X(packed_float32_array_operator_index,               PackedFloat32ArrayOperatorIndex) \
    X(packed_int32_array_operator_index,                 PackedInt32ArrayOperatorIndex) \
    X(packed_int64_array_operator_index_const,           PackedInt64ArrayOperatorIndexConst) \
    X(packed_vector2_array_operator_index,               PackedVector2ArrayOperatorIndex) \
    X(packed_vector2_array_operator_index_const,         PackedVector2ArrayOperatorIndexConst) \
    X(packed_vector3_array_operator_index,               PackedVector3ArrayOperatorIndex) \
    X(packed_vector4_array_operator_index,               PackedVector4ArrayOperatorIndex) \
    X(print_error,                                       PrintError) \
    X(ref_set_object,                                    RefSetObject) \
    X(string_name_new_with_latin1_chars,                 StringNameNewWithLatin1Chars) \
    X(string_new_with_utf8_chars,                        StringNewWithUtf8Chars) \
    X(string_to_utf8_chars,                              StringToUtf8Chars) \
    X(variant_can_convert_strict,                        VariantCanConvertStrict) \
    X(variant_get_object_instance_id,                    VariantGetObjectInstanceId) \
    X(variant_get_ptr_builtin_method,                    VariantGetPtrBuiltinMethod) \
    X(variant_get_ptr_constructor,                       VariantGetPtrConstructor) \
    X(variant_get_ptr_destructor,                        VariantGetPtrDestructor) \
    X(variant_get_type,                                  VariantGetType)
/* clang-format on */

typedef struct engine_interface {
    GDExtensionClassLibraryPtr library;
#define X(name, type) GDExtensionInterface##type name;
    ENGINE_FUNCTIONS(X)
#undef X
} engine_interface;

extern engine_interface engine;

/* False if this version of the engine lacks a function. */
bool engine_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

typedef void engine_function(void);
engine_function *engine_find(const char *name); /* Or null. */

/* Once the engine's own classes are there. */
void engine_start(void);

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

/* Room for any value that we pass, in an engine of single precision. */
typedef union engine_value {
    void *pointer;
    int64_t whole;
    float transform[12];
} engine_value;

engine_value engine_name(const char *text); /* A StringName. */
void engine_destroy(GDExtensionVariantType type, void *value);
void engine_finish_object(GDExtensionObjectPtr object); /* Tells it that it is whole. */

/* It does nothing unless the id is a living Node3D's. */
void engine_place_node(uint64_t instance_id, const float transform[12]);

char *engine_read_text(const void *string); /* To be freed; null without memory. */
void engine_write_text(void *string, const char *text);

size_t engine_count(GDExtensionVariantType type, const void *packed_array);

/* Gives the first element; null if there is none, or no memory. */
void *engine_resize(GDExtensionVariantType type, void *packed_array, size_t count);

#endif
