// Everything that the eye sees of a scene. Light and haze are worked out at the vertices, once in sun and once in
// shadow, so that a fragment only has to choose between the two. Colours are sRGB throughout.

// How many times a fragment samples the shadow map: 0, 1 or 4.
override SHADOW_TAPS: u32;
override TEXTURED: bool;

struct Peephole {
    // The unit vector from the eye, and the distance.
    ray: vec4f,
    // Radius, floor, and how open it is.
    shape: vec4f,
}

struct Globals {
    clip_from_world: mat4x4f,
    shadow_from_world: mat4x4f,
    eye: vec3f,
    time: f32,
    to_sun: vec3f,
    shadow_texel_metres: f32,
    sun: vec3f,
    shadow_texel: f32,
    sky: vec3f,
    haze_start: f32,
    bounce: vec3f,
    haze_distance: f32,
    haze: vec3f,
    peephole_count: f32,
    deep_water: vec3f,
    // The width of a pixel a metre from the eye.
    pixel: f32,
    shallow_water: vec3f,
    peepholes: array<Peephole, 8>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Vertex {
    @location(0) at: vec3f,
    // The fourth is how much of the tint it takes.
    @location(1) normal: vec4f,
    @location(2) colour: vec4f,
    @location(3) uv: vec2f,
    // The rows of the instance's transform.
    @location(4) x: vec4f,
    @location(5) y: vec4f,
    @location(6) z: vec4f,
    @location(7) tint: vec4f,
    // Glow, and how much haze applies.
    @location(8) style: vec4f,
}

// Texture coordinates ride in spare fourth places: a software rasteriser pays for each vector of each triangle.
struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) sunlit: vec4f,
    @location(1) shaded_u: vec4f,
    @location(2) shadow_v: vec4f,
    // The position, and how much the surface faces up.
    @location(3) world: vec4f,
}

fn world_position(v: Vertex) -> vec3f {
    let at = vec4f(v.at, 1.0);
    return vec3f(dot(v.x, at), dot(v.y, at), dot(v.z, at));
}

fn world_normal(v: Vertex) -> vec3f {
    let cofactors = mat3x3f(cross(v.y.xyz, v.z.xyz), cross(v.z.xyz, v.x.xyz), cross(v.x.xyz, v.y.xyz));
    return normalize(v.normal.xyz * cofactors);
}

// `haze` is where it starts, and how much farther it takes to hide half of a thing.
fn haze_at(range: f32, haze: vec2f) -> f32 {
    let depth = max(range - haze.x, 0.0);
    return depth / (depth + haze.y);
}

@vertex
fn surface(v: Vertex) -> Surface {
    let world = world_position(v);
    let normal = world_normal(v);
    let colour = v.colour.rgb * mix(vec3f(1.0), v.tint.rgb, v.normal.w);
    let facing = dot(normal, globals.to_sun);
    let to_eye = globals.eye - world;
    let range = length(to_eye);
    // Walls that face the eye get a fill light, so that a stone against the sun is still bright.
    let fill = 0.16 * saturate(dot(normal, to_eye) / range) * (1.0 - abs(normal.y));
    let ambient = mix(globals.bounce, globals.sky, normal.y * 0.5 + 0.5) * (1.0 + 0.1 * facing);
    let direct = globals.sun * saturate(facing * (1.6 - 0.6 * abs(facing))) * (1.0 - 1.5 * fill);
    let haze = haze_at(range, vec2f(globals.haze_start, globals.haze_distance)) * v.style.y;
    let shaded = mix(colour * mix(ambient + fill, vec3f(1.0), v.style.x), globals.haze, haze);
    let sunlit = shaded + colour * direct * (1.0 - v.style.x) * (1.0 - haze);
    // Looking up a little way out from the surface keeps it from shadowing itself.
    let shadow = globals.shadow_from_world * vec4f(world + normal * globals.shadow_texel_metres * 1.7, 1.0);
    return Surface(
        globals.clip_from_world * vec4f(world, 1.0),
        vec4f(sunlit, v.colour.a * v.tint.a),
        vec4f(shaded, v.uv.x),
        vec4f(shadow.xyz, v.uv.y),
        vec4f(world, normal.y),
    );
}

fn shadow_tap(at: vec3f, offset: vec2f) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + offset * globals.shadow_texel, at.z);
}

fn sunlight(at: vec3f) -> f32 {
    if SHADOW_TAPS == 0u {
        return 1.0;
    }
    if SHADOW_TAPS == 1u {
        return shadow_tap(at, vec2f(0.0));
    }
    let near = shadow_tap(at, vec2f(0.9, 0.35)) + shadow_tap(at, vec2f(-0.9, -0.35));
    return (near + shadow_tap(at, vec2f(-0.35, 0.9)) + shadow_tap(at, vec2f(0.35, -0.9))) / 4.0;
}

fn shade(s: Surface) -> vec4f {
    var colour = mix(s.shaded_u.rgb, s.sunlit.rgb, sunlight(s.shadow_v.xyz));
    if TEXTURED {
        let texel = textureSample(picture, picture_sampler, vec2f(s.shaded_u.w, s.shadow_v.w));
        if texel.a < 0.5 {
            discard;
        }
        colour *= texel.rgb;
    }
    return vec4f(colour, s.sunlit.a);
}

@fragment
fn plain(s: Surface) -> @location(0) vec4f {
    return shade(s);
}

// How far inside a peephole a point is, from 0 to 1.
fn faded(world: vec3f) -> f32 {
    let offset = world - globals.eye;
    var most = 0.0;
    for (var i = 0; i < i32(globals.peephole_count); i++) {
        let hole = globals.peepholes[i];
        let along = max(dot(offset, hole.ray.xyz), 0.01);
        let aside = length(offset - hole.ray.xyz * along) * hole.ray.w / along;
        let inside = saturate((1.5 - aside / hole.shape.x) * 2.5);
        let from_centre = offset - hole.ray.xyz * hole.ray.w;
        // On the eye's side of the subject, or well over it: a wall just behind it stays.
        let before = saturate(3.0 * max(-dot(from_centre.xz, hole.ray.xz), hole.ray.w - along - hole.shape.x));
        let above = saturate((world.y - hole.shape.y - 0.15) * 5.0);
        most = max(most, inside * before * above * hole.shape.z);
    }
    return most;
}

// Scenery with the peepholes cut out. Where that opens a solid, its bottom shows dark, like a cut through earth.
@fragment
fn cut(s: Surface, @builtin(front_facing) outside: bool) -> @location(0) vec4f {
    let colour = shade(s);
    if faded(s.world.xyz) > 0.0 || (!outside && s.world.w > -0.99) {
        discard;
    }
    return select(vec4f(0.2, 0.17, 0.22, 1.0), colour, outside);
}

// What `cut` left out, as a thin veil.
@fragment
fn veil(s: Surface) -> @location(0) vec4f {
    let colour = shade(s);
    let fade = faded(s.world.xyz);
    return vec4f(colour.rgb, select(0.0, 1.0 - 0.88 * fade, fade > 0.0));
}

// Like a sine with a period of 1, at a fraction of the cost.
fn wave(phase: f32) -> f32 {
    let x = fract(phase) * 2.0 - 1.0;
    return 4.0 * x * (1.0 - abs(x));
}

// A software rasteriser reads a uniform far more slowly than a flat input, and water can fill the picture.
struct Water {
    @builtin(position) clip: vec4f,
    @location(0) from_eye_shore: vec4f,
    @location(1) shadow: vec3f,
    @location(2) plan: vec2f,
    @location(3) @interpolate(flat, either) deep_time: vec4f,
    @location(4) @interpolate(flat, either) shallow_blur: vec4f,
    @location(5) @interpolate(flat, either) haze: vec3f,
    @location(6) @interpolate(flat, either) haze_range: vec2f,
}

@vertex
fn water_corner(v: Vertex) -> Water {
    let world = world_position(v);
    return Water(
        globals.clip_from_world * vec4f(world, 1.0),
        vec4f(world - globals.eye, v.uv.x),
        (globals.shadow_from_world * vec4f(world, 1.0)).xyz,
        world.xz,
        vec4f(globals.deep_water, globals.time),
        vec4f(globals.shallow_water, globals.pixel / max(abs(globals.eye.y - world.y), 1.0)),
        globals.haze,
        vec2f(globals.haze_start, globals.haze_distance),
    );
}

@fragment
fn water(w: Water) -> @location(0) vec4f {
    let p = w.plan;
    let t = w.deep_time.w;
    let range_squared = dot(w.from_eye_shore.xyz, w.from_eye_shore.xyz);
    // Metres of water under one pixel, along the line of sight. Detail finer than that would sparkle.
    let blur = w.shallow_blur.w * range_squared;
    let sharpness = 1.0 / (0.03 + blur);
    let clear = saturate(1.0 - blur * 1.2);
    let swell = (wave(p.x * 0.043 + p.y * 0.021 + t * 0.03) + wave(p.y * 0.057 - p.x * 0.017 - t * 0.04)) * clear;
    let chop = wave(p.x * 0.19 - p.y * 0.07 + swell * 0.2 + t * 0.07);
    let ripple = wave(p.y * 0.36 + p.x * 0.11 + chop * 0.14 + swell * 0.45 - t * 0.11) * clear;
    let crest = saturate((ripple + chop * 0.33 + swell * 0.06 - 1.24) * sharpness);

    let shore = w.from_eye_shore.w;
    let shallows = saturate(1.0 - shore * 0.25);
    let lap = shore + chop * 0.09 + ripple * 0.05;
    let rim = saturate((0.42 - lap) * sharpness);
    let ring = saturate((wave(lap * 0.75 + t * 0.16) - 0.8) * sharpness * 0.4) * saturate(1.0 - shore * 0.45);
    let tone = shallows * shallows + (0.12 + swell * 0.04 + ripple * 0.035) * (1.0 - shallows);
    let body = mix(w.deep_time.rgb, w.shallow_blur.rgb, tone);
    let colour = mix(body, vec3f(1.0), max(rim * 0.9, max(ring * 0.7, crest * 0.4)));
    let light = mix(vec3f(0.76, 0.83, 0.9), vec3f(1.0), sunlight(w.shadow));
    return vec4f(mix(colour * light, w.haze, haze_at(sqrt(range_squared), w.haze_range)), 1.0);
}

struct Flat {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

// Metres by which a figure must be behind something to count as hidden, so that feet in grass do not.
const HIDDEN_DEPTH = 0.45;

@vertex
fn silhouette(v: Vertex) -> Flat {
    let world = world_position(v);
    let to_eye = normalize(globals.eye - world);
    let rim = 1.0 - saturate(dot(world_normal(v), to_eye));
    let colour = mix(v.tint.rgb, vec3f(1.0), 0.12 + rim * rim * 0.2);
    return Flat(globals.clip_from_world * vec4f(world + to_eye * HIDDEN_DEPTH, 1.0), vec4f(colour, 1.0));
}

@vertex
fn line_end(@location(0) at: vec3f, @location(2) colour: vec4f) -> Flat {
    return Flat(globals.clip_from_world * vec4f(at, 1.0), colour);
}

@fragment
fn unlit(f: Flat) -> @location(0) vec4f {
    return f.colour;
}
