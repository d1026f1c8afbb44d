shader_type spatial;
render_mode world_vertex_coords;

#include "maps.gdshaderinc"

uniform vec3 sand_color : source_color = vec3(0.8, 0.72, 0.53);
uniform vec3 grass_color : source_color = vec3(0.3, 0.45, 0.18);
uniform vec3 rock_color : source_color = vec3(0.45, 0.42, 0.39);
uniform sampler2D patches : filter_linear_mipmap, repeat_enable;

group_uniforms set_by_truewake;
uniform float tw_shore; // The calm level of the water.
group_uniforms;

varying vec3 place;
varying float flatness;

void vertex() {
	vec2 aside = vec2(tw_ground_grid.z, 0.0);
	VERTEX.y += tw_ground(VERTEX.xz);
	NORMAL = normalize(vec3(tw_ground(VERTEX.xz - aside) - tw_ground(VERTEX.xz + aside), 2.0 * aside.x,
			tw_ground(VERTEX.xz - aside.yx) - tw_ground(VERTEX.xz + aside.yx)));
	place = VERTEX;
	flatness = NORMAL.y;
}

void fragment() {
	if (!tw_is_drawn(place.xz)) {
		discard;
	}
	float broad = texture(patches, place.xz / 190.0).r;
	float fine = texture(patches, (place.xz + place.yy) / 23.0).r;
	float above = place.y - tw_shore;
	vec3 color = mix(sand_color * mix(0.7, 1.0, smoothstep(0.0, 0.5, above)),
			grass_color * (0.65 + 0.7 * broad), smoothstep(1.2, 2.0, above + 1.5 * (fine - 0.5)));
	color = mix(color, rock_color, 1.0 - smoothstep(0.76, 0.88, flatness + 0.2 * (fine - 0.5)));
	ALBEDO = color * (0.82 + 0.36 * fine);
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
}
