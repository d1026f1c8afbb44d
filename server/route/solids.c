/* Solids that stand between a fairway's floor and its roof. Only that slice of each counts, so a
 * boat passes under a bridge, and over the deep end of a slipway. */
#include "sim/state/solids.h"
#include "server/route/hazards.h"

enum {
    MAX_VERTICES = 2 * CONVEX_MAX_RING,
    MAX_EDGES = 3 * CONVEX_MAX_RING,
};

static vec2 on_map(vec3 point) {
    return (vec2){real(point.x, 16), real(point.z, 16)};
}

static bool part_touches(sim_fairway *fairway, const plane_capsule *way, const convex *part,
                         const pose *frame) {
    ASSERT(part->vertex_count <= MAX_VERTICES && part->edge_count <= MAX_EDGES);
    vec2 corners[MAX_VERTICES], slice[MAX_VERTICES + 2 * MAX_EDGES];
    double heights[MAX_VERTICES];
    uint32_t count = 0;
    fairway->work += 4 + 2 * part->vertex_count;
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const vec3 corner = pose_apply(frame, part->vertices[i]);
        corners[i] = on_map(corner);
        heights[i] = real(corner.y, 16);
        if (heights[i] >= fairway->floor && heights[i] <= fairway->roof) {
            slice[count++] = corners[i];
        }
    }
    for (const convex_edge *edge = part->edges; edge < part->edges + part->edge_count; edge++) {
        const double from = heights[edge->from], to = heights[edge->to];
        for (int i = 0; i < 2; i++) {
            const double cut = i == 0 ? fairway->floor : fairway->roof;
            if ((from > cut) != (to > cut)) {
                slice[count++] =
                    vec2_mix(corners[edge->from], corners[edge->to], (cut - from) / (to - from));
            }
        }
    }
    return count > 0 && capsule_touches_hull(way, slice, count);
}

static bool box_is_near(sim_fairway *fairway, const plane_capsule *way, bounds box) {
    fairway->work += 2;
    return real(box.middle.y + box.half.y, 16) >= fairway->floor &&
           real(box.middle.y - box.half.y, 16) <= fairway->roof &&
           capsule_nears_box(way, on_map(box.middle), on_map(box.half));
}

static bool parts_touch(sim_fairway *fairway, const plane_capsule *way, const sim_solid *solid,
                        uint32_t index) {
    const tree_node *node = &solid->shape.tree.nodes[index];
    if (index > 0 && !box_is_near(fairway, way, bounds_transform(node->box, &solid->frame))) {
        return false;
    }
    fairway->work += 4;
    return node->second != 0
               ? parts_touch(fairway, way, solid, index + 1) ||
                     parts_touch(fairway, way, solid, node->second)
               : part_touches(fairway, way, &solid->shape.parts[node->item], &solid->frame);
}

/* The items of the tree count from the solid `first`. */
static bool branch_touches(sim_fairway *fairway, const plane_capsule *way, const box_tree *tree,
                           uint32_t first, uint32_t index) {
    const tree_node *node = &tree->nodes[index];
    if (!box_is_near(fairway, way, node->box)) {
        return false;
    }
    return node->second != 0
               ? branch_touches(fairway, way, tree, first, index + 1) ||
                     branch_touches(fairway, way, tree, first, node->second)
               : solids_is_on(fairway->env, first + node->item) &&
                     parts_touch(fairway, way, solids_at(fairway->env, first + node->item), 0);
}

bool solids_touch(sim_fairway *fairway, const plane_capsule *way) {
    const solid_set *own = &fairway->level->solids;
    const box_tree *added = solids_added_tree(fairway->env);
    return (own->count > 0 && branch_touches(fairway, way, &own->tree, 0, 0)) ||
           (added != NULL && branch_touches(fairway, way, added, own->count, 0));
}
