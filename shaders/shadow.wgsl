// Depth as the sun sees it.

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(1) @binding(0) var still_depth: texture_2d<f32>;

@vertex
fn caster(
    @location(0) at: vec3f,
    @location(4) x: vec4f,
    @location(5) y: vec4f,
    @location(6) z: vec4f,
) -> @builtin(position) vec4f {
    let local = vec4f(at, 1.0);
    return clip_from_world * vec4f(dot(x, local), dot(y, local), dot(z, local), 1.0);
}

// A rectangle, given by two corners in clip space, as a strip of two triangles.
@vertex
fn rectangle(@builtin(vertex_index) corner: u32, @location(0) corners: vec4f) -> @builtin(position) vec4f {
    return vec4f(mix(corners.xy, corners.zw, vec2f(f32(corner & 1u), f32(corner >> 1u))), 0.0, 1.0);
}

// Wipes away moving shadows by putting the still ones back.
@fragment
fn restore(@builtin(position) texel: vec4f) -> @builtin(frag_depth) f32 {
    return textureLoad(still_depth, vec2i(texel.xy), 0).r;
}
