//! Sorts contacts or joints into colours, within which no two share a dynamic body, and cuts those into blocks.
//!
//! They choose greedily in id order, so a colour depends only on the chooser's own island.

use std::ops::Range;

use super::schedule::block_size;

const COLOURS: usize = u32::BITS as usize;

#[derive(Default)]
pub(super) struct Colouring {
    /// For each body, the colours that it has.
    taken: Vec<u32>,
    /// The indices of each colour's members.
    pub colours: [Vec<u32>; COLOURS],
    /// Those that found no free colour, ascending.
    pub overflow: Vec<u32>,
    /// For each block, its colour and its part of that colour's members.
    cuts: Vec<(usize, Range<usize>)>,
    /// For each colour in use, its blocks.
    pub stages: Vec<Range<usize>>,
}

impl Colouring {
    /// Each edge is an index, a dynamic body's slot, and the other body's if that is dynamic too.
    #[inline]
    pub fn assign(&mut self, edges: impl Iterator<Item = (usize, u32, Option<u32>)>, bodies: usize) {
        self.taken.clear();
        self.taken.resize(bodies, 0);
        self.colours.iter_mut().for_each(Vec::clear);
        self.overflow.clear();
        for (index, first, second) in edges {
            let (a, b) = (first as usize, second.unwrap_or(first) as usize);
            let free = !(self.taken[a] | self.taken[b]);
            if free == 0 {
                self.overflow.push(index as u32);
                continue;
            }
            // The ground takes the last colours: it is solved last and so wins against the load above it.
            let colour = if second.is_some() { free.trailing_zeros() } else { free.ilog2() };
            self.taken[a] |= 1 << colour;
            self.taken[b] |= 1 << colour;
            self.colours[colour as usize].push(index as u32);
        }
    }

    /// Cuts the colours into blocks for some threads, and returns how many there are.
    pub fn cut(&mut self, workers: usize) -> usize {
        self.cuts.clear();
        self.stages.clear();
        for (colour, members) in self.colours.iter().enumerate().filter(|(_, members)| !members.is_empty()) {
            let (first, size) = (self.cuts.len(), block_size(members.len(), workers));
            let starts = (0..members.len()).step_by(size);
            self.cuts.extend(starts.map(|start| (colour, start..members.len().min(start + size))));
            self.stages.push(first..self.cuts.len());
        }
        self.cuts.len()
    }

    pub fn members(&self, block: usize) -> &[u32] {
        let (colour, part) = &self.cuts[block];
        &self.colours[*colour][part.clone()]
    }
}
