//! The commands that led to a state, and those who watch a world go from state to state.
//!
//! The journal travels with a snapshot, so a restore takes back the commands of the ticks that it undoes. It reaches
//! back by one step only, is no part of the hash or the bytes, and cannot change a result.

use std::sync::{Arc, Weak};

use super::{Command, World};
use crate::Snapshot;

/// Something that is told of each state at which a world arrives, as a recorder is. See [`World::observe`].
pub trait Observer: Send + Sync {
    /// The world has stepped to this state.
    fn stepped(&self, state: &Snapshot);
    /// The world has been restored to this state.
    fn restored(&self, state: &Snapshot);
}

/// The commands that a world accepted between two states, in order. See [`Snapshot::commands_since`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Applied<'a> {
    /// Those before the step, if there was one.
    pub before_step: Vec<&'a Command>,
    /// Those since.
    pub after_step: Vec<&'a Command>,
}

#[derive(Clone, Default)]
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

impl Page {
    fn commands_from(&self, first: usize) -> Vec<&Command> {
        self.commands[first..].iter().map(Arc::as_ref).collect()
    }

    /// How many of the commands `state` had seen, if it lies on this page.
    fn place_of(&self, state: &Snapshot) -> Option<usize> {
        let own = state.journal.as_ref().map(|journal| &journal.after_step);
        let Some(own) = own.filter(|own| Arc::ptr_eq(&own.start, &self.start)) else {
            return self.start.is_some_and(|start| start == state.checksum()).then_some(0);
        };
        let shared = self.commands.get(..own.commands.len())?;
        shared.last().map(Arc::as_ptr).eq(&own.commands.last().map(Arc::as_ptr)).then_some(shared.len())
    }
}

impl Snapshot {
    /// The commands that led here from `earlier`, a state of this tick or the last. With [`Self::hook_answers`], they
    /// repeat what happened.
    ///
    /// There are none to give unless the world [kept a journal](World::keep_journal) and came this way.
    ///
    /// ```
    /// let mut world = samestep::World::new();
    /// world.keep_journal(true);
    /// let earlier = world.save();
    /// world.set_gravity([0.0, -1.6, 0.0])?;
    /// world.step()?;
    /// let applied = world.state().commands_since(&earlier).unwrap();
    /// assert_eq!(applied.before_step[0].name(), "SetGravity");
    /// # Ok::<(), samestep::Error>(())
    /// ```
    pub fn commands_since(&self, earlier: &Self) -> Option<Applied<'_>> {
        let Journal { before_step, after_step } = self.journal.as_deref()?;
        match (self.tick.0.checked_sub(earlier.tick.0)?, before_step) {
            (0, _) => {
                let after_step = after_step.commands_from(after_step.place_of(earlier)?);
                Some(Applied { before_step: Vec::new(), after_step })
            }
            (1, Some(page)) => {
                let before_step = page.commands_from(page.place_of(earlier)?);
                Some(Applied { before_step, after_step: after_step.commands_from(0) })
            }
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Audience {
    wants_journal: bool,
    observers: Vec<Weak<dyn Observer>>,
}

impl World {
    /// Whether snapshots from now on carry the commands that led to them, for [`Snapshot::commands_since`]. A world
    /// keeps no journal unless this or an [observer](Self::observe) asks for one.
    pub fn keep_journal(&mut self, keeps: bool) {
        self.audience.wants_journal = keeps;
        self.notify(|_, _| {});
    }

    /// Tells `observer` of every step and restore, on the calling thread, for as long as it exists.
    pub fn observe(&mut self, observer: Weak<dyn Observer>) {
        self.audience.observers.push(observer);
        self.notify(|_, _| {});
    }

    #[inline]
    pub(super) fn note_command(&mut self, command: &Command) {
        if let Some(journal) = &mut self.state.journal {
            Arc::make_mut(journal).after_step.commands.push(Arc::new(command.clone()));
        }
    }

    pub(super) fn note_step(&mut self) {
        if let Some(journal) = self.state.journal.take() {
            let before_step = Some(Arc::new(Arc::unwrap_or_clone(journal).after_step));
            self.state.journal = Some(Arc::new(Journal { before_step, after_step: Page::default() }));
            self.notify(|observer, state| observer.stepped(state));
        }
    }

    pub(super) fn note_restore(&mut self) {
        self.notify(|observer, state| observer.restored(state));
    }

    /// Gives the state a journal if and only if anyone wants it, and then tells the observers.
    fn notify(&mut self, tell: fn(&dyn Observer, &Snapshot)) {
        let Self { state, audience: Audience { wants_journal, observers }, .. } = self;
        observers.retain(|observer| observer.strong_count() > 0);
        if !*wants_journal && observers.is_empty() {
            state.journal = None;
        } else if state.journal.is_none() {
            let after_step = Page { start: Arc::new(Some(state.checksum())), commands: Vec::new() };
            state.journal = Some(Arc::new(Journal { before_step: None, after_step }));
        }
        observers.iter().filter_map(Weak::upgrade).for_each(|observer| tell(&*observer, state));
    }
}
