//! A sorted map whose copies share all but the parts that have changed, so that a saved frame does not copy the scenery's
//! links.

use std::sync::Arc;

/// A part that grows beyond this is halved.
const LONGEST_PART: usize = 128;
/// So many entries take less time to pass over than a search does.
const NEAR: usize = 16;

/// Each part has its last key beside it, and none is empty.
#[derive(Clone)]
pub(super) struct Table<K, V>(Vec<(K, Arc<Vec<(K, V)>>)>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Copy + Ord, V: Clone> Table<K, V> {
    /// The part in which a key belongs, and where it is or would go in that.
    #[inline]
    fn find(&self, key: K) -> Option<(usize, Result<usize, usize>)> {
        let part = self.0.partition_point(|&(last, _)| last < key).min(self.0.len().checked_sub(1)?);
        Some((part, self.0[part].1.binary_search_by_key(&key, |&(key, _)| key)))
    }

    /// A key's entry, and the rest of its part.
    #[inline]
    fn starting_at(&self, key: K) -> Option<&[(K, V)]> {
        let (part, place) = self.find(key)?;
        Some(&self.0[part].1[place.ok()?..])
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        Some(&self.starting_at(key)?[0].1)
    }

    /// As [`Self::get`], but with no search for a key that lies just after the one before.
    #[inline]
    pub fn reader<'a>(&'a self) -> impl FnMut(K) -> Option<&'a V> {
        let mut ahead: &[(K, V)] = &[];
        move |key| {
            ahead = match ahead.iter().take(NEAR).position(|&(next, _)| next == key) {
                Some(skipped) => &ahead[skipped..],
                None => self.starting_at(key)?,
            };
            ahead.split_off_first().map(|(_, value)| value)
        }
    }

    pub fn insert(&mut self, key: K, value: V) {
        let Some((part, place)) = self.find(key) else { return self.0.push((key, Arc::new(vec![(key, value)]))) };
        let entries = Arc::make_mut(&mut self.0[part].1);
        match place {
            Ok(place) => entries[place].1 = value,
            Err(place) => entries.insert(place, (key, value)),
        }
        if entries.len() > LONGEST_PART {
            let upper = Arc::new(entries.split_off(LONGEST_PART / 2));
            self.0.insert(part + 1, (upper[upper.len() - 1].0, upper));
        }
        self.mend(part);
    }

    pub fn remove(&mut self, key: K) -> Option<V> {
        let (part, Ok(place)) = self.find(key)? else { return None };
        let (_, value) = Arc::make_mut(&mut self.0[part].1).remove(place);
        self.mend(part);
        Some(value)
    }

    fn mend(&mut self, part: usize) {
        match self.0[part].1.last() {
            Some(&(last, _)) => self.0[part].0 = last,
            None => _ = self.0.remove(part),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.0.iter().flat_map(|(_, entries)| entries.iter().map(|&(key, _)| key))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use samestep::math::Random;

    use super::*;

    #[test]
    fn a_table_acts_as_a_map_and_its_copies_stay_as_they_were() {
        let (mut table, mut map, mut random) = (Table::default(), BTreeMap::new(), Random::new(1));
        let mut copies = Vec::new();
        // It grows to several parts, and then shrinks to nothing.
        for turn in 0..12_000 {
            let key = random.range(0..700);
            if turn < 3000 && random.range(0..4) > 0 {
                table.insert(key, turn);
                map.insert(key, turn);
            } else {
                assert_eq!(table.remove(key), map.remove(&key));
            }
            copies.extend((turn % 250 == 0).then(|| (table.clone(), map.clone())));
        }
        for (table, map) in &copies {
            assert!(table.keys().eq(map.keys().copied()));
            let mut read = table.reader();
            for key in (0..701).chain((0..701).rev()) {
                assert_eq!([table.get(key), read(key)], [map.get(&key); 2]);
            }
        }
    }
}
