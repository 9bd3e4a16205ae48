//! Sorts contacts into colours, within which no two share a dynamic body.
//!
//! Contacts choose greedily in id order, so a contact's colour depends only on its own island.

use super::Link;

const COLOURS: usize = u32::BITS as usize;

#[derive(Default)]
pub(super) struct Colouring {
    /// For each body, the colours that it has.
    taken: Vec<u32>,
    /// The indices of each colour's contacts, ascending.
    pub colours: [Vec<u32>; COLOURS],
    /// The contacts that found no free colour, ascending.
    pub overflow: Vec<u32>,
}

impl Colouring {
    pub fn assign(&mut self, links: &[Link], bodies: usize) {
        self.taken.clear();
        self.taken.resize(bodies, 0);
        self.colours.iter_mut().for_each(Vec::clear);
        self.overflow.clear();
        for (index, link) in links.iter().enumerate().filter(|(_, link)| link.is_active()) {
            let (a, b) = (link.a as usize, link.b.filter(|_| link.b_is_dynamic).unwrap_or(link.a) as usize);
            let free = !(self.taken[a] | self.taken[b]);
            if free == 0 {
                self.overflow.push(index as u32);
                continue;
            }
            // The ground takes the last colours: it is solved last and so wins against the load above it.
            let colour = if link.b_is_dynamic { free.trailing_zeros() } else { free.ilog2() };
            self.taken[a] |= 1 << colour;
            self.taken[b] |= 1 << colour;
            self.colours[colour as usize].push(index as u32);
        }
    }
}
