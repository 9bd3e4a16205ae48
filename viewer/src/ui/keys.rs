//! The keys that are pressed once, and the list of all controls. Those that are held are the viewport's.

use eframe::egui::{self, Event, Key, RichText, Ui};

use super::Desk;
use super::theme::ACCENT;
use crate::{Colouring, Layer};

const LAYER_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
/// These go on while they are held. The rest are switches, which would flicker.
const REPEATING: [Key; 4] = [Key::ArrowLeft, Key::ArrowRight, Key::M, Key::V];

const HELP: [(&str, &[(&str, &str)]); 4] = [
    (
        "Time",
        &[
            ("Space", "Play or pause"),
            ("Left, Right", "One tick; with Shift, one second"),
            ("Down, Up", "Slower, faster"),
            ("Home, End", "The first and the last tick"),
            ("M, V", "The next marker or event; with Shift, the one before"),
            ("N", "The first difference of two files"),
        ],
    ),
    (
        "Camera",
        &[
            ("Drag", "Orbit; with Shift or the middle button, pan"),
            ("Wheel", "Zoom"),
            ("W A S D, Q E", "Fly; with Shift, faster"),
            ("Right drag", "Look round"),
            ("Z, double click", "Frame the scene, or a body"),
            ("F", "Follow the selected body"),
        ],
    ),
    (
        "Looking",
        &[
            ("Click, /, Esc", "Select a body, search for one, select none"),
            ("C, 1 to 5", "The next colouring; the layers"),
            ("G, H, Ctrl+Q", "The gallery, this list, quit"),
        ],
    ),
    (
        "In a scene",
        &[
            ("Drag a body", "Pull it; the wheel brings it nearer"),
            ("T", "Throw a ball at the pointer"),
            ("Enter", "Steer with W A S D; Shift jumps or pulls the handbrake"),
            ("R", "The rollback switch"),
            ("Ctrl+S", "Save it all as a recording"),
        ],
    ),
];

pub fn obey(desk: &mut Desk, ui: &Ui) {
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Key { key: Key::S, pressed: true, repeat: false, modifiers, .. } if modifiers.command => {
                desk.saving.start(&mut desk.session, ui.ctx());
            }
            Event::Key { key, repeat: true, .. } if !REPEATING.contains(&key) => {}
            Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command && !desk.is_typing => {
                press(desk, key, modifiers.shift);
                ui.ctx().request_repaint();
            }
            _ => {}
        }
    }
}

fn press(desk: &mut Desk, key: Key, has_shift: bool) {
    let session = &mut desk.session;
    let stride = if has_shift { session.sources[0].rate.ceil() as i64 } else { 1 };
    match key {
        Key::Space => session.toggle_play(),
        Key::ArrowLeft => session.playhead.step(-stride),
        Key::ArrowRight => session.playhead.step(stride),
        Key::ArrowDown => session.playhead.change_speed(-1),
        Key::ArrowUp => session.playhead.change_speed(1),
        Key::Home => session.playhead.seek(session.playhead.first),
        Key::End => session.playhead.seek(session.playhead.last),
        Key::M => session.jump_to_marker(!has_shift),
        Key::V => session.jump_to_event(!has_shift),
        Key::N => session.jump_to_difference(),
        Key::R => session.wants_rollback ^= true,
        Key::Z => desk.rig.reframe(),
        Key::F => desk.rig.follows ^= true,
        Key::C => {
            desk.appearance.colouring = Colouring::ALL[(desk.appearance.colouring as usize + 1) % Colouring::ALL.len()]
        }
        Key::G => desk.wants_gallery = true,
        Key::H | Key::F1 => desk.shows_help ^= true,
        Key::Slash => desk.list.wants_focus = true,
        Key::Enter => desk.toggle_steering(),
        Key::Escape if desk.shows_help => desk.shows_help = false,
        Key::Escape if desk.steered.is_some() => desk.toggle_steering(),
        Key::Escape => session.selection = None,
        _ => {
            if let Some(place) = LAYER_KEYS.iter().position(|&own| own == key) {
                desk.appearance.toggle(Layer::ALL[place]);
            }
        }
    }
}

pub fn help(ui: &Ui, is_open: &mut bool) {
    let window = egui::Window::new("Controls").collapsible(false).resizable(false);
    window.anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]).open(is_open).show(ui.ctx(), |ui| {
        egui::Grid::new("controls").spacing([18.0, 3.0]).show(ui, |ui| {
            for (title, controls) in HELP {
                ui.label(RichText::new(title).color(ACCENT));
                ui.end_row();
                for (keys, meaning) in controls {
                    ui.monospace(*keys);
                    ui.label(*meaning);
                    ui.end_row();
                }
            }
        });
    });
}
