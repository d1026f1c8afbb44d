# libsodium's portable code for the few primitives that we use, and those that sodium_init sets up.

set(files sodium/codecs.c sodium/core.c sodium/runtime.c sodium/utils.c
    randombytes/randombytes.c randombytes/sysrandom/*.c
    crypto_aead/chacha20poly1305/sodium/*.c crypto_auth/hmacsha256/*.c crypto_hash/sha256/cp/*.c
    crypto_core/ed25519/ref10/*.c crypto_core/salsa/ref/*.c crypto_kx/*.c crypto_verify/sodium/*.c
    crypto_generichash/*.c crypto_generichash/blake2b/ref/blake2b-compress-ref.c
    crypto_generichash/blake2b/ref/blake2b-ref.c crypto_generichash/blake2b/ref/generichash_blake2b.c
    crypto_onetimeauth/poly1305/*.c crypto_onetimeauth/poly1305/donna/*.c
    crypto_pwhash/argon2/argon2-core.c crypto_pwhash/argon2/argon2-fill-block-ref.c
    crypto_pwhash/argon2/blake2b-long.c
    crypto_scalarmult/*.c crypto_scalarmult/curve25519/*.c crypto_scalarmult/curve25519/ref10/*.c
    crypto_shorthash/*.c crypto_shorthash/siphash24/ref/shorthash_siphash24_ref.c
    crypto_stream/chacha20/*.c crypto_stream/chacha20/ref/*.c
    crypto_stream/salsa20/*.c crypto_stream/salsa20/ref/*.c)
list(TRANSFORM files PREPEND src/libsodium/)

configure_file(${SOURCES}/libsodium/builds/msvc/version.h ${made}/sodium/version.h COPYONLY)
set(headers src/libsodium/include)
provide(libsodium FROM libsodium APART ${files} INCLUDE ${headers} ${headers}/sodium ${made}
    ${made}/sodium HEADERS ${headers}/sodium.h ${headers}/sodium ${made}/sodium
    FLAGS -O2 -fno-strict-aliasing -fno-strict-overflow -DCONFIGURED=1 -DNATIVE_LITTLE_ENDIAN
    -DHAVE_TI_MODE -DHAVE_INLINE_ASM -DWIN32_LEAN_AND_MEAN -UNDEBUG
    CFLAGS -DSODIUM_STATIC LIBS -ladvapi32)
