// Copies the drawn picture to its target, at the target's size and with its edges smoothed.

override SMOOTH_EDGES: bool;
// An sRGB target encodes what it is given, and the picture is encoded already.
override DECODE: bool;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Screen {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) texel: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Screen {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv, 1.0 / vec2f(textureDimensions(picture)));
}

fn tap(uv: vec2f) -> vec3f {
    return textureSampleLevel(picture, bilinear, uv, 0.0).rgb;
}

fn brightness(uv: vec2f) -> f32 {
    return dot(tap(uv), vec3f(0.35, 0.5, 0.15));
}

// Finds the slope of brightness from three taps, and blurs square to it: along an edge, never across one.
fn smoothed(uv: vec2f, texel: vec2f) -> vec3f {
    let a = brightness(uv + texel * vec2f(-0.5, -0.5));
    let b = brightness(uv + texel * vec2f(0.5, -0.5));
    let c = brightness(uv + texel * vec2f(-0.5, 0.5));
    let d = brightness(uv + texel * vec2f(0.5, 0.5));
    let along = vec2f(c + d - a - b, a + c - b - d);
    let reach = clamp(along / (min(abs(along.x), abs(along.y)) + 0.06), vec2f(-2.0), vec2f(2.0)) * texel * 0.45;
    return (tap(uv + reach) + tap(uv - reach)) / 2.0;
}

@fragment
fn resolve(screen: Screen) -> @location(0) vec4f {
    var colour: vec3f;
    if SMOOTH_EDGES {
        colour = smoothed(screen.uv, screen.texel);
    } else {
        colour = tap(screen.uv);
    }
    if DECODE {
        colour = select(pow((colour + 0.055) / 1.055, vec3f(2.4)), colour / 12.92, colour <= vec3f(0.04045));
    }
    return vec4f(colour, 1.0);
}
