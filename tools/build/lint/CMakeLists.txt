# Compiles every C file with warnings as errors, and has clang-tidy read it. So a file that has passed
# is checked again only when it or a header of its changes.

cmake_minimum_required(VERSION 3.22)
project(truewake-lint LANGUAGES C)
include(../cmake/compile.cmake)

# The compiler sees a user's build, and the analyser sees the assertions too.
set(CMAKE_C_CLANG_TIDY clang-tidy --quiet --extra-arg=-w --extra-arg=-DTRUEWAKE_ASSERTS)
set(CMAKE_CXX_CLANG_TIDY ${CMAKE_C_CLANG_TIDY})

# Some warnings come only from the optimiser. Tests are spared them: Criterion's macros set them off.
truewake_objects(product FROM sim platform levels net server tools EXCEPT tools/clients/web/node_modules
    NEEDS library enet server build)
target_compile_options(product PRIVATE -O2 -Werror)
target_include_directories(product SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/godot)
truewake_objects(checks FROM tests USES product NEEDS test)
set_property(TARGET checks PROPERTY COMPILE_OPTIONS -Werror=implicit-function-declaration)

if(TRUEWAKE_JOLT)
    enable_language(CXX)
    include(${TRUEWAKE_ROOT}/tests/bench/jolt.cmake)
endif()

get_target_property(product_files product SOURCES)
get_target_property(test_files checks SOURCES)
set_property(SOURCE ${product_files} ${test_files} ${TRUEWAKE_ROOT}/tests/bench/jolt.cpp
    PROPERTY OBJECT_DEPENDS ${TRUEWAKE_ROOT}/.clang-tidy ${TRUEWAKE_ROOT}/tests/.clang-tidy)
