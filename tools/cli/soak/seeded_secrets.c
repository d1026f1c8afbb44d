#include "tools/cli/soak/seeded_secrets.h"

#include "net/crypto/secret.h"
#include "sim/number/random.h"

#include <sodium.h>

static random_stream stream; /* libsodium gives its source no context. */

static const char *name_source(void) {
    return "seeded";
}

static uint32_t draw_word(void) {
    return (uint32_t)random_next(&stream);
}

static void draw_bytes(void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)draw_word();
    }
}

void secrets_seed(uint64_t seed) {
    static randombytes_implementation source = {
        .implementation_name = name_source, .random = draw_word, .buf = draw_bytes};
    randombytes_set_implementation(&source);
    secret_init(); /* The first call draws some bytes. */
    stream.state = seed;
}
