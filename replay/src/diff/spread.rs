//! How a difference spread. Each sample is twice as far from the first as the one before, so an hour has about twenty.

use samestep::Tick;

use super::drift::Apart;
use super::source::{Moment, Pair};
use super::{Error, Sample};

#[derive(Default)]
pub(super) struct Spread {
    samples: Vec<Sample>,
    first: Option<Tick>,
    /// When the next count of bodies is due, and the next distance. Either waits for a tick at which it is known.
    count_due: Tick,
    distance_due: Tick,
    rejoined: Option<Tick>,
}

impl Spread {
    /// It must be shown every tick from the first difference on.
    pub fn follow(&mut self, pair: &mut Pair, moments: &[Moment; 2]) -> Result<(), Error> {
        let tick = moments[0].tick;
        if moments[0].hash == moments[1].hash {
            self.rejoined = self.rejoined.or(self.first.map(|_| tick));
            return Ok(());
        }
        let first = *self.first.get_or_insert(tick);
        self.rejoined = None;
        if tick >= self.count_due.min(self.distance_due) {
            let (next, all) = (Tick(tick.0 + (tick.0 - first.0).max(1)), Apart::measure(pair, moments)?);
            let has_places = all.is_some();
            if (has_places || tick >= self.count_due) && self.sample(pair, moments, all)? {
                self.count_due = next;
                self.distance_due = if has_places { next } else { self.distance_due };
            }
        }
        Ok(())
    }

    /// The samples, which end with the last tick, and the tick from which the worlds agree again.
    pub fn finish(mut self, pair: &mut Pair, last: &[Moment; 2]) -> Result<(Vec<Sample>, Option<Tick>), Error> {
        if last[0].hash != last[1].hash && self.samples.last().is_none_or(|sample| sample.tick < last[0].tick) {
            let all = Apart::measure(pair, last)?;
            self.sample(pair, last, all)?;
        }
        Ok((self.samples, self.rejoined))
    }

    /// Says whether enough was known.
    fn sample(&mut self, pair: &mut Pair, moments: &[Moment; 2], all: Option<Vec<Apart>>) -> Result<bool, Error> {
        let Some(bodies) = pair.differing_bodies(moments)? else { return Ok(false) };
        let furthest = Apart::greatest(all.into_iter().flatten(), Apart::distance).map(|apart| apart.named(pair));
        self.samples.push(Sample { tick: moments[0].tick, bodies: bodies.len(), furthest: furthest.transpose()? });
        Ok(true)
    }
}
