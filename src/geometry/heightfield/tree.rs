//! A persistent tree of tiles. Each node knows the range of the heights under it, and their Merkle digest.
//!
//! Its shape follows from the size of the field alone. An edit makes new nodes along the paths to the tiles that it
//! touches, and shares all others.

use std::sync::Arc;

use super::tile::{TILE, Tile};
use crate::Digest;
use crate::geometry::digest::Digester;
use crate::math::Real;

/// Children along the side of a branch.
pub(super) const FAN: u32 = 4;

#[derive(Clone)]
pub(super) struct Node {
    /// The least and the greatest height.
    pub range: [f32; 2],
    pub digest: Digest,
    pub content: Content,
}

#[derive(Clone)]
pub(super) enum Content {
    Tile(Arc<Tile>),
    /// Row by row. There is no child where the field has ended.
    Branch(Arc<[Option<Node>; (FAN * FAN) as usize]>),
}

/// The cells that a node covers.
#[derive(Clone, Copy)]
pub(super) struct Square {
    /// The least column and row.
    pub first: [u32; 2],
    /// A power of two.
    pub side: u32,
}

impl Square {
    /// The root's, for a field of this many columns and rows of cells.
    pub fn covering(cells: [u32; 2]) -> Self {
        let mut side = TILE;
        while side < cells[0].max(cells[1]) {
            side *= FAN;
        }
        Self { first: [0, 0], side }
    }

    #[inline(always)]
    pub fn child(self, index: usize) -> Self {
        let (side, index) = (self.side / FAN, index as u32);
        Self { first: [self.first[0] + index % FAN * side, self.first[1] + index / FAN * side], side }
    }
}

impl Node {
    /// The subtree over a square, in a field of `cells`. `fill` is given each flat tile and its first cell.
    pub fn new(square: Square, cells: [u32; 2], fill: &impl Fn(&mut Tile, [u32; 2])) -> Self {
        if square.side == TILE {
            let mut tile = Tile::flat([0, 1].map(|axis| (cells[axis] - square.first[axis]).min(TILE)));
            fill(&mut tile, square.first);
            return Self::tile(tile);
        }
        Self::branch(std::array::from_fn(|index| {
            let square = square.child(index);
            (square.first[0] < cells[0] && square.first[1] < cells[1]).then(|| Self::new(square, cells, fill))
        }))
    }

    /// The same subtree, after `change` to each tile that has a cell from `cells[0]` to `cells[1]`.
    pub fn edited(&self, square: Square, cells: [[u32; 2]; 2], change: &impl Fn(&mut Tile, [u32; 2])) -> Self {
        let Square { first, side } = square;
        match &self.content {
            _ if (0..2).any(|axis| cells[1][axis] < first[axis] || first[axis] + side <= cells[0][axis]) => {
                self.clone()
            }
            Content::Tile(tile) => {
                let mut tile = Tile::clone(tile);
                change(&mut tile, first);
                Self::tile(tile)
            }
            Content::Branch(children) => Self::branch(std::array::from_fn(|index| {
                children[index].as_ref().map(|child| child.edited(square.child(index), cells, change))
            })),
        }
    }

    fn tile(tile: Tile) -> Self {
        Self { range: tile.range(), digest: tile.digest(), content: Content::Tile(Arc::new(tile)) }
    }

    fn branch(children: [Option<Self>; (FAN * FAN) as usize]) -> Self {
        let (mut range, mut digester) = ([f32::MAX, f32::MIN], Digester::new("tiles"));
        for child in children.iter().flatten() {
            range = [child.range[0].lesser(range[0]), child.range[1].greater(range[1])];
            digester.part(&child.digest);
        }
        Self { range, digest: digester.finish(), content: Content::Branch(Arc::new(children)) }
    }

    /// The tile of a cell, which must be part of the field. `side` is that of this node's square.
    #[inline]
    pub fn tile_at(&self, side: u32, [column, row]: [u32; 2]) -> &Tile {
        let (mut node, mut shift) = (self, side.ilog2());
        loop {
            match &node.content {
                Content::Tile(tile) => return tile,
                Content::Branch(children) => {
                    shift -= FAN.ilog2();
                    let index = (row >> shift) % FAN * FAN + (column >> shift) % FAN;
                    node = children[index as usize].as_ref().expect("the cell is part of the field");
                }
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        match &self.content {
            Content::Tile(tile) => tile.heap_bytes(),
            Content::Branch(children) => {
                size_of_val(&**children) + children.iter().flatten().map(Self::heap_bytes).sum::<usize>()
            }
        }
    }
}
