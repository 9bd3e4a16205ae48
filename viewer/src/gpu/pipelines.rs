//! The shaders, and the state with which each pass draws.

use wgpu::CompareFunction::{Always, GreaterEqual, Less};

use super::target::{COLOUR, DEPTH, SAMPLES};
use crate::draw::{Instance, Line, Vertex};

const SHADERS: &str = concat!(include_str!("common.wgsl"), include_str!("solid.wgsl"), include_str!("lines.wgsl"));

const MESH: [wgpu::VertexBufferLayout<'_>; 2] = [
    buffer::<Vertex>(wgpu::VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4]),
    buffer::<Instance>(
        wgpu::VertexStepMode::Instance,
        &wgpu::vertex_attr_array![2 => Float32x4, 3 => Float32x4, 4 => Float32x3, 5 => Unorm8x4, 6 => Uint32],
    ),
];
const LINES: [wgpu::VertexBufferLayout<'_>; 1] = [buffer::<Line>(
    wgpu::VertexStepMode::Instance,
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Unorm8x4],
)];

const fn buffer<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}

pub struct Pipelines {
    pub shadow: wgpu::RenderPipeline,
    pub sky: wgpu::RenderPipeline,
    pub solid: wgpu::RenderPipeline,
    pub clear: wgpu::RenderPipeline,
    /// For the parts of lines that are hidden, and for the rest.
    pub lines: [wgpu::RenderPipeline; 2],
}

#[derive(Clone, Copy)]
struct Recipe<'a> {
    vertex: &'a str,
    /// Without one, it draws into the shadow map.
    fragment: Option<&'a str>,
    buffers: &'a [wgpu::VertexBufferLayout<'a>],
    test: wgpu::CompareFunction,
    is_opaque: bool,
}

impl Pipelines {
    /// The layouts are those of the globals and of the shadow map.
    pub fn new(device: &wgpu::Device, layouts: [&wgpu::BindGroupLayout; 2]) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SHADERS.into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let build = |recipe| build(device, &module, layouts, recipe);
        let fragment = Some("solid_fragment");
        let solid = Recipe { vertex: "solid_vertex", fragment, buffers: &MESH, test: GreaterEqual, is_opaque: true };
        let clear = Recipe { is_opaque: false, ..solid };
        let line = Recipe { vertex: "line_vertex", fragment: Some("line_fragment"), buffers: &LINES, ..clear };
        Self {
            shadow: build(Recipe { vertex: "shadow_vertex", fragment: None, ..solid }),
            sky: build(Recipe {
                vertex: "sky_vertex",
                fragment: Some("sky_fragment"),
                buffers: &[],
                test: Always,
                ..solid
            }),
            solid: build(solid),
            clear: build(clear),
            lines: [build(Recipe { fragment: Some("hidden_line_fragment"), test: Less, ..line }), build(line)],
        }
    }
}

fn build(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    layouts: [&wgpu::BindGroupLayout; 2],
    Recipe { vertex, fragment, buffers, test, is_opaque }: Recipe<'_>,
) -> wgpu::RenderPipeline {
    let bind_group_layouts = &layouts.map(Some)[..if fragment.is_some() { 2 } else { 1 }];
    let layout =
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
    let blend = (!is_opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets = &[Some(wgpu::ColorTargetState { blend, ..COLOUR.into() })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(vertex),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            buffers,
            compilation_options: Default::default(),
        },
        fragment: fragment.map(|name| wgpu::FragmentState {
            module,
            entry_point: Some(name),
            targets,
            compilation_options: Default::default(),
        }),
        primitive: wgpu::PrimitiveState { cull_mode: is_opaque.then_some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(is_opaque),
            depth_compare: Some(test),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState {
            count: if fragment.is_some() { SAMPLES } else { 1 },
            ..Default::default()
        },
        multiview_mask: None,
        cache: None,
    })
}
