shader_type sky;

uniform vec3 zenith : source_color = vec3(0.17, 0.4, 0.76);
uniform vec3 haze : source_color = vec3(0.7, 0.81, 0.9);
uniform sampler2D clouds : filter_linear_mipmap, repeat_enable;

void sky() {
	float up = max(EYEDIR.y, 0.0);
	vec2 overhead = EYEDIR.xz / (up + 0.14);
	float cloud = 0.75 * texture(clouds, overhead * 0.06).r + 0.25 * texture(clouds, overhead * 0.27).r;
	float cover = smoothstep(0.53, 0.7, cloud) * smoothstep(0.0, 0.12, up);
	float sunward = max(dot(EYEDIR, LIGHT0_DIRECTION), 0.0);
	COLOR = mix(mix(haze, zenith, pow(up, 0.5)), vec3(1.0), AT_CUBEMAP_PASS ? 0.0 : 0.9 * cover);
	COLOR += LIGHT0_COLOR * (0.2 * pow(sunward, 20.0) + smoothstep(0.9994, 0.9997, sunward));
}
