//! Constraints side by side, as wide as the widest lanes. Those of a batch share no particle, so any width may take
//! them in any grouping and the bits stay the same.

use crate::lanes::MAX_WIDTH;

/// Each constraint has `N` particles and `M` numbers. Spare lanes name a particle past the last, which has no mass.
#[derive(Clone)]
pub(crate) struct Batch<const N: usize, const M: usize> {
    pub particles: [[u32; MAX_WIDTH]; N],
    pub numbers: [[f32; MAX_WIDTH]; M],
    pub count: usize,
}

impl<const N: usize, const M: usize> Batch<N, M> {
    /// Adds a constraint to some batches, with none of which it shares a particle that it moves.
    #[inline]
    pub fn push(batches: &mut Vec<Self>, spare: u32, particles: [u32; N], numbers: [f32; M]) {
        if batches.last().is_none_or(|last| last.count == MAX_WIDTH) {
            batches.push(Self { particles: [[spare; MAX_WIDTH]; N], numbers: [[0.0; MAX_WIDTH]; M], count: 0 });
        }
        let last = batches.last_mut().expect("there is one by now");
        last.particles.iter_mut().zip(particles).for_each(|(lanes, particle)| lanes[last.count] = particle);
        last.numbers.iter_mut().zip(numbers).for_each(|(lanes, number)| lanes[last.count] = number);
        last.count += 1;
    }

    /// Colours constraints greedily, in their order. One that finds no free colour has a batch to itself, at the end.
    pub fn pack(constraints: impl IntoIterator<Item = ([u32; N], [f32; M])>, particle_count: usize) -> Vec<Self> {
        let (mut taken, mut colours) = (vec![0_u64; particle_count], vec![Vec::new(); u64::BITS as usize]);
        for (particles, numbers) in constraints {
            let free = !particles.iter().fold(0, |used, &particle| used | taken[particle as usize]);
            let colour = if free == 0 { colours.len() } else { free.trailing_zeros() as usize };
            colours.resize(colours.len().max(colour + 1), Vec::new());
            particles.iter().for_each(|&particle| taken[particle as usize] |= free & free.wrapping_neg());
            Self::push(&mut colours[colour], particle_count as u32, particles, numbers);
        }
        colours.concat()
    }
}
