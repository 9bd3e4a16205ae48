//! The solver's view of one soft body's particles, and what is done to all of them at once.

use super::air;
use crate::body::Definition;
use crate::dynamics::solver::bodies::{Aligned, join};
use crate::math::{DVec3, Real, Symmetric, Vec3};
use crate::settings::Timing;
use crate::soft::{SoftRecord, area_vectors};
use crate::tolerances::ROLLING_DAMPING_SHARE;

#[derive(Default)]
pub(super) struct Swarm {
    /// For each particle and a spare: its place at the start of the tick, its inverse mass, and its move since.
    pub rows: Vec<Aligned>,
    /// What gravity and air add to its move in each step, and its move up to the last step.
    pub lasts: Vec<Aligned>,
    /// Of a particle that is free.
    pub inverse_mass: f32,
    /// In seconds.
    pub step: f32,
    turning_ease: Symmetric<f64>,
    places: Vec<Vec3>,
    unpushed: Vec<Vec3>,
    areas: Vec<Vec3>,
}

impl Swarm {
    pub fn load(&mut self, soft: &SoftRecord, body: &Definition, timing: &Timing, step: f32, is_touching: bool) {
        let (definition, particles, tick) = (&*soft.definition, &*soft.state.particles, timing.tick);
        (self.inverse_mass, self.step) = (particles.positions.len() as f32 / body.mass, step);
        self.turning_ease = turning_ease(&particles.positions, soft.state.centre);
        let each = particles.positions.iter().zip(&particles.velocities);
        let momentum =
            each.fold(Vec3::ZERO, |sum, (&place, &velocity)| sum + (place - soft.state.centre).cross(velocity));
        let (velocity, spin) = (soft.velocity(), (self.turning_ease * momentum.widen()).narrow().flushed());
        let rolling = if is_touching { ROLLING_DAMPING_SHARE * definition.def.damping } else { 0.0 };
        let [inner, linear, angular] =
            [definition.def.damping, body.nature.linear_damping, body.nature.angular_damping + rolling]
                .map(|rate| 1.0 / (1.0 + rate * tick));
        let (fall, air) = (timing.gravity * body.nature.gravity_scale, air::Air::new(soft, self.inverse_mass, tick));
        area_vectors(&definition.def.triangles, &particles.positions, &mut self.areas);

        self.rows.clear();
        self.lasts.clear();
        for ((&place, &own), &area) in particles.positions.iter().zip(&particles.velocities).zip(&self.areas) {
            let turning = spin.cross(place - soft.state.centre);
            let own = velocity * linear + turning * angular + (own - velocity - turning) * inner;
            let kick = (fall + air.acceleration(own + fall * (0.5 * tick), area)) * (step * step);
            self.rows.push(Aligned(join(place, self.inverse_mass, Vec3::ZERO, 0.0)));
            self.lasts.push(Aligned(join(kick, 0.0, own * -step, 0.0)));
        }
        self.rows.push(Aligned::default());
        self.lasts.push(Aligned::default());
    }

    /// Adds to every particle's velocity, evenly over so many steps.
    pub fn speed_up(&mut self, change: Vec3, steps: f32) {
        let (count, kick) = (self.lasts.len() - 1, change * (self.step / steps));
        for Aligned(last) in &mut self.lasts[..count] {
            (0..3).for_each(|axis| last[axis] += kick[axis]);
        }
    }

    /// Each particle goes on as it went in the last step.
    pub fn advance(&mut self) {
        for (Aligned(row), Aligned(last)) in self.rows.iter_mut().zip(&mut self.lasts) {
            for axis in 0..4 {
                let moved = row[4 + axis];
                row[4 + axis] = moved + ((moved - last[4 + axis]) + last[axis]);
                last[4 + axis] = moved;
            }
        }
    }

    /// Lets the particles push each other, and takes back the spin that this gives them. Each push keeps angular
    /// momentum only where the last one left them, and in a taut shell the remainders all turn the same way.
    pub fn without_torque(&mut self, work: impl FnOnce(&mut Self)) {
        let (count, mut unpushed) = (self.rows.len() as u32 - 1, std::mem::take(&mut self.unpushed));
        unpushed.clear();
        unpushed.extend((0..count).map(|particle| self.moved(particle)));
        work(self);
        let last = |swarm: &Self, particle| swarm.start(particle) + swarm.moved(particle) - swarm.slip(particle);
        let centre = (0..count).fold(Vec3::ZERO, |sum, particle| sum + last(self, particle)) / count as f32;
        let pushes =
            (0..count).zip(&unpushed).map(|(at, &before)| (last(self, at) - centre).cross(self.moved(at) - before));
        let turn = (self.turning_ease * pushes.fold(Vec3::ZERO, |sum, push| sum + push).widen()).narrow();
        (0..count).for_each(|at| self.put(at, self.moved(at) - turn.cross(last(self, at) - centre)));
        self.unpushed = unpushed;
    }

    /// `C = V − volume`, for the whole surface.
    pub fn inflate(&mut self, triangles: &[[u32; 3]], volume: f32, softness: f32) {
        let count = self.rows.len() as u32 - 1;
        let mut places = std::mem::take(&mut self.places);
        places.clear();
        places.extend((0..count).map(|particle| self.start(particle) + self.moved(particle)));
        area_vectors(triangles, &places, &mut self.areas);
        let [thrice, ease] =
            (0..count).zip(places.iter().zip(&self.areas)).fold([0.0; 2], |[thrice, ease], (at, (&place, area))| {
                [
                    thrice + f64::from((place - places[0]).dot(*area)),
                    ease + f64::from(self.inverse_mass(at) * area.length_squared()),
                ]
            });
        let scale = ((f64::from(volume) - thrice / 3.0) * (ease + f64::from(softness)).inverse_or_zero()) as f32;
        (0..count).for_each(|particle| self.push(particle, self.areas[particle as usize] * scale));
        self.places = places;
    }

    pub fn store(&self, moves: &mut Vec<Vec3>, velocities: &mut Vec<Vec3>) {
        let particles = 0..self.rows.len() as u32 - 1;
        moves.clear();
        moves.extend(particles.clone().map(|particle| self.moved(particle).flushed()));
        velocities.clear();
        velocities.extend(particles.map(|particle| self.slip(particle) * (1.0 / self.step)));
    }

    #[inline(always)]
    pub fn start(&self, particle: u32) -> Vec3 {
        let [x, y, z, ..] = self.rows[particle as usize].0;
        Vec3::new(x, y, z)
    }

    #[inline(always)]
    pub fn moved(&self, particle: u32) -> Vec3 {
        let [.., x, y, z, _] = self.rows[particle as usize].0;
        Vec3::new(x, y, z)
    }

    /// Its move in this step.
    #[inline(always)]
    pub fn slip(&self, particle: u32) -> Vec3 {
        let [.., x, y, z, _] = self.lasts[particle as usize].0;
        self.moved(particle) - Vec3::new(x, y, z)
    }

    #[inline(always)]
    pub fn inverse_mass(&self, particle: u32) -> f32 {
        self.rows[particle as usize].0[3]
    }

    pub fn fix(&mut self, particle: u32) {
        self.rows[particle as usize].0[3] = 0.0;
    }

    #[inline(always)]
    pub fn put(&mut self, particle: u32, moved: Vec3) {
        self.rows[particle as usize].0[4..7].copy_from_slice(&moved.to_array());
    }

    /// By an impulse times the step.
    #[inline(always)]
    pub fn push(&mut self, particle: u32, push: Vec3) {
        self.put(particle, self.moved(particle) + push * self.inverse_mass(particle));
    }
}

/// The inverse inertia of particles of unit mass.
fn turning_ease(positions: &[Vec3], centre: Vec3) -> Symmetric<f64> {
    let [mut squares, mut mixed] = [DVec3::splat(0.0); 2];
    for arm in positions.iter().map(|&place| (place - centre).widen()) {
        squares += arm.times(arm);
        mixed -= DVec3::new(arm.y * arm.z, arm.z * arm.x, arm.x * arm.y);
    }
    // A straight rope has no inertia about itself.
    let trace = (squares.x + squares.y + squares.z) * 1.000_01 + 1e-9;
    Symmetric { diagonal: DVec3::splat(trace) - squares, mixed }.inverse()
}
