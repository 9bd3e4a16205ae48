//! The look of the interface, and the small pieces that its panels share.

use eframe::egui::{self, Color32, Context, CornerRadius, FontId, Frame, Label, RichText, Stroke, TextStyle, Ui};

use crate::Colour;

pub const PANEL: Color32 = Color32::from_rgb(0x1b, 0x1e, 0x24);
pub const WELL: Color32 = Color32::from_rgb(0x11, 0x13, 0x17);
pub const RULE: Color32 = Color32::from_rgb(0x30, 0x35, 0x3e);
pub const TEXT: Color32 = Color32::from_rgb(0xd8, 0xdc, 0xe2);
pub const FAINT: Color32 = Color32::from_rgb(0x8d, 0x95, 0xa2);
pub const ACCENT: Color32 = Color32::from_rgb(0xf0, 0xa0, 0x4b);
pub const MARKER: Color32 = Color32::from_rgb(0x8f, 0xe0, 0x7a);
pub const MARKED: Color32 = tint(crate::appearance::MARKED);
pub const GHOST: Color32 = tint(crate::appearance::GHOST);

pub const fn tint(Colour([red, green, blue, _]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn dress(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.selection.bg_fill, visuals.selection.stroke.color) =
            (Color32::from_rgb(0x35, 0x55, 0x85), Color32::WHITE);
        visuals.weak_text_color = Some(FAINT);
        let widgets = &mut visuals.widgets;
        (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (TEXT, TEXT);
        (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) = (RULE, RULE);
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RULE);
        style.spacing.button_padding = egui::vec2(7.0, 3.0);
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(11.5));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
    });
}

/// For text that lies over the picture.
pub fn plate() -> Frame {
    Frame::new()
        .fill(WELL.gamma_multiply(0.85))
        .corner_radius(CornerRadius::same(5))
        .inner_margin(egui::Margin::symmetric(8, 5))
}

/// A part of a side panel, which can be folded away.
pub fn section(ui: &mut Ui, title: &str, add_contents: impl FnOnce(&mut Ui)) {
    egui::CollapsingHeader::new(RichText::new(title).strong()).default_open(true).show_unindented(ui, add_contents);
    ui.separator();
}

/// A name on the left, and a value on the right.
pub fn entry(ui: &mut Ui, name: &str, value: impl Into<String>) {
    egui::Sides::new().height(14.0).shrink_left().truncate().show(
        ui,
        |ui| ui.label(RichText::new(name).color(FAINT)),
        |ui| ui.monospace(value.into()),
    );
}

/// The start of a hash, which a click copies whole.
pub fn hash_entry(ui: &mut Ui, name: &str, hash: samestep::Digest) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(name).color(FAINT));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let label = Label::new(RichText::new(format!("{hash:.24}")).monospace()).sense(egui::Sense::click());
            if ui.add(label).on_hover_text(format!("{hash}\nClick to copy")).clicked() {
                ui.ctx().copy_text(hash.to_string());
            }
        });
    });
}

/// Ends a list that leaves out this many.
pub fn rest(ui: &mut Ui, count: usize) {
    if count > 0 {
        ui.weak(format!("and {count} more"));
    }
}

pub fn dot(ui: &mut Ui, colour: Colour) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(8.0, 12.0), egui::Sense::hover());
    ui.painter().circle_filled(rect.center(), 4.0, tint(colour));
}

/// Such as "1 body" and "2 bodies".
pub fn bodies(count: usize) -> String {
    if count == 1 { "1 body".to_owned() } else { format!("{count} bodies") }
}

/// A length with three figures, in the unit that suits it.
pub fn metres(length: f64) -> String {
    let units = [(1e3, "km"), (1.0, "m"), (1e-3, "mm"), (1e-6, "µm")];
    let (size, unit) =
        units.into_iter().find(|&(size, _)| length >= size || length == 0.0 && size == 1.0).unwrap_or((1e-9, "nm"));
    format!("{} {unit}", figures(length / size))
}

/// A number that is short enough for an axis.
pub fn figures(number: f64) -> String {
    match number.abs() {
        size if size.fract() == 0.0 && size < 1e9 => format!("{number:.0}"),
        size @ 1e-3..1e9 => format!("{number:.*}", (2.0 - size.log10().floor()).clamp(1.0, 5.0) as usize),
        _ => format!("{number:.2e}"),
    }
}
