# Windows on x86-64, with mingw-w64. CMAKE_PREFIX_PATH must name the libraries that were built for it,
# as tools/packaging/sdk/windows-build.sh sees to.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix) # ICU needs std::mutex, which only this one has.

# On Windows gcc does not align the stack for AVX, though it assumes so.
set(CMAKE_C_FLAGS_INIT -Wa,-muse-unaligned-vector-move)

# The result needs no DLL of the compiler's.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -static)

# pkg-config must not offer the host's libraries.
set(ENV{PKG_CONFIG_LIBDIR} /usr/x86_64-w64-mingw32/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
