//! Erin Catto's Soft Step solver, written once over lanes.
//!
//! Each substep adds gravity, warm-starts, solves with a soft bias, moves the bodies, and relaxes without the bias.
//! Restitution comes last. Contacts or joints of one colour share no dynamic body, so lanes and threads may take them
//! in any grouping and the bits stay the same.

mod batch;
mod block;
mod bodies;
mod colouring;
mod end;
mod finish;
mod fixtures;
mod floats;
mod frame;
mod friction;
mod joints;
mod normal;
mod roster;
mod schedule;
mod soft;
mod softness;
mod turning;
mod vehicles;

use std::sync::Arc;

pub(crate) use end::Bearer;
pub(crate) use fixtures::FixtureProblem;
pub(crate) use floats::Float;
pub(crate) use joints::JointProblem;
use serde::{Deserialize, Serialize};
pub(crate) use soft::{Hold, Surroundings};
pub(crate) use vehicles::{Tread, Undercarriage};

use super::{Contact, Link, Tuning};
use crate::body::{Definition, Motion, Path};
use crate::error::check_vector;
use crate::joint::Strain;
use crate::lanes::{Lanes, WithLanes};
use crate::math::Vec3;
use crate::parallel::Crew;
use crate::settings::Timing;
use crate::{BodyId, Error, SimdLevel, limits};

/// The forces that commands have put on one body for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Load {
    /// In N.
    pub force: Vec3,
    /// About the centre of mass, in N·m.
    pub torque: Vec3,
}

impl Load {
    pub fn check(&self) -> Result<(), Error> {
        check_vector("the sum of the forces", self.force, limits::IMPULSE)?;
        check_vector("the sum of the torques", self.torque, limits::IMPULSE)
    }
}

/// One tick's work.
pub(crate) struct Problem<'a> {
    pub timing: &'a Timing,
    pub definitions: &'a [Arc<Definition>],
    pub bodies: &'a mut [Motion],
    pub contacts: &'a mut [Contact],
    /// One for each contact.
    pub links: &'a [Link],
    pub tunings: &'a [Tuning],
    pub joints: JointProblem<'a>,
    pub strains: &'a mut [Strain],
    pub fixtures: FixtureProblem<'a>,
    /// Sorted by id.
    pub loads: &'a [(BodyId, Load)],
    /// For each body, the share of the tick at which its inertia is taken. If it is empty, that is the start for all.
    pub moments: &'a [f32],
    /// Receives the way that each body went.
    pub paths: &'a mut [Path],
    /// Receives the indices of the contacts that have begun to touch or have hit, in any order.
    pub eventful: &'a mut Vec<u32>,
}

/// How a tick's work was done.
pub(crate) struct Effort {
    pub overflow: usize,
    pub braced: usize,
    pub tasks: usize,
}

/// The solver for one vector level, and its scratch.
pub(crate) struct Solver {
    level: SimdLevel,
    schedule: Box<dyn Solve>,
}

trait Solve: Send + Sync {
    fn solve(&mut self, problem: Problem<'_>, crew: &Crew) -> Effort;
}

impl Solver {
    pub fn new(level: SimdLevel) -> Result<Self, Error> {
        struct New;
        impl WithLanes for New {
            type Output = Box<dyn Solve>;

            fn call<L: Lanes>(self, zero: L) -> Self::Output {
                Box::new(schedule::Schedule::new(zero))
            }
        }
        Ok(Self { level, schedule: level.dispatch(New).ok_or(Error::SimdUnavailable { level })? })
    }

    pub fn level(&self) -> SimdLevel {
        self.level
    }

    /// Moves the bodies through one tick, and leaves the contacts and joints as they are at its end.
    pub fn solve(&mut self, problem: Problem<'_>, crew: &Crew) -> Effort {
        self.schedule.solve(problem, crew)
    }
}
