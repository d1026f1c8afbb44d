/* The extension's entry, which tells the engine of our classes. */
#include "tools/clients/godot/extension/binding.h"

enum {
    USAGE_DEFAULT = 6,
    USAGE_CLASS_IS_ENUM = 1 << 16,
    MAX_HELD = 3 * (MAX_PARAMETERS + 3),
};

/* Names and strings that last for one registration. */
typedef struct held_values {
    size_t count;
    engine_value values[MAX_HELD];
    GDExtensionVariantType types[MAX_HELD];
} held_values;

static void *hold(held_values *held, GDExtensionVariantType type, const char *text) {
    engine_value *value = &held->values[held->count];
    held->types[held->count++] = type;
    if (type == TYPE(STRING_NAME)) {
        *value = engine_name(text != NULL ? text : "");
    } else {
        engine.string_new_with_utf8_chars(value, text);
    }
    return value;
}

static void *hold_name(held_values *held, const char *text) {
    return hold(held, TYPE(STRING_NAME), text);
}

static void let_go(held_values *held) {
    for (size_t i = 0; i < held->count; i++) {
        engine_destroy(held->types[i], &held->values[i]);
    }
}

static GDExtensionPropertyInfo describe(held_values *held, const bound_parameter *parameter) {
    const bool is_enumeration = parameter->type == TYPE(INT) && parameter->class_name != NULL;
    return (GDExtensionPropertyInfo){.type = parameter->type,
                                     .name = hold_name(held, parameter->name),
                                     .class_name = hold_name(held, parameter->class_name),
                                     .hint_string = hold(held, TYPE(STRING), ""),
                                     .usage = USAGE_DEFAULT |
                                              (is_enumeration ? USAGE_CLASS_IS_ENUM : 0U)};
}

/* ---- A class's parts ---- */

static void register_method(const engine_value *class_name, const bound_method *method) {
    held_values held = {0};
    GDExtensionPropertyInfo result = describe(&held, &method->result), parameters[MAX_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata metadata[MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < method->parameter_count; i++) {
        parameters[i] = describe(&held, &method->parameters[i]);
    }
    engine.classdb_register_extension_class_method(
        engine.library, class_name,
        &(GDExtensionClassMethodInfo){.name = hold_name(&held, method->name),
                                      .method_userdata = (void *)method,
                                      .call_func = dispatch_variants,
                                      .ptrcall_func = dispatch_values,
                                      .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                      .has_return_value = method->result.type != TYPE(NIL),
                                      .return_value_info = &result,
                                      .argument_count = method->parameter_count,
                                      .arguments_info = parameters,
                                      .arguments_metadata = metadata});
    let_go(&held);
}

static void register_property(const engine_value *class_name, const bound_property *property) {
    register_method(class_name, &property->getter);
    if (property->setter.name != NULL) {
        register_method(class_name, &property->setter);
    }
    held_values held = {0};
    const GDExtensionPropertyInfo info = describe(&held, &property->getter.result);
    const void *setter = hold_name(&held, property->setter.name);
    engine.classdb_register_extension_class_property(engine.library, class_name, &info, setter,
                                                     hold_name(&held, property->getter.name));
    let_go(&held);
}

static void register_constant(const engine_value *class_name, const bound_constant *constant) {
    held_values held = {0};
    const void *enumeration = hold_name(&held, constant->enumeration);
    engine.classdb_register_extension_class_integer_constant(
        engine.library, class_name, enumeration, hold_name(&held, constant->name), constant->value,
        constant->is_flag);
    let_go(&held);
}

static GDExtensionObjectPtr create_object(void *class, GDExtensionBool is_finished) {
    const bound_instance *instance = instance_create(class, is_finished);
    return instance != NULL ? instance->object : NULL;
}

static void register_class(const bound_class *class) {
    held_values held = {0};
    const engine_value *name = hold_name(&held, class->name);
    engine.classdb_register_extension_class5(
        engine.library, name, hold_name(&held, class->parent),
        &(GDExtensionClassCreationInfo5){.is_virtual = class->record_size == 0,
                                         .is_exposed = true,
                                         .create_instance_func = create_object,
                                         .free_instance_func = instance_free,
                                         .class_userdata = (void *)class});
    for (const bound_method *method = class->methods; method->name != NULL; method++) {
        register_method(name, method);
    }
    for (const bound_property *each = class->properties; each->getter.name != NULL; each++) {
        register_property(name, each);
    }
    for (const bound_constant *constant = class->constants; constant->name != NULL; constant++) {
        register_constant(name, constant);
    }
    let_go(&held);
}

/* ---- The extension's life ---- */

static void load_help(void) {
    const GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load =
        (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)engine_find(
            "editor_help_load_xml_from_utf8_chars");
    for (size_t i = 0; load != NULL && bound_classes[i] != NULL; i++) {
        load(bound_classes[i]->help);
    }
}

static void start(void *context, GDExtensionInitializationLevel level) {
    (void)context;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        engine_start();
        for (size_t i = 0; bound_classes[i] != NULL; i++) {
            register_class(bound_classes[i]);
        }
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        load_help();
    }
}

static void stop(void *context, GDExtensionInitializationLevel level) {
    (void)context;
    size_t count = 0;
    while (level == GDEXTENSION_INITIALIZATION_SCENE && bound_classes[count] != NULL) {
        count++;
    }
    while (count-- > 0) {
        engine_value name = engine_name(bound_classes[count]->name);
        engine.classdb_unregister_extension_class(engine.library, &name);
        engine_destroy(TYPE(STRING_NAME), &name);
    }
}

TW_API GDExtensionBool truewake_godot_enter(GDExtensionInterfaceGetProcAddress find,
                                            GDExtensionClassLibraryPtr library,
                                            GDExtensionInitialization *initialization);

GDExtensionBool truewake_godot_enter(GDExtensionInterfaceGetProcAddress find,
                                     GDExtensionClassLibraryPtr library,
                                     GDExtensionInitialization *initialization) {
    *initialization =
        (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, start, stop};
    return engine_load(find, library);
}
