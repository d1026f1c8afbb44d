/* Integers as bytes. */
#include "sim/schema/bytes.h"

#include <criterion/criterion.h>

Test(bytes, the_forms_are_little_endian_leb128_and_zigzag) {
    static const uint8_t expected[] = {0x03, 0x02, 0x01, 0xac, 0x02, 0x01, 0x02, 0x81, 0x01};
    uint8_t data[16];
    byte_writer writer = {.data = data, .capacity = sizeof data};
    bytes_put_le(&writer, 0x010203, 3);
    bytes_put_varint(&writer, 300);
    bytes_put_signed(&writer, -1);
    bytes_put_signed(&writer, 1);
    bytes_put_signed(&writer, -65);
    cr_assert(writer.size == sizeof expected);
    cr_assert_arr_eq(data, expected, sizeof expected);
}

Test(bytes, the_largest_values_come_back) {
    uint8_t data[64];
    byte_writer writer = {.data = data, .capacity = sizeof data};
    bytes_put_le(&writer, UINT64_MAX - 1, 8);
    bytes_put_varint(&writer, UINT64_MAX);
    bytes_put_signed(&writer, INT64_MIN);
    bytes_put_signed(&writer, INT64_MAX);
    byte_reader reader = {.data = data, .size = writer.size};
    cr_assert(bytes_get_le(&reader, 8) == UINT64_MAX - 1);
    cr_assert(bytes_get_varint(&reader) == UINT64_MAX);
    cr_assert(bytes_get_signed(&reader) == INT64_MIN);
    cr_assert(bytes_get_signed(&reader) == INT64_MAX);
    cr_assert(!reader.failed && bytes_left(&reader) == 0);
}

Test(bytes, a_full_writer_writes_no_further_and_keeps_counting) {
    uint8_t data[4] = {0};
    byte_writer writer = {.data = data, .capacity = 2};
    bytes_put_le(&writer, 0xffffff, 3);
    bytes_put(&writer, "abc", 3);
    cr_assert(!bytes_fit(&writer) && writer.size == 6 && data[2] == 0 && data[3] == 0);
}

Test(bytes, a_reader_that_has_failed_gives_only_zeros) {
    byte_reader reader = {.data = (const uint8_t *)"\x05\x06", .size = 2};
    cr_assert(bytes_get_le(&reader, 4) == 0 && reader.failed);
    cr_assert(bytes_get_varint(&reader) == 0 && !bytes_get(&reader, 1));
}

Test(bytes, a_varint_of_more_than_64_bits_fails) {
    static const uint8_t data[] = {255, 255, 255, 255, 255, 255, 255, 255, 255, 2};
    byte_reader reader = {.data = data, .size = sizeof data};
    cr_assert(bytes_get_varint(&reader) == 0 && reader.failed);
}
