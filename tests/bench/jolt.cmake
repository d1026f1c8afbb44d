# The benchmark's wrapper of Jolt Physics, which lies under the prefix TRUEWAKE_JOLT.

add_library(truewake-jolt OBJECT ${CMAKE_CURRENT_LIST_DIR}/jolt.cpp)
target_include_directories(truewake-jolt SYSTEM PRIVATE ${TRUEWAKE_JOLT}/include)
target_link_libraries(truewake-jolt PUBLIC ${TRUEWAKE_JOLT}/lib/libJolt.so)

# These must match the flags with which conda-forge built the library.
set(features SHARED_LIBRARY CROSS_PLATFORM_DETERMINISTIC OBJECT_STREAM
    USE_AVX2 USE_AVX USE_SSE4_1 USE_SSE4_2 USE_LZCNT USE_TZCNT USE_F16C)
list(TRANSFORM features PREPEND JPH_)
target_compile_definitions(truewake-jolt PRIVATE NDEBUG ${features})
set_property(TARGET truewake-jolt PROPERTY COMPILE_OPTIONS -std=c++17 -Wall -Wextra -O2
    -fno-rtti -ffp-contract=off -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
