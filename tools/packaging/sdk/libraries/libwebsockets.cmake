# libwebsockets as a server of HTTP/1 and WebSockets on libuv, with no TLS.

function(configure_libwebsockets)
    foreach(feature ROLE_H1 ROLE_WS ROLE_RAW WITH_NETWORK WITH_SERVER WITH_LIBUV WITH_POLL
            WITH_EVENT_LIBS WITH_CUSTOM_HEADERS WITH_HTTP_UNCOMMON_HEADERS WITH_FILE_OPS WITH_NO_LOGS
            WITHOUT_EXTENSIONS NO_CLIENT NO_DAEMONIZE MINGW_SUPPORT HAVE_ATOLL HAVE_UV_VERSION_H
            HAVE_NEW_UV_VERSION_H HAVE_MALLOC HAVE_STDINT_H HAVE_STDLIB_H HAVE_STRING_H HAVE_STRERROR
            HAVE_INTTYPES_H HAVE_SYS_STAT_H HAVE_SYS_TYPES_H)
        set(LWS_${feature} ON)
    endforeach()
    set(LWS_LIBRARY_VERSION 4.3)
    set(LWS_LIBRARY_VERSION_MAJOR 4)
    set(LWS_LIBRARY_VERSION_MINOR 3)
    set(LWS_LIBRARY_VERSION_PATCH 0)
    set(LWS_MAX_SMP 1)
    set(LWS_LOGGING_BITFIELD_CLEAR 0)
    set(LWS_LOGGING_BITFIELD_SET 0)
    set(CMAKE_INSTALL_PREFIX "")
    foreach(header lws_config.h lws_config_private.h)
        configure_file(${SOURCES}/libwebsockets/cmake/${header}.in ${made}/${header})
    endforeach()
endfunction()
configure_libwebsockets()

set(folders . core core-net event-libs event-libs/libuv event-libs/poll plat/windows roles roles/h1
    roles/http roles/ws system system/metrics system/smd system/async-dns system/fault-injection)
set(files core/*.c core-net/*.c event-libs/libuv/libuv.c event-libs/poll/poll.c plat/windows/*.c
    misc/base64-decode.c misc/prng.c misc/sha-1.c roles/h1/*.c roles/http/date.c roles/http/header.c
    roles/http/parsers.c roles/listen/*.c roles/pipe/*.c roles/raw-skt/*.c
    roles/ws/ops-ws.c roles/ws/server-ws.c system/system.c)
set(needless core/lws_map.c core-net/lws-dsh.c core-net/route.c core-net/sequencer.c
    core-net/socks5-client.c core-net/state.c plat/windows/windows-resolv.c plat/windows/windows-spawn.c)
foreach(paths folders files needless)
    list(TRANSFORM ${paths} PREPEND lib/)
endforeach()

provide(libwebsockets FROM libwebsockets FILES ${files} win32port/win32helpers/gettimeofday.c
    APART lib/roles/http/server/server.c EXCEPT ${needless}
    INCLUDE ${made} include ${folders} win32port/win32helpers ../libuv1/include
    HEADERS include/libwebsockets.h include/libwebsockets ${made}/lws_config.h
    FLAGS -O1 -DLWS_BUILDING_STATIC -D_WIN32_WINNT=0x0A00 LIBS -luv ${libuv_needs})
