//! Soft bodies, by extended position-based dynamics in small steps (Macklin, Müller and others).
//!
//! Each of the rigid solver's substeps takes a few of these steps. A particle's
//! row holds its place at the start of the tick and its move since, so that no small move is lost in rounding.

#![allow(unsafe_code, reason = "blocks of one stage share no soft body and no dynamic body")]

mod air;
mod couplings;
mod kernels;
mod particles;
mod surroundings;

use self::couplings::Couplings;
use self::particles::Swarm;
pub(crate) use self::surroundings::{Hold, Surroundings};
use super::bodies::Bodies;
use super::joints::{Pass, Phase};
use crate::lanes::Lanes;
use crate::math::{Real, quick};
use crate::settings::Timing;
use crate::soft::{SoftDefinition, SoftRecord};
use crate::tolerances::{ATMOSPHERE, EASY_LOAD, MOST_HASTE, PARTICLE_PUSH_OUT_SPEED, SHEAR_FREQUENCY};

/// The most steps in a substep, so that a slow tick does not cost a thousand.
const MOST_STEPS: f32 = 32.0;

/// One soft body through a tick.
#[derive(Default)]
pub(super) struct Fabric {
    swarm: Swarm,
    couplings: Couplings,
    /// In each substep, and so far in the tick.
    steps: u32,
    taken: u32,
    /// In each step.
    passes: u8,
    /// Whether it bears many times its own mass.
    is_loaded: bool,
}

impl Fabric {
    /// Soft bodies go through the same passes as joints, but have nothing to relax.
    ///
    /// # Safety
    /// Meanwhile no other thread may write the bodies that it touches, or read those that are dynamic.
    pub unsafe fn run<L: Lanes>(
        &mut self,
        zero: L,
        job: Phase,
        (soft, around): (&mut SoftRecord, &mut Surroundings),
        bodies: &Bodies<'_>,
        timing: &Timing,
    ) {
        // SAFETY: passed on from the caller.
        unsafe {
            match job {
                Phase::Prepare => {
                    let body = &bodies.definitions[around.slot as usize];
                    let haste = (around.load / (EASY_LOAD * body.mass)).root().within(1.0, MOST_HASTE);
                    let steps =
                        quick::nearest_whole(timing.substep * soft.definition.def.rate * haste).within(1.0, MOST_STEPS);
                    (self.steps, self.taken) = (steps as u32, 0);
                    self.is_loaded = haste > 1.0;
                    self.passes = if soft.definition.is_weave && !self.is_loaded { 1 } else { 2 };
                    self.swarm.load(soft, body, timing, timing.substep / steps, around.is_touching());
                    self.couplings.prepare(soft, around, &mut self.swarm, bodies);
                    let impulse = self.couplings.damp((soft, body.mass), bodies, timing);
                    self.swarm.speed_up(impulse / body.mass, steps * timing.substeps as f32);
                }
                Phase::WarmStart => self.couplings.warm_start(bodies),
                Phase::Solve(Pass::Push) => {
                    self.couplings.begin(bodies);
                    (0..self.steps).for_each(|_| self.step(zero, soft, around, timing));
                    self.couplings.end(bodies);
                }
                Phase::Solve(Pass::Relax) => {}
                Phase::Store => {
                    self.swarm.store(&mut around.moves, &mut around.velocities);
                    self.couplings.store(soft, around);
                }
            }
        }
    }

    /// Contacts come last, and so win.
    fn step<L: Lanes>(&mut self, zero: L, soft: &SoftRecord, around: &Surroundings, timing: &Timing) {
        let (definition, swarm, steps) = (&*soft.definition, &mut self.swarm, (self.steps * timing.substeps) as f32);
        self.taken += 1;
        let clock = Clock { step: swarm.step, share: 1.0 / steps, done: self.taken as f32 / steps };
        swarm.advance();
        self.couplings.advance(around, swarm, clock, 1.0 / self.steps as f32);
        if self.passes == 1 || !around.holds.is_empty() {
            keep_shape(zero, definition, swarm, self.passes);
        } else {
            swarm.without_torque(|swarm| keep_shape(zero, definition, swarm, self.passes));
        }
        // A tether does not give, and a heavy body on top would fight it for the particle.
        if !(self.is_loaded && around.is_touching()) {
            kernels::keep_tethers(zero, &mut swarm.rows, &soft.tethers.to_world);
        }
        self.couplings.solve(soft, around, swarm, clock);
        for layer in &around.layers {
            kernels::keep_out(zero, &mut swarm.rows, &swarm.lasts, layer, clock);
        }
    }
}

/// One pass over the constraints among the particles, and if need be another in the opposite order.
///
/// Where many stiff constraints meet, a pass in one direction feeds some vibrations, and a shell or a loaded cloth
/// would buzz. A pass there and back is symmetric, and feeds none.
fn keep_shape<L: Lanes>(zero: L, definition: &SoftDefinition, swarm: &mut Swarm, passes: u8) {
    let def = &definition.def;
    let softness = f32::from(passes) / (swarm.step * swarm.step);
    let shear = def.shear.unwrap_or(swarm.inverse_mass / (SHEAR_FREQUENCY * SHEAR_FREQUENCY));
    for turn in 0..5 * passes {
        let (is_back, rows) = (turn >= 5, &mut swarm.rows);
        match (if is_back { 9 - turn } else { turn }, def.pressure) {
            (0, None) => {}
            (0, Some(pressure)) => {
                // Air is about as stiff as its own pressure.
                let modulus = ATMOSPHERE + pressure;
                let wanted = definition.volume * (1.0 + pressure / modulus);
                swarm.inflate(&def.triangles, wanted, softness * definition.volume.abs() / modulus);
            }
            (1, _) => kernels::keep_volumes(zero, rows, &definition.tetrahedra, softness * def.volume, is_back),
            (2, _) => kernels::keep_folds(zero, rows, &definition.folds, softness * def.bend.unwrap_or(0.0), is_back),
            (3, _) => kernels::keep_lengths(zero, rows, &definition.diagonals, softness * shear, is_back),
            _ => kernels::keep_lengths(zero, rows, &definition.edges, softness * def.stretch, is_back),
        }
    }
}

/// Where a step is in its tick.
#[derive(Clone, Copy)]
struct Clock {
    /// In seconds.
    step: f32,
    /// As shares of the tick: the step, and all up to its end.
    share: f32,
    done: f32,
}

impl Clock {
    /// The gap to reckon with. An overlap is taken back evenly through the tick and at most at a walk, since
    /// the particle keeps that speed.
    #[inline(always)]
    fn eased<T: Real>(&self, gap: T) -> T {
        gap.greater(
            gap.greater(gap.constant(-PARTICLE_PUSH_OUT_SPEED * self.step / self.share)) * gap.constant(self.done),
        )
    }
}
