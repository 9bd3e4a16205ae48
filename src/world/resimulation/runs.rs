//! Cutting some keys' items out of a sorted array, and putting others in their place, by whole runs.

use std::ops::Range;
use std::sync::Arc;

/// With up to this many items for each key, walking an array is quicker than searching it.
const LONGEST_WALK: usize = 24;

/// Where the items of some keys lie in one array, and in the shorter one that holds only such items.
#[derive(Default)]
pub(super) struct Runs(Vec<[Range<usize>; 2]>);

impl Runs {
    /// `keys` ascend.
    pub fn find<T, K: Copy + Ord>(&mut self, whole: &[T], keys: &[K], key: impl Fn(&T) -> K) -> &Self {
        self.0.clear();
        let (is_dense, mut passed) = (whole.len() < LONGEST_WALK * keys.len(), 0);
        for &wanted in keys {
            let is_before = |item: &T| key(item) < wanted;
            // Searches of the whole array share their first probes, which are then in the cache.
            let start = if is_dense { end_of(whole, passed, is_before) } else { whole.partition_point(is_before) };
            passed = end_of(whole, start, |item| key(item) == wanted);
            self.0.push([start..passed, 0..0]);
        }
        self
    }

    /// The places of the keys' items.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|[run, _]| run.clone())
    }

    /// Leaves the keys' items of `whole` in `part`.
    pub fn pick<T: Clone>(&self, whole: &[T], part: &mut Vec<T>) {
        part.clear();
        self.0.iter().for_each(|[run, _]| part.extend_from_slice(&whole[run.clone()]));
    }

    /// Leaves `whole` in `joined`, with the items of `part` in place of the keys' own. All of those have one of the
    /// keys.
    ///
    /// It walks `whole` just ahead of copying it, since a search would wait for the cache at every probe.
    pub fn join<T: Clone, K: Copy + Ord>(
        &mut self,
        [whole, part]: [&[T]; 2],
        keys: &[K],
        key: impl Fn(&T) -> K,
        joined: &mut Vec<T>,
    ) -> &Self {
        self.0.clear();
        joined.clear();
        // Doubling would be trimmed again at the end of the step.
        let room = whole.len() + whole.len() / 32;
        joined.reserve_exact(if room > joined.capacity() { room + room / 16 } else { 0 });
        let (mut passed, mut used) = (0, 0);
        for &wanted in keys {
            let (start, has_key) = (end_of(whole, passed, |item| key(item) < wanted), |item: &T| key(item) == wanted);
            let runs = [start..end_of(whole, start, has_key), used..end_of(part, used, has_key)];
            joined.extend_from_slice(&whole[passed..start]);
            joined.extend_from_slice(&part[runs[1].clone()]);
            (passed, used) = (runs[0].end, runs[1].end);
            self.0.push(runs);
        }
        debug_assert_eq!(used, part.len(), "every item of the part has one of the keys");
        joined.extend_from_slice(&whole[passed..]);
        self
    }

    /// For each key, whether the last join changed its items in these arrays or in others beside them.
    pub fn changes<T>(&self, [whole, part]: [&[T]; 2], is_same: impl Fn(&T, &T) -> bool) -> impl Iterator<Item = bool> {
        self.0.iter().map(move |[old, new]| {
            old.len() != new.len() || !whole[old.clone()].iter().zip(&part[new.clone()]).all(|(a, b)| is_same(a, b))
        })
    }

    /// Repeats the last join on a list of definitions. If that changes nothing, the list is shared.
    pub fn share<T>(
        &self,
        whole: &Arc<Vec<Arc<T>>>,
        part: &[Arc<T>],
        is_same: impl Fn(&T, &T) -> bool,
    ) -> Arc<Vec<Arc<T>>> {
        if !self.changes([whole, part], |a, b| Arc::ptr_eq(a, b) || is_same(a, b)).any(|is_changed| is_changed) {
            return Arc::clone(whole);
        }
        let (mut joined, mut passed) = (Vec::with_capacity(whole.len() + part.len()), 0);
        for [old, new] in &self.0 {
            joined.extend(whole[passed..old.start].iter().chain(&part[new.clone()]).cloned());
            passed = old.end;
        }
        joined.extend_from_slice(&whole[passed..]);
        Arc::new(joined)
    }
}

/// Where the items from `start` on stop passing a test.
#[inline(always)]
fn end_of<T>(items: &[T], start: usize, test: impl Fn(&T) -> bool) -> usize {
    start + items[start..].iter().take_while(|item| test(item)).count()
}
