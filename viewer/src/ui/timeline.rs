//! The foot of the window: the plots, the scrubber with its markers and events, and the buttons that play.

use eframe::egui::{
    self, Align2, Button, Color32, ComboBox, DragValue, FontId, Id, Rangef, Rect, Sense, Stroke, Ui, pos2,
};
use samestep::Tick;

use super::Desk;
use super::plot::{Axis, Columns, Plot, Scale};
use super::theme::{ACCENT, FAINT, GHOST, MARKED, MARKER, RULE, WELL};
use crate::model::{FIELDS, SPEEDS, Sample, Session, printable};

pub const SCRUBBER: &str = "scrubber";
const PLOT_HEIGHT: f32 = 58.0;
const SCRUBBER_HEIGHT: f32 = 34.0;
const GAP: f32 = 3.0;

/// Goes to the next of something, or to the one before.
type Jump = fn(&mut Session, bool);

pub fn show(desk: &mut Desk, ui: &mut Ui) {
    let session = &mut desk.session;
    ui.add_space(6.0);
    let height = session.sources.len() as f32 * (PLOT_HEIGHT + GAP) + SCRUBBER_HEIGHT;
    let (_, whole) = ui.allocate_space(egui::vec2(ui.available_width(), height));
    let response = ui.interact(whole, Id::new(SCRUBBER), Sense::CLICK | Sense::DRAG);
    let axis = Axis { span: whole.x_range().shrink(5.0), first: session.playhead.first, last: session.playhead.last };
    // The frame in which the button is let go counts too, since the pointer may have moved in it.
    let was_scrubbing = std::mem::replace(&mut desk.is_scrubbing, response.is_pointer_button_down_on());
    let is_scrubbing = was_scrubbing || desk.is_scrubbing || response.clicked();
    if let Some(pointer) = ui.input(|input| input.pointer.interact_pos()).filter(|_| is_scrubbing) {
        session.playhead.seek(axis.tick_at(pointer.x));
    }

    let (markers, chart) = (session.markers(), session.chart());
    let (columns, present) = (Columns::new(&chart, axis), chart.samples.get(&session.playhead.tick));
    for (lane, plot) in plots(session).iter().enumerate() {
        let top = whole.top() + lane as f32 * (PLOT_HEIGHT + GAP);
        plot.show(ui, whole.with_min_y(top).with_max_y(top + PLOT_HEIGHT), &columns, present);
    }
    let strip = whole.with_min_y(whole.bottom() - SCRUBBER_HEIGHT);
    scrubber(ui, strip, axis, &columns, session.selection.is_some());
    drop(chart);
    let difference = session.first_difference().map(|tick| (tick, "first difference", MARKED));
    flags(
        ui,
        strip,
        axis,
        difference.into_iter().chain(markers.iter().map(|(tick, text)| (*tick, text.as_str(), MARKER))),
    );
    let x = axis.x_of(session.playhead.tick);
    ui.painter().vline(x, whole.y_range(), Stroke::new(1.5, Color32::WHITE));
    ui.painter().circle_filled(pos2(x, strip.bottom() - 3.0), 4.0, Color32::WHITE);
    if let Some(pointer) = response.hover_pos() {
        ui.painter().vline(pointer.x, whole.y_range(), Stroke::new(1.0, FAINT));
        let near = markers.iter().filter(|(tick, _)| (axis.x_of(*tick) - pointer.x).abs() < 5.0).take(8);
        let near = String::from_iter(near.map(|(tick, text)| format!("\n{tick}: {}", printable(text))));
        response.on_hover_text_at_pointer(format!("tick {}{near}", axis.tick_at(pointer.x)));
    }

    ui.add_space(3.0);
    ui.horizontal(|ui| transport(session, ui));
    ui.add_space(4.0);
}

fn plots(session: &Session) -> Vec<Plot> {
    let field = session.plotted;
    let name = session.selection.zip(session.still.as_ref()).map(|(body, still)| still.roster.name(body));
    let sides = [ACCENT, GHOST].into_iter().enumerate().take(session.sources.len());
    let first = match &name {
        Some(name) => sides
            .fold(Plot::new(format!("{} of {name}", FIELDS[field].0), Scale::Linear), |plot, (side, colour)| {
                plot.curve(colour, move |sample| sample.value(side, field))
            }),
        None => sides.fold(Plot::new("awake bodies".to_owned(), Scale::Linear), |plot, (side, colour)| {
            plot.curve(colour, move |sample| Some(sample.awake[side]? as f64))
        }),
    };
    let second = session.is_pair().then(|| match &name {
        Some(name) => {
            Plot::new(format!("distance from A to B of {name}"), Scale::Metres).curve(MARKED, |it| it.own_distance)
        }
        None => Plot::new("greatest distance from A to B".to_owned(), Scale::Metres)
            .curve(MARKED, |it| it.greatest_distance),
    });
    [first].into_iter().chain(second).collect()
}

/// The numbers of the ticks, a bar for the events at each, and a band where two files differ.
fn scrubber(ui: &Ui, strip: Rect, axis: Axis, columns: &Columns<'_>, has_selection: bool) {
    let painter = ui.painter_at(strip);
    painter.rect_filled(strip, 3.0, WELL);
    let width = columns.width.min(4.0);
    for (x, samples) in columns.iter() {
        let most = |count: fn(&Sample) -> usize| samples.iter().map(|sample| count(sample)).max().unwrap_or(0);
        let bar = |count: usize, colour| {
            let top = strip.bottom() - (3.0 + 2.0 * (count as f32).log2()).min(16.0);
            painter.vline(x, Rangef::new(top, strip.bottom()), Stroke::new(width, colour))
        };
        for (count, colour) in
            [(most(|it| it.events), if has_selection { RULE } else { FAINT }), (most(|it| it.own_events), ACCENT)]
        {
            if count > 0 {
                bar(count, colour);
            }
        }
        if samples.iter().any(|sample| sample.differs) {
            painter.vline(x, Rangef::new(strip.top(), strip.top() + 2.0), Stroke::new(columns.width + 1.0, MARKED));
        }
    }
    for tick in axis.round_ticks() {
        let x = axis.x_of(tick);
        painter.vline(x, strip.y_range(), Stroke::new(1.0, RULE));
        if x + 30.0 < strip.right() {
            painter.text(pos2(x + 3.0, strip.top() + 3.0), Align2::LEFT_TOP, tick, FontId::proportional(10.0), FAINT);
        }
    }
}

/// A flag whose text would cover an earlier one has only its pole.
fn flags<'a>(ui: &Ui, strip: Rect, axis: Axis, flags: impl Iterator<Item = (Tick, &'a str, Color32)>) {
    let (painter, mut taken) = (ui.painter_at(strip), Vec::<Rect>::new());
    for (tick, text, colour) in flags.filter(|(tick, ..)| (axis.first..=axis.last).contains(tick)) {
        let pole = pos2(axis.x_of(tick), strip.top() + 2.0);
        painter.vline(pole.x, strip.y_range(), Stroke::new(1.5, colour));
        if taken.iter().all(|rect| !rect.x_range().contains(pole.x)) {
            let galley = painter.layout_no_wrap(printable(text), FontId::proportional(11.0), WELL);
            let size = galley.size() + egui::vec2(8.0, 1.0);
            let rect = Rect::from_min_size(
                pos2(if pole.x + size.x > strip.right() { pole.x - size.x } else { pole.x }, pole.y),
                size,
            );
            if taken.iter().all(|other| !other.intersects(rect)) {
                painter.rect_filled(rect, 2.0, colour);
                painter.galley(rect.min + egui::vec2(4.0, 0.0), galley, WELL);
                taken.push(rect);
            }
        }
    }
}

fn transport(session: &mut Session, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let mut button =
        |text: &str, hint: &str| ui.add(Button::new(text).min_size([32.0, 0.0].into())).on_hover_text(hint).clicked();
    if button("⏮", "The first tick (Home)") {
        session.playhead.seek(session.playhead.first);
    }
    if button("-1", "One tick back (Left)") {
        session.playhead.step(-1);
    }
    if button(if session.playhead.is_playing { "⏸" } else { "▶" }, "Play or pause (Space)") {
        session.toggle_play();
    }
    if button("+1", "One tick on (Right)") {
        session.playhead.step(1);
    }
    if button("⏭", "The last tick (End)") {
        session.playhead.seek(session.playhead.last);
    }
    let playhead = &mut session.playhead;
    ComboBox::from_id_salt("speed").width(64.0).selected_text(format!("{}×", playhead.speed)).show_ui(ui, |ui| {
        for speed in SPEEDS {
            ui.selectable_value(&mut playhead.speed, speed, format!("{speed}×"));
        }
    });
    ui.separator();
    let mut tick = playhead.tick.0;
    if ui.add(DragValue::new(&mut tick).prefix("tick ").speed(0.2).update_while_editing(false)).changed() {
        playhead.seek(Tick(tick));
    }
    ui.weak(format!("of {}, {:.2} s", playhead.last, playhead.tick.0 as f64 / f64::from(session.sources[0].rate)));
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let jumps: [(_, _, Jump); 2] =
            [("event", "V", Session::jump_to_event), ("marker", "M", Session::jump_to_marker)];
        for (noun, key, jump) in jumps {
            if ui.button("⏵").on_hover_text(format!("The next {noun} ({key})")).clicked() {
                jump(session, true);
            }
            ui.weak(noun);
            if ui.button("⏴").on_hover_text(format!("The {noun} before (Shift+{key})")).clicked() {
                jump(session, false);
            }
            ui.add_space(10.0);
        }
    });
}
