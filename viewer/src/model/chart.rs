//! What is known about each tick without going there: the timeline's events and markers, and the plots' values.

use std::collections::BTreeMap;

use samestep::{BodyId, Tick};

use super::cast::count_awake;
use super::{EventRow, FIELDS, Fidelity, Side, number};

#[derive(Default)]
pub struct Chart {
    pub samples: BTreeMap<Tick, Sample>,
    /// Those of the files.
    pub markers: Vec<(Tick, String)>,
    /// Whether no sample is still to come.
    pub is_complete: bool,
}

pub struct Sample {
    pub events: usize,
    /// How many bodies are awake, on each side that tells.
    pub awake: [Option<usize>; 2],
    /// Of two files: whether any bit differs, and how far apart the furthest body is, in metres.
    pub differs: bool,
    pub greatest_distance: Option<f64>,
    /// Of the selected body.
    pub own_events: usize,
    pub own_distance: Option<f64>,
    /// For each side that has that body, each of its fields, or NaN.
    values: [Option<Box<[f64]>>; 2],
}

impl Sample {
    pub fn of(sides: &[Side], selection: Option<BodyId>) -> Self {
        let side =
            |index: usize| sides.get(index).filter(|side| side.fidelity >= Fidelity::Poses).map(|side| &side.state);
        let values = [0, 1].map(|index| {
            let (state, id) = side(index).zip(selection)?;
            let body = state.body(id).ok()?;
            Some(
                FIELDS
                    .iter()
                    .map(|(_, read)| read(state, body).as_ref().and_then(number).unwrap_or(f64::NAN))
                    .collect(),
            )
        });
        let distance = |id| {
            let [a, b] = [side(0)?, side(1)?].map(|state| state.body(id).ok());
            Some(f64::from((a?.position() - b?.position()).length()))
        };
        let greatest_distance =
            side(1).and(side(0)).map(|state| state.bodies().filter_map(|body| distance(body.id())).fold(0.0, f64::max));
        let happenings = || EventRow::all(&sides[0].state).filter(|_| sides[0].fidelity == Fidelity::Exact);
        Self {
            events: happenings().count(),
            awake: [0, 1]
                .map(|index| Some(count_awake(&sides.get(index).filter(|it| it.fidelity == Fidelity::Exact)?.state))),
            differs: match sides {
                [a, b] if a.fidelity.min(b.fidelity) == Fidelity::Exact => a.state.checksum() != b.state.checksum(),
                _ => greatest_distance > Some(0.0),
            },
            greatest_distance,
            own_events: selection.map_or(0, |body| happenings().filter(|it| it.involves(body)).count()),
            own_distance: selection.and_then(distance),
            values,
        }
    }

    /// `field` is a place in [`FIELDS`].
    pub fn value(&self, side: usize, field: usize) -> Option<f64> {
        Some(self.values[side].as_ref()?[field]).filter(|value| value.is_finite())
    }

    pub(super) fn forget_selection(&mut self) {
        (self.own_events, self.own_distance, self.values) = Default::default();
    }
}
