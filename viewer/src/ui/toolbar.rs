//! The switches along the top.

use eframe::egui::{Button, ScrollArea, Ui};

use super::Desk;
use crate::model::ROLLBACK_DEPTH;
use crate::{Colouring, Layer};

pub fn show(desk: &mut Desk, ui: &mut Ui) {
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            desk.wants_gallery |= ui.button("Gallery").on_hover_text("G").clicked();
            ui.separator();
            looks(desk, ui);
            ui.separator();
            if ui.button("Frame").on_hover_text("Take in the whole scene (Z)").clicked() {
                desk.rig.reframe();
            }
            ui.toggle_value(&mut desk.rig.follows, "Follow").on_hover_text("Go along with the selected body (F)");
            if desk.session.is_live() {
                ui.separator();
                actions(desk, ui);
            }
            ui.separator();
            ui.toggle_value(&mut desk.shows_help, "Controls").on_hover_text("H");
        });
    });
}

fn looks(desk: &mut Desk, ui: &mut Ui) {
    ui.weak("Colour by");
    for &colouring in Colouring::ALL {
        ui.selectable_value(&mut desk.appearance.colouring, colouring, colouring.name()).on_hover_text("C");
    }
    ui.separator();
    ui.weak("Layers");
    for (key, &layer) in (1..).zip(Layer::ALL) {
        if ui
            .selectable_label(desk.appearance.layers.contains(&layer), layer.name())
            .on_hover_text(format!("{key}"))
            .clicked()
        {
            desk.appearance.toggle(layer);
        }
    }
}

fn actions(desk: &mut Desk, ui: &mut Ui) {
    let steer = ui.add(Button::selectable(desk.steered.is_some(), "Steer"));
    if steer.on_hover_text("Take over a character or a vehicle (Enter)").clicked() {
        desk.toggle_steering();
    }
    let meaning =
        format!("Mispredict the selected body {ROLLBACK_DEPTH} ticks ago, and colour what is simulated again (R)");
    ui.toggle_value(&mut desk.session.wants_rollback, "Rollback").on_hover_text(meaning);
    if ui.button("Save recording").on_hover_text("Write the whole timeline, with all that you did (Ctrl+S)").clicked() {
        desk.saving.start(&mut desk.session, ui.ctx());
    }
}
