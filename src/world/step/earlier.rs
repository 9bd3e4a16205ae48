//! A walk along the last tick's contacts, in step with the search for the new ones.
//!
//! Both go in key order, so matching them is a merge, and whatever the search passes by has ended.

use std::ops::Range;

use crate::dynamics::{Contact, ContactKey};
use crate::math::Position;
use crate::{BodyId, Event};

pub(super) struct Earlier<'a, C> {
    /// The contacts not yet reached: those of the bodies that were awake, and those of the islands that have woken.
    lists: [&'a [Contact]; 2],
    events: &'a mut Vec<Event>,
    /// Gives the place from which a body's points are measured.
    centre: C,
}

impl<'a, C: Fn(BodyId) -> Position> Earlier<'a, C> {
    /// A walk along those of some sorted contacts that belong to `owners`.
    pub fn new(lists: [&'a [Contact]; 2], owners: Range<BodyId>, events: &'a mut Vec<Event>, centre: C) -> Self {
        let lists = lists.map(|list| {
            let start_of = |owner: BodyId| list.partition_point(|contact| contact.key.bodies[0] < owner);
            &list[start_of(owners.start)..start_of(owners.end)]
        });
        Self { lists, events, centre }
    }

    /// The contacts with this key. All before it end.
    #[inline(always)]
    pub fn take(&mut self, key: &ContactKey) -> &'a [Contact] {
        let mut found: &[Contact] = &[];
        for list in 0..2 {
            while let Some(first) = self.lists[list].first().filter(|first| first.key <= *key) {
                let pair = take_pair(&mut self.lists[list]);
                if first.key == *key {
                    found = pair;
                    break;
                }
                self.end(pair);
            }
        }
        found
    }

    /// Reports the end of one pair's contacts, if it had begun.
    #[inline(always)]
    pub fn end(&mut self, pair: &[Contact]) {
        if pair.first().is_some_and(|contact| contact.is_touching) {
            self.report(pair);
        }
    }

    #[cold]
    fn report(&mut self, pair: &[Contact]) {
        let [a, b] = pair[0].key.collider_ids();
        self.events.push(Event::End { a, b, touch: Contact::touch(pair, (self.centre)(a.body()), 0.0) });
    }

    /// Ends all that are left.
    pub fn finish(mut self) {
        self.lists.into_iter().flat_map(|list| list.chunk_by(|a, b| a.key == b.key)).for_each(|pair| self.end(pair));
    }
}

#[inline(always)]
fn take_pair<'a>(list: &mut &'a [Contact]) -> &'a [Contact] {
    let patches = 1 + list[1..].iter().take_while(|contact| contact.key == list[0].key).count();
    let (pair, rest) = list.split_at(patches);
    *list = rest;
    pair
}
