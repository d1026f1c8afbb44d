# What is installed, with the files by which CMake and pkg-config find it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

foreach(name IN LISTS libraries)
    install(TARGETS ${name}-shared ${name}-static EXPORT truewake
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    get_target_property(headers ${name}-static TRUEWAKE_HEADERS)
    list(TRANSFORM headers APPEND /truewake)
    install(DIRECTORY ${headers} TYPE INCLUDE)

    # This is written while installing, since `cmake --install --prefix` may name another prefix.
    get_target_property(summary ${name}-static TRUEWAKE_SUMMARY)
    get_target_property(private ${name}-static INTERFACE_LINK_LIBRARIES)
    list(JOIN private " " private)
    string(CONFIGURE [[
        cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
        cmake_path(APPEND prefix "@CMAKE_INSTALL_LIBDIR@" OUTPUT_VARIABLE libdir)
        set(includedir "\${prefix}")
        cmake_path(APPEND includedir "@CMAKE_INSTALL_INCLUDEDIR@")
        list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${libdir}/pkgconfig/@name@.pc")
        file(WRITE "$ENV{DESTDIR}${libdir}/pkgconfig/@name@.pc"
            "prefix=${prefix}\nlibdir=${libdir}\nincludedir=${includedir}\n\n"
            "Name: @name@\nDescription: @summary@\nVersion: @PROJECT_VERSION@\n"
            "Cflags: -I\"\${includedir}\"\nLibs: -L\"\${libdir}\" -l@name@\nLibs.private: @private@\n")
    ]] write_pc @ONLY)
    install(CODE "${write_pc}")
endforeach()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/truewake)
install(EXPORT truewake NAMESPACE truewake:: FILE truewakeConfig.cmake DESTINATION ${package})
write_basic_package_version_file(CMakeFiles/truewakeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/CMakeFiles/truewakeConfigVersion.cmake DESTINATION ${package})

if(TARGET truewake)
    install(TARGETS truewake)
    install(PROGRAMS ${PROJECT_BINARY_DIR}/truewake-importers TYPE BIN OPTIONAL)
    install(DIRECTORY docs/ TYPE DOC)
    install(DIRECTORY levels/stock/levels levels/stock/classes
        DESTINATION ${CMAKE_INSTALL_DATADIR}/truewake PATTERN *.py EXCLUDE)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/web DESTINATION ${CMAKE_INSTALL_DATADIR}/truewake OPTIONAL)
endif()

# The command prints these itself, so a cross build goes without.
if(TARGET truewake AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT truewake.1 truewake.bash truewake.lua DEPENDS truewake
        COMMAND truewake manual > truewake.1
        COMMAND truewake completion > truewake.bash
        COMMAND truewake definitions > truewake.lua)
    add_custom_target(truewake-manual ALL DEPENDS truewake.1 truewake.bash truewake.lua)
    install(FILES ${PROJECT_BINARY_DIR}/truewake.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${PROJECT_BINARY_DIR}/truewake.bash RENAME truewake
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES ${PROJECT_BINARY_DIR}/truewake.lua DESTINATION ${CMAKE_INSTALL_DATADIR}/truewake/lua)
endif()
