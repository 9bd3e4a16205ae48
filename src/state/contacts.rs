//! Reading the contacts that last from tick to tick. These views cost nothing unless they are read.

use std::fmt;

use super::Snapshot;
use crate::dynamics::Contact;
use crate::math::{Position, Vec3};
use crate::{BodyId, ColliderId};

/// A flat patch on which two colliders touch, as the last step left it.
#[derive(Clone, Copy)]
pub struct ContactView<'a> {
    contact: &'a Contact,
    /// Of the first collider's body.
    centre: Position,
}

/// One point of a contact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// On the first collider.
    pub position: Position,
    /// The gap to the second along the normal, in metres; negative where they overlap.
    pub separation: f32,
    /// On the first collider along the normal, over the whole tick, in N·s.
    pub impulse: f32,
}

impl<'a> ContactView<'a> {
    /// The two colliders, in the order that [events](crate::Event) give them.
    pub fn colliders(&self) -> [ColliderId; 2] {
        self.contact.key.collider_ids()
    }

    /// From the second collider to the first.
    pub fn normal(&self) -> Vec3 {
        self.contact.normal
    }

    /// The sum of the points' impulses, in N·s.
    pub fn impulse(&self) -> f32 {
        self.contact.total_impulse()
    }

    /// From one to four points.
    pub fn points(&self) -> impl ExactSizeIterator<Item = ContactPoint> + use<'a> {
        let (points, centre) = (self.contact.points().iter().zip(self.contact.total_impulses), self.centre);
        points.map(move |(point, impulse)| ContactPoint {
            position: centre + point.position,
            separation: point.separation,
            impulse,
        })
    }
}

impl fmt::Debug for ContactView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("ContactView");
        fields.field("colliders", &self.colliders()).field("normal", &self.normal());
        fields.field("points", &self.points().collect::<Vec<_>>()).finish()
    }
}

impl Snapshot {
    /// The contacts of the awake bodies that have begun and not ended, in the order of their colliders' ids.
    pub fn contacts(&self) -> impl Iterator<Item = ContactView<'_>> {
        self.awake.contacts.iter().filter_map(|contact| self.view(contact))
    }

    /// The contacts of one body that have begun and not ended, awake or asleep, in the order of their colliders' ids.
    ///
    /// It looks through all awake contacts, so read [`Self::contacts`] once in place of asking for many bodies.
    pub fn contacts_of(&self, body: BodyId) -> Vec<ContactView<'_>> {
        let involves = |contact: &&Contact| contact.key.bodies.contains(&body);
        let mut contacts: Vec<&Contact> = self.awake.contacts.iter().filter(involves).collect();
        if let Some(resident) = self.resting.get(body) {
            self.resting.sleepers.for_each_overlap(&resident.side().bounds.padded().coarse(), |sleeper| {
                contacts.extend(sleeper.owned_contacts().iter().filter(involves));
            });
        }
        contacts.sort_by_key(|contact| contact.key);
        contacts.into_iter().filter_map(|contact| self.view(contact)).collect()
    }

    fn view<'a>(&self, contact: &'a Contact) -> Option<ContactView<'a>> {
        let owner = self.stepped_body(contact.key.bodies[0]).filter(|_| contact.is_touching)?;
        Some(ContactView { contact, centre: owner.centre_of_mass() })
    }
}
