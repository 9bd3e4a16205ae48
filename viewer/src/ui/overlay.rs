//! What is written over the picture: names, marks, the legend, and whatever the user must be told.

use eframe::egui::{self, Align, Color32, FontId, Label, Layout, Rect, RichText, Sense, Stroke, Ui, UiBuilder, vec2};
use samestep::BodyId;

use super::Desk;
use super::theme::{self, ACCENT, MARKED, TEXT, WELL};
use super::viewport::Screen;
use crate::model::{Notice, Still};

/// With more bodies that differ than this, their colour is mark enough.
const MOST_RINGS: usize = 6;
/// How long news stays, and how long a seek must take before it is mentioned, in seconds.
const NEWS_TIME: f32 = 5.0;
const SLOW_SEEK: f32 = 0.25;

pub fn show(desk: &mut Desk, ui: &mut Ui, screen: Screen) {
    let inside = screen.0.shrink(8.0);
    if let Some(still) = desk.session.still.clone() {
        marks(desk, &still, ui, screen);
        let foot = UiBuilder::new().max_rect(inside.with_min_y(inside.bottom() - 24.0));
        theme::plate().show(&mut ui.new_child(foot), |ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (colour, meaning) in desk.appearance.legend(&still) {
                    theme::dot(ui, colour);
                    ui.small(meaning);
                    ui.add_space(4.0);
                }
            });
        });
    }
    messages(desk, &mut ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::top_down(Align::Min))));
}

fn marks(desk: &Desk, still: &Still, ui: &Ui, screen: Screen) {
    let painter = ui.painter_at(screen.0);
    let place = |body: BodyId| Some(screen.point(desk.rig.camera.project(still.body(body)?.centre_of_mass())?));
    for centre in still.differing.iter().filter(|_| still.differing.len() <= MOST_RINGS).filter_map(|&body| place(body))
    {
        painter.circle_stroke(centre, 11.0, Stroke::new(4.0, WELL.gamma_multiply(0.6)));
        painter.circle_stroke(centre, 11.0, Stroke::new(2.0, MARKED));
    }
    if let Some((body, centre)) = desk.session.selection.and_then(|body| Some((body, place(body)?))) {
        let galley = painter.layout_no_wrap(still.roster.name(body), FontId::proportional(12.0), Color32::WHITE);
        let plate = Rect::from_min_size(centre + vec2(26.0, -46.0), galley.size() + vec2(12.0, 6.0));
        painter.line_segment([centre, plate.left_bottom()], Stroke::new(1.0, Color32::WHITE));
        painter.circle_filled(centre, 2.5, Color32::WHITE);
        painter.rect_filled(plate, 3.0, WELL.gamma_multiply(0.85));
        painter.galley(plate.min + vec2(6.0, 3.0), galley, Color32::WHITE);
    }
}

fn messages(desk: &mut Desk, ui: &mut Ui) {
    let session = &mut desk.session;
    let seeks = session.is_seeking() && (!session.playhead.is_playing || session.still.is_none());
    let is_slow = has_lasted(ui, "seek", seeks.then_some(()), SLOW_SEEK);
    let news = session.notice.clone().filter(|notice| matches!(notice, Notice::News(_)));
    if has_lasted(ui, "news", news, NEWS_TIME) {
        session.notice = None;
    }
    let mut say = |text: &str, colour| {
        theme::plate()
            .show(ui, |ui| ui.add(Label::new(RichText::new(text).color(colour)).wrap().sense(Sense::click())))
            .inner
    };
    let is_dismissed = match &session.notice {
        Some(Notice::News(text)) => say(text, TEXT).clicked(),
        Some(Notice::Problem(text)) => say(text, MARKED).on_hover_text("Click to dismiss").clicked(),
        None => false,
    };
    if is_dismissed {
        session.notice = None;
    }
    if let Some(cause) = &session.failure {
        say(cause, MARKED);
    }
    for caveat in session.still.iter().flat_map(|still| &still.sides).flat_map(|side| &side.caveat) {
        say(caveat, ACCENT);
    }
    if let Some((body, still)) = desk.steered.zip(session.still.as_ref()) {
        let shift = if still.state().vehicle(body).is_ok() { "pulls the handbrake" } else { "jumps" };
        say(&format!("W A S D steer {}, Shift {shift}, and Enter lets go", still.roster.name(body)), TEXT);
    }
    if is_slow {
        say(&format!("Going to tick {}…", session.playhead.tick), TEXT);
    }
}

/// Whether something has been there, unchanged, for so many seconds.
fn has_lasted<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &Ui,
    name: &str,
    thing: Option<T>,
    seconds: f32,
) -> bool {
    let (id, now) = (egui::Id::new(name), ui.input(|input| input.time));
    let last = ui.data(|data| data.get_temp::<(Option<T>, f64)>(id));
    let since = last.filter(|(last, _)| *last == thing).map_or(now, |(_, since)| since);
    let left = thing.is_some().then_some(seconds - (now - since) as f32);
    ui.data_mut(|data| data.insert_temp(id, (thing, since)));
    if let Some(left) = left.filter(|&left| left > 0.0) {
        ui.ctx().request_repaint_after_secs(left);
    }
    left.is_some_and(|left| left <= 0.0)
}
