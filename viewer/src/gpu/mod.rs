//! Draws packets with wgpu: the shadows, the sky, the solids, what is see-through, and then the lines.

mod bindings;
mod pipelines;
mod target;

use std::collections::BTreeMap;
use std::mem;

use bytemuck::Pod;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, StoreOp};

use self::bindings::Bindings;
use self::pipelines::Pipelines;
use self::target::{COLOUR, Target, cleared, texture};
use crate::draw::{Draw, Mesh, MeshKey, Packet};

/// More would not fit in a buffer, and could not be told apart.
const MOST_LINES: usize = 1 << 22;

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    bindings: Bindings,
    pipelines: Pipelines,
    target: Option<Target>,
    /// Those of the last picture.
    meshes: BTreeMap<MeshKey, Vec<Uploaded>>,
}

#[derive(Clone)]
struct Uploaded {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    count: u32,
}

impl Renderer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let bindings = Bindings::new(device);
        let pipelines = Pipelines::new(device, bindings.layouts.each_ref());
        Self {
            device: device.clone(),
            queue: queue.clone(),
            bindings,
            pipelines,
            target: None,
            meshes: BTreeMap::new(),
        }
    }

    /// A texture to draw into and to show, of this size in pixels or as near as the card allows.
    pub fn image(&self, size: [u32; 2]) -> wgpu::TextureView {
        let most = self.device.limits().max_texture_dimension_2d;
        texture(&self.device, size.map(|side| side.clamp(1, most)), COLOUR, 1)
    }

    pub fn render(&mut self, packet: &Packet, image: &wgpu::TextureView) {
        let size = [image.texture().width(), image.texture().height()];
        let target = self.target.take().filter(|it| it.size == size).unwrap_or_else(|| Target::new(&self.device, size));
        let mut known = mem::take(&mut self.meshes);
        let [solid, clear] = [&packet.solid, &packet.clear]
            .map(|draws| Vec::from_iter(draws.iter().map(|draw| self.meshes_of(draw, &mut known))));
        let lines = &packet.lines[..packet.lines.len().min(MOST_LINES)];
        let buffers = [self.upload(&packet.instances, BufferUsages::VERTEX), self.upload(lines, BufferUsages::VERTEX)];
        self.queue.write_buffer(&self.bindings.globals, 0, bytemuck::bytes_of(&packet.globals));

        let (Self { pipelines, bindings, .. }, mut encoder) =
            (&*self, self.device.create_command_encoder(&Default::default()));
        let depth_stencil_attachment = cleared(&bindings.shadow_map, StoreOp::Store);
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { depth_stencil_attachment, ..Default::default() });
        pass.set_bind_group(0, &bindings.groups[0], &[]);
        draw_all(&mut pass, &pipelines.shadow, &packet.solid, &solid, &buffers[0]);
        drop(pass);

        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: StoreOp::Discard };
        let colour = wgpu::RenderPassColorAttachment {
            view: &target.colour,
            depth_slice: None,
            resolve_target: Some(image),
            ops,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: cleared(&target.depth, StoreOp::Discard),
            ..Default::default()
        });
        (0..).zip(&bindings.groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        pass.set_pipeline(&pipelines.sky);
        pass.draw(0..3, 0..1);
        draw_all(&mut pass, &pipelines.solid, &packet.solid, &solid, &buffers[0]);
        draw_all(&mut pass, &pipelines.clear, &packet.clear, &clear, &buffers[0]);
        for pipeline in pipelines.lines.iter().filter(|_| !lines.is_empty()) {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, buffers[1].slice(..));
            pass.draw(0..6, 0..lines.len() as u32);
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.target = Some(target);
    }

    /// It takes what it can from the meshes that are `known` from the last picture.
    fn meshes_of(&mut self, draw: &Draw, known: &mut BTreeMap<MeshKey, Vec<Uploaded>>) -> Vec<Uploaded> {
        let upload = |mesh: &Mesh| Uploaded {
            vertices: self.upload(&mesh.vertices, BufferUsages::VERTEX),
            indices: self.upload(&mesh.indices, BufferUsages::INDEX),
            count: mesh.indices.len() as u32,
        };
        let fresh = || draw.meshes.iter().map(upload).collect();
        let Some(key) = draw.key else { return fresh() };
        let meshes = known.entry(key).or_insert_with(fresh).clone();
        self.meshes.insert(key, meshes.clone());
        meshes
    }

    fn upload(&self, items: &[impl Pod], usage: BufferUsages) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(items);
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }
}

fn draw_all(
    pass: &mut wgpu::RenderPass<'_>,
    pipeline: &wgpu::RenderPipeline,
    draws: &[Draw],
    meshes: &[Vec<Uploaded>],
    instances: &wgpu::Buffer,
) {
    if draws.is_empty() {
        return;
    }
    pass.set_pipeline(pipeline);
    pass.set_vertex_buffer(1, instances.slice(..));
    for (draw, meshes) in draws.iter().zip(meshes) {
        for Uploaded { vertices, indices, count } in meshes {
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..*count, 0, draw.instances.clone());
        }
    }
}
