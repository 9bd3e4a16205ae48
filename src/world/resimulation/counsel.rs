//! Lets several attempts at one tick share the game's hook, which sees each contact once, as in a full step.

use crate::world::step::{Hook, Means, Trail, Workshop};
use crate::{ContactRules, Error, HookAnswer, HookedContact, Snapshot};

pub(super) struct Counsel<'a> {
    /// Until it has been asked.
    hook: Option<Hook<'a>>,
    answers: Vec<HookAnswer>,
}

impl<'a> Counsel<'a> {
    pub fn new(hook: Option<Hook<'a>>) -> Self {
        Self { hook, answers: Vec::new() }
    }

    pub fn is_unasked(&self) -> bool {
        self.hook.is_some()
    }

    /// Steps with the hook, or with its answers if it has been asked.
    pub fn step(
        &mut self,
        workshop: &mut Workshop,
        mut state: Snapshot,
        means: &mut Means<'_>,
        trail: Option<&mut Trail>,
    ) -> Result<Snapshot, Error> {
        match self.hook.take() {
            Some(hook) => {
                workshop.step(&mut state, Some(hook), means, trail)?;
                self.answers.clone_from(&state.awake.answers);
                Ok(state)
            }
            None => self.rehearse(workshop, state, means, trail),
        }
    }

    /// Steps with the answers so far, and asks nothing.
    pub fn rehearse(
        &self,
        workshop: &mut Workshop,
        mut state: Snapshot,
        means: &mut Means<'_>,
        trail: Option<&mut Trail>,
    ) -> Result<Snapshot, Error> {
        let mut answers = self.answers.iter().peekable();
        let mut repeat = |contact: &HookedContact, rules: &mut ContactRules| {
            let key = (contact.a, contact.b, contact.patch);
            if let Some(answer) = answers.next_if(|answer| (answer.a, answer.b, answer.patch) == key) {
                *rules = answer.rules;
            }
        };
        workshop.step(&mut state, (!self.answers.is_empty()).then_some(&mut repeat), means, trail)?;
        Ok(state)
    }
}
