#include "server/game/shot_holes.h"

#include "sim/hull/holes.h"
#include "sim/query/hulls.h"
#include "sim/query/sea.h"

/* A shot ends where it meets the sea. So one that strikes this near above the waterline tears the
 * planks as far below it. */
#define WATERLINE_BAND THOUSANDTHS(250, 16)

bool shot_makes_hole(const sim_world *world, sim_id boat, vec3 point, decimal damage,
                     sim_command *hole) {
    const int32_t index = world_find(world, ENTITY_BOAT, boat);
    if (index < 0) {
        return false;
    }
    const compiled_class *class = world_boat_class(world, (uint32_t)index);
    const pose hull = world_boat_pose(world, (uint32_t)index);
    const int64_t area = holes_area_of_blow(class, decimal_to_fixed(damage, 24));
    const int64_t waterline = class->origin.y + class->waterline;
    vec3 at = pose_undo(&hull, point);
    const sea_sample sea = world_sample_sea(world, (int32_t)point.x, (int32_t)point.z,
                                            (sim_moment){.tick = world_tick(world)});
    const bool in_the_sea = sea.water != 0 && point.y < sea.height;
    if (area == 0 || (at.y > waterline + WATERLINE_BAND && !in_the_sea)) {
        return false;
    }
    at.y = in_the_sea ? at.y : fixed_min(at.y, waterline - WATERLINE_BAND);
    const bounds box = class->hull;
    at = vec3_min(vec3_max(at, vec3_sub(box.middle, box.half)), vec3_add(box.middle, box.half));
    *hole = command_make(COMMAND_HOLE);
    hole->as.hole.boat = boat;
    hole->as.hole.area = decimal_from_fixed(area, 24);
    vec3_to_decimals(vec3_sub(at, class->origin), 16, hole->as.hole.point);
    return true;
}
