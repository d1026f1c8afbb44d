/* A .vox file with a scene, laid out by hand as the format's description has it. */
#ifndef TESTS_LEVELS_BOATS_VOX_SCENE_H
#define TESTS_LEVELS_BOATS_VOX_SCENE_H

/* One model, a bar of 4 by 2 by 2 of which a row of three voxels is filled. A group shows it twice:
 * once turned a quarter about Z and moved to (10, 20, 30), and once on a hidden layer. */
/* clang-format off */
#define VOX_NONE "\xff\xff\xff\xff"
#define VOX_ZERO "\0\0\0\0"
#define VOX_WORD(byte) byte "\0\0\0"
#define VOX_CHUNK(name, size) name VOX_WORD(size) VOX_ZERO

static const char vox_scene[] =
    "VOX " VOX_WORD("\xc8") "MAIN" VOX_ZERO "\x3c\x01\0\0"
    VOX_CHUNK("SIZE", "\x0c") VOX_WORD("\4") VOX_WORD("\2") VOX_WORD("\2")
    VOX_CHUNK("XYZI", "\x10") VOX_WORD("\3") "\0\0\0\2" "\1\0\0\2" "\2\0\0\2"
    VOX_CHUNK("nGRP", "\x14") VOX_ZERO VOX_ZERO VOX_WORD("\2") VOX_WORD("\1") VOX_WORD("\2")
    VOX_CHUNK("nTRN", "\x3a") VOX_WORD("\1") VOX_ZERO VOX_WORD("\3") VOX_NONE VOX_ZERO VOX_WORD("\1")
        VOX_WORD("\2") VOX_WORD("\2") "_r" VOX_WORD("\2") "17" VOX_WORD("\2") "_t" VOX_WORD("\x08") "10 20 30"
    VOX_CHUNK("nTRN", "\x1c") VOX_WORD("\2") VOX_ZERO VOX_WORD("\3") VOX_NONE VOX_WORD("\1") VOX_WORD("\1") VOX_ZERO
    VOX_CHUNK("nSHP", "\x14") VOX_WORD("\3") VOX_ZERO VOX_WORD("\1") VOX_ZERO VOX_ZERO
    VOX_CHUNK("LAYR", "\x1c") VOX_WORD("\1") VOX_WORD("\1") VOX_WORD("\7") "_hidden" VOX_WORD("\1") "1" VOX_NONE
    VOX_CHUNK("NOTE", "\x26") "A chunk of a kind that is passed over.";
/* clang-format on */

#endif
