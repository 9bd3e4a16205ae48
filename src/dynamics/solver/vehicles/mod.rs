//! Vehicles, in lanes. A register of them is a *rig* of rows that are solved in the same passes as the contacts.

mod balance;
mod convoy;
mod corner;
mod drivetrain;
mod fleet;
mod rig;
mod row;
mod sheet;
mod suspension;
mod tyre;

pub(super) use self::fleet::{Fleet, FleetContext};
use super::end::Bearer;
use crate::math::Vec3;
use crate::vehicle::Footprint;

/// What a step knows about a vehicle beyond what the state keeps.
#[derive(Default)]
pub(crate) struct Undercarriage {
    /// The chassis's slot, unless it is not dynamic.
    pub slot: Option<u32>,
    /// One for each wheel.
    pub treads: Vec<Option<Tread>>,
}

/// What is under a wheel, and which body takes its load.
#[derive(Clone, Copy)]
pub(crate) struct Tread {
    pub footprint: Footprint,
    /// Unless that body rests.
    pub bearer: Option<Bearer>,
    /// A light body between the two, and the normal along which the bearer holds it up.
    pub pinned: Option<(Bearer, Vec3)>,
}

impl Undercarriage {
    /// Whether it is solved, and no wheel has an awake body under it.
    fn is_on_scenery(&self) -> bool {
        self.slot.is_some()
            && self.treads.iter().flatten().all(|tread| tread.bearer.is_none() && tread.pinned.is_none())
    }

    /// Whether it stands on a dynamic body, unless it is not solved at all.
    pub(super) fn shares_a_body(&self) -> Option<bool> {
        let is_shared = |tread: &Tread| tread.pinned.is_some() || tread.bearer.is_some_and(|it| it.is_dynamic);
        self.slot.map(|_| self.treads.iter().flatten().any(is_shared))
    }
}
