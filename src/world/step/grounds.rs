//! Lets each character pass through its ground in the solve, which cannot move the one and must not move the other.

use super::Step;
use crate::dynamics::Contact;

impl Step<'_> {
    pub(super) fn free_grounds(&mut self) {
        for stance in &self.awake.stances {
            let Some(ground) = stance.support().map(|spot| spot.collider.body()) else { continue };
            let first = self.awake.contacts.partition_point(|contact| contact.key.bodies < [ground, stance.id]);
            let contacts = self.awake.contacts[first..].iter_mut().zip(&mut self.scratch.found.links[first..]);
            let is_of_pair = |contact: &Contact| contact.key.bodies == [ground, stance.id];
            for (contact, link) in contacts.take_while(|(contact, _)| is_of_pair(contact)) {
                contact.is_passing = true;
                link.deactivate(contact);
            }
        }
    }
}
