#include "net/record/verify.h"
#include "net/record/files.h"
#include "net/record/packing.h"
#include "sim/number/random.h"
#include "sim/step/physics.h"
#include "tests/net/record/recorded_match.h"
#include "tests/support/folder.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    TICKS = 70, /* Two whole chunks of ticks, and part of a third. */
    CHUNK_TICKS = RECORDED_MATCH_RATE / 2,
    FIRST_TICKS_CHUNK = 3, /* After START, LEVEL and KEYFRAME. */
    SECTOR_BYTES = 512,
};

static const twr_origin recorded = {.file = "a.twr", .files = &twr_stdio, .unpack = twr_unpack};
static uint64_t last_hash;
static int file;
static off_t file_size;

static void record(void) {
    folder_enter();
    last_hash = recorded_match_record("a.twr", TICKS);
    file = open("a.twr", O_RDWR);
    file_size = lseek(file, 0, SEEK_END);
    cr_assert(file_size > 0);
}

TestSuite(verify, .init = record, .fini = folder_leave);

static twr_verdict verify(void) {
    return twr_verify("a.twr", SIM_PATH_BEST);
}

static void flip(off_t offset, int bit) {
    uint8_t byte = 0;
    cr_assert(pread(file, &byte, 1, offset) == 1);
    byte ^= (uint8_t)(1 << bit);
    cr_assert(pwrite(file, &byte, 1, offset) == 1);
}

/* Reads up to `count` chunks, and gives where the last begins. */
static twr_status read_chunks(int count, uint64_t *offset) {
    twr_reader *reader = twr_reader_open(&recorded, NULL);
    twr_chunk chunk;
    twr_status status = TWR_OK;
    for (int i = 0; i < count && status == TWR_OK; i++) {
        status = twr_reader_next(reader, &chunk, NULL);
    }
    *offset = twr_reader_offset(reader);
    twr_reader_close(reader);
    return status;
}

static off_t offset_of_chunk(int index) {
    uint64_t offset = 0;
    cr_assert(read_chunks(index + 1, &offset) == TWR_OK);
    return (off_t)offset;
}

/* Verifies a copy whose framing is sound, with `extra` before the chunk at `index` or in its place.
 */
static twr_verdict verify_edited(int index, const twr_chunk *extra, bool replace) {
    byte_writer copy = {0};
    twr_reader *reader = twr_reader_open(&recorded, NULL);
    twr_chunk chunk;
    for (int i = 0; twr_reader_next(reader, &chunk, NULL) == TWR_OK; i++) {
        cr_assert(i != index || twr_chunk_append(&copy, 0, *extra, twr_pack));
        cr_assert((i == index && replace) || twr_chunk_append(&copy, 0, chunk, twr_pack));
    }
    twr_reader_close(reader);
    folder_write_bytes("b.twr", copy.data, copy.size);
    twr_buffer_free(&copy);
    return twr_verify("b.twr", SIM_PATH_BEST);
}

Test(verify, at_length_a_flipped_bit_anywhere_is_damage) {
    for (off_t offset = 0; offset < file_size; offset++) {
        for (int bit = 0; bit < 8; bit++) {
            flip(offset, bit);
            /* The reader alone is enough to find it, and far quicker than a replay. */
            uint64_t where = 0;
            const twr_status status = bit == offset % 8 ? verify().status : read_chunks(99, &where);
            cr_assert(status == TWR_DAMAGED, "byte %ld, bit %d: %d", (long)offset, bit, status);
            flip(offset, bit);
        }
    }
    cr_assert(verify().ok);
}

Test(verify, damage_is_located_and_what_precedes_it_holds) {
    const off_t chunk = offset_of_chunk(FIRST_TICKS_CHUNK + 1);
    flip(chunk + TWR_HEADER_SIZE + 5, 0);
    const twr_verdict verdict = verify();
    char where[64];
    snprintf(where, sizeof where, "damaged at byte %ld:", (long)chunk);
    cr_assert(!verdict.ok && verdict.tick == CHUNK_TICKS);
    cr_assert(strstr(verdict.problem.message, where), "%s", verdict.problem.message);
}

Test(verify, at_length_a_file_cut_anywhere_holds_up_to_its_last_whole_chunk) {
    const off_t starts[] = {
        offset_of_chunk(FIRST_TICKS_CHUNK), offset_of_chunk(FIRST_TICKS_CHUNK + 1),
        offset_of_chunk(FIRST_TICKS_CHUNK + 2), offset_of_chunk(FIRST_TICKS_CHUNK + 3)};
    for (off_t size = file_size - 1; size >= TWR_SIGNATURE_SIZE; size--) {
        cr_assert(ftruncate(file, size) == 0);
        const twr_verdict verdict = verify();
        const int tick =
            size >= starts[3] ? TICKS : CHUNK_TICKS * ((size >= starts[1]) + (size >= starts[2]));
        cr_assert(verdict.status == TWR_TRUNCATED, "at %ld bytes", (long)size);
        cr_assert(verdict.ok == (size >= starts[0]) && verdict.tick == (uint64_t)tick);
    }
}

Test(verify, zeros_in_place_of_the_tail_are_a_cut) {
    cr_assert(ftruncate(file, offset_of_chunk(FIRST_TICKS_CHUNK + 1)) == 0);
    cr_assert(ftruncate(file, file_size) == 0);
    const twr_verdict verdict = verify();
    cr_assert(verdict.ok && verdict.status == TWR_TRUNCATED && verdict.tick == CHUNK_TICKS);
    flip(file_size - 1, 0);
    cr_assert(verify().status == TWR_DAMAGED);
}

static twr_status verify_zeroed_from(off_t offset, off_t size) {
    cr_assert(truncate("b.twr", offset) == 0 && truncate("b.twr", size) == 0);
    return twr_verify("b.twr", SIM_PATH_BEST).status;
}

Test(verify, a_few_zeros_are_a_cut_only_if_they_are_all_that_the_last_sector_has) {
    uint8_t padding[SECTOR_BYTES];
    random_stream random = {1};
    for (size_t i = 0; i < sizeof padding; i++) {
        padding[i] = (uint8_t)random_next(&random);
    }
    const off_t few = 5, bare_size = file_size + TWR_HEADER_SIZE;
    const off_t size = bare_size + (SECTOR_BYTES + few - bare_size % SECTOR_BYTES) % SECTOR_BYTES;
    const twr_chunk extra = {
        .type = 900, .flags = TWR_OPTIONAL, .body = padding, .size = (size_t)(size - bare_size)};
    cr_assert(verify_edited(FIRST_TICKS_CHUNK, &extra, false).status == TWR_ENDED);
    cr_assert(verify_zeroed_from(size - few + 1, size) == TWR_DAMAGED);
    cr_assert(verify_zeroed_from(size - few, size) == TWR_TRUNCATED);
}

Test(verify, bytes_after_the_end_are_damage) {
    cr_assert(ftruncate(file, file_size + 1) == 0);
    cr_assert(verify().status == TWR_DAMAGED);
}

Test(verify, an_unknown_chunk_is_skipped_only_if_it_is_optional) {
    twr_chunk extra = {.type = 900, .flags = TWR_OPTIONAL, .body = (uint8_t[300]){1}, .size = 300};
    for (int index = 0; index < FIRST_TICKS_CHUNK + 4; index++) {
        const twr_verdict verdict = verify_edited(index, &extra, false);
        cr_assert(verdict.ok && verdict.status == TWR_ENDED && verdict.hash == last_hash);
    }
    extra.flags = 0;
    const twr_verdict verdict = verify_edited(FIRST_TICKS_CHUNK, &extra, false);
    cr_assert(!verdict.ok && verdict.status == TWR_NEWER);
}

Test(verify, a_later_format_or_physics_is_named) {
    uint8_t versions[] = {TWR_FORMAT + 1, (uint8_t)physics_newest(), 1, 1};
    const twr_chunk start = {.type = TWR_CHUNK_START, .body = versions, .size = sizeof versions};
    twr_verdict verdict = verify_edited(0, &start, true);
    cr_assert(verdict.status == TWR_NEWER && strstr(verdict.problem.message, "format"));
    versions[0]--;
    versions[1]++;
    verdict = verify_edited(0, &start, true);
    cr_assert(verdict.status == TWR_NEWER && strstr(verdict.problem.message, "physics"));
}

Test(verify, missing_ticks_are_damage) {
    const twr_chunk nothing = {.type = 900, .flags = TWR_OPTIONAL, .body = (uint8_t[1]){0}};
    for (int index = 0; index < FIRST_TICKS_CHUNK + 3; index++) {
        cr_assert(verify_edited(index, &nothing, true).status == TWR_DAMAGED, "chunk %d", index);
    }
}

Test(verify, nonsense_in_a_sound_frame_is_refused) {
    random_stream random = {3};
    uint8_t body[64];
    for (int round = 0; round < 80; round++) {
        for (size_t i = 0; i < sizeof body; i++) {
            body[i] = (uint8_t)random_below(&random, round % 8 < 4 ? 4 : 256);
        }
        const int index = 1 + round % FIRST_TICKS_CHUNK;
        const twr_chunk chunk = {.type = (uint16_t)(TWR_CHUNK_START + index),
                                 .body = body,
                                 .size = 1 + random_below(&random, sizeof body)};
        cr_assert_not(verify_edited(index, &chunk, true).ok, "round %d", round);
    }
}

Test(verify, a_change_that_was_not_recorded_is_found_at_its_tick) {
    recorded_match trip = recorded_match_begin("b.twr", 0);
    recorded_match_sail(&trip, 44);
    const uint64_t last_good = world_hash(trip.world);
    const sim_command shove = recorded_match_shove(&trip);
    cr_assert(world_apply(trip.world, &shove, NULL));
    recorded_match_sail(&trip, 44);
    recorded_match_end(&trip);

    const twr_verdict verdict = twr_verify("b.twr", SIM_PATH_BEST);
    cr_assert(!verdict.ok && verdict.status == TWR_MISMATCH && verdict.first_bad_tick == 45);
    cr_assert(verdict.tick == 44 && verdict.hash == last_good);
}

Test(verify, other_files_are_told_apart) {
    folder_write("b.twr", "{\"water\": [{\"surface\": 0}], \"name\": \"not a recording\"}");
    cr_assert(twr_verify("b.twr", SIM_PATH_BEST).status == TWR_FOREIGN);
    folder_write("c.twr", "");
    cr_assert(twr_verify("c.twr", SIM_PATH_BEST).status == TWR_FOREIGN);
    cr_assert(twr_verify("absent.twr", SIM_PATH_BEST).status == TWR_UNREADABLE);
    cr_assert(twr_verify(".", SIM_PATH_BEST).status == TWR_UNREADABLE);
}
