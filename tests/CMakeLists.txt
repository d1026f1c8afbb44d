# The programs that check the product. Each is built beside the command.

option(TRUEWAKE_TESTS "Offer the target truewake-tests, which needs Criterion" OFF)
option(TRUEWAKE_FUZZ "Offer the targets fuzz-NAME, which need clang" OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# ---- The Criterion suites, and all that they run or load ----

if(TRUEWAKE_TESTS)
    truewake_objects(truewake-suites FROM tests USES truewake-tools NEEDS test
        EXCEPT tests/bench tests/determinism tests/engines tests/fuzz tests/importers tests/release
        tests/windows)
    # Criterion's macros are slow to optimise, and a test spends its time in the product.
    target_compile_options(truewake-suites PRIVATE -O0)
    add_executable(truewake-tests)
    target_link_libraries(truewake-tests PRIVATE truewake-suites ${command_parts})

    truewake_shared_library(truewake-without-enet truewake truewake-core truewake-no-enet)
    set_property(TARGET truewake-without-enet
        PROPERTY LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/without-enet)

    add_dependencies(truewake-tests truewake truewake-shared truewake-static truewake-server-shared
        truewake-server-static truewake-without-enet)
endif()

# ---- The suites that need truewake-importers, in a folder that is laid out as the others' is ----

if(TRUEWAKE_TESTS AND TRUEWAKE_IMPORTERS)
    truewake_objects(truewake-import-suites USES truewake-tools NEEDS test importers
        FROM tests/importers tests/support/folder.c tests/support/program.c tests/levels/fixture.c
        tests/levels/imported.c)
    add_executable(truewake-import-tests)
    target_link_libraries(truewake-import-tests PRIVATE truewake-import-suites ${command_parts})
    add_dependencies(truewake-import-tests truewake truewake-importers)
    set_target_properties(truewake-import-tests PROPERTIES OUTPUT_NAME truewake-tests
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/importers)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/importers)
    foreach(program truewake truewake-importers)
        file(CREATE_LINK ../${program} ${PROJECT_BINARY_DIR}/importers/${program} SYMBOLIC)
    endforeach()
endif()

# ---- The benchmark, with its guests ----

truewake_sources(bench FROM tests/bench tests/twin EXCEPT tests/bench/jolt_runner.c)
add_executable(truewake-bench ${bench})
target_link_libraries(truewake-bench PRIVATE ${command_parts})

if(TRUEWAKE_JOLT)
    enable_language(CXX)
    include(bench/jolt.cmake)
    target_sources(truewake-bench PRIVATE bench/jolt_runner.c)
    target_compile_definitions(truewake-bench PRIVATE BENCH_WITH_JOLT)
    target_link_libraries(truewake-bench PRIVATE truewake-jolt)
endif()

# ---- A libFuzzer target for each C file in fuzz/ ----

if(TRUEWAKE_FUZZ)
    truewake_objects(truewake-fuzzing USES truewake-host NEEDS build
        FROM tests/fuzz/support levels/import tools/cli/config.c tools/cli/options.c
        tools/cli/system_posix.c
        tools/testbed/audit.c tools/testbed/boat_models.c
        tools/testbed/random_building.c tools/testbed/random_helm.c
        tools/testbed/simulated_link.c tools/testbed/testbed.c)

    # Tracing comparisons helps to get through a parser, and only slows the arithmetic behind it.
    truewake_sources(arithmetic FROM sim EXCEPT sim/command sim/query sim/schema sim/state sim/step)
    set_property(SOURCE ${arithmetic} DIRECTORY .. PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)

    file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.c)
    foreach(source IN LISTS fuzzers)
        cmake_path(GET source STEM name)
        add_executable(fuzz-${name} ${source})
        target_link_libraries(fuzz-${name} PRIVATE truewake-fuzzing ${server_parts})
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer LINKER:--wrap=source_read)
    endforeach()
endif()
