//! Doing again what an entry holds.

use samestep::{Command, HookAnswer, SIMULATION_VERSION, Tick, World};

use super::Recording;
use crate::recording::{Entry, Error};

/// The commands that led to a tick from the one before, in order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Commands {
    /// Those that the world accepted before it stepped.
    pub before_step: Vec<Command>,
    /// Those that it accepted after that, but before the tick's [end](crate::recording::Recorder::end_tick).
    pub after_step: Vec<Command>,
}

impl Recording {
    /// The commands of one of its entries, with their geometry.
    pub fn commands(&mut self, entry: &Entry) -> Result<Commands, Error> {
        let shapes = self.shapes(&entry.shapes)?;
        let decode =
            |list: &[Vec<u8>]| list.iter().map(|bytes| Command::from_bytes(bytes, &shapes)).collect::<Result<_, _>>();
        Ok(Commands { before_step: decode(&entry.before_step)?, after_step: decode(&entry.after_step)? })
    }

    /// Fails unless this build gives the recording's bits, from the keyframe at this tick.
    pub(super) fn check_version(&self, keyframe: Tick) -> Result<(), Error> {
        match self.simulation_version() {
            SIMULATION_VERSION => Ok(()),
            version => Err(Error::OtherSimulation { version, keyframe }),
        }
    }

    /// Takes a world from the tick before an entry's to that one. It does not look at the checksum.
    pub(super) fn replay(&mut self, entry: &Entry, world: &mut World) -> Result<(), Error> {
        if entry.is_restored {
            return Err(self.unfinished());
        }
        let commands = self.commands(entry)?;
        // The world that was recorded accepted all of this, so one that does not is in another state.
        let refused = |_| Error::Diverged(entry.tick);
        commands.before_step.iter().try_for_each(|command| world.apply(command)).map_err(refused)?;
        step(world, &entry.hook_answers).map_err(refused)?;
        commands.after_step.iter().try_for_each(|command| world.apply(command)).map_err(refused)
    }
}

/// Steps with a hook that answers as the game's did.
fn step(world: &mut World, answers: &[HookAnswer]) -> Result<(), samestep::Error> {
    if answers.is_empty() {
        return world.step();
    }
    let mut answers = answers.iter().peekable();
    world.step_with(|contact, rules| {
        let is_about_it =
            |answer: &&HookAnswer| (answer.a, answer.b, answer.patch) == (contact.a, contact.b, contact.patch);
        *rules = answers.next_if(is_about_it).map_or(*rules, |answer| answer.rules);
    })
}
