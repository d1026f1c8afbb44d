/* The libraries that lie beside the executable, as binutils sees them. */
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <string.h>

/* Lists the names that the public headers declare. Tests run from the project's root. */
#define DECLARED(headers)                                                   \
    "cat " headers " | tr '\\n' ' ' | grep -oE 'TW_API [a-z0-9_ *]+\\(' | " \
    "grep -oE 'tw_[a-z0-9_]+\\($' | tr -d '(' | sort"
#define NAMES " | awk 'NF == 3 { print $3 }' | sort"

/* The output of a shell command, in which $BUILD is the executable's folder. */
static void shell(const char *command, char *output, size_t capacity) {
    char line[1024];
    cr_assert(setenv("PROGRAM", program_path(), 1) == 0);
    snprintf(line, sizeof line, "BUILD=$(dirname \"$PROGRAM\"); %s", command);
    FILE *pipe = popen(line, "r");
    cr_assert(pipe);
    output[fread(output, 1, capacity - 1, pipe)] = '\0';
    cr_assert(pclose(pipe) == 0, "%s", command);
}

Test(exports, both_libraries_export_the_public_names_and_no_others) {
    static char declared[1 << 16];
    static char exported[1 << 16];
    shell(DECLARED("net/include/truewake/*.h"), declared, sizeof declared);
    cr_assert(strstr(declared, "tw_client_create\n"));
    shell("nm -D --defined-only \"$BUILD/libtruewake.so\"" NAMES, exported, sizeof exported);
    cr_assert_str_eq(exported, declared);
    shell("nm -g --defined-only \"$BUILD/libtruewake.a\"" NAMES, exported, sizeof exported);
    cr_assert_str_eq(exported, declared);
}

Test(exports, the_server_library_exports_those_and_its_own) {
    static char declared[1 << 16];
    static char exported[1 << 16];
    shell("echo enet_socket_receive; echo enet_socket_send; " /* For batches. */
          DECLARED("net/include/truewake/*.h server/include/truewake/*.h"),
          declared, sizeof declared);
    cr_assert(strstr(declared, "tw_server_create\n"));
    shell("nm -D --defined-only \"$BUILD/libtruewake-server.so\"" NAMES, exported, sizeof exported);
    cr_assert_str_eq(exported, declared);
    shell("nm -g --defined-only \"$BUILD/libtruewake-server.a\"" NAMES, exported, sizeof exported);
    cr_assert_str_eq(exported, declared);
}

Test(exports, the_client_library_needs_nothing_of_the_server) {
    static char needed[1 << 12];
    shell("readelf -d \"$BUILD/libtruewake.so\" | grep NEEDED", needed, sizeof needed);
    cr_assert(strstr(needed, "libenet"), "%s", needed);
    cr_assert_not(strstr(needed, "libuv") || strstr(needed, "libcjson") ||
                      strstr(needed, "libpng") || strstr(needed, "libicu"),
                  "%s", needed);
}
