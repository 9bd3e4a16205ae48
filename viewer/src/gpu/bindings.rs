//! What the shaders read beside their vertices: the globals, and the shadow map.

use super::target::{DEPTH, texture};
use crate::draw::{Globals, SHADOW_TEXELS};

pub struct Bindings {
    pub globals: wgpu::Buffer,
    pub shadow_map: wgpu::TextureView,
    /// Of those two.
    pub layouts: [wgpu::BindGroupLayout; 2],
    pub groups: [wgpu::BindGroup; 2],
}

impl Bindings {
    pub fn new(device: &wgpu::Device) -> Self {
        let globals = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Globals>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let shadow_map = texture(device, [SHADOW_TEXELS; 2], DEPTH, 1);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let ty = wgpu::BufferBindingType::Uniform;
        let uniform = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let depths = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let comparison = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let first = bind(device, &[(uniform, globals.as_entire_binding())]);
        let second = bind(
            device,
            &[
                (depths, wgpu::BindingResource::TextureView(&shadow_map)),
                (comparison, wgpu::BindingResource::Sampler(&sampler)),
            ],
        );
        Self { globals, shadow_map, layouts: [first.0, second.0], groups: [first.1, second.1] }
    }
}

fn bind(
    device: &wgpu::Device,
    resources: &[(wgpu::BindingType, wgpu::BindingResource<'_>)],
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let (mut kinds, mut entries) = (Vec::new(), Vec::new());
    for (binding, (ty, resource)) in (0..).zip(resources.iter().cloned()) {
        kinds.push(wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        });
        entries.push(wgpu::BindGroupEntry { binding, resource });
    }
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &kinds });
    let group =
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries });
    (layout, group)
}
