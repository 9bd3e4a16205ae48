//! An R-tree whose versions share their nodes, for the bodies that rest.
//!
//! Cloning copies a pointer, and an edit copies the nodes from the root to one leaf. All leaves are equally deep.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::Seeker;
use super::bounds::{Coarse, FAN, Fan};

#[derive(Clone)]
pub(crate) struct PersistentTree<T>(Arc<Node<T>>);

#[derive(Clone)]
struct Node<T> {
    boxes: Fan,
    children: ArrayVec<Child<T>, FAN>,
}

#[derive(Clone)]
enum Child<T> {
    Item(T),
    Node(Arc<Node<T>>),
}

type Entry<T> = (Coarse, Child<T>);

impl<T> Default for PersistentTree<T> {
    fn default() -> Self {
        Self(Arc::new(Node::from_iter([])))
    }
}

impl<T: Clone> PersistentTree<T> {
    pub fn is_empty(&self) -> bool {
        self.0.children.is_empty()
    }

    pub fn heap_bytes(&self) -> usize {
        fn count<T>(node: &Node<T>) -> usize {
            node.children.iter().map(|child| if let Child::Node(node) = child { count(node) } else { 0 }).sum::<usize>()
                + 1
        }
        count(&self.0) * size_of::<Node<T>>()
    }

    pub fn insert(&mut self, bounds: Coarse, item: T) {
        if let Some(sibling) = Arc::make_mut(&mut self.0).insert(bounds, item) {
            self.0 = Arc::new(Node::from_iter([entry(Arc::clone(&self.0)), sibling]));
        }
    }

    /// Removes the item with these bounds that `is_it`.
    pub fn remove(&mut self, bounds: &Coarse, is_it: impl Fn(&T) -> bool) {
        let mut path = Vec::new();
        if self.0.find(bounds, &is_it, &mut path) {
            Arc::make_mut(&mut self.0).remove(&mut path);
        }
        while let [Child::Node(only)] = &self.0.children[..] {
            self.0 = Arc::clone(only);
        }
    }

    /// Calls `visit` on every item whose box overlaps `bounds`.
    #[inline(always)]
    pub fn for_each_overlap<'a>(&'a self, bounds: &Coarse, mut visit: impl FnMut(&'a T)) {
        self.0.for_each_overlap(bounds, &mut visit);
    }

    /// Calls `visit` on at least the items that only one of two trees has. It skips the nodes that they share.
    pub fn for_each_unshared<'a>(&'a self, other: &'a Self, mut visit: impl FnMut(&'a T)) {
        let mut levels = [self, other].map(|tree| (tree.0.height(), vec![&*tree.0]));
        while let Some(top) = levels.iter().filter(|(_, nodes)| !nodes.is_empty()).map(|&(height, _)| height).max() {
            let address = |node: &&Node<T>| std::ptr::from_ref(*node);
            levels.iter_mut().for_each(|(_, nodes)| nodes.sort_unstable_by_key(address));
            let below = [0, 1].map(|side| {
                let ((height, nodes), (_, theirs)) = (&levels[side], &levels[1 - side]);
                if *height < top {
                    return levels[side].clone();
                }
                let own = nodes.iter().filter(|node| theirs.binary_search_by_key(&address(node), address).is_err());
                let mut below = Vec::new();
                for child in own.flat_map(|&node| &node.children) {
                    match child {
                        Child::Item(item) => visit(item),
                        Child::Node(node) => below.push(&**node),
                    }
                }
                (top - 1, below)
            });
            levels = below;
        }
    }

    /// Visits every item within `limit` of a seeker, roughly nearest first. A visit may lower the limit.
    #[inline]
    pub fn seek<'a>(&'a self, seeker: &Seeker, limit: &mut f64, mut visit: impl FnMut(&'a T, &mut f64)) {
        if !self.is_empty() {
            self.0.seek(seeker, limit, &mut visit);
        }
    }
}

fn entry<T>(node: Arc<Node<T>>) -> Entry<T> {
    (node.boxes.union(), Child::Node(node))
}

impl<T> FromIterator<Entry<T>> for Node<T> {
    fn from_iter<I: IntoIterator<Item = Entry<T>>>(entries: I) -> Self {
        let mut node = Self { boxes: Fan::EMPTY, children: ArrayVec::new() };
        for (bounds, child) in entries {
            node.boxes.set(node.children.len(), &bounds);
            node.children.push(child);
        }
        node
    }
}

impl<T: Clone> Node<T> {
    fn height(&self) -> usize {
        if let Some(Child::Node(node)) = self.children.first() { 1 + node.height() } else { 1 }
    }

    #[inline(never)]
    fn descend<'a>(&'a self, bounds: &Coarse, visit: &mut impl FnMut(&'a T)) {
        self.for_each_overlap(bounds, visit);
    }

    /// The root is tested in the caller, where the box is still in registers.
    #[inline(always)]
    fn for_each_overlap<'a>(&'a self, bounds: &Coarse, visit: &mut impl FnMut(&'a T)) {
        for child in self.boxes.overlapping(bounds) {
            match self.children.get(child) {
                Some(Child::Item(item)) => visit(item),
                Some(Child::Node(node)) => node.descend(bounds, visit),
                None => {}
            }
        }
    }

    fn seek<'a>(&'a self, seeker: &Seeker, limit: &mut f64, visit: &mut impl FnMut(&'a T, &mut f64)) {
        seeker.visit(&self.boxes, limit, |child, limit| match &self.children[child] {
            Child::Item(item) => visit(item, limit),
            Child::Node(node) => node.seek(seeker, limit, visit),
        });
    }

    /// Returns a new sibling if this node had to split.
    fn insert(&mut self, bounds: Coarse, item: T) -> Option<Entry<T>> {
        let growth = |&child: &usize| {
            let old = self.boxes.get(child);
            (girth(&old.union(&bounds)) - girth(&old), girth(&old))
        };
        let best = (0..self.children.len()).min_by_key(growth).unwrap_or(0);
        let Some(Child::Node(node)) = self.children.get_mut(best) else {
            return self.adopt((bounds, Child::Item(item)));
        };
        let sibling = Arc::make_mut(node).insert(bounds, item);
        self.boxes.set(best, &node.boxes.union());
        self.adopt(sibling?)
    }

    /// Takes another child. A full node splits where the two halves' boxes come out smallest.
    fn adopt(&mut self, (bounds, child): Entry<T>) -> Option<Entry<T>> {
        if !self.children.is_full() {
            self.boxes.set(self.children.len(), &bounds);
            self.children.push(child);
            return None;
        }
        let own = self.children.drain(..).enumerate().map(|(index, child)| (self.boxes.get(index), child));
        let mut entries: ArrayVec<Entry<T>, { FAN + 1 }> = own.chain([(bounds, child)]).collect();
        let cost = |half: &[Entry<T>]| girth(&half.iter().fold(Coarse::EMPTY, |all, (bounds, _)| all.union(bounds)));
        let mut best = (i64::MAX, 0, 0);
        for axis in 0..3 {
            entries.sort_unstable_by_key(|(bounds, _)| bounds.centre()[axis]);
            for cut in 3..=FAN - 2 {
                best = best.min((cost(&entries[..cut]) + cost(&entries[cut..]), axis, cut));
            }
        }
        let (_, axis, cut) = best;
        entries.sort_unstable_by_key(|(bounds, _)| bounds.centre()[axis]);
        let sibling = entries.drain(cut..).collect();
        *self = entries.into_iter().collect();
        Some(entry(Arc::new(sibling)))
    }

    /// Leaves the way to an item in `path`, last step first. Searching before removing spares copying the dead ends.
    fn find(&self, bounds: &Coarse, is_it: &impl Fn(&T) -> bool, path: &mut Vec<usize>) -> bool {
        let mut candidates = self.boxes.overlapping(bounds).filter(|&child| self.boxes.get(child).contains(bounds));
        let found = candidates.find(|&child| match &self.children[child] {
            Child::Item(item) => is_it(item),
            Child::Node(node) => node.find(bounds, is_it, path),
        });
        path.extend(found);
        found.is_some()
    }

    fn remove(&mut self, path: &mut Vec<usize>) {
        let Some(child) = path.pop() else { return };
        if let Child::Node(node) = &mut self.children[child] {
            Arc::make_mut(node).remove(path);
            if !node.children.is_empty() {
                return self.boxes.set(child, &node.boxes.union());
            }
        }
        self.children.swap_remove(child);
        let last = self.children.len();
        self.boxes.set(child, &self.boxes.get(last));
        self.boxes.set(last, &Coarse::EMPTY);
    }
}

/// The sum of a box's edges. Unlike area or volume, it still tells flat and thin boxes apart.
fn girth(bounds: &Coarse) -> i64 {
    bounds.size().into_iter().map(i64::from).sum()
}
