//! What a recording stores about every body at a tick: the last keyframe, with the entries since laid over it.

use std::collections::BTreeMap;

use samestep::{BodyId, Snapshot, Subject, Tick};

use super::{Playback, Recording};
use crate::BodyState;
use crate::recording::format::{BodyChecksum, body_checksum};
use crate::recording::{Detail, Entry, Error};

#[derive(Clone, Default)]
pub(crate) struct Row {
    /// The body's own name.
    pub name: String,
    pub checksum: BodyChecksum,
    /// Unless the body has moved since the keyframe, at a level that does not say how.
    pub state: Option<BodyState>,
}

impl Row {
    /// Whether nothing that both know of the body differs.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.checksum == other.checksum && self.state.zip(other.state).is_none_or(|(ours, theirs)| ours == theirs)
    }
}

/// At the lowest level, only the names are up to date between keyframes.
pub(crate) struct Table {
    keyframe: Tick,
    tick: Tick,
    pub rows: BTreeMap<BodyId, Row>,
}

impl Table {
    pub fn of(state: &Snapshot) -> Self {
        let rows = state.bodies().map(|body| {
            let (name, checksum) = (body.name().to_owned(), body_checksum(&body));
            (body.id(), Row { name, checksum, state: Some(BodyState::of(&body)) })
        });
        Self { keyframe: state.tick(), tick: state.tick(), rows: rows.collect() }
    }

    fn apply(&mut self, entry: Entry) {
        self.tick = entry.tick;
        entry.removed.iter().for_each(|id| _ = self.rows.remove(id));
        for (index, (&id, checksum)) in entry.moved.iter().zip(entry.checksums).enumerate() {
            let row = self.rows.entry(id).or_default();
            (row.checksum, row.state) = (checksum, entry.states.get(index).copied());
        }
        entry.renamed.into_iter().for_each(|(id, name)| self.rows.entry(id).or_default().name = name);
    }
}

impl Recording {
    pub(crate) fn table(&mut self, tick: Tick) -> Result<&Table, Error> {
        self.entry(tick)?;
        let keyframe = self.keyframe_tick_at_or_before(tick)?;
        let mut table = match self.table.take() {
            Some(table) if table.keyframe == keyframe && table.tick <= tick => table,
            _ => Table::of(&self.keyframe_at_or_before(keyframe)?),
        };
        while table.tick < tick {
            let entry = Some(self.entry(table.tick + 1)?).filter(|entry| !entry.is_restored);
            table.apply(entry.ok_or_else(|| self.unfinished())?);
        }
        Ok(self.table.insert(table))
    }

    /// What to call a body: by the name that the options gave it, or its own, or else by its key or number.
    pub(crate) fn body_name(&self, id: BodyId, own: &str) -> String {
        let given = self.names().get(&Subject::Body(id)).map(String::as_str);
        given.or(Some(own).filter(|own| !own.is_empty())).map_or_else(|| unnamed(id.key(), id.to_bits()), str::to_owned)
    }
}

/// What to call a body or a joint that has nothing but its id.
#[doc(hidden)]
pub fn unnamed(key: Option<u64>, bits: u64) -> String {
    key.map_or_else(|| format!("number {}", bits & BodyId::MAX_KEY), |key| format!("key {key}"))
}

/// A body at one tick of a recording.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordedBody {
    /// Its id.
    pub id: BodyId,
    /// What the recording calls it, or else its own name, or else such as `key 3`.
    pub name: String,
    /// Its exact pose and velocity.
    pub state: BodyState,
}

impl Playback {
    /// Every body at a tick, in id order.
    ///
    /// At [`Detail::States`] they are read from the file, whichever build or machine made it, and the playback stays
    /// where it is. At the other levels it [seeks](Self::seek), and fails as that does.
    pub fn bodies(&mut self, tick: Tick) -> Result<Vec<RecordedBody>, Error> {
        let bodies: Vec<_> = if self.recording().detail() >= Detail::States {
            let rows = self.recording_mut().table(tick)?.rows.iter();
            rows.filter_map(|(&id, row)| Some((id, row.name.clone(), row.state?))).collect()
        } else {
            self.seek(tick)?.bodies().map(|body| (body.id(), body.name().to_owned(), BodyState::of(&body))).collect()
        };
        let recording = self.recording_mut();
        Ok(bodies
            .into_iter()
            .map(|(id, own, state)| RecordedBody { id, name: recording.body_name(id, &own), state })
            .collect())
    }
}
