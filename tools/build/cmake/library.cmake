# How parts become a library that shows a game the TW_API names and no others.

set(libraries "") # The names of their files.

# Link-time optimisation would leave objects whose names cannot be made local.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)

if(APPLE)
    set(shared_link_options LINKER:-dead_strip)
else()
    add_link_options(LINKER:--as-needed)
    set(shared_link_options LINKER:--gc-sections)
endif()

# truewake_shared_library(<target> <file's name> <part>...)
function(truewake_shared_library target name)
    add_library(${target} SHARED EXCLUDE_FROM_ALL)
    target_link_libraries(${target} PRIVATE ${ARGN})
    target_link_options(${target} PRIVATE ${shared_link_options})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SOVERSION 0)
    if(WIN32)
        set_target_properties(${target} PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
    endif()
endfunction()

# truewake_static_library(<target> <file's name> <part>...)
# An archive ignores visibility. So its objects become one, in which the hidden names are local and
# cannot clash with a game's own.
function(truewake_static_library target name)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        set(sealed ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}-$<CONFIG>.o)
        add_custom_command(OUTPUT ${sealed} DEPENDS ${ARGN} ${objects} COMMAND_EXPAND_LISTS VERBATIM
            COMMAND ${CMAKE_LINKER} -r -o ${sealed} ${objects}
            COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${sealed})
        set(objects ${sealed})
    endif()
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${objects})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C)

    # Plain flags, so that the installed package need search for nothing.
    list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE needless)
    foreach(part IN LISTS ARGN)
        get_property(flags TARGET ${part} PROPERTY TRUEWAKE_LDFLAGS)
        list(REMOVE_ITEM flags ${needless})
        target_link_libraries(${target} INTERFACE ${flags})
    endforeach()
    target_link_libraries(${target} INTERFACE -lm -pthread)
    if(WIN32)
        target_link_libraries(${target} INTERFACE -lws2_32)
    endif()
endfunction()

# truewake_library(<name> FILE <file's name> PARTS <part>... HEADERS <folder>... SUMMARY <text>)
# Gives a game truewake::<name>, which is shared, and truewake::<name>-static.
function(truewake_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FILE;SUMMARY" "PARTS;HEADERS")
    truewake_shared_library(${arg_FILE}-shared ${arg_FILE} ${arg_PARTS})
    truewake_static_library(${arg_FILE}-static ${arg_FILE} ${arg_PARTS})
    set_target_properties(${arg_FILE}-shared PROPERTIES EXPORT_NAME ${name})
    set_target_properties(${arg_FILE}-static PROPERTIES EXPORT_NAME ${name}-static)
    add_library(truewake::${name} ALIAS ${arg_FILE}-shared)
    add_library(truewake::${name}-static ALIAS ${arg_FILE}-static)

    list(TRANSFORM arg_HEADERS PREPEND ${TRUEWAKE_ROOT}/)
    foreach(target ${arg_FILE}-shared ${arg_FILE}-static)
        target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${arg_HEADERS}>")
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${TRUEWAKE_INSTALL}>>
            TRUEWAKE_HEADERS "${arg_HEADERS}" TRUEWAKE_SUMMARY ${arg_SUMMARY})
    endforeach()
    set(libraries ${libraries} ${arg_FILE} PARENT_SCOPE)
endfunction()
