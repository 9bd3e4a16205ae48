//! How far apart two runs' bodies get, which tells a change of microns from one of metres.

use samestep::math::asin;
use samestep::{BodyId, Tick};

use super::names::Names;
use super::source::{Moment, Pair, side_by_side};
use super::{Difference, Drift, Error, Gap};
use crate::BodyState;

/// A [`Gap`] before its body is named.
#[derive(Clone, Copy)]
pub(super) struct Apart {
    tick: Tick,
    body: BodyId,
    distance: f64,
    angle: f64,
}

impl Apart {
    /// Every body's, unless the places are not known.
    pub fn measure(pair: &mut Pair, moments: &[Moment; 2]) -> Result<Option<Vec<Self>>, Error> {
        let Some([(a, _), (b, _)]) = pair.both(|source, side| source.states(moments[side].tick))? else {
            return Ok(None);
        };
        let apart = |(body, both): (_, [Option<&BodyState>; 2])| {
            let (distance, angle) = both[0].zip(both[1]).map_or((f64::INFINITY, 0.0), |(a, b)| between(a, b));
            Self { tick: moments[0].tick, body, distance, angle }
        };
        Ok(Some(side_by_side([&a, &b]).filter(|(_, [a, b])| a != b).map(apart).collect()))
    }

    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// The earliest of those with the greatest size, unless that is zero.
    pub fn greatest(all: impl IntoIterator<Item = Self>, size: fn(&Self) -> f64) -> Option<Self> {
        all.into_iter().filter(|apart| size(apart) > 0.0).min_by(|a, b| size(b).total_cmp(&size(a)))
    }

    pub fn named(self, pair: &mut Pair) -> Result<Gap, Error> {
        let Self { tick, body, distance, angle } = self;
        Ok(Gap { tick, body: Names::at(pair, tick)?.body(body), distance, angle })
    }

    fn worst(&self) -> f64 {
        if self.angle > self.distance { self.angle } else { self.distance }
    }
}

/// The distance and the angle between two poses.
fn between(a: &BodyState, b: &BodyState) -> (f64, f64) {
    fn length<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
        a.into_iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
    }
    // The chord between the quaternions keeps the small angles that their dot product would round away.
    let [from, to] = [a, b].map(|state| state.rotation.to_array().map(f64::from));
    let (direct, opposite) = (length(from, to), length(from, to.map(|part| -part)));
    let chord = if direct < opposite { direct } else { opposite };
    (length(a.position.to_array(), b.position.to_array()), 4.0 * f64::from(asin(chord as f32 / 2.0)))
}

/// Keeps the worst of every tick that it is shown.
pub(super) struct Watch {
    drift: Drift,
    furthest: Option<Apart>,
    most_turned: Option<Apart>,
    first_beyond: Option<Apart>,
    /// Whether the places were known at any tick that differs.
    has_places: bool,
}

impl Watch {
    pub fn new(tolerance: f64) -> Self {
        let drift = Drift {
            tolerance,
            ticks_measured: 0,
            ticks_unknown: 0,
            furthest: None,
            most_turned: None,
            first_beyond: None,
        };
        Self { drift, furthest: None, most_turned: None, first_beyond: None, has_places: false }
    }

    pub fn follow(&mut self, pair: &mut Pair, moments: &[Moment; 2]) -> Result<(), Error> {
        if moments[0].hash == moments[1].hash {
            self.drift.ticks_measured += 1;
            return Ok(());
        }
        let Some(all) = Apart::measure(pair, moments)? else {
            self.drift.ticks_unknown += 1;
            return Ok(());
        };
        let with = |earlier: Option<Apart>| earlier.into_iter().chain(all.iter().copied());
        (self.drift.ticks_measured, self.has_places) = (self.drift.ticks_measured + 1, true);
        self.furthest = Apart::greatest(with(self.furthest), Apart::distance);
        self.most_turned = Apart::greatest(with(self.most_turned), |apart| apart.angle);
        let beyond = || Apart::greatest(with(None), Apart::worst).filter(|apart| apart.worst() > self.drift.tolerance);
        self.first_beyond = self.first_beyond.or_else(beyond);
        Ok(())
    }

    pub fn finish(self, pair: &mut Pair, first: Option<&Difference>) -> Result<Drift, Error> {
        if let Some(first) = first.filter(|_| self.drift.ticks_unknown > 0 && !self.has_places) {
            return Err(Error::NoPlaces(first.tick));
        }
        let [furthest, most_turned, first_beyond] = [self.furthest, self.most_turned, self.first_beyond]
            .map(|apart| apart.map(|apart| apart.named(pair)).transpose());
        Ok(Drift { furthest: furthest?, most_turned: most_turned?, first_beyond: first_beyond?, ..self.drift })
    }
}
