# Our dependencies for Windows, as static libraries, from the source packages in the folder SOURCES.
# Each is only the files that we call. Most are compiled as one unit, since reading <windows.h> takes
# longer than compiling a small file, and only those that run in every tick are optimised fully.

cmake_minimum_required(VERSION 3.22)
project(truewake-libraries LANGUAGES C CXX)
include(provide.cmake)

set(made ${PROJECT_BINARY_DIR}/made) # Headers and sources that are generated.
set(libuv_needs -lpsapi -luser32 -ladvapi32 -liphlpapi -luserenv -lws2_32 -ldbghelp -lole32 -lshell32)

# The slowest come first.
include(sqlite.cmake)
include(libwebsockets.cmake)
include(sodium.cmake)

# HTTPS is Windows's own, with its store of certificates.
provide(libcurl FROM curl FILES lib/*.c lib/curlx/*.c lib/vauth/*.c lib/vtls/*.c lib/vquic/vquic.c
    EXCEPT lib/dllmain.c lib/memdebug.c INCLUDE include lib HEADERS include/curl
    FLAGS -Og -DBUILDING_LIBCURL -DHTTP_ONLY -DUSE_SCHANNEL -DUSE_WINDOWS_SSPI -DUSE_IPV6
    -DCURL_DISABLE_ALTSVC -DCURL_DISABLE_AWS -DCURL_DISABLE_COOKIES -DCURL_DISABLE_DIGEST_AUTH
    -DCURL_DISABLE_DOH -DCURL_DISABLE_FORM_API -DCURL_DISABLE_HSTS -DCURL_DISABLE_KERBEROS_AUTH
    -DCURL_DISABLE_MIME -DCURL_DISABLE_NEGOTIATE_AUTH -DCURL_DISABLE_NETRC -DCURL_DISABLE_NTLM
    -DCURL_DISABLE_WEBSOCKETS -DUNICODE -D_UNICODE
    CFLAGS -DCURL_STATICLIB LIBS -lws2_32 -lcrypt32 -lsecur32 -lbcrypt -liphlpapi)

provide(lua5.4 FROM lua5.4 FILES src/*.c EXCEPT src/lua.c src/luac.c src/linit.c src/liolib.c
    src/loslib.c src/loadlib.c src/ldblib.c INCLUDE ${made}
    HEADERS src/lua.h src/luaconf.h src/lauxlib.h src/lualib.h ${made}/lua5.4-deb-multiarch.h
    FLAGS -O2 -DLUA_COMPAT_5_3 -D__USE_MINGW_ANSI_STDIO -DLUA_CORE -DLUA_LIB)
file(WRITE ${made}/lua5.4-deb-multiarch.h "#define DEB_HOST_MULTIARCH \"\"\n")

# A level of compression whose search is left out takes the next that is there.
foreach(search BTULTRA BTOPT BTLAZY2 LAZY2 LAZY GREEDY)
    list(APPEND searches -DZSTD_EXCLUDE_${search}_BLOCK_COMPRESSOR)
endforeach()
provide(libzstd FROM libzstd APART lib/common/*.c lib/compress/*.c lib/decompress/*.c
    EXCEPT lib/compress/zstdmt_compress.c lib/common/pool.c lib/common/threading.c
    HEADERS lib/zstd.h lib/zstd_errors.h
    FLAGS -O1 ${searches} -DZSTD_DISABLE_ASM -DZSTD_NO_INLINE -DZSTD_NO_INTRINSICS -DDYNAMIC_BMI2=0)

# Converters between Unicode's own forms, which need no data.
set(icu cmemory cstring ucln_cmn ucmndata ucnv ucnv_bld ucnv_cb ucnv_cnv ucnv_err ucnv_u16
    ucnv_u7 ucnv_u8 ucnvbocu ucnvlat1 ucnvscsu udata udatamem udataswp uenum uhash uinvchar
    umapfile umath umutex uobject ustr_cnv ustring ustrtrns utf_impl utrace charstr stringpiece putil
    uarrsort ustrfmt)
list(TRANSFORM icu REPLACE ".+" "source/common/\\0.cpp")
# These two would bring in time zones and locales, and no converter calls them.
file(WRITE ${made}/icu_absent.c
    "void uprv_detectWindowsTimeZone(void) { __builtin_trap(); }\n"
    "void uloc_canonicalize(void) { __builtin_trap(); }\n")
provide(icu-uc FROM icu FILES ${icu}
    APART source/common/ucnv_io.cpp source/common/ucnv_u32.cpp source/stubdata/stubdata.cpp
    ${made}/icu_absent.c INCLUDE source/common HEADERS source/common/unicode
    FLAGS -Og -fno-exceptions -DU_COMMON_IMPLEMENTATION -DU_CHARSET_IS_UTF8=1
    -DUCONFIG_NO_LEGACY_CONVERSION=1 -DUCONFIG_NO_FILE_IO=1
    CFLAGS -DU_STATIC_IMPLEMENTATION -DU_DISABLE_RENAMING=1 LIBS -lstdc++)

provide(libuv FROM libuv1 FILES src/*.c src/win/*.c APART src/win/tcp.c src/win/tty.c src/win/udp.c
    INCLUDE include src HEADERS include/uv.h include/uv
    FLAGS -O1 -fno-strict-aliasing -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00
    LIBS ${libuv_needs})

# It only reads.
file(READ ${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt features)
string(REGEX REPLACE "#define PNG_[A-Z_]*(WRITE|SAVE_INT)[A-Za-z0-9_]*\n" "" features "${features}")
file(WRITE ${made}/pnglibconf.h "${features}")
provide(libpng FROM libpng1.6 APART png.c pngerror.c pngget.c pngmem.c pngread.c pngrio.c pngrtran.c
    pngrutil.c pngset.c pngtrans.c INCLUDE ${made} ../zlib
    HEADERS png.h pngconf.h ${made}/pnglibconf.h FLAGS -O1 LIBS -lzlib)
provide(zlib FROM zlib APART adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c FLAGS -O2)

provide(libenet FROM enet FILES *.c INCLUDE include HEADERS include/enet FLAGS -O2 LIBS -lws2_32 -lwinmm)

provide(libcjson FROM cjson FILES cJSON.c HEADERS cJSON.h
    FLAGS -O2 -DENABLE_LOCALES -D__USE_MINGW_ANSI_STDIO CFLAGS -DCJSON_HIDE_SYMBOLS)

# All of xxHash is in its header, which is the same for every system.
find_file(xxhash xxhash.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
install(FILES ${xxhash} TYPE INCLUDE)
describe(libxxhash -DXXH_INLINE_ALL= "")
