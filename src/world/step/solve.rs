//! Runs the solver, and turns what it found into events.

use super::Step;
use crate::Event;
use crate::dynamics::{Problem, Solver};
use crate::state::Awake;

impl Step<'_> {
    pub(super) fn solve(&mut self, solver: &mut Solver) {
        let Awake { bodies, contacts, events } = self.awake;
        let (links, begun) = (&self.scratch.links, &mut self.scratch.begun);
        let effort = solver.solve(
            Problem { timing: &self.timing, definitions: self.definitions, bodies, contacts, links, begun },
            self.crew,
        );
        (self.stats.awake_bodies, self.stats.contacts) = (bodies.len(), contacts.len());
        (self.stats.overflow, self.stats.tasks.solver) = (effort.overflow, effort.tasks);

        for index in begun.drain(..).map(|index| index as usize) {
            // One event serves all patches of a pair.
            let key = contacts[index].key;
            if !contacts[index].is_touching {
                let first = index - contacts[..index].iter().rev().take_while(|contact| contact.key == key).count();
                contacts[first..]
                    .iter_mut()
                    .take_while(|contact| contact.key == key)
                    .for_each(|contact| contact.is_touching = true);
                let [a, b] = key.collider_ids();
                events.push(Event::Begin { a, b });
            }
        }
        events.extend(bodies.iter().filter(|motion| motion.is_frozen).map(|motion| Event::Frozen { body: motion.id }));
        events.sort_unstable_by_key(Event::order);
    }
}
