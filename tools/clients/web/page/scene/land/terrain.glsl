// Sand, grass and rock, by slope and by `rise`: the height above the shoreline.
uniform sampler2D noise;
uniform float clock;

vec3 paint(vec3 place, vec3 facing, float rise) {
  if (rise < -9.0) {
    return vec3(0.1, 0.2, 0.2);
  }
  float broad = texture2D(noise, place.xz / 230.0).b;
  vec4 fine = texture2D(noise, (place.xz + place.y * 0.8) / 19.0);
  float patches = broad + 0.5 * fine.b - 0.75;

  vec3 sand = vec3(0.76, 0.64, 0.4) * (0.9 + 0.2 * fine.b);
  sand *= mix(0.68, 1.0, smoothstep(0.1, 0.45, rise + 0.4 * patches));
  if (rise < 0.0) {
    vec2 shimmer = place.xz / 17.0 + 0.03 * fine.rg + clock * 0.012;
    sand *= 1.0 + 0.7 * pow(texture2D(noise, shimmer).a, 3.0) * (1.0 - smoothstep(-0.6, 0.0, rise));
    sand = mix(sand, vec3(0.1, 0.2, 0.2), 1.0 - smoothstep(-9.0, -1.0, rise + 9.0 * min(patches, 0.0)));
  }
  vec3 grass = mix(vec3(0.09, 0.21, 0.045), vec3(0.28, 0.36, 0.08), smoothstep(-0.2, 0.2, patches));
  float strata = texture2D(noise, vec2((place.x + place.z) / 90.0, place.y / 14.0)).b;
  vec3 rock = vec3(0.33, 0.3, 0.26) * (0.15 + 1.1 * strata + 0.6 * fine.b);

  vec3 colour = mix(sand, grass, smoothstep(1.7, 2.2, rise + 3.0 * patches));
  float bare = 1.0 - smoothstep(0.78, 0.84, facing.y + 0.25 * patches);
  return mix(colour, rock, bare * smoothstep(-4.0, -1.0, rise));
}
