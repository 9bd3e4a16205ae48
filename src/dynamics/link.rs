//! What a step knows about a contact beyond what the state keeps.

use super::Contact;
use crate::math::Vec3;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Link {
    /// From the owner's centre to that of the other body, if it has a slot.
    pub offset: Vec3,
    /// How many times the usual frequency the contact's spring has.
    pub stiffening: f32,
    /// The owner's slot.
    pub a: u32,
    /// The other body's slot, unless it rests.
    pub b: Option<u32>,
    /// The place of the contact's [`Tuning`](super::Tuning), if it needs one.
    pub tuning: Option<u32>,
    /// Of the point that will be deepest, at the start of the tick, in m/s.
    pub closing_speed: f32,
    /// The share of the tick after which the manifold was found; zero unless a sweep found it.
    pub moment: f32,
    pub b_is_dynamic: bool,
    /// Zero if the solver is to pass the contact by.
    pub point_count: u8,
    pub bounces: bool,
    /// Whether the contact will press for the first time in this tick, and so could trip a body.
    pub is_arriving: bool,
    pub is_face: bool,
    /// Whether the owner is pressed deep into something that cannot give way.
    pub is_deep: bool,
    pub is_hooked: bool,
}

impl Link {
    #[inline(always)]
    pub fn is_active(&self) -> bool {
        self.point_count > 0
    }

    #[inline(always)]
    pub fn is_swept(&self) -> bool {
        self.moment > 0.0
    }

    /// The slots of the contact's dynamic bodies.
    pub fn dynamic_slots(&self) -> impl Iterator<Item = u32> + use<> {
        [Some(self.a), self.b.filter(|_| self.b_is_dynamic)].into_iter().flatten()
    }

    /// Takes the contact out of this tick's solve. It stays in the state, so it neither begins nor ends.
    pub fn deactivate(&mut self, contact: &mut Contact) {
        (self.point_count, self.bounces) = (0, false);
        (contact.impulses, contact.total_impulses) = Default::default();
        (contact.friction_impulse, contact.couple_impulse, contact.drift) = (Vec3::ZERO, Vec3::ZERO, Contact::STALE);
    }
}
