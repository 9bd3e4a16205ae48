//! Sorts the vehicles into registers.
//!
//! Those of one definition that stand only on what rests share one. Any other goes alone through the same kernel's
//! one-lane form, so its company never changes a vehicle's bits.

#![allow(unsafe_code, reason = "blocks of one stage share no vehicle")]

use std::ops::Range;

use super::Undercarriage;
use super::convoy::Convoy;
use super::rig::Rig;
use crate::dynamics::solver::bodies::Bodies;
use crate::dynamics::solver::joints::Phase;
use crate::lanes::Lanes;
use crate::parallel::Shared;
use crate::settings::Timing;
use crate::vehicle::{VehicleDefinition, VehicleRecord};

pub(in crate::dynamics::solver) struct Fleet<L> {
    zero: L,
    /// The vehicles that may share a register, by definition, and each register's part of them.
    order: Vec<u32>,
    convoys: Vec<Range<usize>>,
    is_in_convoy: Vec<bool>,
    /// One for each convoy and for each vehicle, and then spares.
    wide: Vec<Rig<L>>,
    narrow: Vec<Rig<f32>>,
}

pub(in crate::dynamics::solver) struct FleetContext<'a, L> {
    order: &'a [u32],
    convoys: &'a [Range<usize>],
    wide: Shared<'a, Rig<L>>,
    narrow: Shared<'a, Rig<f32>>,
    vehicles: Shared<'a, VehicleRecord>,
    unders: &'a [Undercarriage],
}

impl<L: Lanes> Fleet<L> {
    pub fn new(zero: L) -> Self {
        let (order, convoys, is_in_convoy) = Default::default();
        Self { zero, order, convoys, is_in_convoy, wide: Vec::new(), narrow: Vec::new() }
    }

    /// Returns the number of convoys.
    pub fn plan(&mut self, vehicles: &[VehicleRecord], unders: &[Undercarriage]) -> usize {
        let digest = |&index: &u32| vehicles[index as usize].definition.digest.as_bytes();
        self.order.clear();
        self.order.extend((0..).zip(unders).filter(|(_, under)| under.is_on_scenery()).map(|(index, _)| index));
        self.order.sort_unstable_by_key(|index| (digest(index), *index));
        self.convoys.clear();
        self.is_in_convoy.clear();
        self.is_in_convoy.resize(vehicles.len(), false);
        let mut first = 0;
        for members in self.order.chunk_by(|a, b| digest(a) == digest(b)).flat_map(|alike| alike.chunks(L::WIDTH)) {
            if members.len() > 1 {
                self.convoys.push(first..first + members.len());
                members.iter().for_each(|&index| self.is_in_convoy[index as usize] = true);
            }
            first += members.len();
        }
        self.wide.resize_with(self.wide.len().max(self.convoys.len()), || Rig::new(self.zero));
        self.narrow.resize_with(self.narrow.len().max(vehicles.len()), || Rig::new(0.0));
        self.convoys.len()
    }

    pub fn is_in_convoy(&self, vehicle: usize) -> bool {
        self.is_in_convoy[vehicle]
    }

    pub fn context<'a>(
        &'a mut self,
        vehicles: &'a mut [VehicleRecord],
        unders: &'a [Undercarriage],
    ) -> FleetContext<'a, L> {
        let (wide, narrow) = (Shared::new(&mut self.wide), Shared::new(&mut self.narrow));
        FleetContext {
            order: &self.order,
            convoys: &self.convoys,
            wide,
            narrow,
            vehicles: Shared::new(vehicles),
            unders,
        }
    }
}

/// For each of these, no other thread may meanwhile use the vehicles, write their bodies, or read those that they push.
impl<'a, L: Lanes> FleetContext<'a, L> {
    pub unsafe fn run_convoy(&self, index: usize, job: Phase, bodies: &Bodies<'_>, timing: &Timing) {
        let members = &self.order[self.convoys[index].clone()];
        // SAFETY: passed on from the caller.
        unsafe { self.wide.get_mut(index).run(job, &mut self.convoy(members, L::WIDTH), bodies, timing) }
    }

    pub unsafe fn run_alone(&self, index: usize, job: Phase, bodies: &Bodies<'_>, timing: &Timing) {
        // SAFETY: passed on from the caller.
        unsafe { self.narrow.get_mut(index).run(job, &mut self.convoy(&[index as u32], 1), bodies, timing) }
    }

    unsafe fn convoy(&self, indices: &[u32], width: usize) -> Convoy<'a> {
        let mut shared: Option<&VehicleDefinition> = None;
        let member = |&index: &u32| {
            // SAFETY: passed on from the caller. No index is there twice.
            let VehicleRecord { definition, running, .. } = unsafe { self.vehicles.get_mut(index as usize) };
            shared = Some(definition);
            (running, &self.unders[index as usize])
        };
        let members = indices.iter().map(member).collect();
        Convoy { definition: shared.expect("a convoy has members"), members, width }
    }
}
