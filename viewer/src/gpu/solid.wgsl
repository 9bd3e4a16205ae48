// Instances of meshes: their shadows, their light, and the patterns that show their size and their turning.

const EDGES = 1u;
const QUARTERS = 2u;
const GRID = 4u;
const FACETS = 8u;
const OUTLINE = 16u;
const GHOST = 32u;
const WATER = 64u;
const BACKS = 128u;
const PLANE = 256u;

@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

struct Corner {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) offset: vec4f,
    @location(3) rotation: vec4f,
    @location(4) scale: vec3f,
    @location(5) colour: vec4f,
    @location(6) finish: u32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
    @location(1) normal: vec3f,
    // In the mesh, or for facets in the triangle.
    @location(2) local: vec3f,
    @location(3) @interpolate(flat, either) colour: vec4f,
    @location(4) @interpolate(flat, either) finish: u32,
}

fn turn(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn place_of(in: Corner) -> vec3f {
    return in.offset.xyz + turn(in.rotation, in.position * in.scale + vec3f(0.0, in.normal.w * in.offset.w, 0.0));
}

// The map is 16 times as deep as it is wide, so that what is high above still casts its shadow.
fn seen_by_sun(place: vec3f) -> vec3f {
    let along = vec3f(dot(place, globals.sun_right.xyz), dot(place, globals.sun_up.xyz), dot(place, globals.sun.xyz));
    let from_middle = (along - vec3f(globals.sun_right.w, globals.sun_up.w, globals.sun.w)) / globals.shadow_reach;
    return vec3f(from_middle.xy, 0.5 + from_middle.z / 32.0);
}

@vertex
fn shadow_vertex(in: Corner) -> @builtin(position) vec4f {
    return select(vec4f(seen_by_sun(place_of(in)), 1.0), vec4f(2.0, 2.0, 2.0, 1.0), (in.finish & PLANE) != 0u);
}

@vertex
fn solid_vertex(in: Corner) -> Surface {
    let place = place_of(in);
    var clip = project(place);
    // What is see-through wins against a solid in the same place.
    clip.z *= select(1.0, 1.0005, in.colour.a < 1.0);
    let weights = vec3f(vec3u(in.index % 3u) == vec3u(0u, 1u, 2u));
    let local = select(in.position, weights, (in.finish & FACETS) != 0u);
    return Surface(clip, place, turn(in.rotation, normalize(in.normal.xyz / in.scale)), local, in.colour, in.finish);
}

fn sunlight(place: vec3f, normal: vec3f) -> f32 {
    let seen = seen_by_sun(place + (normal * 1.8 + globals.sun.xyz) * globals.shadow_texel);
    let middle = seen.xy * vec2f(0.5, -0.5) + 0.5;
    let spread = 0.35 * globals.shadow_texel / globals.shadow_reach;
    var lit = 0.0;
    for (var tap = 0u; tap < 4u; tap++) {
        let offset = vec2f(f32(tap & 1u), f32(tap >> 1u)) * 2.0 - 1.0;
        lit += 0.25 * textureSampleCompareLevel(shadow_map, shadow_sampler, middle + offset * spread, seen.z);
    }
    return mix(lit, 1.0, smoothstep(0.85, 1.0, max(abs(seen.x), abs(seen.y))));
}

// Lines a pixel wide where a coordinate is a multiple of the spacing. They fade as they crowd together.
fn rulings(place: vec3f, pixel: vec3f, normal: vec3f, spacing: f32) -> f32 {
    let gap = abs(fract(place / spacing + 0.5) - 0.5) * spacing;
    let each = saturate(1.0 - gap / pixel) * saturate(1.15 - 4.5 * pixel / spacing) * step(abs(normal), vec3f(0.7));
    return max(each.x, max(each.y, each.z));
}

@fragment
fn solid_fragment(in: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let pixel = max(fwidth(in.place), vec3f(1e-9));
    let local_pixel = max(fwidth(in.local), vec3f(1e-9));
    let towards = -normalize(in.place);
    let normal = normalize(in.normal) * select(-1.0, 1.0, is_front);
    let grazing = 1.0 - saturate(dot(normal, towards));
    var colour = to_linear(in.colour.rgb);
    var opacity = in.colour.a;

    // In pixels, to the nearest edge of a box. On a face one coordinate is at its end, and the next nearest counts.
    var to_edge = 1e9;
    if (in.finish & EDGES) != 0u {
        let gap = (1.0 - abs(in.local)) / local_pixel * step(abs(in.local), vec3f(0.99999));
        to_edge = max(min(gap.x, gap.y), min(max(gap.x, gap.y), gap.z));
    }
    let edge = saturate(1.4 - to_edge);
    if (in.finish & QUARTERS) != 0u {
        let sides = clamp(in.local.xz / local_pixel.xz, vec2f(-1.0), vec2f(1.0));
        colour *= 0.84 + 0.16 * sides.x * sides.y;
    }
    if (in.finish & FACETS) != 0u {
        let gap = in.local / local_pixel;
        let crowding = max(local_pixel.x, max(local_pixel.y, local_pixel.z));
        colour *= 1.0 - 0.3 * saturate(1.0 - min(gap.x, min(gap.y, gap.z))) * saturate(1.2 - 5.0 * crowding);
    }
    if (in.finish & (GRID | WATER)) != 0u {
        let place = in.place + globals.phase;
        colour *= 1.0 - 0.22 * rulings(place, pixel, normal, 1.0) - 0.25 * rulings(place, pixel, normal, 10.0);
    }

    let facing = saturate(dot(normal, globals.sun.xyz));
    let sun = sunlight(in.place, normal) * facing;
    let ambient = mix(vec3f(0.2, 0.19, 0.19), vec3f(0.34, 0.39, 0.48), 0.5 + 0.5 * normal.y) + 0.16 * (1.0 - grazing);
    let glint = pow(saturate(dot(normal, normalize(towards + globals.sun.xyz))), 48.0);
    var light = colour * (ambient + vec3f(0.78, 0.72, 0.6) * sun) + 0.12 * glint * sun;

    if (in.finish & GHOST) != 0u {
        light = colour;
        opacity = max(opacity * (0.6 + 2.4 * grazing * grazing * grazing), 0.9 * edge) * select(0.3, 1.0, is_front);
    } else if (in.finish & WATER) != 0u {
        light = mix(light, vec3f(0.35, 0.55, 0.8), 0.5 * pow(grazing, 4.0) + 0.5 * edge);
        opacity = (opacity + 0.3 * grazing * grazing) * select(0.45, 1.0, is_front);
    } else if opacity < 1.0 {
        opacity = min(opacity * (1.0 + 4.0 * edge + 2.0 * grazing * grazing), 0.9) * select(0.5, 1.0, is_front);
    } else {
        light *= 1.0 - 0.45 * edge;
    }
    if (in.finish & OUTLINE) != 0u {
        let is_flat = (in.finish & (EDGES | FACETS | PLANE)) != 0u;
        let rim = select(smoothstep(0.55, 0.75, grazing), saturate(2.4 - to_edge), is_flat);
        light = mix(light * 1.15 + 0.04, vec3f(1.0), rim);
    }
    if is_front && (in.finish & BACKS) != 0u {
        opacity = 0.0;
    }
    let haze = smoothstep(1.5, 14.0, length(in.place) / max(globals.distance, 10.0));
    return vec4f(to_screen(mix(light, sky(-towards), haze)) * opacity, opacity);
}
