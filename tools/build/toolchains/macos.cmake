# macOS, with zig as the compiler. Give ZIG, the path of that program, and PROCESSOR, x86_64 or aarch64.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR ${PROCESSOR})
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG PROCESSOR)
set(CMAKE_C_COMPILER ${ZIG} cc -target ${PROCESSOR}-macos.11.0)

# Nothing is installed from here, but CMake insists on the tool.
set(CMAKE_INSTALL_NAME_TOOL true CACHE FILEPATH "")

# pkg-config must not offer the host's libraries.
set(ENV{PKG_CONFIG_LIBDIR} /nonexistent)
set(ENV{PKG_CONFIG_PATH} "")
