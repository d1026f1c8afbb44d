#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for mincore. */
#include "sim/number/sparse.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

Test(sparse, memory_that_is_used_again_is_zero_and_its_pages_are_not_held) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    for (size_t bytes = 100 * page; bytes > 20 * page; bytes -= page + 1) {
        uint8_t *block = sparse_allocate(bytes, 1);
        cr_assert_not_null(block);
        unsigned char is_held = 1;
        uint8_t *middle = block + bytes / 2;
        cr_assert(mincore(middle - (uintptr_t)middle % page, page, &is_held) == 0);
        cr_assert_eq(is_held & 1, 0, "%zu bytes", bytes);
        cr_assert(block[0] == 0 && memcmp(block, block + 1, bytes - 1) == 0, "%zu bytes", bytes);
        memset(block, 0xFF, bytes);
        cr_assert_eq(((volatile uint8_t *)block)[bytes - 1], 0xFF);
        free(block);
    }
}
