# The SDK's client library for Linux. Its dependencies are inside it, but for ENet: Debian has that
# only as a shared library, so it goes beside ours.

list(TRANSFORM client_parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(truewake-self-contained SHARED EXCLUDE_FROM_ALL ${objects})
target_link_libraries(truewake-self-contained PRIVATE
    -Wl,-Bstatic ${TRUEWAKE_library_LDFLAGS} -Wl,-Bdynamic ${TRUEWAKE_enet_LDFLAGS} m -pthread)
target_link_options(truewake-self-contained PRIVATE -s LINKER:--gc-sections,--exclude-libs=ALL)
set_target_properties(truewake-self-contained PROPERTIES OUTPUT_NAME truewake NO_SONAME ON
    LIBRARY_OUTPUT_DIRECTORY self-contained BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
