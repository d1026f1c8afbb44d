#include "sim/water/water.h"

#include "sim/number/rotation.h"

enum {
    STEEPEST = 7,     /* A wave that is higher than a seventh of its length breaks. */
    LEAST_TICKS = 30, /* In a wave's period. */
};

#define STEEPEST_SUM MILLI(400)

/* In deep water, the square root of 2 pi L / g. Q16 ticks. */
static int64_t period_of(decimal length, uint32_t tick_rate) {
    return fixed_sqrt(fixed_quotient(length * TWO_PI_Q28, GRAVITY) * ONE(16)) * tick_rate / ONE(6);
}

static bool check_wave(const wave_desc *wave, uint32_t tick_rate, sim_problem *problem) {
    if (period_of(wave->length, tick_rate) < LEAST_TICKS * ONE(16)) {
        const int64_t ticks = period_of(UNITS(1), tick_rate) / ONE(8),
                      wanted = LEAST_TICKS * ONE(8);
        return problem_set(
            problem, "length",
            "is too short for %u ticks a second: a wave must be at least %s m long",
            (unsigned)tick_rate,
            decimal_spell(MILLI(10) * (100 * wanted * wanted / (ticks * ticks) + 1)).text);
    }
    return wave->height * STEEPEST <= wave->length ||
           problem_set(problem, "height", "is too steep: a wave %s m long breaks above %s m",
                       decimal_spell(wave->length).text,
                       decimal_spell(wave->length / STEEPEST / MILLI(1) * MILLI(1)).text);
}

bool water_check_waves(const wave_desc *waves, uint32_t count, uint32_t tick_rate,
                       sim_problem *problem) {
    decimal steepness = 0;
    for (unsigned i = 0; i < count; i++) {
        if (!check_wave(&waves[i], tick_rate, problem)) {
            return problem_within(problem, "waves[%u]", i);
        }
        steepness += waves[i].height * DECIMAL_ONE / waves[i].length;
    }
    return steepness <= STEEPEST_SUM ||
           problem_set(problem, "waves",
                       "are too steep together: their heights over their lengths add up to %s, and "
                       "may reach %s",
                       decimal_spell(steepness).text, decimal_spell(STEEPEST_SUM).text);
}

bool water_check(const water_desc *desc, uint32_t tick_rate, sim_problem *problem) {
    const river_desc *river = PART_OF(desc->river);
    return area_check(&AREA_OF(desc), problem) &&
           water_check_waves(desc->waves.items, desc->waves.count, tick_rate, problem) &&
           (given(desc->depth) || !given(desc->bank) ||
            problem_set(problem, "bank", "has a meaning only with \"depth\"")) &&
           (river == NULL || river->path.count >= 2 ||
            problem_set(problem, "river.path", "must have at least 2 points"));
}

void water_update_outline(water_body *body) {
    area_init(&body->area, &AREA_OF(&body->desc));
    const river_desc *river = PART_OF(body->desc.river);
    for (uint32_t i = 0; river != NULL && i < river->path.count; i++) {
        body->river[i][0] = (int32_t)decimal_to_fixed(river->path.items[i].at[0], 8);
        body->river[i][1] = (int32_t)decimal_to_fixed(river->path.items[i].at[1], 8);
    }
}

static wave_train *add_train(water_body *body, const wave_desc *wave, uint32_t tick_rate) {
    ASSERT(body->train_count < WATER_MAX_TRAINS);
    wave_train *train = &body->trains[body->train_count++];
    *train = (wave_train){
        .wave = {0, wave->length, wave->heading},
        .sinusoid = sinusoid_make(wave->length, wave->heading, period_of(wave->length, tick_rate)),
        .direction = heading_vector(angle_from_degrees(wave->heading)),
        .speed = fixed_div(decimal_to_fixed(wave->length, 16), period_of(wave->length, 1), 16)};
    return train;
}

void water_init(water_body *body, sim_id id, const water_desc *desc, uint32_t tick_rate) {
    *body = (water_body){.id = id,
                         .desc = *desc,
                         .level.to = {desc->surface},
                         .current.to = {desc->current[0], desc->current[1]}};
    water_fade_waves(body, desc->waves.items, desc->waves.count, tick_rate, 0, 0);
    water_update_outline(body);
}

static bool has_died_away(const wave_train *train, uint64_t tick) {
    return train->height.to[0] == 0 && !ramp_is_moving(&train->height, tick);
}

bool water_has_room(const water_body *body, uint32_t more, uint64_t tick) {
    for (uint32_t i = 0; i < body->train_count; i++) {
        more += !has_died_away(&body->trains[i], tick);
    }
    return more <= WATER_MAX_TRAINS;
}

/* A train of the same length and heading that no new wave has claimed yet, or null. */
static wave_train *find_train(water_body *body, const wave_desc *wave) {
    for (wave_train *train = body->trains; train < body->trains + body->train_count; train++) {
        if (train->wave.length == wave->length && train->wave.heading == wave->heading &&
            train->height.to[0] == 0) {
            return train;
        }
    }
    return NULL;
}

void water_fade_waves(water_body *body, const wave_desc *waves, uint32_t count, uint32_t tick_rate,
                      uint64_t tick, int64_t ticks) {
    ASSERT(count <= WATER_MAX_WAVES);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < body->train_count; i++) {
        wave_train train = body->trains[i];
        if (train.height.to[0] != 0) {
            ramp_aim(&train.height, (decimal[3]){0}, tick, ticks);
        }
        body->trains[kept] = train;
        kept += !has_died_away(&train, tick);
    }
    body->train_count = kept;
    for (uint32_t i = 0; i < count; i++) {
        wave_train *train = find_train(body, &waves[i]);
        ramp_aim(&(train != NULL ? train : add_train(body, &waves[i], tick_rate))->height,
                 (decimal[3]){waves[i].height}, tick, ticks);
        body->desc.waves.items[i] = waves[i];
    }
    body->desc.waves.count = count;
}

static int32_t bounded(const ramp *r, int which, sim_moment when, int64_t limit, int bits) {
    return (int32_t)decimal_to_fixed(fixed_limit(ramp_value(r, which, when), UNITS(limit)), bits);
}

/* The limits are beyond any wave that can be asked for, and guard against a damaged ramp. */
static wave_now train_at(const wave_train *train, sim_moment when) {
    const int64_t amplitude = fixed_abs(bounded(&train->height, 0, when, MAX_WAVE_HEIGHT_M, 15));
    const int64_t per_metre = fixed_div(DECIMAL_ONE, train->wave.length, 16);
    const int64_t steepness =
        fixed_min(fixed_mul(fixed_mul(amplitude, per_metre, 12), TWO_PI_Q28, 33), ONE(14));
    return (wave_now){
        .per_x = train->sinusoid.per_x,
        .per_z = train->sinusoid.per_z,
        .per_metre = (int32_t)per_metre,
        .phase = (int32_t)sinusoid_phase(&train->sinusoid, when),
        .amplitude = (int32_t)amplitude,
        .east = (int32_t)fixed_round(train->direction.x, 15),
        .south = (int32_t)fixed_round(train->direction.z, 15),
        .steepness = (int32_t)steepness,
        .orbit = (int32_t)fixed_min(fixed_mul(steepness, train->speed, 19), 8 * ONE(12)),
        .reflection =
            (int32_t)fixed_min(fixed_div(amplitude * amplitude, train->speed, 4), 8 * ONE(20))};
}

void water_at(const water_body *body, sim_moment when, water_now *now) {
    now->surface = bounded(&body->level, 0, when, HEIGHT_LIMIT_M, 16);
    now->floor = given(body->desc.depth)
                     ? now->surface - (int32_t)decimal_to_fixed(body->desc.depth, 16)
                     : NO_FLOOR;
    now->east = bounded(&body->current, 0, when, MAX_CURRENT_MPS, 20);
    now->south = bounded(&body->current, 1, when, MAX_CURRENT_MPS, 20);
    now->train_count = 0;
    int32_t heights = 0;
    for (const wave_train *train = body->trains; train < body->trains + body->train_count;
         train++) {
        const wave_now wave = now->trains[now->train_count] = train_at(train, when);
        now->train_count += wave.amplitude != 0;
        heights += 2 * wave.amplitude;
    }
    now->fade_depth = (int32_t)fixed_max(ONE(16), heights * 5 / 2);
}

bool water_is_changing(const water_body *body, uint64_t tick) {
    bool changing = ramp_is_moving(&body->level, tick) || ramp_is_moving(&body->current, tick);
    for (uint32_t i = 0; i < body->train_count; i++) {
        changing |= ramp_is_moving(&body->trains[i].height, tick);
    }
    return changing;
}

/* The direction is a weighted mean of every segment of the path within half a width, so the flow
 * bends smoothly. */
vec3 water_river_flow(const water_body *body, int64_t x, int64_t z) {
    const river_desc *river = PART_OF(body->desc.river);
    if (river == NULL) {
        return (vec3){0};
    }
    const int64_t half_width = decimal_to_fixed(river->width, 7);
    vec3 direction = {0};
    int64_t strongest = 0;
    for (uint32_t i = 1; i < river->path.count; i++) {
        const int32_t *from = body->river[i - 1], *to = body->river[i];
        const int64_t off_middle = fixed_div(
            segment_distance(from, to, fixed_round(x, 8), fixed_round(z, 8)), half_width, 16);
        if (off_middle < ONE(16)) {
            const int64_t strength = ONE(16) - fixed_mul(off_middle, off_middle, 16);
            direction = vec3_add(
                direction,
                vec3_times(vec3_unit((vec3){to[0] - from[0], 0, to[1] - from[1]}), strength));
            strongest = fixed_max(strongest, strength);
        }
    }
    return vec3_scale(vec3_unit(direction),
                      fixed_mul(decimal_to_fixed(river->speed, 20), strongest, 16), 30);
}

void water_encode(const water_body *body, uint32_t physics, byte_writer *writer) {
    bytes_put_varint(writer, (uint64_t)body->id);
    record_encode_for_physics(water_desc_schema(), &body->desc, physics, writer);
    record_encode(ramp_schema(), &body->level, writer);
    record_encode(ramp_schema(), &body->current, writer);
    bytes_put_varint(writer, body->train_count);
    for (uint32_t i = 0; i < body->train_count; i++) {
        record_encode_for_physics(wave_desc_schema(), &body->trains[i].wave, physics, writer);
        record_encode(ramp_schema(), &body->trains[i].height, writer);
    }
}

static bool decode_train(water_body *body, byte_reader *reader, uint32_t tick_rate,
                         sim_problem *problem) {
    wave_desc wave;
    return record_decode(wave_desc_schema(), &wave, reader, problem) &&
           check_wave(&wave, tick_rate, problem) &&
           record_decode(ramp_schema(), &add_train(body, &wave, tick_rate)->height, reader,
                         problem);
}

bool water_decode(water_body *body, byte_reader *reader, uint32_t tick_rate, sim_problem *problem) {
    const uint64_t id = bytes_get_varint(reader);
    if (!record_decode(water_desc_schema(), &body->desc, reader, problem) ||
        !water_check(&body->desc, tick_rate, problem) ||
        !record_decode(ramp_schema(), &body->level, reader, problem) ||
        !record_decode(ramp_schema(), &body->current, reader, problem)) {
        return false;
    }
    const uint64_t trains = bytes_get_varint(reader);
    if (id == 0 || id > INT32_MAX || trains > WATER_MAX_TRAINS || reader->failed) {
        return problem_set(problem, "", "is damaged");
    }
    body->id = (sim_id)id;
    water_update_outline(body);
    for (body->train_count = 0; body->train_count < trains;) {
        if (!decode_train(body, reader, tick_rate, problem)) {
            return false;
        }
    }
    return true;
}
