//! Takes a picture of a window.

use eframe::egui::{self, ColorImage, Ui, ViewportCommand};

use crate::window::open;
use crate::{Canvas, Error};

/// Opens a window until `frame` says that it is complete, and gives that frame as a PNG file.
pub fn photograph(
    title: &str,
    size: [u32; 2],
    mut frame: impl FnMut(&mut Ui, &mut Canvas) -> bool,
) -> Result<Vec<u8>, Error> {
    /// egui sizes a panel or a table by what it held in the frame before.
    const FRAMES_TO_LAY_OUT: u32 = 3;
    let (mut complete_frames, mut image) = (0, None);
    open(title, size, false, |ui, canvas| {
        ui.ctx().all_styles_mut(|style| style.animation_time = 0.0);
        if frame(ui, canvas) {
            complete_frames += 1;
            ui.ctx().request_repaint();
            if complete_frames == FRAMES_TO_LAY_OUT {
                ui.ctx().send_viewport_cmd(ViewportCommand::Screenshot(Default::default()));
            }
        }
        for event in ui.input(|input| input.events.clone()) {
            if let egui::Event::Screenshot { image: taken, .. } = event {
                image = Some(taken);
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        }
    })?;
    let image = image.ok_or_else(|| Error::Graphics("the window was closed before the screenshot".to_owned()))?;
    encode(&image).map_err(|cause| Error::Graphics(cause.to_string()))
}

fn encode(image: &ColorImage) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer
        .write_image_data(&Vec::from_iter(image.pixels.iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()])))?;
    writer.finish().map(|()| bytes)
}
