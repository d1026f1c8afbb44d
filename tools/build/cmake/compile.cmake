# How any C file of the project is found and compiled, for any platform.

cmake_path(SET TRUEWAKE_ROOT NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../..")
string(REGEX REPLACE "/$" "" TRUEWAKE_ROOT "${TRUEWAKE_ROOT}")
find_package(PkgConfig REQUIRED)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_compile_definitions(_POSIX_C_SOURCE=200809L _FILE_OFFSET_BITS=64 TW_BUILDING_LIBRARY
    $<$<BOOL:${TRUEWAKE_ASSERTS}>:TRUEWAKE_ASSERTS>)
add_compile_options("-fmacro-prefix-map=${TRUEWAKE_ROOT}/=")
include_directories(BEFORE ${TRUEWAKE_ROOT} ${TRUEWAKE_ROOT}/net/include ${TRUEWAKE_ROOT}/server/include)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE RelWithDebInfo)
    endif()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
        -Wmissing-prototypes -Wvla -Wformat=2 -Wundef
        $<$<PLATFORM_ID:Windows>:-Wno-float-conversion>) # mingw's isnan sets that off.
    # In C an enumerator is an int, and that is how we name constants. Newer clangs take it for C++'s.
    add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
else()
    # A game's own flags reach us too. Checks of input rely on NaN and infinity, and names that are
    # private to a library must not meet in one file.
    add_compile_options(-w -fno-fast-math)
    set(CMAKE_UNITY_BUILD OFF)
endif()

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" TRUEWAKE_ON_X86_64)
check_symbol_exists(__i386__ "" TRUEWAKE_ON_I386)

# A file's name may end with the systems that it is for: _linux.c, _macos.c or _windows.c; _posix.c
# for all but Windows; and _generic.c for all but Linux.
if(WIN32)
    set(TRUEWAKE_OTHER_SYSTEMS "linux|macos|posix")
elseif(APPLE)
    set(TRUEWAKE_OTHER_SYSTEMS "linux|windows")
    add_compile_definitions(_DARWIN_C_SOURCE)
else()
    set(TRUEWAKE_OTHER_SYSTEMS "macos|windows|generic")
endif()

# truewake_sources(<variable> FROM <path>... [EXCEPT <path>...])
# This system's C files at or beneath the paths, which start from the project's root.
function(truewake_sources variable)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FROM;EXCEPT")
    list(TRANSFORM arg_FROM APPEND "/*.c" REGEX "(^|/)[^./]+$")
    list(TRANSFORM arg_FROM PREPEND ${TRUEWAKE_ROOT}/)
    file(GLOB_RECURSE files RELATIVE ${TRUEWAKE_ROOT} CONFIGURE_DEPENDS ${arg_FROM})
    list(FILTER files EXCLUDE REGEX "_(${TRUEWAKE_OTHER_SYSTEMS})\\.c$")
    foreach(path IN LISTS arg_EXCEPT)
        list(FILTER files EXCLUDE REGEX "^${path}(/|$)")
    endforeach()
    list(TRANSFORM files PREPEND ${TRUEWAKE_ROOT}/)
    set(${variable} ${files} PARENT_SCOPE)

    if(TRUEWAKE_ON_X86_64 OR TRUEWAKE_ON_I386)
        list(FILTER files INCLUDE REGEX "_avx2\\.c$")
        set_property(SOURCE ${files} PROPERTY COMPILE_FLAGS -mavx2)
    endif()
endfunction()

# truewake_objects(<target> FROM <path>... [EXCEPT <path>...] [USES <target>...] [NEEDS <group>...])
# A part of the project. It is compiled only for a target that links it. A group is one of
# packages.txt, whose modules pkg-config must know.
function(truewake_objects target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FROM;EXCEPT;USES;NEEDS")
    truewake_sources(files FROM ${arg_FROM} EXCEPT ${arg_EXCEPT})
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${files})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections -pthread)
    target_link_libraries(${target} PUBLIC ${arg_USES} m -pthread $<$<PLATFORM_ID:Windows>:ws2_32>)

    set(packages ${TRUEWAKE_ROOT}/tools/build/packages.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${packages})
    foreach(group IN LISTS arg_NEEDS)
        file(STRINGS ${packages} modules REGEX "^${group} +[^ ]+ +module ")
        list(TRANSFORM modules REPLACE ".* " "")
        pkg_check_modules(TRUEWAKE_${group} REQUIRED IMPORTED_TARGET ${modules})
        target_link_libraries(${target} PUBLIC PkgConfig::TRUEWAKE_${group})
        set_property(TARGET ${target} APPEND PROPERTY TRUEWAKE_LDFLAGS ${TRUEWAKE_${group}_LDFLAGS})
    endforeach()
endfunction()

# truewake_borrow_headers(<target> <module> <header>...)
# Shows a cross build these portable headers of the host's, and no others.
function(truewake_borrow_headers target module)
    pkg_get_variable(folder ${module} includedir)
    foreach(header IN LISTS ARGN)
        configure_file(${folder}/${header} include/${header} COPYONLY)
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
endfunction()
