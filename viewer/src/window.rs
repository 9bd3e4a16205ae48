//! Opens a native window.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use eframe::egui::{self, Ui, ViewportCommand};

use crate::{Canvas, Error, ui};

/// Opens a window of this size in points, and calls `frame` whenever it must be drawn, until it is closed. Call it on
/// the main thread.
///
/// ```no_run
/// use samestep_viewer::{Camera, Picture, open_window};
///
/// let mut picture = Picture::default();
/// open_window("my game", [960, 600], |ui, canvas| {
///     picture.begin(Camera::default()); // and add the bodies
///     canvas.show(ui, ui.id(), ui.max_rect(), &picture);
///     ui.ctx().request_repaint();
/// })?;
/// # Ok::<(), samestep_viewer::Error>(())
/// ```
///
/// # Errors
/// [`Error::NoDisplay`] and [`Error::Graphics`].
pub fn open_window(title: &str, size: [u32; 2], frame: impl FnMut(&mut Ui, &mut Canvas)) -> Result<(), Error> {
    open(title, size, true, frame)
}

/// Unless it `listens`, the pointer and the keys do nothing.
pub(crate) fn open(
    title: &str,
    size: [u32; 2],
    listens: bool,
    frame: impl FnMut(&mut Ui, &mut Canvas),
) -> Result<(), Error> {
    // The window library would ask for Wayland too, which this build cannot use.
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err(Error::NoDisplay("it needs X11 or XWayland, and DISPLAY is not set".to_owned()));
    }
    let viewport = egui::ViewportBuilder::default().with_inner_size(size.map(|side| side as f32));
    let options = eframe::NativeOptions { viewport: viewport.with_title(title), ..Default::default() };
    let (is_open, fault) = (Cell::new(false), Arc::new(OnceLock::new()));
    let create = |context: &eframe::CreationContext<'_>| {
        let state = context.wgpu_render_state.as_ref().ok_or("there is no device")?;
        let noted = Arc::clone(&fault);
        state.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = noted.set(error.to_string())));
        is_open.set(true);
        ui::dress(&context.egui_ctx);
        Ok(Box::new(Window { canvas: Canvas::new(state), frame, listens, fault: &fault }) as Box<dyn eframe::App>)
    };
    // The libraries of the window system are loaded now, and their loaders panic if one is missing.
    match panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("samestep", options, Box::new(create)))) {
        Ok(Ok(())) => fault.get().cloned().map_or(Ok(()), |cause| Err(Error::Graphics(cause))),
        Ok(Err(eframe::Error::Wgpu(cause))) => Err(Error::Graphics(cause.to_string())),
        Ok(Err(cause)) => Err(Error::NoDisplay(without_source_place(&cause.to_string()))),
        Err(payload) if is_open.get() => panic::resume_unwind(payload),
        Err(_) => Err(Error::NoDisplay("a library of the window system is missing".to_owned())),
    }
}

/// The window library's errors start with a line of its own code, which tells a user nothing.
fn without_source_place(message: &str) -> String {
    message
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(message, |(_, cause)| cause)
        .to_owned()
}

struct Window<'a, F> {
    canvas: Canvas,
    frame: F,
    listens: bool,
    fault: &'a OnceLock<String>,
}

impl<F: FnMut(&mut Ui, &mut Canvas)> eframe::App for Window<'_, F> {
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        input.events.retain(|event| self.listens || matches!(event, egui::Event::Screenshot { .. }));
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        match self.fault.get() {
            Some(_) => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
            None => (self.frame)(ui, &mut self.canvas),
        }
    }
}
