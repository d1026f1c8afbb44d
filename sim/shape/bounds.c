#include "sim/shape/bounds.h"

bounds bounds_between(vec3 low, vec3 high) {
    return (bounds){vec3_round(vec3_add(low, high), 1), vec3_round(vec3_sub(high, low), 1)};
}

bounds bounds_of_points(const vec3 *points, uint32_t count) {
    ASSERT(count > 0);
    vec3 low = points[0], high = points[0];
    for (uint32_t i = 1; i < count; i++) {
        low = vec3_min(low, points[i]);
        high = vec3_max(high, points[i]);
    }
    return bounds_between(low, high);
}

bounds bounds_transform(bounds box, const pose *frame) {
    const basis spread = {vec3_abs(frame->axes.x), vec3_abs(frame->axes.y),
                          vec3_abs(frame->axes.z)};
    return (bounds){pose_apply(frame, box.middle), basis_apply(&spread, box.half)};
}

bounds bounds_sweep(bounds box, vec3 motion, int64_t margin) {
    const vec3 half_way = vec3_round(motion, 1);
    return (bounds){vec3_add(box.middle, half_way), vec3_add(vec3_add(box.half, vec3_abs(half_way)),
                                                             (vec3){margin, margin, margin})};
}
