# The program that replays golden recordings. It links no library, so any toolchain can build it.

cmake_minimum_required(VERSION 3.22)
project(truewake-determinism LANGUAGES C)
include(../../tools/build/cmake/compile.cmake)

set(reader buffer chunk entry files names notes reader replay)
list(TRANSFORM reader REPLACE ".+" "net/record/\\0.c")
truewake_sources(sources FROM sim platform/disk_posix.c tests/determinism ${reader})

add_executable(check ${sources})
truewake_borrow_headers(check libxxhash xxhash.h)
target_compile_definitions(check PRIVATE XXH_INLINE_ALL=)
