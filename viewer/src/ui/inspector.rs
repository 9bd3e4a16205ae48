//! The selected body: its fields, its hash and its contacts, for one file or for two side by side.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Align2, Color32, Label, RichText, Sense, TextFormat, TextStyle, Ui};
use samestep::BodyId;
use samestep::inspect::Value;

use super::Desk;
use super::theme::{self, ACCENT, FAINT, GHOST, MARKED, RULE, TEXT};
use crate::model::{FIELDS, Fidelity, Role, Still, printable};

/// A longer list ends with a count of the rest.
const MOST_ROWS: usize = 40;

pub fn show(desk: &mut Desk, ui: &mut Ui) {
    let Some((still, id)) = desk.session.still.clone().zip(desk.session.selection) else { return };
    ui.add(Label::new(RichText::new(still.roster.name(id)).heading().color(Color32::WHITE)).truncate());
    let Some(body) = still.body(id) else {
        ui.weak(format!("It does not exist at tick {}.", still.tick));
        ui.separator();
        return;
    };
    let traits = [(!body.is_enabled(), "disabled"), (body.is_frozen(), "frozen")];
    let traits = String::from_iter(traits.iter().filter(|(has, _)| *has).map(|(_, word)| format!(", {word}")));
    ui.weak(format!("{}{traits}: {id}", Role::of(body).name()));
    for (side, label) in still.sides.iter().zip(labels(&still, ["hash", "hash A", "hash B"])) {
        if let (Ok(body), Fidelity::Exact) = (side.state.body(id), side.fidelity) {
            theme::hash_entry(ui, label, body.hash());
        }
    }
    ui.separator();
    theme::section(ui, "Fields", |ui| fields(ui, &still, id, &mut desk.session.plotted));
    if !still.details.is_empty() {
        theme::section(ui, "All that differs in it", |ui| details(ui, &still));
    }
    theme::section(ui, "Contacts", |ui| desk.session.selection = contacts(ui, &still, id).or(Some(id)));
}

/// The first for one file, and the other two for a pair.
pub fn labels<'a>(still: &Still, [only, a, b]: [&'a str; 3]) -> [&'a str; 2] {
    [if still.sides.len() == 1 { only } else { a }, b]
}

fn fields(ui: &mut Ui, still: &Still, id: BodyId, plotted: &mut usize) {
    ui.spacing_mut().item_spacing.y = 0.0;
    if still.sides.len() == 2 {
        row(ui, ("", FAINT), [("A".to_owned(), ACCENT), ("B".to_owned(), GHOST)].into());
    }
    for (index, (name, read)) in FIELDS.iter().enumerate() {
        let sides =
            still.sides.iter().map(|side| (side.fidelity >= Fidelity::Poses || still.sides.len() == 1, &side.state));
        let values =
            Vec::from_iter(sides.map(|(is_known, state)| read(state, state.body(id).ok().filter(|_| is_known)?)));
        if values.iter().any(Option::is_some) {
            let response = row(ui, (name, if index == *plotted { ACCENT } else { FAINT }), cells(&values));
            if response.on_hover_text("Click to plot").clicked() {
                *plotted = index;
            }
        }
    }
}

fn details(ui: &mut Ui, still: &Still) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for object in still.details[..still.details.len().min(MOST_ROWS)].chunk_by(|a, b| a.0 == b.0) {
        ui.add(Label::new(&object[0].0).truncate());
        for (_, field) in object {
            let ulps = field.ulps().map_or_else(String::new, |ulps| format!(": {ulps} ulps"));
            row(ui, (&field.path, FAINT), cells(&field.values)).on_hover_text(format!("{}{ulps}", field.path));
        }
    }
    theme::rest(ui, still.details.len().saturating_sub(MOST_ROWS));
}

/// Gives the body that was clicked.
fn contacts(ui: &mut Ui, still: &Still, id: BodyId) -> Option<BodyId> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let (mut clicked, mut count) = (None, 0);
    for (side, label) in still.sides.iter().zip(labels(still, ["", "A: ", "B: "])) {
        for contact in side.state.contacts_of(id) {
            count += 1;
            let other = contact.colliders().map(|collider| collider.body()).into_iter().find(|&body| body != id);
            let Some(other) = other.filter(|_| count <= MOST_ROWS) else { continue };
            let text = format!("{} pt, {} N·s", contact.points().len(), theme::figures(contact.impulse().into()));
            let gap = contact.points().map(|point| point.separation).fold(f32::MAX, f32::min);
            let response = row(ui, (&format!("{label}{}", still.roster.name(other)), TEXT), vec![(text, TEXT)]);
            let more = format!("normal {:.3?}\nleast gap {:.3} mm", contact.normal().to_array(), gap * 1e3);
            clicked = response.on_hover_text(more).clicked().then_some(other).or(clicked);
        }
    }
    if count == 0 {
        ui.weak("It touches nothing.");
    }
    theme::rest(ui, count.saturating_sub(MOST_ROWS));
    clicked
}

/// A value for each side, marked if they differ.
pub fn cells(values: &[Option<Value>]) -> Vec<(String, Color32)> {
    let colour = if values.iter().all(|value| *value == values[0]) { TEXT } else { MARKED };
    values
        .iter()
        .map(|value| (value.as_ref().map_or_else(|| "-".to_owned(), |it| printable(&it.to_string())), colour))
        .collect()
}

/// A name and its cells, in columns that keep their places as the values change.
pub fn row(ui: &mut Ui, (name, colour): (&str, Color32), cells: Vec<(String, Color32)>) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 15.0), Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect, 2.0, RULE);
    }
    let width = if cells.len() == 1 { 0.54 } else { 0.35 } * rect.width();
    let (mut right, shared) = (rect.right(), shared_start(&cells));
    for (text, colour) in cells.into_iter().rev() {
        let (cell, font) =
            (rect.with_min_x(right - width + 3.0).with_max_x(right), TextStyle::Monospace.resolve(ui.style()));
        let mut job = LayoutJob::default();
        job.append(&text[..shared], 0.0, TextFormat::simple(font.clone(), TEXT));
        job.append(&text[shared..], 0.0, TextFormat::simple(font, colour));
        let galley = ui.painter().layout_job(job);
        // What does not fit loses its last digits, and not its first.
        let corner = egui::pos2((right - galley.size().x).max(cell.left()), rect.center().y - galley.size().y / 2.0);
        ui.painter_at(cell).galley(corner, galley, colour);
        right -= width;
    }
    let font = egui::FontId::proportional(12.0);
    ui.painter_at(rect.with_max_x(right)).text(rect.left_center(), Align2::LEFT_CENTER, name, font, colour);
    response
}

/// How many bytes two values start with in common. These stay plain, so that the colour begins where they part.
fn shared_start(cells: &[(String, Color32)]) -> usize {
    match cells {
        [(a, _), (b, _)] if a != b => {
            a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        }
        _ => 0,
    }
}
