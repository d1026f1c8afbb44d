// The simulated surface, for a shader with `render_mode world_vertex_coords`.

#include "maps.gdshaderinc"

group_uniforms set_by_truewake;
#include "sea.gdshaderinc"
uniform vec2 tw_origin; // Of the waves' phases.
uniform vec2 tw_middle; // Of the mesh.
uniform float tw_cell;
uniform float tw_time; // The match's, which starts again each hour.
uniform bool tw_lava;
uniform sampler2D tw_exposure_map : filter_linear, repeat_disable, hint_default_white;
uniform vec3 tw_exposure_square = vec3(0.0, 0.0, 1.0); // The x and z of its corner, and its width.
group_uniforms;

float tw_exposure(vec2 place) {
	vec2 at = (place - tw_exposure_square.xy) / tw_exposure_square.z;
	float beyond = smoothstep(0.45, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
	return mix(textureLod(tw_exposure_map, at, 0.0).r, 1.0, beyond);
}

// The height, and the slopes east and south.
vec3 tw_surface_at(vec2 place) {
	return tw_sea(place - tw_origin, tw_ground(place), tw_exposure(place));
}

// Takes a vertex of the mesh into the world. Far off, where the cells are too wide to carry a train
// of waves, that train is left to the shading.
vec3 tw_lift(vec3 vertex) {
	vec2 place = clamp(tw_middle + vertex.xz * tw_cell, tw_bounds.xy, tw_bounds.zw);
	float height = 0.0;
	for (int i = 0; i < tw_count; i++) {
		vec4 train = tw_trains[i];
		float carried = 1.0 - smoothstep(0.25, 0.5, (vertex.y - 1.0) * tw_cell * length(train.xy));
		height += carried * train.w * sin(TAU * fract(dot(train.xy, place - tw_origin) + train.z));
	}
	if (tw_count > 0) {
		height *= tw_exposure(place) * smoothstep(0.0, tw_fade_depth, tw_surface - tw_ground(place));
	}
	return vec3(place.x, tw_surface + height, place.y);
}
