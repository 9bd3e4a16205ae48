// What all the shaders share. Places are from the eye, along the world's axes. Depth is 1 at the nearest and 0 at
// infinity, which spreads a float's precision evenly over all distances.

struct Globals {
    right: vec4f,
    up: vec4f,
    back: vec4f,
    sun_right: vec4f,
    sun_up: vec4f,
    sun: vec4f,
    phase: vec3f,
    distance: f32,
    half_size: vec2f,
    shadow_reach: f32,
    shadow_texel: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;

fn project(place: vec3f) -> vec4f {
    let across = vec2f(dot(place, globals.right.xyz) * globals.right.w, dot(place, globals.up.xyz) * globals.up.w);
    return vec4f(across, globals.back.w, -dot(place, globals.back.xyz));
}

fn to_linear(colour: vec3f) -> vec3f {
    return colour * colour;
}

fn to_screen(light: vec3f) -> vec3f {
    return sqrt(max(light, vec3f(0.0)));
}

fn sky(direction: vec3f) -> vec3f {
    let far = select(vec3f(0.035, 0.045, 0.065), vec3f(0.05, 0.085, 0.17), direction.y > 0.0);
    return mix(vec3f(0.16, 0.2, 0.27), far, smoothstep(0.0, 0.7, abs(direction.y)));
}

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let across = globals.right.xyz * corner.x / globals.right.w + globals.up.xyz * corner.y / globals.up.w;
    return Backdrop(vec4f(corner, 0.0, 1.0), across - globals.back.xyz);
}

@fragment
fn sky_fragment(in: Backdrop) -> @location(0) vec4f {
    return vec4f(to_screen(sky(normalize(in.direction))), 1.0);
}
