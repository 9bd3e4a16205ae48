//! A network in memory, which loses, delays and so reorders packets by a seed. Time is counted in frames.

use std::ops::Range;

use samestep::math::Random;

pub struct Network<P> {
    pub loss_percent: u32,
    pub delay: Range<u32>,
    /// A sender, and a receiver who gets nothing from it.
    pub broken: Option<[usize; 2]>,
    pub sent: u64,
    pub lost: u64,
    /// How many arrived after one that was sent later, on the same way.
    pub reordered: u64,
    frame: u64,
    random: Random,
    flying: Vec<Flight<P>>,
}

struct Flight<P> {
    ends: [usize; 2],
    arrival: u64,
    packet: P,
}

impl<P> Network<P> {
    pub fn new(seed: u64, loss_percent: u32, delay: Range<u32>) -> Self {
        let random = Random::new(seed);
        Self { loss_percent, delay, broken: None, sent: 0, lost: 0, reordered: 0, frame: 0, random, flying: Vec::new() }
    }

    pub fn send(&mut self, from: usize, to: usize, packet: P) {
        self.sent += 1;
        if self.random.range(0..100) < self.loss_percent || self.broken == Some([from, to]) {
            self.lost += 1;
            return;
        }
        let (ends, arrival) = ([from, to], self.frame + u64::from(self.random.range(self.delay.clone())));
        self.reordered += u64::from(self.flying.iter().any(|flight| flight.ends == ends && flight.arrival > arrival));
        self.flying.push(Flight { ends, arrival, packet });
    }

    /// What has arrived, each with its sender.
    pub fn receive(&mut self, to: usize) -> Vec<(usize, P)> {
        let frame = self.frame;
        let arrived = self.flying.extract_if(.., |flight| flight.ends[1] == to && flight.arrival <= frame);
        arrived.map(|flight| (flight.ends[0], flight.packet)).collect()
    }

    pub fn pass_frame(&mut self) {
        self.frame += 1;
    }
}
