#include <common>
#include <fog_pars_fragment>
#include <lights_pars_begin>
#include <shadowmap_pars_fragment>
#include <shadowmask_pars_fragment>

uniform vec2 drift;  // How far the current has carried the surface.
uniform vec2 walls;  // The level's half size.
uniform float breeze, swell;
uniform sampler2D wakeMap, mirrorMap;
uniform vec3 wakeSquare;
uniform mat4 mirrorMatrix;
varying vec3 place;

#ifdef OUTLINED
// This body's edges, and after them those of the lower bodies that are cut out of it.
uniform vec4 edges[MAX_EDGES];
uniform ivec2 edgeCounts;

bool within(int from, int to) {
  bool inside = false;
  for (int i = from; i < to; i++) {
    vec4 edge = edges[i];
    if (edge.y > place.z != edge.w > place.z) {
      inside = inside != place.x < mix(edge.x, edge.z, (place.z - edge.y) / (edge.w - edge.y));
    }
  }
  return inside;
}
#endif

// Foam, and the slope east and south.
vec3 wakeAt(vec2 at) {
  at = (at - wakeSquare.xy) / wakeSquare.z;
  float fade = 1.0 - smoothstep(0.4, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
  vec2 here = textureLod(wakeMap, at, 0.0).rg, reach = vec2(0.5 / wakeSquare.z, 0.0);
  vec2 beside = vec2(textureLod(wakeMap, at + reach, 0.0).g, textureLod(wakeMap, at + reach.yx, 0.0).g);
  return fade * vec3(here.r, 0.55 * (beside - here.g));
}

vec3 reflection(vec3 way, vec2 slope) {
  vec3 sky = clearSky(vec3(way.x, abs(way.y) + 0.03, way.z));
#ifdef MIRRORED
  vec4 at = mirrorMatrix * vec4(place.x, tw_surface, place.z, 1.0);
  vec4 seen = texture2D(mirrorMap, at.xy / at.w * 0.5 + 0.5 + slope * vec2(0.06, 0.14));
  sky = sky * (1.0 - seen.a) + seen.rgb;
#endif
  return sky;
}

vec4 shadeLava(vec2 at) {
  vec4 crust = texture2D(noise, at / 45.0 + 0.03 * texture2D(noise, at / 70.0 + clock * 0.004).rg);
  float heat = smoothstep(0.35, 0.9, crust.a + crust.b - 0.5);
  return vec4(mix(vec3(0.04, 0.01, 0.01), vec3(1.4, 0.2, 0.01), heat) + vec3(0.0, 0.4, 0.03) * pow(heat, 5.0), 1.0);
}

vec4 shadeWater(vec2 at) {
  float ground = groundAt(place.xz), away = distance(cameraPosition, place);
  vec3 sea = surfaceAt(place.xz, ground), wake = wakeAt(place.xz);
  vec3 toEye = (cameraPosition - place) / away;
  float depth = max(sea.x - ground, 0.0), sunlit = getShadowMask();

  vec4 broad = texture2D(noise, at / 97.0 + clock * vec2(0.006, 0.003));
  vec4 middle = texture2D(noise, at.yx / 29.0 - clock * vec2(0.013, 0.009));
  vec4 fine = texture2D(noise, at / 8.3 + 0.04 * middle.rg + clock * vec2(-0.021, 0.028));
  vec2 ripples = 0.5 * (broad.rg - 0.5) + 0.7 * (middle.gr - 0.5) + 0.6 * (fine.rg - 0.5);
  vec2 slope = sea.yz * 1.5 / (1.0 + away / 500.0) + wake.yz + breeze * (0.5 + broad.b) * ripples;
  vec3 facing = normalize(vec3(-slope.x, 1.0, -slope.y));

  // What comes up out of the water. Crests are thin, so they pass more light.
  float crest = (sea.x - tw_surface) / (swell + 0.05) / (1.0 + away / 300.0);
  vec3 body = mix(vec3(0.04, 0.46, 0.43), vec3(0.003, 0.085, 0.19), 1.0 - exp(-0.2 * depth));
  body += vec3(0.0, 0.07, 0.06) * (smoothstep(-0.3, 1.0, crest) + 2.2 * wake.x);
  body *= (0.45 + 0.95 * dot(facing, sun)) * mix(0.62, 1.0, sunlit);
  // The eye reads a swell by its dark troughs and faces, and the green light in its crests.
  float rolling = smoothstep(0.05, 0.5, swell), face = -dot(sea.yz, normalize(toEye.xz + 1e-5));
  body *= 1.0 + rolling * clamp(0.65 * crest - 2.2 * face / (1.0 + away / 300.0), -0.65, 0.6);
  body += rolling * vec3(0.0, 0.1, 0.06) * smoothstep(0.1, 0.9, crest);
  float murk = 1.0 - exp(-depth * (0.3 + 0.07 / max(toEye.y, 0.05)));

  // What bounces off it.
  vec3 bounce = reflect(-toEye, facing);
  float fresnel = 0.03 + 0.62 * pow(1.0 - clamp(dot(facing, toEye), 0.0, 1.0), 4.5);
  float glint = sunlit * 1.3 * pow(max(dot(bounce, sun), 0.0), 1400.0);
  vec4 colour = mix(vec4(body * murk, murk), vec4(reflection(bounce, slope), 1.0), fresnel);
  colour.rgb += vec3(1.0, 0.9, 0.7) * glint;

  // Foam: of wakes, of the surf, and of whitecaps.
  float surge = sin(7.0 * depth + 1.3 * clock + 14.0 * broad.b);
  float froth = max(wake.x, (1.0 - smoothstep(0.0, 0.7, depth)) * (0.52 + 0.22 * surge));
  froth = max(froth, smoothstep(0.35, 0.9, crest) * smoothstep(0.2, 0.7, swell) * 1.25 * middle.b);
  float bubbles = texture2D(noise, at / 2.9 + 0.05 * fine.rg).a;
  float foam = smoothstep(0.0, 0.8, 1.15 * froth - 1.1 + 0.45 * fine.a + 0.45 * fine.b + 0.5 * bubbles);
  foam *= smoothstep(0.0, 0.15, froth);
  colour = mix(colour, vec4(vec3(0.93, 0.97, 1.0) * mix(0.62, 1.0, sunlit), 1.0), 0.92 * foam);

  // A dashed line marks the level's walls.
  vec2 past = abs(place.xz) - walls;
  float dash = step(abs(max(past.x, past.y)), 0.5) * step(fract((place.x + place.z) / 6.0), 0.6);
  colour = mix(colour, vec4(1.0, 0.35, 0.05, 1.0), dash * (1.0 - smoothstep(50.0, 120.0, away)));
  return vec4(colour.rgb / colour.a, colour.a * smoothstep(0.0, 0.05, depth));
}

void main() {
#ifdef OUTLINED
  if ((edgeCounts.x > 0 && !within(0, edgeCounts.x)) || within(edgeCounts.x, edgeCounts.y)) {
    discard;
  }
#endif
#ifdef LAVA
  gl_FragColor = shadeLava(place.xz - drift);
#else
  gl_FragColor = shadeWater(place.xz - drift);
#endif
  #include <colorspace_fragment>
  #include <fog_fragment>
}
