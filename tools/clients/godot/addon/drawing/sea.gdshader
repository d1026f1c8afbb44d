shader_type spatial;
render_mode world_vertex_coords, cull_disabled;

#include "surface.gdshaderinc"

uniform vec3 deep_color : source_color = vec3(0.02, 0.27, 0.42);
uniform vec3 shallow_color : source_color = vec3(0.2, 0.68, 0.66);
uniform vec3 foam_color : source_color = vec3(0.93, 0.97, 1.0);
uniform float ripple_strength : hint_range(0.0, 2.0) = 0.6;
uniform sampler2D ripples : filter_linear_mipmap, repeat_enable;
uniform sampler2D froth : filter_linear_mipmap, repeat_enable;

// More foam, such as wakes, in the red of a map. The square is the x and z of a corner, and a width.
uniform sampler2D foam_map : filter_linear, repeat_disable, hint_default_black;
uniform vec3 foam_square = vec3(0.0, 0.0, 1.0);

varying vec3 place;

void vertex() {
	place = tw_lift(VERTEX);
	VERTEX = place;
	NORMAL = vec3(0.0, 1.0, 0.0);
}

vec2 ripple(vec2 at) {
	return texture(ripples, at).rg - 0.5;
}

void fragment() {
	vec2 at = place.xz;
	if (!tw_is_drawn(at)) {
		discard;
	}
	float away = length(VERTEX);
	vec3 sea = tw_surface_at(at);
	float depth = max(sea.x - tw_ground(at), 0.0);
	vec2 small = ripple(at / 47.0 + tw_time * vec2(0.01, 0.005))
			+ 0.8 * ripple(at.yx / 11.0 - tw_time * vec2(0.025, 0.015)).yx
			+ 0.5 * ripple(at / 3.7 + tw_time * vec2(-0.04, 0.05));
	vec2 slope = 1.4 * sea.yz / (1.0 + away / 250.0) + ripple_strength * small;
	NORMAL = mat3(VIEW_MATRIX) * normalize(vec3(-slope.x, 1.0, -slope.y));

	vec2 on_map = (at - foam_square.xy) / foam_square.z;
	float wake = texture(foam_map, on_map).r
			* (1.0 - smoothstep(0.4, 0.5, max(abs(on_map.x - 0.5), abs(on_map.y - 0.5))));
	float surf = (1.0 - smoothstep(0.0, 0.8, depth)) * (0.65 + 0.2 * sin(7.0 * depth + 1.3 * tw_time));
	float bubbles = 0.5 * (texture(froth, at / 9.0 + 0.1 * small).r + texture(froth, at / 3.1).r);
	float amount = max(wake, surf);
	float foam = smoothstep(0.75, 1.3, amount + bubbles) * smoothstep(0.0, 0.2, amount);

	// Crests are thin, so they pass more light.
	float crest = clamp(0.5 + 0.6 * (sea.x - tw_surface) / (1.0 + away / 200.0), 0.0, 1.0);
	float paleness = min(exp(-0.28 * depth) + 0.14 * crest * crest + 0.6 * wake, 1.0);
	ALBEDO = mix(mix(deep_color, shallow_color, paleness), foam_color, foam);
	ROUGHNESS = mix(0.1 + 0.15 * smoothstep(30.0, 600.0, away), 0.8, foam);
	SPECULAR = 0.35;
	if (tw_lava) {
		ALBEDO = vec3(0.1, 0.03, 0.02);
		ROUGHNESS = 1.0;
		EMISSION = vec3(1.4, 0.3, 0.02) * smoothstep(0.4, 0.7, bubbles);
	}
}
