//! A tree as a file holds it: its links alone. Loading proves that they make a tree of every item, and fits the boxes.

use serde::{Deserialize, Serialize};

use super::{Bvh, MAX_DEPTH, Node, WIDTH, lanes};
use crate::geometry::Aabb;

#[derive(Serialize, Deserialize)]
pub(crate) struct Links {
    children: [u32; WIDTH],
    items: u32,
    branches: u32,
}

impl Bvh {
    pub fn links(&self) -> Vec<Links> {
        self.nodes.iter().map(|&Node { children, items, branches, .. }| Links { children, items, branches }).collect()
    }

    /// `None` unless each item, and each node but the first, is the child of one node, which comes before it.
    pub fn from_links(links: &[Links], boxes: &[Aabb]) -> Option<Self> {
        // A child is taken out when its parent is found, so none can have two.
        let mut items: Vec<_> = boxes.iter().map(|&bounds| Some((bounds, 0))).collect();
        let mut subtrees: Vec<Option<(Aabb, usize)>> = vec![None; links.len()];
        let mut nodes = vec![Node::default(); links.len()];
        for (index, (link, node)) in links.iter().zip(&mut nodes).enumerate().rev() {
            if link.items & link.branches != 0 || !(1..1 << WIDTH).contains(&(link.items | link.branches)) {
                return None;
            }
            (node.items, node.branches) = (link.items, link.branches);
            let (mut whole, mut height) = (Aabb::EMPTY, 0);
            for lane in lanes(link.items | link.branches) {
                let orphans = if link.items >> lane & 1 == 1 { &mut items } else { &mut subtrees };
                let (bounds, below) = orphans.get_mut(link.children[lane] as usize)?.take()?;
                node.set(lane, link.children[lane], &bounds);
                (whole, height) = (whole.union(&bounds), height.max(below + 1));
            }
            subtrees[index] = Some((whole, height));
        }
        let (_, height) = subtrees.first_mut()?.take()?;
        (height <= MAX_DEPTH && items.iter().chain(&subtrees).all(Option::is_none)).then_some(Self { nodes })
    }
}
