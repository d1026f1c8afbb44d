// The simulated surface at any place, from `tw_sea` and maps of what it needs.
uniform vec2 origin;
uniform highp sampler2D groundMap;
uniform sampler2D exposureMap;
uniform vec3 groundGrid;     // The x and z of the first sample, and the cell.
uniform vec3 exposureSquare; // The x and z of the map's corner, and its width.

// Each cell is two triangles, as in the simulation.
float groundAt(vec2 place) {
  ivec2 last = textureSize(groundMap, 0) - 1;
  vec2 at = clamp((place - groundGrid.xy) / groundGrid.z, vec2(0.0), vec2(last));
  ivec2 cell = ivec2(at);
  vec2 part = at - vec2(cell);
  ivec2 aside = part.x > part.y ? ivec2(1, 0) : ivec2(0, 1);
  float first = texelFetch(groundMap, cell, 0).r;
  float middle = texelFetch(groundMap, min(cell + aside, last), 0).r;
  float across = texelFetch(groundMap, min(cell + 1, last), 0).r;
  return first + (middle - first) * max(part.x, part.y) + (across - middle) * min(part.x, part.y);
}

vec3 surfaceAt(vec2 place, float ground) {
  if (tw_count == 0) {
    return vec3(tw_surface, 0.0, 0.0);
  }
  vec2 at = (place - exposureSquare.xy) / exposureSquare.z;
  float beyond = smoothstep(0.45, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
  return tw_sea(place - origin, ground, mix(textureLod(exposureMap, at, 0.0).r, 1.0, beyond));
}
