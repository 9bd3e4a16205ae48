//! Puts pictures into an egui interface.

use std::collections::BTreeMap;
use std::mem;

use eframe::egui::{self, Color32, Id, Pos2, Rect, TextureId, Ui};
use eframe::egui_wgpu::RenderState;

use crate::draw::{Instance, Packet, Picture};
use crate::gpu::Renderer;

/// Draws [`Picture`]s. The default has no graphics card: it prepares each picture, and shows none.
#[derive(Default)]
pub struct Canvas {
    graphics: Option<(RenderState, Renderer)>,
    panes: BTreeMap<u64, Pane>,
}

/// What was last drawn under one id.
#[derive(Default)]
struct Pane {
    packet: Packet,
    spare: Vec<Instance>,
    size: [u32; 2],
    image: Option<(wgpu::TextureView, TextureId)>,
}

impl std::fmt::Debug for Canvas {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Canvas").finish_non_exhaustive()
    }
}

impl Canvas {
    /// One that draws on eframe's device.
    pub(crate) fn new(state: &RenderState) -> Self {
        Self { graphics: Some((state.clone(), Renderer::new(&state.device, &state.queue))), panes: BTreeMap::new() }
    }

    /// Shows a picture in a rectangle. Each place that shows one needs an id of its own, for which a texture is kept.
    /// A picture that has not changed is not drawn again.
    pub fn show(&mut self, ui: &Ui, id: Id, rect: Rect, picture: &Picture) {
        let size = <[f32; 2]>::from(rect.size().max(egui::Vec2::splat(1.0)));
        let pane = self.panes.entry(id.value()).or_default();
        let packet = picture.pack(size, mem::take(&mut pane.spare));
        let size = size.map(|side| (side * ui.pixels_per_point()).round() as u32);
        if let Some((state, renderer)) = &mut self.graphics {
            if pane.size != size {
                let (view, mut textures) = (renderer.image(size), state.renderer.write());
                let texture = textures.register_native_texture(&state.device, &view, wgpu::FilterMode::Linear);
                if let Some((_, old)) = pane.image.replace((view, texture)) {
                    textures.free_texture(&old);
                }
            }
            if let Some((view, texture)) = &pane.image {
                if pane.size != size || pane.packet != packet {
                    renderer.render(&packet, view);
                }
                ui.painter().image(*texture, rect, Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)), Color32::WHITE);
            }
        }
        (pane.spare, pane.size) = (mem::replace(&mut pane.packet, packet).instances, size);
    }

    #[cfg(test)]
    pub(crate) fn packet(&self, id: Id) -> &Packet {
        &self.panes[&id.value()].packet
    }
}
