//! Those who watch a world go from state to state, and the journal that it keeps for them.

use std::sync::{Arc, Weak};

use super::World;
use crate::command::Journal;
use crate::{Applied, Command, Snapshot};

/// Something that is told of each state at which a world arrives, as a recorder is. See [`World::observe`].
pub trait Observer: Send + Sync {
    /// The world has stepped to this state.
    fn stepped(&self, state: &Snapshot);
    /// The world has been restored to this state.
    fn restored(&self, state: &Snapshot);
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
        let steps = self.tick.0.checked_sub(earlier.tick.0)?;
        self.journal.as_deref()?.since(steps, earlier.journal.as_deref(), || earlier.checksum())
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
            Arc::make_mut(journal).note(command);
        }
    }

    pub(super) fn note_step(&mut self) {
        if let Some(journal) = self.state.journal.take() {
            self.state.journal = Some(Arc::new(Arc::unwrap_or_clone(journal).stepped()));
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
            state.journal = Some(Arc::new(Journal::opened_on(state.checksum())));
        }
        observers.iter().filter_map(Weak::upgrade).for_each(|observer| tell(&*observer, state));
    }
}
