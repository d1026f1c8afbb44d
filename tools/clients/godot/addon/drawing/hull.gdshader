shader_type spatial;

uniform vec3 topsides_color : source_color = vec3(0.92, 0.92, 0.88);
uniform vec3 bottom_color : source_color = vec3(0.55, 0.12, 0.1);
uniform vec3 deck_color : source_color = vec3(0.66, 0.5, 0.32);

varying float height;
varying float flatness;

void vertex() {
	height = VERTEX.y;
	flatness = NORMAL.y;
}

void fragment() {
	ALBEDO = flatness > 0.7 ? deck_color : (height < 0.08 ? bottom_color : topsides_color);
	ROUGHNESS = 0.6;
}
