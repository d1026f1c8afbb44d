# The command for Windows. It goes without what tools/cli/left_out_windows.c and
# tools/cli/trial/plot_windows.c stand in for.

truewake_objects(truewake-tools FROM tools/cli tools/testbed
    EXCEPT tools/cli/main.c tools/cli/bench/process tools/cli/bench/stalls tools/cli/class
    tools/cli/level/import.c tools/cli/level/plot.c tools/cli/replay/plot.c tools/cli/trial/plot.c
    tools/cli/bench/network/building.c tools/testbed/boat_models.c USES truewake-host)
include(tools/cli/definitions/embed.cmake)

add_executable(truewake tools/cli/main.c)
target_link_libraries(truewake PRIVATE ${server_parts} truewake-tools)

# Every thread has as much stack as on Linux. The library's own import library is truewake.lib.
target_link_options(truewake PRIVATE LINKER:--gc-sections,--stack,8388608)
set_target_properties(truewake PROPERTIES IMPORT_SUFFIX .exe.lib)
