/* A Git LFS pointer is refused as such, whatever file it stands for. */
#include "tests/levels/fixture.h"
#include "tests/support/program.h"

#include <string.h>
#include <unistd.h>

#define EXPECT_POINTER(file, ...) expect_pointer(file, (const char *const[]){__VA_ARGS__, NULL})
#define BRIEFLY "--port", "0", "--seconds", "0.01"
#define POINTER(newline)                                                                  \
    "version https://git-lfs.github.com/spec/v1" newline                                  \
    "oid sha256:4d7a214614ab2935c943f9e0ff69d22eadbb8f32b1258daaa5e2ca24d17e2393" newline \
    "size 123" newline

TestSuite(lfs_pointers, .init = folder_enter, .fini = folder_leave);

/* The first has 128 bytes, which would make a square of 16-bit samples. */
static void expect_pointer(const char *file, const char *const *arguments) {
    static const char *const pointers[] = {POINTER("\n"), "\xEF\xBB\xBF" POINTER("\r\n")};
    for (size_t i = 0; i < sizeof pointers / sizeof *pointers; i++) {
        folder_write(file, pointers[i]);
        program run = program_run(arguments);
        cr_expect(run.status == 2 && strstr(run.err, file) && strstr(run.err, "`git lfs pull`"),
                  "%s of %s: exit %d, %s%s", arguments[0], file, run.status, run.out, run.err);
        cr_expect(access("out.json", F_OK) != 0);
        program_free(&run);
    }
}

Test(lfs_pointers, terrain_and_maps) {
    static const char *const files[] = {"a.raw", "a.r8", "a.png", "a.tmx", "a.tif", "a.hgt"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        EXPECT_POINTER(files[i], "level", "import", files[i], "-o", "out.json");
    }
    EXPECT_POINTER("a.glb", "class", "import", "a.glb", "-o", "out.json", "--length", "5");
    EXPECT_POINTER("a.pol", "class", "import", "--polar", "a.pol", "-o", "out.json", "--length",
                   "5");
    fixture_write("b.json", "{'terrain': {'heightmap': 'a.raw', 'cell': 9, 'min': -9, 'max': 9}}");
    EXPECT_POINTER("a.raw", "level", "check", "b.json");
    fixture_write("b.tmx", "<map width='9' height='9' tilewidth='8' tileheight='8'>"
                           "<tileset firstgid='1' source='a.tsx'/></map>");
    EXPECT_POINTER("a.tsx", "level", "import", "b.tmx", "-o", "out.json");
}

Test(lfs_pointers, levels_classes_scenarios_and_rules) {
    EXPECT_POINTER("a.json", "level", "check", "a.json");
    EXPECT_POINTER("a.json", "trial", "a.json");
    EXPECT_POINTER("a.json", "run", "a.json");
    EXPECT_POINTER("a.lua", "serve", BRIEFLY, "--rules", "a.lua");
}

Test(lfs_pointers, recordings_stores_keys_and_certificates) {
    EXPECT_POINTER("a.twr", "replay", "verify", "a.twr");
    EXPECT_POINTER("a.twr", "replay", "diff", "a.twr", "a.twr");
    EXPECT_POINTER("a.twr", "serve", BRIEFLY, "--resume", "a.twr");
    EXPECT_POINTER("saves/store.sqlite", "serve", BRIEFLY, "--record-dir", "saves");
    EXPECT_POINTER("a.key", "serve", BRIEFLY, "--key", "a.key");
    EXPECT_POINTER("a.pem", "serve", BRIEFLY, "--tls-cert", "a.pem", "--tls-key", "a.pem");
}
