//! Long-range attachments, after Kim, Chentanez and Müller: a particle stays within the length of the edges between it
//! and its nearest pin. They follow from the description and from which particles are pinned to what.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Batch, Fastening, SoftDef};

#[derive(Default)]
pub(crate) struct Tethers {
    /// Each free particle with the one that is pinned to the world, and how far it may be from that.
    pub to_world: Vec<Batch<2, 1>>,
    pub to_bodies: Vec<Tether>,
}

/// It pulls on the body that its pin is on. Its particle may be pinned to another body, so a rope holds any load.
pub(crate) struct Tether {
    pub particle: u32,
    /// A place among the pins.
    pub pin: u32,
    pub length: f32,
}

impl Tethers {
    pub fn new(def: &SoftDef, pins: &[Fastening]) -> Self {
        let mut tethers = Self::default();
        if pins.is_empty() || !def.tethers || def.stretch > 0.0 {
            return tethers;
        }
        for (particle, [first, second]) in (0..).zip(nearest_pins(def, pins)) {
            let own = pins.binary_search_by_key(&particle, |pin| pin.particle).ok().map(|own| pins[own].body);
            match (own, first, second) {
                (None, Some((pin, length)), _) if pins[pin as usize].body.is_none() => {
                    let ends = [particle, pins[pin as usize].particle];
                    Batch::push(&mut tethers.to_world, def.particles.len() as u32, ends, [length]);
                }
                (None, Some((pin, length)), _) | (Some(Some(_)), _, Some((pin, length))) => {
                    tethers.to_bodies.push(Tether { particle, pin, length });
                }
                _ => {}
            }
        }
        tethers
    }
}

/// For each particle, its nearest pin and the nearest that is on another body, each with its distance. By Dijkstra.
fn nearest_pins(def: &SoftDef, pins: &[Fastening]) -> Vec<[Option<(u32, f32)>; 2]> {
    let mut ways: Vec<[u32; 2]> = def.edges.iter().chain(&def.diagonals).flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
    ways.sort_unstable();
    let mut nearest = vec![[None; 2]; def.particles.len()];
    // A distance is not negative, so its bits have its order.
    let mut front: BinaryHeap<_> = (0..).zip(pins).map(|(pin, it)| Reverse((0, pin, it.particle))).collect();
    while let Some(Reverse((bits, pin, particle))) = front.pop() {
        let is_other = |first: u32| pins[first as usize].body != pins[pin as usize].body;
        let label = match &mut nearest[particle as usize] {
            [label @ None, _] => label,
            [Some((first, _)), label @ None] if is_other(*first) => label,
            _ => continue,
        };
        *label = Some((pin, f32::from_bits(bits)));
        let onward = ways[ways.partition_point(|way| way[0] < particle)..].iter().take_while(|way| way[0] == particle);
        front.extend(onward.map(|&[from, to]| {
            let step = (def.particles[from as usize] - def.particles[to as usize]).length();
            Reverse(((f32::from_bits(bits) + step).to_bits(), pin, to))
        }));
    }
    nearest
}
