//! An immutable bounding volume hierarchy over a list of boxes, with four children to a node.
//!
//! Each item has a lane of its own, which holds its box unchanged, so a query finds exactly the boxes that overlap.
//! Splits follow the binned surface area heuristic (Wald). Where that fails or runs too deep they are at the median,
//! which bounds the depth and makes building O(n log n) for any input. A split depends only on which items are in a
//! group, never on their order, so the tree is the same whatever the standard library's selection does.

mod along;
mod stored;

use arrayvec::ArrayVec;

pub(super) use self::stored::Links;
use super::Aabb;
use crate::lanes::{Quad, quad};
use crate::math::Real;

const WIDTH: usize = 4;
/// A search tests up to this many nodes before it acts on any, so that their cache misses overlap.
const ROUND: usize = 8;
const BINS: usize = 16;
/// Levels at which the heuristic may split. Under them, each level quarters its items.
const HEURISTIC_DEPTH: usize = 16;
/// Sixteen quarterings single out one of 2³² items.
const MAX_DEPTH: usize = HEURISTIC_DEPTH + 16;

#[derive(Clone, Debug)]
pub(crate) struct Bvh {
    /// The root is first.
    nodes: Vec<Node>,
}

/// Four boxes, by axis and then by lane, so that one vector instruction compares them all.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Node {
    min: [[f32; WIDTH]; 3],
    max: [[f32; WIDTH]; 3],
    children: [u32; WIDTH],
    /// A bit for each lane whose child is an item.
    items: u32,
    /// A bit for each lane whose child is a node.
    branches: u32,
}

#[derive(Clone, Copy)]
struct Item {
    bounds: Aabb,
    index: u32,
}

impl Bvh {
    /// An item is named by the place of its box in the slice. The boxes must be finite.
    pub fn new(boxes: &[Aabb]) -> Self {
        let mut items: Vec<Item> = boxes.iter().zip(0..).map(|(&bounds, index)| Item { bounds, index }).collect();
        let mut bvh = Self { nodes: Vec::new() };
        bvh.add_node(&mut items, 0);
        bvh.nodes.shrink_to_fit();
        bvh
    }

    /// Visits each item whose box overlaps or touches `bounds`, once, in no promised order. It does not allocate.
    #[inline]
    pub fn overlapping(&self, bounds: &Aabb, mut visit: impl FnMut(u32)) {
        // The deepest nodes stay on top, so no level has more waiting than one round has found.
        let (bounds, mut pending) = (*bounds, ArrayVec::<u32, { ROUND * WIDTH * MAX_DEPTH }>::new());
        pending.push(0);
        while !pending.is_empty() {
            let (first, mut round) = (pending.len().saturating_sub(ROUND), ArrayVec::<_, ROUND>::new());
            for node in pending[first..].iter().map(|&index| &self.nodes[index as usize]) {
                round.push((node, node.overlaps(&bounds)));
            }
            pending.truncate(first);
            for &(node, hits) in &round {
                node.children_in(hits & node.items).for_each(&mut visit);
                node.children_in(hits & node.branches).for_each(|child| pending.push(child));
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }

    /// Adds the subtree over `items`, and returns its index and its box.
    fn add_node(&mut self, items: &mut [Item], depth: usize) -> (u32, Aabb) {
        debug_assert!(depth < MAX_DEPTH);
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        let mut whole = Aabb::EMPTY;
        for (lane, group) in divide(items, depth).into_iter().enumerate() {
            let (child, bounds) = if let [item] = group {
                self.nodes[index].items |= 1 << lane;
                (item.index, item.bounds)
            } else {
                self.nodes[index].branches |= 1 << lane;
                self.add_node(group, depth + 1)
            };
            self.nodes[index].set(lane, child, &bounds);
            whole = whole.union(&bounds);
        }
        (index as u32, whole)
    }
}

impl Node {
    fn set(&mut self, lane: usize, child: u32, bounds: &Aabb) {
        self.children[lane] = child;
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
    }

    /// A bit for each lane that overlaps.
    #[inline(always)]
    fn overlaps(&self, bounds: &Aabb) -> u32 {
        let (zero, min, max) = (quad(), bounds.min.to_array(), bounds.max.to_array());
        let is_apart = |axis: usize| {
            zero.constant(max[axis]).below(zero.with(self.min[axis]))
                | zero.with(self.max[axis]).below(zero.constant(min[axis]))
        };
        zero.bits(is_apart(0) | is_apart(1) | is_apart(2)) ^ 0b1111
    }

    #[inline(always)]
    fn children_in(&self, mask: u32) -> impl Iterator<Item = u32> {
        lanes(mask).map(|lane| self.children[lane])
    }
}

/// The places of the bits that are set.
#[inline(always)]
fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % WIDTH)?;
        mask &= mask - 1;
        Some(lane)
    })
}

/// The groups that become a node's children, found by splitting the most numerous until there are enough.
fn divide(items: &mut [Item], depth: usize) -> ArrayVec<&mut [Item], WIDTH> {
    if items.len() <= WIDTH {
        items.sort_by_key(|item| item.index);
        return items.chunks_mut(1).collect();
    }
    let mut groups = ArrayVec::from_iter([items]);
    while !groups.is_full() {
        let largest = (0..groups.len()).max_by_key(|&group| groups[group].len()).unwrap_or(0);
        let (low, high) = split(groups.remove(largest), depth);
        groups.extend([low, high]);
    }
    groups
}

/// Parts two or more items, along the axis on which their centres spread furthest, into two groups that have some.
fn split(items: &mut [Item], depth: usize) -> (&mut [Item], &mut [Item]) {
    let centres = Aabb::around(items.iter().map(|item| item.bounds.centre()));
    let spread = centres.size();
    let axis = (1..3).fold(0, |widest, axis| if spread[axis] > spread[widest] { axis } else { widest });
    let centre = |item: &Item| item.bounds.centre()[axis];
    // Halves of so few fill two nodes, where the heuristic would leave lanes empty.
    let few = items.len() <= 2 * WIDTH;
    if !few && depth < HEURISTIC_DEPTH && spread[axis] > 0.0 {
        let scale = BINS as f32 / spread[axis];
        let bin = |item: &Item| (((centre(item) - centres.min[axis]) * scale) as usize).min(BINS - 1);
        if let Some(boundary) = cheapest_boundary(items, bin) {
            return partition(items, |item| bin(item) < boundary);
        }
    }
    let median = items.len() / 2;
    items.select_nth_unstable_by(median, |a, b| centre(a).total_cmp(&centre(b)).then(a.index.cmp(&b.index)));
    items.split_at_mut(median)
}

/// The first bin of the upper group, such that the sum over both groups of area times count is least.
fn cheapest_boundary(items: &[Item], bin_of: impl Fn(&Item) -> usize) -> Option<usize> {
    let mut bins = [Bin::EMPTY; BINS];
    for item in items {
        let bin = &mut bins[bin_of(item)];
        *bin = bin.union(&Bin { bounds: item.bounds, count: 1 });
    }
    let mut above = bins;
    for bin in (0..BINS - 1).rev() {
        above[bin] = above[bin].union(&above[bin + 1]);
    }
    let (mut below, mut cheapest, mut least) = (Bin::EMPTY, None, f32::INFINITY);
    for boundary in 1..BINS {
        below = below.union(&bins[boundary - 1]);
        let cost = below.cost() + above[boundary].cost();
        if cost < least {
            (cheapest, least) = (Some(boundary), cost);
        }
    }
    cheapest
}

fn partition(items: &mut [Item], is_low: impl Fn(&Item) -> bool) -> (&mut [Item], &mut [Item]) {
    let mut low = 0;
    for next in 0..items.len() {
        if is_low(&items[next]) {
            items.swap(low, next);
            low += 1;
        }
    }
    items.split_at_mut(low)
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Aabb,
    count: u32,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Aabb::EMPTY, count: 0 };

    fn union(&self, other: &Self) -> Self {
        Self { bounds: self.bounds.union(&other.bounds), count: self.count + other.count }
    }

    /// Infinite if the bin is empty, because a split must leave something on each side.
    fn cost(&self) -> f32 {
        let size = self.bounds.size();
        let half_area = size.x * size.y + size.y * size.z + size.z * size.x;
        if self.count == 0 { f32::INFINITY } else { half_area * self.count as f32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;
    use crate::math::Vec3;

    const EVERYTHING: Aabb = Aabb { min: Aabb::EMPTY.max, max: Aabb::EMPTY.min };

    fn assert_agrees_with_a_scan(boxes: &[Aabb], queries: impl IntoIterator<Item = Aabb>) {
        let bvh = Bvh::new(boxes);
        for query in queries.into_iter().chain([EVERYTHING, Aabb::EMPTY]) {
            let mut found = Vec::new();
            bvh.overlapping(&query, |item| found.push(item as usize));
            found.sort();
            assert_eq!(found, (0..boxes.len()).filter(|&item| boxes[item].overlaps(&query)).collect::<Vec<_>>());
        }
    }

    #[test]
    fn queries_find_exactly_the_boxes_that_overlap_or_touch() {
        let mut random = Random::new(3);
        for count in (0..40).chain([3000]) {
            let boxes: Vec<_> = (0..count).map(|_| random.aabb(5.0, 2.0)).collect();
            let corners = boxes.iter().take(50).flat_map(|item| [item.min, item.max].map(|at| Aabb::around([at])));
            assert_agrees_with_a_scan(&boxes, corners.chain((0..50).map(|_| random.aabb(5.0, 4.0))));
        }
    }

    #[test]
    fn identical_boxes_make_a_full_tree() {
        let boxes = [Aabb::centred(Vec3::splat(1.0)); 4096];
        assert_eq!(Bvh::new(&boxes).nodes.len(), (4096 - 1) / 3);
        assert_agrees_with_a_scan(&boxes, []);
    }

    #[test]
    fn boxes_that_crowd_towards_a_point_stay_within_the_depth_bound() {
        let places = std::iter::successors(Some(1e5_f32), |place| Some(place * 0.97));
        let points = places.take(4000).flat_map(|place| [Vec3::X, Vec3::Y, -Vec3::Z].map(|axis| axis * place));
        let boxes: Vec<_> = points.map(|point| Aabb::around([point])).collect();
        assert_agrees_with_a_scan(&boxes, boxes.iter().copied().step_by(100));
    }
}
