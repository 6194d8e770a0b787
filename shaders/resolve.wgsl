// Copies the drawn picture to its target, at the target's size and with its edges smoothed.

override SMOOTH_EDGES: bool;
// Filtering costs a software rasteriser three times a plain read, so it is kept for when the sizes differ.
override SCALED: bool;
// An sRGB target encodes what it is given, and the picture is encoded already.
override DECODE: bool;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Screen {
    @builtin(position) clip: vec4f,
    // In the picture's texels.
    @location(0) at: vec2f,
    @location(1) @interpolate(flat, either) size: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Screen {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    let size = vec2f(textureDimensions(picture));
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv * size, size);
}

fn tap(screen: Screen, offset: vec2f) -> vec3f {
    if SCALED {
        return textureSampleLevel(picture, bilinear, (screen.at + offset) / screen.size, 0.0).rgb;
    }
    return textureLoad(picture, vec2i(clamp(screen.at + offset, vec2f(0.0), screen.size - 0.5)), 0).rgb;
}

fn contrast(a: vec3f, b: vec3f) -> f32 {
    return dot(abs(a - b), vec3f(0.35, 0.45, 0.2));
}

// Blurs along an edge, which spreads each step of its staircase over three pixels and leaves it sharp across.
fn smoothed(screen: Screen, middle: vec3f) -> vec3f {
    let left = tap(screen, vec2f(-1.0, 0.0));
    let right = tap(screen, vec2f(1.0, 0.0));
    let above = tap(screen, vec2f(0.0, -1.0));
    let below = tap(screen, vec2f(0.0, 1.0));
    let upright = contrast(left, middle) + contrast(right, middle);
    let level = contrast(above, middle) + contrast(below, middle);
    // From 0 on a diagonal or a corner, where no way is along the edge, to 1 on a straight run.
    let straight = abs(level - upright) / (level + upright + 0.002);
    let run = (middle + select(above + below, left + right, level > upright)) / 3.0;
    let corner = middle * 0.4 + (left + right + above + below) * 0.15;
    return mix(corner, run, straight);
}

@fragment
fn resolve(screen: Screen) -> @location(0) vec4f {
    var colour = tap(screen, vec2f(0.0));
    if SMOOTH_EDGES {
        colour = smoothed(screen, colour);
    }
    if DECODE {
        colour = select(pow((colour + 0.055) / 1.055, vec3f(2.4)), colour / 12.92, colour <= vec3f(0.04045));
    }
    return vec4f(colour, 1.0);
}
