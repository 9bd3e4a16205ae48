//! A viewer, the events that a user would give it, and what it showed last.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{Context, DroppedFile, Event, Id, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, vec2};
use samestep::math::Position;
use samestep::{BodyId, Tick};
use tempfile::TempDir;

use crate::draw::{Instance, Packet};
use crate::model::Still;
use crate::ui::{Desk, SCRUBBER, VIEWPORT, dress};
use crate::{Canvas, Colour, Options, Viewer};

/// Only a test that would never end meets this.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Harness {
    pub viewer: Viewer,
    pub modifiers: Modifiers,
    /// Where the scene is, if the harness wrote it.
    pub scene: Option<(TempDir, PathBuf)>,
    context: Context,
    canvas: Canvas,
    frames: u32,
    texts: Vec<(String, Rect)>,
}

impl Harness {
    /// Paused at tick 0.
    pub fn of_scene(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = super::write(folder.path(), "scene.toml", text);
        Self { scene: Some((folder, path.clone())), ..Self::open(&[path], Some(Tick(0))) }
    }

    pub fn open(files: &[impl AsRef<Path>], tick: Option<Tick>) -> Self {
        let viewer = Viewer::open(files, &Options { tick, ..Options::default() }).unwrap();
        let (modifiers, scene, context, canvas, frames, texts) = Default::default();
        let mut harness = Self { viewer, modifiers, scene, context, canvas, frames, texts };
        dress(&harness.context);
        harness.settle();
        harness
    }

    /// A sixtieth of a second passes.
    pub fn frame(&mut self, events: impl Into<Vec<Event>>) {
        self.frame_of(RawInput { events: events.into(), ..RawInput::default() });
    }

    pub fn drop_files(&mut self, files: &[&Path]) {
        let file = |path: &&Path| DroppedFile { path: Some(path.into()), ..DroppedFile::default() };
        self.frame_of(RawInput { dropped_files: files.iter().map(file).collect(), ..RawInput::default() });
    }

    fn frame_of(&mut self, input: RawInput) {
        self.frames += 1;
        // The window is tall enough that neither a panel nor the gallery scrolls.
        let height = if self.viewer.desk.is_some() { 1400.0 } else { 4000.0 };
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, height))),
            time: Some(f64::from(self.frames) / 60.0),
            modifiers: self.modifiers,
            ..input
        };
        let output = self.context.run_ui(input, |ui| self.viewer.show(ui, &mut self.canvas));
        self.texts.clear();
        output.shapes.iter().for_each(|clipped| collect(&clipped.shape, &mut self.texts));
    }

    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.frame([]);
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "it never came to that: {:?}", self.texts());
            std::thread::sleep(Duration::from_millis(1));
            self.frame([]);
        }
    }

    #[track_caller]
    pub fn settle(&mut self) {
        self.until(|it| it.viewer.is_settled());
        self.until(|it| it.viewer.is_settled());
    }

    /// Lets it play on for so many ticks.
    pub fn wait(&mut self, ticks: u64) {
        let end = self.still().tick.0 + ticks;
        self.until(|it| it.still().tick.0 >= end);
    }

    pub fn set_key(&mut self, key: Key, pressed: bool) {
        self.frame([Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: self.modifiers }]);
    }

    pub fn tap(&mut self, key: Key) {
        [true, false].into_iter().for_each(|pressed| self.set_key(key, pressed));
    }

    pub fn press(&mut self, key: Key) {
        self.tap(key);
        self.settle();
    }

    pub fn set_button(&mut self, pos: Pos2, pressed: bool) {
        self.frame([Event::PointerMoved(pos)]);
        self.frame([Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: self.modifiers }]);
    }

    /// A second passes first, so that it is no double click.
    pub fn click(&mut self, pos: Pos2) {
        self.frames += 60;
        [true, false].into_iter().for_each(|pressed| self.set_button(pos, pressed));
    }

    #[track_caller]
    pub fn click_text(&mut self, text: &str) {
        let found = self.texts.iter().find(|(shown, _)| shown == text);
        self.click(found.unwrap_or_else(|| panic!("{text:?} is not among {:?}", self.texts())).1.center());
    }

    pub fn seek(&mut self, tick: u64) {
        self.click(self.place_of_tick(tick));
        self.settle();
    }

    pub fn select(&mut self, body: BodyId) {
        self.click(self.place_of(body));
        self.settle();
    }

    pub fn place_of_tick(&self, tick: u64) -> Pos2 {
        let (rect, playhead) = (self.rect(SCRUBBER).shrink(5.0), self.desk().session.playhead);
        rect.lerp_inside([(tick - playhead.first.0) as f32 / (playhead.last.0 - playhead.first.0) as f32, 0.9])
    }

    pub fn place_of(&self, body: BodyId) -> Pos2 {
        self.project(self.still().body(body).unwrap().centre_of_mass())
    }

    pub fn project(&self, point: Position) -> Pos2 {
        let ([x, y], rect) = (self.desk().rig.camera.project(point).unwrap(), self.rect(VIEWPORT));
        rect.center() + vec2(x, -y) * rect.height() / 2.0
    }

    pub fn rect(&self, name: &str) -> Rect {
        self.context.read_response(Id::new(name)).unwrap().rect
    }

    pub fn desk(&self) -> &Desk {
        self.viewer.desk.as_ref().unwrap()
    }

    pub fn still(&self) -> Arc<Still> {
        self.desk().session.still.clone().unwrap()
    }

    pub fn position(&self, body: BodyId) -> [f64; 3] {
        self.still().body(body).unwrap().position().to_array()
    }

    pub fn packet(&self) -> &Packet {
        self.canvas.packet(Id::new(VIEWPORT))
    }

    /// Those that are drawn where a body of the first file is.
    pub fn instances_at(&self, body: BodyId) -> Vec<Instance> {
        let place = (self.still().body(body).unwrap().position() - self.desk().rig.camera.eye()).to_array();
        self.packet().instances.iter().filter(|instance| instance.position == place).copied().collect()
    }

    pub fn colour_of(&self, body: BodyId) -> Colour {
        self.instances_at(body)[0].colour
    }

    pub fn texts(&self) -> Vec<&str> {
        self.texts.iter().map(|(text, _)| text.as_str()).collect()
    }

    pub fn mentions(&self, part: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(part))
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.texts().contains(&text), "{text:?} is not among {:?}", self.texts());
    }

    /// What stands to the right of a name in the panel on the right, from left to right.
    #[track_caller]
    pub fn row(&self, name: &str) -> Vec<&str> {
        let mut in_panel = self.texts.iter().filter(|(_, rect)| rect.left() > self.rect(VIEWPORT).right());
        let own = in_panel.find(|(text, _)| text == name).unwrap_or_else(|| panic!("{name:?} in {:?}", self.texts())).1;
        let is_beside = |rect: &Rect| rect.left() > own.left() && own.y_range().contains(rect.center().y);
        let mut cells = Vec::from_iter(self.texts.iter().filter(|(_, rect)| is_beside(rect)));
        cells.sort_by(|a, b| a.1.left().total_cmp(&b.1.left()));
        cells.into_iter().map(|(text, _)| text.as_str()).collect()
    }
}

fn collect(shape: &Shape, texts: &mut Vec<(String, Rect)>) {
    match shape {
        Shape::Text(text) => {
            texts.push((text.galley.text().to_owned(), text.galley.rect.translate(text.pos.to_vec2())))
        }
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect(shape, texts)),
        _ => {}
    }
}
