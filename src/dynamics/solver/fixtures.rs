//! What else is solved in the joints' passes: bodies in water, soft bodies and vehicles.

#![allow(unsafe_code, reason = "the blocks of one of a roster's stages share no dynamic body")]

use std::ops::Range;

use super::bodies::Bodies;
use super::floats::Float;
use super::joints::Phase;
use super::roster::Roster;
use super::soft::{Fabric, Surroundings};
use super::vehicles::{Fleet, FleetContext, Undercarriage};
use crate::lanes::Lanes;
use crate::parallel::{self, Shared};
use crate::settings::Timing;
use crate::soft::SoftRecord;
use crate::vehicle::VehicleRecord;

/// About as many contacts as each is worth in work.
const FLOAT_WORK: usize = 8;
const VEHICLE_WORK: usize = 16;
const CONVOY_WORK: usize = 64;
const SOFT_WORK: usize = 400;

#[derive(Clone, Copy)]
pub(super) enum Fixture {
    Float,
    Soft,
    /// A register of vehicles.
    Convoy,
    Vehicle,
}

pub(crate) struct FixtureProblem<'a> {
    pub floats: &'a mut [Float],
    /// These come in pairs of equal length.
    pub softs: (&'a mut [SoftRecord], &'a mut [Surroundings]),
    pub vehicles: (&'a mut [VehicleRecord], &'a [Undercarriage]),
}

pub(super) struct Fixtures<L> {
    /// One for each kind.
    rosters: [Roster; 4],
    fabrics: Vec<Fabric>,
    fleet: Fleet<L>,
}

pub(super) struct FixtureContext<'a, L> {
    timing: &'a Timing,
    bodies: Bodies<'a>,
    rosters: &'a [Roster; 4],
    floats: Shared<'a, Float>,
    softs: (Shared<'a, Fabric>, Shared<'a, SoftRecord>, Shared<'a, Surroundings>),
    fleet: FleetContext<'a, L>,
}

impl FixtureProblem<'_> {
    pub(super) fn work(&self) -> usize {
        FLOAT_WORK * self.floats.len() + SOFT_WORK * self.softs.0.len() + VEHICLE_WORK * self.vehicles.0.len()
    }
}

impl<L: Lanes> Fixtures<L> {
    pub fn new(zero: L) -> Self {
        Self { rosters: Default::default(), fabrics: Vec::new(), fleet: Fleet::new(zero) }
    }

    pub fn plan(&mut self, problem: &FixtureProblem<'_>, workers: usize) {
        let [floats, softs, convoys, vehicles] = &mut self.rosters;
        floats.plan(problem.floats.iter().map(|_| Some(false)), FLOAT_WORK, workers);
        softs.plan(problem.softs.1.iter().map(|around| Some(around.shares_a_body())), SOFT_WORK, workers);
        let count = self.fleet.plan(problem.vehicles.0, problem.vehicles.1);
        convoys.plan((0..count).map(|_| Some(false)), CONVOY_WORK, workers);
        let alone =
            |(index, under): (usize, &Undercarriage)| under.shares_a_body().filter(|_| !self.fleet.is_in_convoy(index));
        vehicles.plan(problem.vehicles.1.iter().enumerate().map(alone), VEHICLE_WORK, workers);
    }

    /// The stages of a pass.
    pub fn stages(&self) -> impl Iterator<Item = (Fixture, Range<usize>)> {
        let kinds = [Fixture::Float, Fixture::Soft, Fixture::Convoy, Fixture::Vehicle].into_iter().zip(&self.rosters);
        kinds.flat_map(|(kind, roster)| roster.stages().map(|blocks| (kind, blocks)))
    }

    pub fn context<'a>(
        &'a mut self,
        problem: FixtureProblem<'a>,
        bodies: Bodies<'a>,
        timing: &'a Timing,
    ) -> FixtureContext<'a, L> {
        let FixtureProblem { floats, softs: (softs, arounds), vehicles: (vehicles, unders) } = problem;
        let fabrics = parallel::first(&mut self.fabrics, softs.len());
        FixtureContext {
            timing,
            bodies,
            rosters: &self.rosters,
            floats: Shared::new(floats),
            softs: (Shared::new(fabrics), Shared::new(softs), Shared::new(arounds)),
            fleet: self.fleet.context(vehicles, unders),
        }
    }
}

impl<L: Lanes> FixtureContext<'_, L> {
    /// # Safety
    /// Meanwhile only other blocks of the same one of [`Fixtures::stages`] may run.
    pub unsafe fn run(&self, zero: L, kind: Fixture, block: usize, job: Phase) {
        let (Self { timing, bodies, floats, fleet, .. }, (fabrics, softs, arounds)) = (self, self.softs);
        for at in self.rosters[kind as usize].members(block) {
            // SAFETY: each is in one block. It writes its own body, and others only in the last block, which runs
            // alone. Besides those it reads bodies that nothing in this stage writes.
            unsafe {
                match kind {
                    Fixture::Float => floats.get_mut(at).run(job, bodies, timing.substep),
                    Fixture::Soft => {
                        fabrics.get_mut(at).run(zero, job, (softs.get_mut(at), arounds.get_mut(at)), bodies, timing)
                    }
                    Fixture::Convoy => fleet.run_convoy(at, job, bodies, timing),
                    Fixture::Vehicle => fleet.run_alone(at, job, bodies, timing),
                }
            }
        }
    }
}
