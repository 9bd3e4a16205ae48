//! The window and the keyboard. It draws the smoothed poses with the viewer's own [`Picture`].

use std::sync::mpsc;
use std::thread;

use anyhow::Result;
use samestep::math::Stick;
use samestep_viewer::egui::{self, Align2, Color32, FontId, Key, Ui, ViewportCommand, vec2};
use samestep_viewer::{Camera, Colour, Paint, Picture, open_window};

use crate::level::{MOST_PLAYERS, REACH, Thing};
use crate::screen::{Screen, View};

const PLAYERS: [Colour; MOST_PLAYERS] =
    [Colour::hex(0x5b_9cf5), Colour::hex(0xf0_5a5a), Colour::hex(0x6f_d06a), Colour::hex(0xc5_86e8)];

/// Runs `play` on another thread once the window is open, and closes the window when the match is over.
pub fn beside<T: Send>(player: usize, play: impl FnOnce(&Screen) -> Result<T> + Send) -> Result<T> {
    let (screen, (opened, is_open)) = (&Screen::default(), mpsc::channel());
    thread::scope(|scope| {
        let peer = scope.spawn(move || is_open.recv().map_err(Into::into).and_then(|()| play(screen)));
        let (mut picture, mut opened) = (Picture::default(), Some(opened));
        let shown = open_window(&format!("duel: player {player}"), [960, 640], |ui, canvas| {
            if let Some(opened) = opened.take() {
                let _ = opened.send(());
            }
            let view = exchange(screen, ui, peer.is_finished());
            compose(&mut picture, &view, player);
            canvas.show(ui, ui.id(), ui.max_rect(), &picture);
            write(ui, &view, player);
            ui.ctx().request_repaint();
        });
        screen.lock().has_left = true;
        drop(opened);
        let played = peer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        shown.map_err(Into::into).and(played)
    })
}

/// Gives the peer the keys, and takes what there is to draw.
fn exchange(screen: &Screen, ui: &Ui, has_failed: bool) -> View {
    let input = ui.input(Clone::clone);
    let held = |keys: [Key; 2]| f32::from(keys.iter().any(|&key| input.key_down(key)));
    let right = held([Key::D, Key::ArrowRight]) - held([Key::A, Key::ArrowLeft]);
    let near = held([Key::S, Key::ArrowDown]) - held([Key::W, Key::ArrowUp]);
    let pace = if right * near == 0.0 { 1.0 } else { std::f32::consts::FRAC_1_SQRT_2 };

    let mut shared = screen.lock();
    shared.pad.walk = Stick::new(right * pace, near * pace);
    shared.pad.fires |= input.key_down(Key::Space) || input.key_pressed(Key::Space);
    if shared.is_over || has_failed || input.key_pressed(Key::Escape) || input.key_pressed(Key::Q) {
        ui.ctx().send_viewport_cmd(ViewportCommand::Close);
    }
    shared.view.clone()
}

fn compose(picture: &mut Picture, view: &View, own: usize) {
    let mut camera = Camera::default();
    (camera.yaw, camera.pitch, camera.distance) = (0.0, 0.85, 3.3 * REACH);
    camera.target = [0.0, 0.0, 1.0_f32].into();
    picture.begin(camera);
    for (body, pose) in view.smoother.poses() {
        let paint = match Thing::of(body.id()) {
            Thing::Platform => Paint::Solid(Colour::hex(0x9a_a1ab)),
            Thing::Crate(_) => Paint::Solid(Colour::hex(0xd9_a05b).varied(body.id())),
            Thing::Avatar(player) if player == own => Paint::Outlined(PLAYERS[player]),
            Thing::Avatar(player) | Thing::Shot(player, _) => Paint::Solid(PLAYERS[player]),
        };
        picture.body(body, pose, paint);
    }
}

fn write(ui: &Ui, view: &View, own: usize) {
    let (painter, rect) = (ui.painter(), ui.max_rect().shrink(14.0));
    let text = |place: egui::Pos2, align, size, text: &str, colour| {
        painter.text(place, align, text, FontId::proportional(size), colour)
    };
    for (player, points) in view.scores.iter().enumerate() {
        let (Colour([red, green, blue, _]), place) = (PLAYERS[player], rect.min + vec2(0.0, 26.0 * player as f32));
        let line = format!("player {player}{}: {points}", if player == own { " (you)" } else { "" });
        text(place, Align2::LEFT_TOP, 20.0, &line, Color32::from_rgb(red, green, blue));
    }
    let clock =
        if view.has_begun { format!("{:.0} s", view.seconds_left) } else { "Waiting for the others".to_owned() };
    text(rect.center_top(), Align2::CENTER_TOP, 24.0, &clock, Color32::WHITE);
    let headlines = Vec::from_iter(view.headlines.iter().map(|(_, headline)| headline.as_str())).join("\n");
    text(rect.right_top(), Align2::RIGHT_TOP, 16.0, &headlines, Color32::WHITE);
    text(
        rect.left_bottom(),
        Align2::LEFT_BOTTOM,
        13.0,
        "Arrows or W A S D walk, Space fires, Q leaves",
        Color32::LIGHT_GRAY,
    );
    text(
        rect.right_bottom(),
        Align2::RIGHT_BOTTOM,
        13.0,
        &format!("{} rollbacks", view.rollbacks),
        Color32::LIGHT_GRAY,
    );
}
