//! What concerns the whole world: how two files differ, the hash, the time of each stage, the events and the game's data.

use std::time::Duration;

use eframe::egui::{self, Label, RichText, Sense, Ui};
use samestep::Tick;
use samestep::inspect;
use samestep_replay::diff::Report;

use super::inspector::{cells, labels, row};
use super::theme::{self, ACCENT, FAINT, GHOST, MARKED, MARKER, TEXT};
use crate::model::{EventRow, Fidelity, ROLLBACK_DEPTH, Session, Still, Work, printable};

const MOST_EVENTS: usize = 12;
const MOST_GAME_FIELDS: usize = 40;
/// While it plays, a new time counts for this much, so that the figures can be read.
const NEW_SHARE: f64 = 0.1;

#[derive(Default)]
pub struct Summary {
    shows_report: bool,
    /// In seconds, as of this tick and with or without a rollback.
    stages: Vec<(&'static str, f64)>,
    timed: Option<(Tick, bool)>,
}

impl Summary {
    pub fn show_difference(&mut self, ui: &mut Ui, session: &mut Session) {
        if !session.is_pair() {
            return;
        }
        for (source, (letter, colour)) in session.sources.iter().zip([("A", ACCENT), ("B", GHOST)]) {
            ui.add(Label::new(RichText::new(format!("{letter}   {}", source.short_name())).color(colour)).truncate());
        }
        ui.add_space(4.0);
        let mut jumps = false;
        match &session.report {
            None => _ = ui.weak("Comparing…"),
            Some(Err(cause)) => _ = ui.colored_label(MARKED, cause),
            Some(Ok(report)) => jumps = self.report(ui, report),
        }
        if jumps {
            session.jump_to_difference();
        }
        ui.separator();
    }

    /// Says whether the user asked to go to the first difference.
    fn report(&mut self, ui: &mut Ui, report: &Report) -> bool {
        let jumps = ui.horizontal(|ui| {
            let jumps = match &report.first {
                Some(first) => ui.button(format!("First difference: tick {}", first.tick)).on_hover_text("N").clicked(),
                None if report.is_inconclusive() => {
                    ui.label("No difference in the ticks that can be compared").clicked()
                }
                None => ui.colored_label(MARKER, "No difference").clicked(),
            };
            ui.toggle_value(&mut self.shows_report, "Report");
            jumps
        });
        if let Some(first) = &report.first {
            ui.weak(format!("Cause: {}", first.cause));
        }
        let window = egui::Window::new("Report").default_size([720.0, 420.0]).default_pos([190.0, 60.0]).scroll(true);
        window.open(&mut self.shows_report).show(ui.ctx(), |ui| {
            ui.add(Label::new(RichText::new(report.to_string()).monospace()).extend().selectable(true));
        });
        jumps.inner
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(still) = session.still.clone() else { return };
        theme::section(ui, "World", |ui| world(ui, &still));
        if still.sides.iter().any(|side| !side.game.is_empty()) {
            theme::section(ui, "Game", |ui| game(ui, &still));
        }
        let work = still.rollback.as_ref().map(|rollback| &rollback.work).or(still.sides[0].work.as_ref());
        if let Some(work) = work {
            self.absorb(work, (still.tick, still.rollback.is_some()), session.playhead.is_playing);
        }
        if work.is_some() || session.playhead.is_playing {
            theme::section(ui, "Time for each stage", |ui| self.times(ui, still.rollback.is_some()));
        }
        if still.sides[0].fidelity == Fidelity::Exact {
            theme::section(ui, "Events", |ui| events(ui, &still, session));
        }
    }

    fn absorb(&mut self, work: &Work, now: (Tick, bool), is_playing: bool) {
        let last = self.timed.replace(now);
        if !is_playing || last.is_none_or(|last| last.1 != now.1) {
            self.stages = work.stages.iter().map(|(stage, time)| (*stage, time.as_secs_f64())).collect();
        } else if last != Some(now) {
            self.stages.iter_mut().for_each(|(_, seconds)| *seconds *= 1.0 - NEW_SHARE);
            for &(stage, time) in &work.stages {
                match self.stages.iter_mut().find(|(known, _)| *known == stage) {
                    Some((_, seconds)) => *seconds += NEW_SHARE * time.as_secs_f64(),
                    None => self.stages.push((stage, time.as_secs_f64())),
                }
            }
        }
    }

    fn times(&self, ui: &mut Ui, is_rollback: bool) {
        let total: f64 = self.stages.iter().map(|(_, seconds)| seconds).sum();
        let text = |seconds: f64| format!("{:.1} µs", seconds / Duration::from_micros(1).as_secs_f64());
        let name = if is_rollback { format!("{ROLLBACK_DEPTH} ticks, simulated again") } else { "one step".to_owned() };
        theme::entry(ui, &name, text(total));
        ui.spacing_mut().item_spacing.y = 0.0;
        for &(stage, seconds) in &self.stages {
            let rect = row(ui, (&stage.replace('_', " "), FAINT), vec![(text(seconds), TEXT)]).rect;
            let (left, room) = (rect.left() + 0.36 * rect.width(), 0.34 * rect.width());
            let bar = rect.with_min_x(left).with_max_x(left + 1.0 + room * (seconds / total.max(1e-12)) as f32);
            ui.painter().rect_filled(bar.shrink2([0.0, 4.0].into()), 1.0, ACCENT);
        }
    }
}

fn world(ui: &mut Ui, still: &Still) {
    for (side, label) in still.sides.iter().zip(labels(still, ["hash", "hash A", "hash B"])) {
        if let Some(hash) = side.hash {
            theme::hash_entry(ui, label, hash);
        }
    }
    if still.sides.len() == 2 {
        theme::entry(ui, "differing", theme::bodies(still.differing.len()));
    }
    theme::entry(ui, "awake", theme::bodies(still.casts[0].awake));
    if let Some(rollback) = &still.rollback {
        theme::entry(ui, "simulated again", theme::bodies(rollback.bodies.len()));
        theme::entry(ui, "after the rollback", if rollback.is_exact { "the same bits" } else { "OTHER BITS" });
    } else if let Some(Work { stats, .. }) = &still.sides[0].work {
        theme::entry(ui, "contacts, joints", format!("{}, {}", stats.contacts, stats.joints));
    }
}

fn game(ui: &mut Ui, still: &Still) {
    ui.spacing_mut().item_spacing.y = 0.0;
    if let [a, b] = &still.sides[..] {
        let differences = inspect::compare(&a.game, &b.game);
        if differences.is_empty() {
            ui.weak("Its data is the same in both.");
        }
        for field in differences.iter().take(MOST_GAME_FIELDS) {
            row(ui, (&printable(&field.path), FAINT), cells(&field.values));
        }
    } else {
        for field in still.sides[0].game.iter().take(MOST_GAME_FIELDS) {
            row(ui, (&printable(&field.path), FAINT), cells(&[Some(field.value.clone())]));
        }
    }
}

/// Those of the selected body, if there is one.
fn events(ui: &mut Ui, still: &Still, session: &mut Session) {
    let selection = session.selection;
    let mut happenings =
        EventRow::all(still.state()).filter(|it| selection.is_none_or(|body| it.involves(body))).peekable();
    if happenings.peek().is_none() {
        ui.weak("None at this tick.");
    }
    for EventRow { kind, bodies } in happenings.by_ref().take(MOST_EVENTS) {
        let names = Vec::from_iter(bodies.iter().flatten().map(|&body| still.roster.name(body))).join(", ");
        if ui.add(Label::new(format!("{kind}: {names}")).truncate().sense(Sense::click())).clicked() {
            session.selection = bodies[0];
        }
    }
    theme::rest(ui, happenings.count());
}
