// The surface that Truewake simulates, for GLSL 1.20 and GLSL ES 3.00 or later.
// Set the uniforms in each frame, from tw_client_get_waves.

uniform float tw_surface;
uniform float tw_fade_depth;
uniform int tw_count;
uniform vec4 tw_trains[16];

// Gives the height, and the slopes east and south without the little that fading adds to them.
//
// `offset` is the point's x and z, less the origin that the waves were asked for. `ground` and
// `exposure` are tw_client_probe's there. They never change, so bake them into a mesh or a texture.
vec3 tw_sea(vec2 offset, float ground, float exposure) {
    const float turn = 6.28318531;
    vec3 sum = vec3(0.0, 0.0, 0.0);
    for (int i = 0; i < tw_count; i++) {
        vec4 train = tw_trains[i];
        float angle = turn * fract(dot(train.xy, offset) + train.z);
        sum += train.w * vec3(sin(angle), turn * cos(angle) * train.xy);
    }
    float share = exposure * smoothstep(0.0, tw_fade_depth, tw_surface - ground);
    return vec3(tw_surface, 0.0, 0.0) + share * sum;
}
