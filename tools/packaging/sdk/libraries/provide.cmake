# How a source package becomes a static library that pkg-config knows.

# describe(<module> <compiler's flags> <linker's flags>)
function(describe module cflags libs)
    list(JOIN cflags " " cflags)
    list(JOIN libs " " libs)
    file(WRITE ${PROJECT_BINARY_DIR}/${module}.pc
        "prefix=\${pcfiledir}/../..\nName: ${module}\nDescription: For Windows\nVersion: 0\n"
        "Cflags: -I\${prefix}/include ${cflags}\nLibs: -L\${prefix}/lib ${libs}\n")
    install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION lib/pkgconfig)
endfunction()

# expand(<variable> <pattern>...)
# A pattern that matches nothing stands for itself, as the name of a file that is still to be made.
function(expand variable)
    set(all "")
    foreach(pattern IN LISTS ARGN)
        file(GLOB found ${pattern})
        if(NOT found)
            set(found ${pattern})
        endif()
        list(APPEND all ${found})
    endforeach()
    set(${variable} "${all}" PARENT_SCOPE)
endfunction()

# provide(<module> FROM <package> [FILES <pattern>...] [APART <pattern>...] [EXCEPT <file>...]
#         [INCLUDE <folder>...] [HEADERS <file or folder>...] [FLAGS <flag>...] [CFLAGS <flag>...]
#         [LIBS <flag>...])
# Paths start from the package. FILES are compiled as one unit, and those APART each by itself.
# CFLAGS are for its users too.
function(provide module)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" FROM "FILES;APART;EXCEPT;INCLUDE;HEADERS;FLAGS;CFLAGS;LIBS")
    foreach(paths FILES APART EXCEPT INCLUDE HEADERS)
        list(TRANSFORM arg_${paths} PREPEND ${SOURCES}/${arg_FROM}/ REGEX "^[^/]")
    endforeach()
    expand(joined ${arg_FILES})
    expand(apart ${arg_APART})
    set(files ${joined} ${apart})
    list(REMOVE_DUPLICATES files)
    list(REMOVE_ITEM files "" ${arg_EXCEPT})
    set_property(SOURCE ${apart} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

    string(REGEX REPLACE "^lib" "" name ${module})
    add_library(${name} STATIC ${files})
    target_include_directories(${name} PRIVATE ${arg_INCLUDE})
    target_compile_options(${name} PRIVATE -w -DNDEBUG -ffunction-sections ${arg_FLAGS} ${arg_CFLAGS})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

    install(TARGETS ${name} DESTINATION lib)
    foreach(header IN LISTS arg_HEADERS)
        if(IS_DIRECTORY ${header})
            install(DIRECTORY ${header} TYPE INCLUDE)
        else()
            install(FILES ${header} TYPE INCLUDE)
        endif()
    endforeach()
    install(FILES ${SOURCES}/${arg_FROM}/debian/copyright DESTINATION licences RENAME ${arg_FROM}.txt)
    describe(${module} "${arg_CFLAGS}" "-l${name};${arg_LIBS}")
endfunction()
