//! A card for each golden scene, with a picture that is simulated and drawn here.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use eframe::egui::{self, CentralPanel, Color32, FontId, Id, Rect, RichText, ScrollArea, Sense, Stroke, Ui, vec2};
use samestep::DebugLayer;

use super::theme::{ACCENT, FAINT, MARKED, PANEL, RULE, WELL};
use crate::appearance::{draw_cast, kind_colour};
use crate::draw::{ball_of, subjects};
use crate::model::{Bell, Cast, Exhibit};
use crate::{Camera, Canvas, Error, Layer, Paint, Picture};

const LEAST_WIDTH: f32 = 230.0;
const GAP: f32 = 14.0;
const ASPECT: f32 = 1.6;
const CAPTION: f32 = 86.0;
/// A body whose radius is a smaller share of the camera's distance would not show on a card, and gets a dot.
const SMALLEST: f32 = 0.006;

pub struct Gallery {
    pub problem: Option<String>,
    /// Those that have come so far, in the order of the scenes.
    pictures: Vec<Picture>,
    coming: Receiver<Picture>,
}

impl Gallery {
    pub fn new(options: samestep_replay::PlayOptions, bell: &Bell) -> Self {
        let ((sender, coming), bell) = (mpsc::channel(), bell.clone());
        let send =
            move |exhibit| sender.send(picture_of(exhibit, &options).unwrap_or_default()).ok().map(|()| bell.ring());
        thread::spawn(move || Exhibit::all().try_for_each(send));
        Self { problem: None, pictures: Vec::new(), coming }
    }

    pub fn is_complete(&self) -> bool {
        self.pictures.len() == Exhibit::all().count()
    }

    /// Gives the scene that was clicked.
    pub fn show(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Option<Exhibit> {
        self.pictures.extend(self.coming.try_iter());
        let mut chosen = None;
        CentralPanel::default().frame(egui::Frame::new().fill(WELL)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).content_margin(20).show(ui, |ui| {
                ui.label(RichText::new("samestep").size(24.0).color(Color32::WHITE));
                ui.weak(
                    "Choose one of the golden scenes, or drop a scene or a recording here. Drop two to compare them.",
                );
                if let Some(problem) = &self.problem {
                    ui.colored_label(MARKED, problem);
                }
                ui.add_space(GAP);
                chosen = self.cards(ui, canvas);
            });
        });
        chosen
    }

    fn cards(&self, ui: &mut Ui, canvas: &mut Canvas) -> Option<Exhibit> {
        let room = ui.available_width() + GAP;
        let columns = ((room / (LEAST_WIDTH + GAP)) as usize).max(1);
        let width = (room / columns as f32 - GAP).floor();
        let (size, rows) = (vec2(width, (width / ASPECT).floor() + CAPTION), Exhibit::all().count().div_ceil(columns));
        let (_, all) = ui.allocate_space(vec2(room - GAP, rows as f32 * (size.y + GAP)));
        let mut chosen = None;
        for (index, exhibit) in Exhibit::all().enumerate() {
            let corner = all.min + vec2((index % columns) as f32, (index / columns) as f32) * (size + vec2(GAP, GAP));
            let rect = Rect::from_min_size(corner.round(), size);
            if ui.is_rect_visible(rect) && card(ui, canvas, rect, exhibit, self.pictures.get(index)) {
                chosen = Some(exhibit);
            }
        }
        chosen
    }
}

/// Says whether it was clicked.
fn card(ui: &Ui, canvas: &mut Canvas, rect: Rect, exhibit: Exhibit, picture: Option<&Picture>) -> bool {
    let id = Id::new(("card", exhibit.name()));
    let response = ui.interact(rect, id, Sense::click()).on_hover_cursor(egui::CursorIcon::PointingHand);
    let (image, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION);
    let (painter, caption) = (ui.painter_at(rect), caption.shrink2(vec2(9.0, 6.0)));
    painter.rect_filled(rect, 0.0, PANEL);
    if let Some(picture) = picture {
        canvas.show(ui, id, image, picture);
    }
    painter.text(caption.min, egui::Align2::LEFT_TOP, exhibit.name(), FontId::proportional(14.0), Color32::WHITE);
    let description =
        painter.layout(exhibit.description().to_owned(), FontId::proportional(11.5), FAINT, caption.width());
    painter.galley(caption.min + vec2(0.0, 19.0), description, FAINT);
    let outline =
        if response.hovered() || response.has_focus() { Stroke::new(2.0, ACCENT) } else { Stroke::new(1.0, RULE) };
    painter.rect_stroke(rect, 0.0, outline, egui::StrokeKind::Inside);
    response.clicked()
}

fn picture_of(exhibit: Exhibit, options: &samestep_replay::PlayOptions) -> Result<Picture, Error> {
    let (state, mut camera, mut picture) = (exhibit.preview(options)?, Camera::default(), Picture::default());
    camera.introduce(&subjects(&state), ASPECT);
    picture.begin(camera);
    let cast = Cast::of(&state);
    draw_cast(&mut picture, &state, &cast, |actor| Some(Paint::Solid(kind_colour(actor, &cast))));
    for (body, actor) in state.bodies().zip(&cast.actors) {
        if let Some(ball) = ball_of(body).filter(|ball| ball.radius < SMALLEST * camera.distance) {
            picture.line(ball.centre, ball.centre, kind_colour(actor, &cast), 2.5);
        }
    }
    if exhibit.is_about_joints() {
        state.debug_lines(DebugLayer::Joints, |line| picture.line(line.from, line.to, Layer::Joints.colour(), 1.0));
    }
    Ok(picture)
}
