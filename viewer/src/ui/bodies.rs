//! The list of bodies, and the search through their names.

use std::sync::Arc;

use eframe::egui::{Button, Key, RichText, ScrollArea, TextEdit, Ui};

use super::theme::{self, MARKED};
use crate::appearance::role_colour;
use crate::model::{Rig, Roster, Session};

const ROW: f32 = 18.0;

#[derive(Default)]
pub struct BodyList {
    pub wants_focus: bool,
    text: String,
    /// The roster that was last searched, and the places in it that matched.
    roster: Arc<Roster>,
    matches: Vec<usize>,
}

impl BodyList {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, rig: &mut Rig) {
        ui.add_space(6.0);
        let search =
            ui.add(TextEdit::singleline(&mut self.text).hint_text("Search bodies").desired_width(f32::INFINITY));
        if std::mem::take(&mut self.wants_focus) {
            search.request_focus();
        }
        let Some(still) = session.still.clone() else { return };
        if search.changed() || !Arc::ptr_eq(&self.roster, &still.roster) {
            (self.roster, self.matches) = (Arc::clone(&still.roster), still.roster.search(&self.text));
        }
        if search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            session.selection = self.matches.first().map(|&place| self.roster.0[place].id).or(session.selection);
        }

        let (found, all) = (self.matches.len(), theme::bodies(self.roster.0.len()));
        ui.small(RichText::new(if self.text.is_empty() { all } else { format!("{found} of {all}") }).weak());
        ui.spacing_mut().item_spacing = [2.0, 0.0].into();
        ui.spacing_mut().button_padding.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, found, |ui, rows| {
            for member in self.matches[rows].iter().map(|&place| &self.roster.0[place]) {
                ui.horizontal(|ui| {
                    theme::dot(ui, role_colour(member.role));
                    let name = RichText::new(&member.name);
                    let name = if still.is_differing(member.id) { name.color(MARKED) } else { name };
                    let row = ui.add(Button::selectable(session.selection == Some(member.id), name).truncate());
                    if row.clicked() {
                        session.selection = Some(member.id);
                    }
                    if row.double_clicked() {
                        rig.close_in(&still, member.id);
                    }
                });
            }
        });
    }
}
