//! Reports the pairs that began to touch or hit each other: one event for all of a pair's patches.

use super::Step;
use crate::Event;
use crate::dynamics::Contact;
use crate::math::Real;
use crate::state::Awake;

impl Step<'_> {
    pub(super) fn report_touches(&mut self) {
        let (Awake { bodies, contacts, events, .. }, links) = (&mut *self.awake, &self.scratch.found.links);
        self.scratch.eventful.sort_unstable();
        self.scratch.eventful.dedup_by_key(|&mut index| contacts[index as usize].key);
        for index in self.scratch.eventful.drain(..).map(|index| index as usize) {
            let (key, owner) = (contacts[index].key, links[index].a as usize);
            let is_of_pair = |contact: &&Contact| contact.key == key;
            let pair = index - contacts[..index].iter().rev().take_while(is_of_pair).count()
                ..index + contacts[index..].iter().take_while(is_of_pair).count();
            let pressed = pair.clone().filter(|&patch| contacts[patch].total_impulse() > 0.0);
            let speed = pressed.fold(0.0, |fastest, patch| links[patch].closing_speed.greater(fastest));
            let touch = Contact::touch(&contacts[pair.clone()], bodies[owner].centre(&self.definitions[owner]), speed);

            let [a, b] = key.collider_ids();
            events.extend((!contacts[index].is_touching).then_some(Event::Begin { a, b, touch }));
            events.extend((speed > self.timing.hit_speed).then_some(Event::Hit { a, b, touch }));
            contacts[pair].iter_mut().for_each(|contact| contact.is_touching = true);
        }
    }
}
