//! A map whose copies share all but the parts that have changed, so that a saved frame does not copy the scenery's links.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::platform::hash::FixedHasher;

const PARTS: usize = 64;

#[derive(Clone)]
pub(super) struct Table<K, V>([Arc<HashMap<K, V>>; PARTS]);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Arc::new(HashMap::new())))
    }
}

/// A map goes by the lowest bits of the same hash, and by the highest.
fn part_of(key: impl Hash) -> usize {
    (FixedHasher.hash_one(key) >> 32) as usize % PARTS
}

impl<K: Copy + Eq + Hash, V: Clone> Table<K, V> {
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.0[part_of(key)].get(&key)
    }

    pub fn insert(&mut self, key: K, value: V) {
        Arc::make_mut(&mut self.0[part_of(key)]).insert(key, value);
    }

    pub fn remove(&mut self, key: K) -> Option<V> {
        self.get(key)?;
        Arc::make_mut(&mut self.0[part_of(key)]).remove(&key)
    }

    /// In no order.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.0.iter().flat_map(|part| part.keys().copied())
    }
}
