//! Values over time, on the same axis as the scrubber.

use std::iter;
use std::ops::Range;

use eframe::egui::{Align2, Color32, FontId, Pos2, Rangef, Rect, Shape, Stroke, Ui, pos2, vec2};
use samestep::Tick;

use super::theme::{self, FAINT, TEXT, WELL};
use crate::model::{Chart, Sample};

/// In points.
const LEAST_COLUMN: f32 = 2.0;
/// Of the ticks that fall in one column, at most this many are looked at.
const MOST_IN_COLUMN: usize = 24;
/// Under the step of a position, in metres. A logarithmic plot draws zero here.
const FLOOR: f64 = 1e-10;

#[derive(Clone, Copy)]
pub struct Axis {
    pub span: Rangef,
    pub first: Tick,
    pub last: Tick,
}

impl Axis {
    pub fn tick_width(self) -> f32 {
        self.span.span().max(1.0) / (self.last.0 - self.first.0).max(1) as f32
    }

    pub fn x_of(self, tick: Tick) -> f32 {
        self.span.min + tick.0.saturating_sub(self.first.0) as f32 * self.tick_width()
    }

    pub fn tick_at(self, x: f32) -> Tick {
        Tick(self.first.0.saturating_add(((x - self.span.min) / self.tick_width()).round() as u64)).min(self.last)
    }

    /// Round numbers, far enough apart to be written.
    pub fn round_ticks(self) -> impl Iterator<Item = Tick> {
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.find(|&step| step as f32 * self.tick_width() >= 70.0).unwrap_or(u64::MAX);
        (self.first.0.div_ceil(step)..=self.last.0 / step).map(move |count| Tick(count * step))
    }
}

/// A chart's samples, in columns of whole ticks along an axis. Some columns may have none.
pub struct Columns<'a> {
    /// In points.
    pub width: f32,
    places: Vec<(f32, Range<usize>)>,
    samples: Vec<&'a Sample>,
}

impl<'a> Columns<'a> {
    pub fn new(chart: &'a Chart, axis: Axis) -> Self {
        let ticks = (LEAST_COLUMN / axis.tick_width()).ceil() as u64;
        let (mut places, mut samples) = (Vec::new(), Vec::new());
        let mut rest = chart.samples.range(axis.first..).peekable();
        for start in (axis.first.0..=axis.last.0).step_by(ticks as usize) {
            let (from, end) = (samples.len(), Tick(start.saturating_add(ticks)));
            let within = iter::from_fn(|| rest.next_if(|(tick, _)| **tick < end));
            samples.extend(within.take(MOST_IN_COLUMN).map(|(_, sample)| sample));
            if samples.len() - from == MOST_IN_COLUMN {
                rest = chart.samples.range(end..).peekable();
            }
            places.push((axis.x_of(Tick(start)), from..samples.len()));
        }
        Self { width: ticks as f32 * axis.tick_width(), places, samples }
    }

    /// Each with its place along the axis.
    pub fn iter(&self) -> impl Iterator<Item = (f32, &[&'a Sample])> {
        self.places.iter().map(|(x, range)| (*x, &self.samples[range.clone()]))
    }
}

#[derive(Clone, Copy)]
pub enum Scale {
    Linear,
    /// Logarithmic, since a desync starts at nanometres.
    Metres,
}

impl Scale {
    fn height(self, value: f64) -> f64 {
        if let Self::Metres = self { value.max(FLOOR).log10() } else { value }
    }

    /// For a plot of this range. One that is narrow for its size needs more figures to tell its ends apart.
    fn text(self, value: f64, [low, high]: [f64; 2]) -> String {
        match self {
            Self::Metres => theme::metres(value),
            Self::Linear if low < high && high - low < 0.1 * high.abs() && value.fract() != 0.0 => {
                format!("{value:.*}", (2.0 - (high - low).log10().floor()).clamp(0.0, 10.0) as usize)
            }
            Self::Linear => theme::figures(value),
        }
    }
}

type Reader = Box<dyn Fn(&Sample) -> Option<f64>>;

pub struct Plot {
    title: String,
    scale: Scale,
    curves: Vec<(Color32, Reader)>,
}

impl Plot {
    pub fn new(title: String, scale: Scale) -> Self {
        Self { title, scale, curves: Vec::new() }
    }

    pub fn curve(mut self, colour: Color32, read: impl Fn(&Sample) -> Option<f64> + 'static) -> Self {
        self.curves.push((colour, Box::new(read)));
        self
    }

    /// The values of the `present` sample are written beside the title.
    pub fn show(&self, ui: &Ui, rect: Rect, columns: &Columns<'_>, present: Option<&Sample>) {
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 3.0, WELL);
        let extremes = |read: &Reader| {
            Vec::from_iter(columns.iter().map(|(_, samples)| ends(samples.iter().filter_map(|it| read(it)))))
        };
        let curves = Vec::from_iter(self.curves.iter().map(|(colour, read)| (*colour, extremes(read))));
        let font = FontId::proportional(11.0);
        let label = |place: Pos2, align: Align2, text: String, colour| {
            let galley = painter.layout_no_wrap(text, font.clone(), colour);
            let rect = align.anchor_size(place, galley.size());
            painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 2.0, WELL.gamma_multiply(0.8));
            painter.galley(rect.min, galley, colour);
            rect
        };

        let range = ends(curves.iter().flat_map(|(_, extremes)| extremes.iter().flatten().flatten().copied()));
        let text = |value| self.scale.text(value, range.unwrap_or_default());
        if let Some([low, high]) = range {
            let [bottom, top] = [low, high].map(|value| self.scale.height(value));
            let share = |value| if top > bottom { (self.scale.height(value) - bottom) / (top - bottom) } else { 0.5 };
            let y_of = |value| rect.bottom() - 5.0 - share(value) as f32 * (rect.height() - 21.0);
            // The first lies on top and is thinner, so both show where they are equal.
            for (index, (colour, extremes)) in curves.iter().enumerate().rev() {
                let points = Vec::from_iter(
                    columns.iter().zip(extremes).map(|((x, _), ends)| ends.map(|it| it.map(|it| pos2(x, y_of(it))))),
                );
                for run in points.split(Option::is_none) {
                    let mut line = Vec::from_iter(run.iter().flatten().flatten().copied());
                    line.dedup();
                    painter.add(Shape::line(line, Stroke::new(1.3 + 1.2 * index as f32, *colour)));
                }
            }
            label(
                rect.right_top() + vec2(-5.0, 2.0),
                Align2::RIGHT_TOP,
                format!("{} to {}", text(low), text(high)),
                FAINT,
            );
        }
        let mut written = label(rect.left_top() + vec2(10.0, 2.0), Align2::LEFT_TOP, self.title.clone(), TEXT);
        for (colour, read) in &self.curves {
            if let Some(value) = present.and_then(read) {
                written = label(written.right_top() + vec2(10.0, 0.0), Align2::LEFT_TOP, text(value), *colour);
            }
        }
    }
}

/// The least and the greatest.
fn ends(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
