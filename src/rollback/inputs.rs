//! What is known and what is guessed of each player's inputs. They may arrive in any order, and more than once.
//!
//! The answer for a tick depends only on what has been given, never on the order of giving it.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use crate::Tick;

/// One player's inputs.
pub(super) struct Track<I> {
    given: BTreeMap<Tick, Given<I>>,
    /// Whether the player is connected, from each of these ticks on. Before the first, all are.
    connections: BTreeMap<Tick, bool>,
}

struct Given<I> {
    input: I,
    is_confirmed: bool,
}

impl<I: Clone + Default + PartialEq> Track<I> {
    pub fn new() -> Self {
        Self { given: BTreeMap::new(), connections: BTreeMap::new() }
    }

    /// Takes a guess, unless the truth is known.
    pub fn predict(&mut self, tick: Tick, input: I) {
        if self.confirmed(tick).is_none() {
            self.given.insert(tick, Given { input, is_confirmed: false });
        }
    }

    pub fn confirm(&mut self, tick: Tick, input: I) {
        self.given.insert(tick, Given { input, is_confirmed: true });
    }

    pub fn confirmed(&self, tick: Tick) -> Option<&I> {
        self.given.get(&tick).filter(|given| given.is_confirmed).map(|given| &given.input)
    }

    pub fn set_connected(&mut self, from: Tick, is_connected: bool) {
        self.connections.insert(from, is_connected);
    }

    pub fn is_connected(&self, tick: Tick) -> bool {
        self.connections.range(..=tick).next_back().is_none_or(|(_, &is_connected)| is_connected)
    }

    pub fn connections_after(&self, tick: Tick) -> impl Iterator<Item = (Tick, bool)> {
        self.connections.range((Excluded(tick), Unbounded)).map(|(&from, &is_connected)| (from, is_connected))
    }

    /// Whether nothing more is awaited for this tick.
    pub fn is_known(&self, tick: Tick) -> bool {
        !self.is_connected(tick) || self.confirmed(tick).is_some()
    }

    /// The input with which to simulate a tick now.
    pub fn best(&self, tick: Tick, predict: impl FnOnce(&I) -> I) -> Option<I> {
        self.is_connected(tick).then(|| match self.given.range(..=tick).next_back() {
            Some((&at, given)) if at == tick => given.input.clone(),
            Some((_, last)) => predict(&last.input),
            None => I::default(),
        })
    }

    /// Drops what no answer from this tick on depends on.
    pub fn forget_before(&mut self, tick: Tick) {
        fn trim<T>(map: &mut BTreeMap<Tick, T>, tick: Tick) {
            while map.keys().nth(1).is_some_and(|&second| second <= tick) {
                map.pop_first();
            }
        }
        trim(&mut self.given, tick);
        trim(&mut self.connections, tick);
    }

    pub fn forget_inputs(&mut self) {
        self.given.clear();
    }
}
