// The level's ground and the outlines of its waters. TruewakeSea and TruewakeTerrain set all this.

group_uniforms set_by_truewake;
uniform highp sampler2D tw_ground_map : filter_nearest;
uniform vec3 tw_ground_grid = vec3(0.0, 0.0, 1.0); // The x and z of the first sample, and the cell.
uniform highp sampler2D tw_outlines : filter_nearest;
uniform int tw_outline = -1;
uniform vec4 tw_bounds; // West, north, east and south.
uniform int tw_holes[256];
uniform int tw_hole_count;
group_uniforms;

// Each cell is two triangles, as in the simulation.
float tw_ground(vec2 place) {
	ivec2 last = textureSize(tw_ground_map, 0) - ivec2(1);
	vec2 at = clamp((place - tw_ground_grid.xy) / tw_ground_grid.z, vec2(0.0), vec2(last));
	ivec2 cell = ivec2(at);
	vec2 part = at - vec2(cell);
	ivec2 aside = part.x > part.y ? ivec2(1, 0) : ivec2(0, 1);
	float first = texelFetch(tw_ground_map, cell, 0).r;
	float middle = texelFetch(tw_ground_map, min(cell + aside, last), 0).r;
	float across = texelFetch(tw_ground_map, min(cell + ivec2(1), last), 0).r;
	return first + (middle - first) * max(part.x, part.y) + (across - middle) * min(part.x, part.y);
}

bool tw_is_within(int water, vec2 place) {
	vec4 bounds = texelFetch(tw_outlines, ivec2(0, water), 0);
	if (any(lessThan(place, bounds.xy)) || any(greaterThan(place, bounds.zw))) {
		return false;
	}
	int count = int(texelFetch(tw_outlines, ivec2(1, water), 0).r);
	vec2 from = texelFetch(tw_outlines, ivec2(1 + count, water), 0).xy;
	bool is_inside = false;
	for (int i = 0; i < count; i++) {
		vec2 to = texelFetch(tw_outlines, ivec2(2 + i, water), 0).xy;
		if ((from.y > place.y) != (to.y > place.y)) {
			is_inside = is_inside != (place.x < mix(from.x, to.x, (place.y - from.y) / (to.y - from.y)));
		}
		from = to;
	}
	return is_inside;
}

// Discard a fragment where this is false: another mesh draws that place.
bool tw_is_drawn(vec2 place) {
	bool is_drawn = tw_outline < 0 || tw_is_within(tw_outline, place);
	for (int i = 0; i < tw_hole_count; i++) {
		is_drawn = is_drawn && !tw_is_within(tw_holes[i], place);
	}
	return is_drawn;
}
