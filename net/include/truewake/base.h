/* What every Truewake header shares.
 *
 * The ABI only grows. A struct that you fill in starts with its `size`, and zero in any other field
 * selects the default; a `reserved` field that is not zero is refused. A struct that the library
 * fills in is passed with its size: the library writes no more than that, and zeroes whatever it
 * does not know.
 *
 * Quantities are in metres, kilograms, seconds and degrees. The world has +X east, +Y up and +Z
 * south. A hull has +X to port, +Y up and +Z forward. */
#ifndef TRUEWAKE_BASE_H
#define TRUEWAKE_BASE_H

#include <stdint.h>

#if defined(_WIN32) && defined(TW_BUILDING_LIBRARY)
#define TW_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TW_API __attribute__((visibility("default")))
#else
#define TW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t tw_result;
enum {
    TW_OK = 0,
    TW_ERROR_ARGUMENT = 1,  /* A null pointer, a size that is too small or a value out of range. */
    TW_ERROR_MEMORY = 2,    /* An allocation failed. */
    TW_ERROR_NOT_READY = 3, /* What the call needs has not arrived yet. */
    TW_ERROR_NOT_FOUND = 4, /* Nothing here has that id or index. */
    TW_ERROR_EMPTY = 5,     /* A queue holds nothing more. */
    TW_ERROR_NETWORK = 6,   /* The address is unusable, or no socket could be opened. */
    TW_ERROR_UNSUPPORTED = 7, /* This build or this machine cannot do it. */
    TW_ERROR_FILE = 8,        /* A recording or a save cannot be read, used or written. */
    TW_ERROR_FULL = 9,        /* A limit on number or rate has been reached. */
    TW_ERROR_START = 10,      /* A server cannot start: for its settings, limits or rules. */
    TW_ERROR_RULES = 11,      /* A hook of the script failed. */
};

/* A slot and a generation, so a stale id names nothing. 0 is nobody. */
typedef uint32_t tw_boat_id;
typedef uint32_t tw_person_id;
typedef uint32_t tw_rope_id;
typedef uint32_t tw_water_id;

typedef struct tw_client tw_client;

enum {
    TW_NAME_SIZE = 64,       /* Bytes of UTF-8, with the terminator. */
    TW_JOIN_DATA_SIZE = 200, /* Likewise. */
    TW_MAX_SEATS = 32,
};

enum {
    TW_REVISION = 2 /* Rises with each release that adds to these headers. */
};

/* That of the library as it was built. If it is below TW_REVISION, some calls may be missing. */
TW_API uint32_t tw_revision(void);

/* A few words for a result. Never null; the text is static. */
TW_API const char *tw_result_text(tw_result result);

#ifdef __cplusplus
}
#endif

#endif
