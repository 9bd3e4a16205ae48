//! Reading the contacts that have begun and not ended.

use samestep::ContactView;

use crate::prelude::*;

/// One point of a contact.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstContactPoint {
    /// On the first collider.
    pub position: SstPosition,
    /// The gap along the normal in metres, which is negative where they overlap.
    pub separation: f32,
    /// On the first collider along the normal, over the whole tick, in N s.
    pub impulse: f32,
}

/// A flat patch on which two colliders touch, as the last step left it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstContact {
    pub size: u32,
    /// From 1 to 4.
    pub point_count: u32,
    pub a: SstColliderId,
    pub b: SstColliderId,
    /// From `b` to `a`.
    pub normal: SstVec3,
    /// The sum of the points'.
    pub impulse: f32,
    pub points: [SstContactPoint; 4],
}

impl From<ContactView<'_>> for SstContact {
    fn from(contact: ContactView<'_>) -> Self {
        let mut points = [SstContactPoint::default(); 4];
        for (point, it) in points.iter_mut().zip(contact.points()) {
            *point = SstContactPoint { position: it.position.into(), separation: it.separation, impulse: it.impulse };
        }
        let ([a, b], point_count) = (contact.colliders().map(Into::into), contact.points().len() as u32);
        Self { size: 0, point_count, a, b, normal: contact.normal().into(), impulse: contact.impulse(), points }
    }
}

/// The contacts of the awake bodies, in the order of their colliders' ids.
#[unsafe(no_mangle)]
pub extern "C" fn sst_contacts(
    view: View,
    contacts: Out<SstContact>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| contacts.fill_records(stride, capacity, count, state.contacts()))
}

/// The contacts of one body, awake or asleep. It looks through all awake contacts, so for many use `sst_contacts`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_body_contacts(
    view: View,
    body: SstBodyId,
    contacts: Out<SstContact>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| {
        contacts.fill_records(stride, capacity, count, state.contacts_of(state.body(body.into())?.id()))
    })
}
