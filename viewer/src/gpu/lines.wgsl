// Lines of a fixed width on the screen, each two triangles.

struct Segment {
    @builtin(vertex_index) index: u32,
    // With the width, in points.
    @location(0) start: vec4f,
    @location(1) end: vec3f,
    @location(2) colour: vec4f,
}

struct Stroke {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

// Moves an end that is behind the eye along the line, to just in front of it.
fn in_front(end: vec4f, other: vec4f) -> vec4f {
    let nearest = 1.1 * globals.back.w;
    return select(end, mix(end, other, (nearest - end.w) / (other.w - end.w)), end.w < nearest && other.w > nearest);
}

@vertex
fn line_vertex(in: Segment) -> Stroke {
    let start = in_front(project(in.start.xyz), project(in.end));
    let end = in_front(project(in.end), project(in.start.xyz));
    let run = (end.xy / end.w - start.xy / start.w) * globals.half_size;
    let along = select(vec2f(1.0, 0.0), normalize(run), dot(run, run) > 1e-6);
    let corner = vec2f(f32((0x32u >> in.index) & 1u), f32((0x2cu >> in.index) & 1u)) * 2.0 - 1.0;
    let offset = (along * corner.x + vec2f(-along.y, along.x) * corner.y) * 0.5 * in.start.w / globals.half_size;
    let clip = select(start, end, corner.x > 0.0);
    return Stroke(vec4f(clip.xy + offset * clip.w, clip.z * 1.004, clip.w), vec4f(in.colour.rgb, 1.0) * in.colour.a);
}

@fragment
fn line_fragment(in: Stroke) -> @location(0) vec4f {
    return in.colour;
}

@fragment
fn hidden_line_fragment(in: Stroke) -> @location(0) vec4f {
    return in.colour * 0.55;
}
