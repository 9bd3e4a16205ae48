//! Vehicles, one at a time. Each is a *rig* of rows that are solved in the same passes as the contacts.

mod balance;
mod drivetrain;
mod rig;
mod row;
mod suspension;
mod tyre;

pub(super) use self::rig::Rig;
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
    /// Whether it stands on a dynamic body, unless it is not solved at all.
    pub(super) fn shares_a_body(&self) -> Option<bool> {
        let is_shared = |tread: &Tread| tread.pinned.is_some() || tread.bearer.is_some_and(|it| it.is_dynamic);
        self.slot.map(|_| self.treads.iter().flatten().any(is_shared))
    }
}
