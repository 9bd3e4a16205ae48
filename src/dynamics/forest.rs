//! Union–find, for grouping the bodies that are linked.

/// Each slot's parent. A root is its own.
#[derive(Default)]
pub(crate) struct Forest(Vec<u32>);

impl Forest {
    /// Makes each of `count` slots a tree of its own.
    pub fn reset(&mut self, count: usize) {
        self.0.clear();
        self.0.extend(0..count as u32);
    }

    /// The root of a slot's tree. It halves the path on the way.
    #[inline]
    pub fn root(&mut self, mut slot: u32) -> u32 {
        while self.0[slot as usize] != slot {
            self.0[slot as usize] = self.0[self.0[slot as usize] as usize];
            slot = self.0[slot as usize];
        }
        slot
    }

    /// Puts one root under another.
    #[inline]
    pub fn hang(&mut self, child: u32, parent: u32) {
        self.0[child as usize] = parent;
    }

    /// Joins the trees of two slots under the lesser of their roots, and returns those.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> [u32; 2] {
        let (a, b) = (self.root(a), self.root(b));
        self.hang(a.max(b), a.min(b));
        [a, b]
    }

    /// Makes each slot's parent its root. One pass is enough where only [`Self::join`] has made the trees.
    pub fn flatten(&mut self) {
        for slot in 0..self.0.len() {
            self.0[slot] = self.0[self.0[slot] as usize];
        }
    }

    #[inline]
    pub fn parent(&self, slot: u32) -> u32 {
        self.0[slot as usize]
    }
}
