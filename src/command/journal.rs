//! The commands that led to a state.
//!
//! The journal travels with a snapshot, so a restore takes back the commands of the ticks that it undoes. It reaches
//! back by one step only, is no part of the hash or the bytes, and cannot change a result.

use std::sync::Arc;

use super::Command;

/// The commands that a world accepted between two states, in order. See
/// [`Snapshot::commands_since`](crate::Snapshot::commands_since).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Applied<'a> {
    /// Those before the step, if there was one.
    pub before_step: Vec<&'a Command>,
    /// Those since.
    pub after_step: Vec<&'a Command>,
}

#[derive(Clone)]
pub(crate) struct Journal {
    before_step: Option<Arc<Page>>,
    after_step: Page,
}

/// The commands of one tick. Its copies share their pointers for as long as their histories agree.
#[derive(Clone, Default)]
struct Page {
    /// The checksum of the state on which the page was opened, unless a step opened it.
    start: Arc<Option<u64>>,
    commands: Vec<Arc<Command>>,
}

impl Journal {
    /// An empty one, for the state with this checksum.
    pub fn opened_on(checksum: u64) -> Self {
        Self { before_step: None, after_step: Page { start: Arc::new(Some(checksum)), commands: Vec::new() } }
    }

    pub fn note(&mut self, command: &Command) {
        self.after_step.commands.push(Arc::new(command.clone()));
    }

    pub fn stepped(self) -> Self {
        Self { before_step: Some(Arc::new(self.after_step)), after_step: Page::default() }
    }

    /// What came after the state that has the journal `earlier` and this `checksum`, some `steps` ago.
    pub fn since(&self, steps: u64, earlier: Option<&Self>, checksum: impl Fn() -> u64) -> Option<Applied<'_>> {
        let seen = |page: &Page| page.seen_by(earlier, &checksum);
        let last = &self.after_step;
        match (steps, &self.before_step) {
            (0, _) => Some(Applied { before_step: Vec::new(), after_step: last.commands_from(seen(last)?) }),
            (1, Some(page)) => {
                Some(Applied { before_step: page.commands_from(seen(page)?), after_step: last.commands_from(0) })
            }
            _ => None,
        }
    }
}

impl Page {
    fn commands_from(&self, first: usize) -> Vec<&Command> {
        self.commands[first..].iter().map(Arc::as_ref).collect()
    }

    /// How many of the commands a state had seen, if it lies on this page.
    fn seen_by(&self, journal: Option<&Journal>, checksum: impl Fn() -> u64) -> Option<usize> {
        let own = journal.map(|journal| &journal.after_step);
        let Some(own) = own.filter(|own| Arc::ptr_eq(&own.start, &self.start)) else {
            return self.start.is_some_and(|start| start == checksum()).then_some(0);
        };
        let shared = self.commands.get(..own.commands.len())?;
        shared.last().map(Arc::as_ptr).eq(&own.commands.last().map(Arc::as_ptr)).then_some(shared.len())
    }
}
