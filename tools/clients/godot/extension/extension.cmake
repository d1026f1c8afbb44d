# The extension for Godot, with the whole server library inside it. ../build.sh builds this.

set(binding ${PROJECT_BINARY_DIR}/godot-binding)
file(GLOB binder CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/../bind/*.py)
file(GLOB public_headers CONFIGURE_DEPENDS net/include/truewake/*.h server/include/truewake/server.h)
add_custom_command(OUTPUT ${binding}/classes.c DEPENDS ${binder} ${public_headers} VERBATIM
    COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/../bind/bind.py ${public_headers} > ${binding}/classes.c)
set_property(SOURCE ${binding}/classes.c PROPERTY COMPILE_OPTIONS -Wno-overlength-strings)

truewake_sources(extension FROM tools/clients/godot/extension)
add_library(truewake-godot MODULE EXCLUDE_FROM_ALL ${extension} ${binding}/classes.c)
target_include_directories(truewake-godot SYSTEM PRIVATE ${binding})
target_link_libraries(truewake-godot PRIVATE ${server_parts})
target_link_options(truewake-godot PRIVATE ${shared_link_options})

if(WIN32)
    set_target_properties(truewake-godot PROPERTIES PREFIX "")
else()
    # An RPATH, unlike a RUNPATH, also serves the libraries that lie beside this one.
    target_link_options(truewake-godot PRIVATE LINKER:--disable-new-dtags
        LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
    set_target_properties(truewake-godot PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
endif()
