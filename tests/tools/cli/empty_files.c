/* A file with nothing in it is called empty, whatever it was meant to hold. */
#include "tests/levels/fixture.h"
#include "tests/support/program.h"

#include <string.h>

#define BLANK(text) \
    { text, sizeof(text) - 1 }
#define EXPECT_EMPTY(file, status, ...) \
    expect_empty(file, status, (const char *const[]){__VA_ARGS__, NULL})
#define BRIEFLY "--port", "0", "--seconds", "0.01"

TestSuite(empty_files, .init = folder_enter, .fini = folder_leave);

static void expect_empty(const char *file, int status, const char *const *arguments) {
    static const struct {
        const char *bytes;
        size_t size;
    } blanks[] = {BLANK(""), BLANK(" \t\r\n\r\n\r\n\r\n"), BLANK("\xEF\xBB\xBF"),
                  BLANK("\xFF\xFE\r\0\n\0")};
    for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++) {
        folder_write_bytes(file, blanks[i].bytes, blanks[i].size);
        program run = program_run(arguments);
        const char *said = run.err[0] != '\0' ? run.err : run.out;
        cr_expect(run.status == status && strstr(said, file) && strstr(said, "is empty"),
                  "%s of %s, blank %zu: exit %d, %s", arguments[0], file, i, run.status, said);
        program_free(&run);
    }
}

Test(empty_files, maps_and_heightmaps) {
    static const char *const files[] = {"a.tmx", "a.tmj", "a.asc", "a.png", "a.raw", "a.r16"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        EXPECT_EMPTY(files[i], 2, "level", "import", files[i], "-o", "out.json");
    }
    EXPECT_EMPTY("a.glb", 2, "class", "import", "a.glb", "-o", "out.json", "--length", "5");
    EXPECT_EMPTY("a.pol", 2, "class", "import", "--polar", "a.pol", "-o", "out.json", "--length",
                 "5");
    EXPECT_EMPTY("a.tmx", 2, "level", "check", "a.tmx");
    fixture_write("b.json", "{'terrain': {'heightmap': 'a.asc'}}");
    EXPECT_EMPTY("a.asc", 2, "level", "check", "b.json");
}

Test(empty_files, a_tileset) {
    fixture_write("a.tmx", "<map width='9' height='9' tilewidth='8' tileheight='8'>"
                           "<tileset firstgid='1' source='a.tsx'/></map>");
    EXPECT_EMPTY("a.tsx", 0, "level", "import", "a.tmx", "-o", "out.json", "--force");
}

Test(empty_files, samples_that_look_like_white_space_are_still_heights) {
    char flat[17 * 17];
    memset(flat, ' ', sizeof flat);
    folder_write_bytes("flat.r8", flat, sizeof flat);
    program run = PROGRAM_RUN("level", "import", "flat.r8", "-o", "out.json");
    cr_expect_eq(run.status, 0, "%s", run.err);
    program_free(&run);
}

Test(empty_files, levels_classes_scenarios_and_options) {
    EXPECT_EMPTY("a.json", 2, "level", "check", "a.json");
    EXPECT_EMPTY("a.json", 2, "trial", "a.json");
    EXPECT_EMPTY("a.json", 2, "run", "a.json");
    EXPECT_EMPTY("a.json", 2, "serve", BRIEFLY, "--config", "a.json");
}

Test(empty_files, recordings) {
    EXPECT_EMPTY("a.twr", 2, "replay", "verify", "a.twr");
    EXPECT_EMPTY("a.twr", 2, "replay", "info", "a.twr");
    EXPECT_EMPTY("a.twr", 2, "serve", BRIEFLY, "--resume", "a.twr");
    EXPECT_EMPTY("a.jsonl", 2, "replay", "diff", "a.jsonl", "a.jsonl");
}

Test(empty_files, keys_and_certificates) {
    EXPECT_EMPTY("a.key", 2, "serve", BRIEFLY, "--key", "a.key");
    EXPECT_EMPTY("a.key", 2, "token", "issue", "--key", "a.key", "--account", "ann");
    EXPECT_EMPTY("a.pem", 2, "serve", BRIEFLY, "--tls-cert", "a.pem", "--tls-key", "a.pem");
}
