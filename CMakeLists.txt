# Truewake's libraries and its command. docs/building.md says how a game uses them.

cmake_minimum_required(VERSION 3.22)

file(STRINGS tools/cli/main.c version REGEX "^#define TRUEWAKE_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(truewake VERSION ${version} LANGUAGES C)

option(TRUEWAKE_ENET "Build ENet's transport into the client library" ON)
option(TRUEWAKE_SERVER "Build the server library" ${PROJECT_IS_TOP_LEVEL})
option(TRUEWAKE_COMMAND "Build the command, if the server library is built" ${PROJECT_IS_TOP_LEVEL})
option(TRUEWAKE_IMPORTERS "Build truewake-importers beside the command" OFF)
option(TRUEWAKE_INSTALL "Install what is built" ${PROJECT_IS_TOP_LEVEL})
option(TRUEWAKE_ASSERTS "Check invariants at run time" OFF)

if(TRUEWAKE_SERVER AND NOT TRUEWAKE_ENET)
    message(FATAL_ERROR "The server library needs ENet. Turn TRUEWAKE_SERVER off too.")
endif()

include(tools/build/cmake/compile.cmake)
include(tools/build/cmake/library.cmake)

# Each part is compiled once, into objects that the libraries, the command and the tests share.

# ---- The client library ----

set(dialer net/library/dialer.c)
truewake_objects(truewake-core FROM sim platform net EXCEPT net/transport/enet ${dialer} NEEDS library)

truewake_objects(truewake-no-enet FROM ${dialer} USES truewake-core)
target_compile_definitions(truewake-no-enet PRIVATE TRUEWAKE_NO_ENET)

if(TRUEWAKE_ENET)
    truewake_objects(truewake-enet FROM net/transport/enet ${dialer} USES truewake-core NEEDS enet)
    set(client_parts truewake-core truewake-enet)
else()
    set(client_parts truewake-core truewake-no-enet)
endif()

truewake_library(truewake FILE truewake PARTS ${client_parts} HEADERS net/include
    SUMMARY "Joins, predicts and replays matches of Truewake")

# ---- The server library. It holds the client library too, so that a game links only one ----

if(TRUEWAKE_SERVER)
    truewake_objects(truewake-host FROM levels server EXCEPT levels/import
        USES ${client_parts} NEEDS server)
    include(levels/stock/embed.cmake)
    set(server_parts ${client_parts} truewake-host)

    truewake_library(server FILE truewake-server PARTS ${server_parts}
        HEADERS net/include server/include
        SUMMARY "Embeds a served match of Truewake, and holds the client library too")

    if(PROJECT_IS_TOP_LEVEL)
        include(tools/clients/godot/extension/extension.cmake)
    endif()
endif()

# ---- The command ----

if(TRUEWAKE_SERVER AND TRUEWAKE_COMMAND AND WIN32)
    include(tools/packaging/sdk/windows.cmake)
elseif(TRUEWAKE_SERVER AND TRUEWAKE_COMMAND)
    truewake_objects(truewake-tools FROM levels/import tools/chart tools/cli tools/testbed
        EXCEPT tools/cli/main.c USES truewake-host NEEDS build)
    include(tools/cli/definitions/embed.cmake)
    set(command_parts ${server_parts} truewake-tools)

    add_executable(truewake tools/cli/main.c)
    target_link_libraries(truewake PRIVATE ${command_parts})

    # GDAL and Assimp stay in a program of their own. It keeps only what it uses of the other parts.
    if(TRUEWAKE_IMPORTERS)
        truewake_objects(truewake-readers FROM tools/importers USES truewake-tools NEEDS importers)
        add_executable(truewake-importers)
        target_link_libraries(truewake-importers PRIVATE truewake-readers ${command_parts})
        target_link_options(truewake-importers PRIVATE LINKER:--gc-sections,--as-needed)
    endif()

    if(PROJECT_IS_TOP_LEVEL)
        add_subdirectory(tests EXCLUDE_FROM_ALL)
        include(tools/packaging/sdk/linux.cmake)
    endif()
endif()

if(TRUEWAKE_INSTALL)
    include(tools/build/cmake/install.cmake)
endif()
