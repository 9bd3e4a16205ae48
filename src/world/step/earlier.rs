//! A walk along the last tick's contacts, in step with the search for the new ones.
//!
//! Both go in key order, so matching them is a merge, and whatever the search passes by has ended.

use crate::dynamics::{Contact, ContactKey};
use crate::{BodyId, Event};

/// The contacts not yet reached: those of the bodies that were awake, and those of the islands that have woken.
pub(super) struct Earlier<'a>([&'a [Contact]; 2]);

impl<'a> Earlier<'a> {
    /// Those of some sorted contacts whose owners are from `first` up to, but not including, `end`.
    pub fn owned_by(lists: [&'a [Contact]; 2], first: BodyId, end: BodyId) -> Self {
        Self(lists.map(|list| {
            let start_of = |owner: BodyId| list.partition_point(|contact| contact.key.bodies[0] < owner);
            &list[start_of(first)..start_of(end)]
        }))
    }

    /// The contacts with this key. All before it end.
    #[inline(always)]
    pub fn take(&mut self, key: &ContactKey, events: &mut Vec<Event>) -> &'a [Contact] {
        let mut found: &[Contact] = &[];
        for list in &mut self.0 {
            while let Some(first) = list.first().filter(|first| first.key <= *key) {
                let pair = take_pair(list);
                if first.key == *key {
                    found = pair;
                    break;
                }
                end(pair, events);
            }
        }
        found
    }

    /// Ends all that are left.
    pub fn finish(self, events: &mut Vec<Event>) {
        self.0.iter().flat_map(|list| list.chunk_by(|a, b| a.key == b.key)).for_each(|pair| end(pair, events));
    }
}

#[inline(always)]
fn take_pair<'a>(list: &mut &'a [Contact]) -> &'a [Contact] {
    let patches = 1 + list[1..].iter().take_while(|contact| contact.key == list[0].key).count();
    let (pair, rest) = list.split_at(patches);
    *list = rest;
    pair
}

/// Reports the end of one pair's contacts, if it had begun.
#[inline(always)]
pub(super) fn end(pair: &[Contact], events: &mut Vec<Event>) {
    if let Some(contact) = pair.first().filter(|contact| contact.is_touching) {
        let [a, b] = contact.key.collider_ids();
        events.push(Event::End { a, b });
    }
}
