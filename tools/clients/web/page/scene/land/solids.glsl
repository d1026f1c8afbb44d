// Planks or masonry. The trait is 1 for planks that lie along x, 2 along z, and 0 for stone.
uniform sampler2D noise;

// 0 in a joint and 1 between, fading to plain where the joints are too fine to see.
float course(float along, float joint) {
  float blur = fwidth(along);
  float face = smoothstep(0.0, joint + blur, 0.5 - abs(fract(along) - 0.5));
  return mix(face, 1.0, smoothstep(0.15, 0.5, blur));
}

vec3 paint(vec3 place, vec3 facing, float trait) {
  bool level = abs(facing.y) > 0.7;
  vec2 at = level ? place.xz : vec2(abs(facing.x) > abs(facing.z) ? place.z : place.x, place.y);
  if (trait > 0.5) {
    at = level && trait > 1.5 ? at.yx : at;
    float plank = at.y / 0.3;
    float grain = texture2D(noise, vec2(at.x / 25.0, floor(plank) * 0.137)).b;
    return vec3(0.36, 0.23, 0.12) * (0.5 + grain) * mix(0.35, 1.0, course(plank, 0.07));
  }
  float row = at.y / 0.7, block = at.x / 1.5 + 0.5 * floor(row);
  float joints = course(row, 0.05) * course(block, 0.025);
  return vec3(0.44, 0.41, 0.36) * (0.6 + 0.8 * texture2D(noise, at / 11.0).b) * mix(0.6, 1.0, joints);
}
