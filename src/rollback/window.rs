//! The moments that a timeline keeps, in the order of their ticks. The last is the present, so there is always one.
//!
//! The ticks are consecutive, except where a transferred state has skipped some. None is missing after the confirmed one.

use std::collections::VecDeque;

use super::{Game, Moment, RollbackError};
use crate::Tick;

pub(super) struct Window<G: Game>(VecDeque<Moment<G>>);

impl<G: Game> Window<G> {
    pub fn new(first: Moment<G>) -> Self {
        Self([first].into())
    }

    pub fn first_tick(&self) -> Tick {
        self.0[0].tick()
    }

    pub fn present(&self) -> &Moment<G> {
        &self.0[self.0.len() - 1]
    }

    pub fn get(&self, tick: Tick) -> Result<&Moment<G>, RollbackError> {
        let (first, last) = (self.first_tick(), self.present().tick());
        match self.0.binary_search_by_key(&tick, Moment::tick) {
            Ok(index) => Ok(&self.0[index]),
            Err(_) if (first..last).contains(&tick) => Err(RollbackError::Skipped { tick }),
            Err(_) => Err(RollbackError::OutsideWindow { tick, first, last }),
        }
    }

    pub fn up_to(&self, tick: Tick) -> impl DoubleEndedIterator<Item = &Moment<G>> {
        self.0.range(..self.count_up_to(tick))
    }

    pub fn after(&self, tick: Tick) -> impl Iterator<Item = &Moment<G>> {
        self.0.range(self.count_up_to(tick)..)
    }

    fn count_up_to(&self, tick: Tick) -> usize {
        self.0.partition_point(|moment| moment.tick() <= tick)
    }

    pub fn push(&mut self, moment: Moment<G>) {
        self.0.push_back(moment);
    }

    /// Makes a tick that is kept the present.
    pub fn rewind(&mut self, tick: Tick) {
        self.0.truncate(self.count_up_to(tick));
    }

    /// Makes a moment from elsewhere the present, and keeps only the earlier ones up to `trusted`.
    pub fn graft(&mut self, trusted: Tick, moment: Moment<G>) {
        self.0.retain(|kept| kept.tick() <= trusted && kept.tick() < moment.tick());
        self.0.push_back(moment);
    }

    /// Puts a moment from elsewhere in place of all from after `trusted` up to its own tick, and keeps the later ones.
    pub fn splice(&mut self, trusted: Tick, moment: Moment<G>) {
        self.0.retain(|kept| kept.tick() <= trusted || kept.tick() > moment.tick());
        self.0.insert(self.count_up_to(trusted), moment);
    }

    /// The tick must not be after the present.
    pub fn forget_before(&mut self, tick: Tick) {
        while self.first_tick() < tick {
            self.0.pop_front();
        }
    }
}
