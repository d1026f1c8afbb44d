// The colour of the sky in any direction, for the dome and for the water that mirrors it.
uniform sampler2D noise;
uniform vec3 sun, horizon;
uniform float clock;

vec3 clearSky(vec3 way) {
  float up = max(way.y, 0.0), sunward = max(dot(way, sun), 0.0);
  vec3 colour = mix(horizon, vec3(0.2, 0.45, 0.85), 1.0 - exp(-7.0 * up));
  colour = mix(colour, vec3(0.06, 0.22, 0.62), smoothstep(0.1, 0.9, up));
  return colour + vec3(1.0, 0.75, 0.4) * 0.4 * pow(sunward, 14.0) * smoothstep(0.0, 0.2, up);
}

vec3 cloudySky(vec3 way) {
  vec2 at = way.xz / (max(way.y, 0.0) + 0.14) * 0.13 + clock * 0.0012;
  float cloud = texture2D(noise, at).b, sunward = texture2D(noise, at + sun.xz * 0.012).b;
  float cover = smoothstep(0.53, 0.68, cloud) * smoothstep(0.01, 0.14, way.y);
  float light = clamp(0.8 + 5.0 * (cloud - sunward) - 1.6 * (cloud - 0.6), 0.0, 1.0);
  vec3 sky = clearSky(way) + vec3(3.0, 2.6, 2.0) * pow(max(dot(way, sun), 0.0), 1800.0);
  return mix(sky, mix(vec3(0.55, 0.63, 0.76), vec3(1.0, 0.98, 0.95), light), 0.92 * cover);
}
