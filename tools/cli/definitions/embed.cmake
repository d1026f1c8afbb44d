# Compiles the written part of the Lua definitions into the command, as `definition_files`.

set(files game.lua building.lua widgets.lua hooks.lua testing.lua)
list(TRANSFORM files PREPEND ${CMAKE_CURRENT_LIST_DIR}/ OUTPUT_VARIABLE paths)
set(embed ${TRUEWAKE_ROOT}/levels/stock/embed.sh)

add_custom_command(OUTPUT definition_files.c DEPENDS ${embed} ${paths} VERBATIM
    COMMAND ${embed} definition_files ${CMAKE_CURRENT_LIST_DIR} ${files} > definition_files.c)
target_sources(truewake-tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/definition_files.c)
