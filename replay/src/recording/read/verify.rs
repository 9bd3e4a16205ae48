//! Simulates a whole recording again, and compares all that it stores with what this machine gets.

use std::collections::BTreeSet;

use samestep::math::Vec3;
use samestep::{BodyId, Snapshot, Tick, World};

use super::{Recording, Table};
use crate::recording::format::body_checksum;
use crate::recording::{Detail, Entry, Error};
use crate::trace::Difference;
use crate::{BodyState, Kick, PlayOptions};

impl Recording {
    /// Plays from the first tick to the last, or to the first that differs from what is stored: the world's checksum,
    /// each body's checksum and state, and each keyframe. `progress` hears of each tick that agrees.
    ///
    /// # Errors
    /// [`Error::OtherSimulation`], and any error of reading. A file that is cut or damaged gives that error once all
    /// the ticks before the flaw have agreed.
    pub fn verify(
        &mut self,
        options: &PlayOptions,
        mut progress: impl FnMut(Tick),
    ) -> Result<Option<Difference>, Error> {
        self.check_version(self.first_tick())?;
        let mut world = options.empty_world(Default::default())?;
        let mut next = self.first_tick();
        while let Some(entry) = self.entry_at_or_after(next)? {
            let tick = entry.tick;
            let keyframe = self.keyframe_at(tick)?;
            match &keyframe {
                Some(state) if entry.is_restored => world.restore(state),
                _ => match mispredict(&mut world, options.rollback).and_then(|()| self.replay(&entry, &mut world)) {
                    Err(Error::Diverged(_)) => return Ok(Some(Difference::Refused(tick))),
                    other => other?,
                },
            }
            let state = world.state();
            if !agrees(&entry, state) || keyframe.is_some_and(|stored| stored.hash() != state.hash()) {
                return self.blame(state).map(Some);
            }
            progress(tick);
            next = tick + 1;
        }
        self.survey().flaw.map_or(Ok(None), Err)
    }

    fn blame(&mut self, state: &Snapshot) -> Result<Difference, Error> {
        let tick = state.tick();
        if self.detail() == Detail::Hashes && self.keyframe_tick_at_or_before(tick)? < tick {
            return Ok(Difference::Checksum(tick));
        }
        let (stored, found) = (self.table(tick)?.rows.clone(), Table::of(state).rows);
        let ids: BTreeSet<BodyId> = stored.keys().chain(found.keys()).copied().collect();
        let name = |id| match (stored.get(&id), found.get(&id)) {
            (Some(stored), Some(found)) if stored.agrees_with(found) => None,
            (stored, found) => Some(self.body_name(id, &stored.or(found)?.name)),
        };
        let names: Vec<_> = ids.into_iter().filter_map(name).collect();
        Ok(if names.is_empty() { Difference::World(tick) } else { Difference::Bodies(tick, names) })
    }
}

fn agrees(entry: &Entry, state: &Snapshot) -> bool {
    let body_agrees = |(index, &id): (usize, &BodyId)| {
        state.body(id).is_ok_and(|body| {
            entry.checksums[index] == body_checksum(&body)
                && entry.states.get(index).is_none_or(|stored| *stored == BodyState::of(&body))
        })
    };
    entry.checksum == state.checksum() && entry.moved.iter().enumerate().all(body_agrees)
}

/// Runs ahead with a kick that never comes, and comes back.
fn mispredict(world: &mut World, ticks: u32) -> Result<(), Error> {
    if ticks > 0 {
        let confirmed = world.save();
        Kick::choose(world).map_or(Ok(()), |kick| kick.apply(world, Vec3::Y))?;
        (0..ticks).try_for_each(|_| world.step())?;
        world.restore(&confirmed);
    }
    Ok(())
}
