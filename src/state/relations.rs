//! What holds between two bodies whether or not they are awake: rules that a game has set, and sensors' occupants.
//!
//! Both change seldom, so they lie in persistent maps and cost a step or a save nothing while they stay as they are.

use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};
use serde::{Deserialize, Serialize};

use crate::digest::DigestSum;
use crate::{BodyId, ColliderId, Digest, Tick};

/// Something about a pair, which is filed under both of its bodies.
pub(crate) trait PairKey: Copy + Ord + Serialize {
    fn bodies(&self) -> [BodyId; 2];
}

/// Two bodies, the lower id first.
impl PairKey for [BodyId; 2] {
    fn bodies(&self) -> [BodyId; 2] {
        *self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Overlap {
    pub sensor: ColliderId,
    pub other: ColliderId,
}

impl PairKey for Overlap {
    fn bodies(&self) -> [BodyId; 2] {
        [self.sensor.body(), self.other.body()]
    }
}

#[derive(Clone)]
pub(crate) struct PairMap<K: PairKey, V> {
    by_body: RedBlackTreeMapSync<BodyId, RedBlackTreeMapSync<K, V>>,
    pub digest: DigestSum,
}

impl<K: PairKey, V> Default for PairMap<K, V> {
    fn default() -> Self {
        Self { by_body: RedBlackTreeMapSync::default(), digest: DigestSum::default() }
    }
}

impl<K: PairKey, V: Copy + Serialize> PairMap<K, V> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_body.is_empty()
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.by_body.get(&key.bodies()[0])?.get(key).copied()
    }

    pub fn count_of(&self, body: BodyId) -> usize {
        self.by_body.get(&body).map_or(0, RedBlackTreeMapSync::size)
    }

    /// The pairs that a body is in, ascending.
    pub fn of(&self, body: BodyId) -> impl Iterator<Item = K> {
        self.by_body.get(&body).into_iter().flat_map(|pairs| pairs.keys().copied())
    }

    /// Every pair once, by its first body.
    pub fn iter(&self) -> impl Iterator<Item = (K, V)> {
        self.by_body.iter().flat_map(|(body, pairs)| {
            pairs.iter().filter(|(key, _)| key.bodies()[0] == *body).map(|(key, value)| (*key, *value))
        })
    }

    /// Sets or removes a pair's value, and returns the one that it had.
    pub fn set(&mut self, key: K, value: Option<V>) -> Option<V> {
        let old = self.get(&key);
        old.inspect(|old| self.digest.subtract(&Digest::of(&(key, old))));
        value.inspect(|value| self.digest.add(&Digest::of(&(key, value))));
        for body in key.bodies() {
            let mut pairs = self.by_body.get(&body).cloned().unwrap_or_default();
            match value {
                Some(value) => pairs.insert_mut(key, value),
                None => _ = pairs.remove_mut(&key),
            }
            if pairs.is_empty() {
                self.by_body.remove_mut(&body);
            } else {
                self.by_body.insert_mut(body, pairs);
            }
        }
        old
    }
}

/// How two bodies treat each other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rule {
    /// The first tick from which they meet again, if they ignore each other.
    pub ignored_until: Option<Tick>,
    /// The factor on each one's inverse mass, the lower id first.
    pub mass_scales: [f32; 2],
}

impl Rule {
    pub const NONE: Self = Self { ignored_until: None, mass_scales: [1.0; 2] };
}

#[derive(Clone, Default)]
pub(crate) struct Relations {
    rules: PairMap<[BodyId; 2], Rule>,
    /// The ignored pairs, by when they meet again.
    expiries: RedBlackTreeSetSync<(Tick, [BodyId; 2])>,
    pub overlaps: PairMap<Overlap, ()>,
    /// Each soft body with each body that it is pinned to. It follows from the pins, and so is neither hashed nor
    /// stored.
    pub pins: PairMap<[BodyId; 2], ()>,
}

impl Relations {
    pub fn rules(&self) -> &PairMap<[BodyId; 2], Rule> {
        &self.rules
    }

    /// The bodies that a soft body is pinned to, or the soft bodies that are pinned to another.
    pub fn pinned_with(&self, body: BodyId) -> impl Iterator<Item = BodyId> {
        self.pins.of(body).map(move |[soft, anchor]| if soft == body { anchor } else { soft })
    }

    /// The rule for two bodies, with its mass scales in the order given.
    #[inline]
    pub fn rule(&self, a: BodyId, b: BodyId) -> Rule {
        if self.rules.is_empty() {
            Rule::NONE
        } else {
            self.rules.get(&[a.min(b), a.max(b)]).map_or(Rule::NONE, |rule| oriented(rule, a, b))
        }
    }

    /// Whether two bodies are different ones that do not ignore each other.
    #[inline]
    pub fn lets_meet(&self, a: BodyId, b: BodyId) -> bool {
        a != b && self.rule(a, b).ignored_until.is_none()
    }

    pub fn set_rule(&mut self, a: BodyId, b: BodyId, rule: Rule) {
        let pair = [a.min(b), a.max(b)];
        let old = self.rules.set(pair, Some(oriented(rule, a, b)).filter(|rule| *rule != Rule::NONE));
        if let Some(tick) = old.and_then(|old| old.ignored_until) {
            self.expiries.remove_mut(&(tick, pair));
        }
        if let Some(tick) = rule.ignored_until {
            self.expiries.insert_mut((tick, pair));
        }
    }

    /// A pair that is still ignored although its time is up at `tick`.
    pub fn expired(&self, tick: Tick) -> Option<[BodyId; 2]> {
        self.expiries.first().filter(|(until, _)| *until <= tick).map(|&(_, pair)| pair)
    }
}

fn oriented(rule: Rule, a: BodyId, b: BodyId) -> Rule {
    let [first, second] = rule.mass_scales;
    if a < b { rule } else { Rule { mass_scales: [second, first], ..rule } }
}
