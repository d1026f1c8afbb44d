// A grid about `origin` whose cells widen with distance. Its y is each vertex's cell.
#include <common>
#include <fog_pars_vertex>
#include <shadowmap_pars_vertex>

uniform vec4 bounds; // West, north, east and south.
uniform float shortestWave;
varying vec3 place;

void main() {
  vec2 at = clamp(origin + position.xz, bounds.xy, bounds.zw);
  // Where the cells are too wide to carry the waves, only their shading is left.
  float carried = 1.0 - smoothstep(0.4 * shortestWave + 1.0, 1.2 * shortestWave + 4.0, position.y);
  float height = carried > 0.0 && tw_count > 0 ? surfaceAt(at, groundAt(at)).x : tw_surface;
  place = vec3(at.x, mix(tw_surface, height, carried), at.y);

  vec4 worldPosition = vec4(place, 1.0);
  vec4 mvPosition = viewMatrix * worldPosition;
  vec3 transformedNormal = viewMatrix[1].xyz;
  gl_Position = projectionMatrix * mvPosition;
  #include <shadowmap_vertex>
  #include <fog_vertex>
}
