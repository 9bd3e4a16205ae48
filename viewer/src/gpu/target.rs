//! The textures that a picture is drawn into.

use wgpu::TextureUsages;

pub const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;

/// Those that pictures of one size share. Each is then resolved into an image of its own.
pub struct Target {
    pub size: [u32; 2],
    pub colour: wgpu::TextureView,
    pub depth: wgpu::TextureView,
}

impl Target {
    pub fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        let [colour, depth] = [COLOUR, DEPTH].map(|format| texture(device, size, format, SAMPLES));
        Self { size, colour, depth }
    }
}

/// One to draw into. With a single sample, it can be read too.
pub fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    samples: u32,
) -> wgpu::TextureView {
    let reading = if samples == 1 { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | reading,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// Clears to the depth of infinity.
pub fn cleared(view: &wgpu::TextureView, store: wgpu::StoreOp) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}
