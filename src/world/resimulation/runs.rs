//! Cutting some keys' items out of a sorted array, and putting others in their place, by whole runs.

use std::ops::Range;
use std::sync::Arc;

/// Where the items of some keys lie in one array, and in the shorter one that holds only such items.
#[derive(Default)]
pub(super) struct Runs(Vec<[Range<usize>; 2]>);

impl Runs {
    /// `keys` ascend, and include all of those in `part`.
    pub fn find<T, K: Copy + Ord>(&mut self, whole: &[T], part: &[T], keys: &[K], key: impl Fn(&T) -> K) -> &Self {
        let run = |items: &[T], start: usize, wanted: K| {
            start..start + items[start..].iter().take_while(|item| key(item) == wanted).count()
        };
        self.0.clear();
        let (mut passed, mut used) = (0, 0);
        for &wanted in keys {
            let start = passed + whole[passed..].partition_point(|item| key(item) < wanted);
            let runs = [run(whole, start, wanted), run(part, used, wanted)];
            (passed, used) = (runs[0].end, runs[1].end);
            self.0.push(runs);
        }
        debug_assert_eq!(used, part.len(), "every item of the part has one of the keys");
        self
    }

    /// Leaves the keys' items of `whole` in `part`.
    pub fn pick<T: Clone>(&self, whole: &[T], part: &mut Vec<T>) {
        part.clear();
        self.0.iter().for_each(|[run, _]| part.extend_from_slice(&whole[run.clone()]));
    }

    /// Leaves `whole` in `joined`, with the items of `part` in place of the keys' own.
    pub fn join<T: Clone>(&self, whole: &[T], part: &[T], joined: &mut Vec<T>) {
        let count = whole.len() + part.len() - self.0.iter().map(|[run, _]| run.len()).sum::<usize>();
        joined.clear();
        // Doubling would be trimmed again at the end of the step.
        joined.reserve_exact(if count > joined.capacity() { count + count / 8 } else { 0 });
        let mut passed = 0;
        for [old, new] in &self.0 {
            joined.extend_from_slice(&whole[passed..old.start]);
            joined.extend_from_slice(&part[new.clone()]);
            passed = old.end;
        }
        joined.extend_from_slice(&whole[passed..]);
    }

    /// As [`Self::join`], for a list of definitions. If that changes nothing, it is shared.
    pub fn share<T>(
        &self,
        whole: &Arc<Vec<Arc<T>>>,
        part: &[Arc<T>],
        is_same: impl Fn(&T, &T) -> bool,
    ) -> Arc<Vec<Arc<T>>> {
        let stays = |[old, new]: &[Range<usize>; 2]| {
            old.len() == new.len() && whole[old.clone()].iter().zip(&part[new.clone()]).all(|(a, b)| is_same(a, b))
        };
        if self.0.iter().all(stays) {
            return Arc::clone(whole);
        }
        let mut joined = Vec::new();
        self.join(whole, part, &mut joined);
        Arc::new(joined)
    }
}
