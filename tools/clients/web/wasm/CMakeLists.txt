# The client library as WebAssembly, less what needs sockets, threads, files or libsodium.
# It takes tools/build/toolchains/wasm32.cmake.

cmake_minimum_required(VERSION 3.22)
project(truewake-wasm LANGUAGES C)
include(../../../build/cmake/compile.cmake)

truewake_sources(sources FROM sim net tools/clients/web/wasm
    EXCEPT net/crypto net/transport/enet net/library/offline/system.c net/record/archive.c
    net/record/files.c net/record/output.c net/record/recorder.c net/record/storage.c net/record/writer.c)

add_executable(truewake ${sources})
truewake_borrow_headers(truewake libxxhash xxhash.h)
truewake_borrow_headers(truewake libzstd zstd.h zstd_errors.h)
target_compile_definitions(truewake PRIVATE XXH_INLINE_ALL= TRUEWAKE_NO_ENET)

set(imports ${PROJECT_SOURCE_DIR}/imports.txt)
set_target_properties(truewake PROPERTIES SUFFIX .wasm LINK_DEPENDS ${imports})
target_link_options(truewake PRIVATE -mexec-model=reactor LINKER:--allow-undefined-file=${imports}
    LINKER:--stack-first,--strip-all,--export-dynamic,--export=malloc,--export=free)
