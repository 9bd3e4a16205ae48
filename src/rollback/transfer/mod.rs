//! Handshakes and confirmed moments as bytes. `docs/formats.md` gives the layouts.
//!
//! A transfer is always a difference from something that both peers have: an earlier moment, or else the level. The bytes
//! need not be trusted, and what they decode to must have the checksum that the sender's moment had.

mod difference;
mod message;
mod patch;
mod terms;

use std::sync::Arc;

use difference::Difference;
use message::TRANSFER;
use patch::Patch;
use serde::{Deserialize, Serialize};
pub(super) use terms::Terms;

use super::past::{Jumps, Still};
use super::{Game, Happening, Moment, RollbackError};
use crate::{Digest, Error, Snapshot, Tick};

/// The most that a transfer may take, and that its patches may come to together. That is millions of bodies.
const MOST_BYTES: usize = 1 << 29;

/// What one peer tells another.
pub(super) struct Transfer<G: Game> {
    pub moment: Moment<G>,
    /// Whether each player is connected at that tick.
    pub connections: Vec<bool>,
    /// The players who connect or disconnect at later ticks: who, from when, and whether they are then connected.
    pub later_connections: Vec<(u32, Tick, bool)>,
    /// Those after the base, in order. There are none without a base.
    pub events: Vec<(Tick, Happening<G::Event>)>,
}

/// A transfer that is for this match, with all that depends on a base or on the game's types still unread.
#[derive(Serialize, Deserialize)]
pub(super) struct Letter<'a> {
    terms: Terms,
    /// A tick and its checksum each.
    base: Option<(Tick, Digest)>,
    moment: (Tick, Digest),
    /// Oldest first, each from the one before. The last is the moment's own.
    stills: Vec<(Difference, Jumps)>,
    state: Patch,
    connections: Vec<bool>,
    later_connections: Vec<(u32, Tick, bool)>,
    events: &'a [u8],
}

impl<G: Game> Transfer<G> {
    pub fn write(self, terms: &Terms, level: &Snapshot, base: Option<&Moment<G>>) -> Result<Vec<u8>, RollbackError> {
        let Self { moment, connections, later_connections, events } = self;
        let name = |moment: &Moment<G>| moment.hash().map(|hash| (moment.tick(), hash));
        let bases = [base.map_or(level, Moment::world)].into_iter().chain(moment.stills().map(|still| &still.world));
        let stills = bases.zip(moment.stills());
        let letter = Letter {
            terms: terms.clone(),
            base: base.map(name).transpose()?,
            moment: name(&moment)?,
            stills: stills.map(|(base, still)| (Difference::new(base, &still.world), still.jumps.clone())).collect(),
            state: Patch::new(&state_bytes(base)?, &state_bytes(Some(&moment))?),
            connections,
            later_connections,
            events: &postcard::to_stdvec(&events).map_err(RollbackError::unserialisable)?,
        };
        letter.check_length()?;
        Ok(TRANSFER.seal(&letter))
    }
}

impl<'a> Letter<'a> {
    pub fn open(bytes: &'a [u8], terms: &Terms) -> Result<Self, RollbackError> {
        let letter: Self = TRANSFER.open(bytes)?;
        terms.compare(&letter.terms)?;
        letter.check_length()?;
        ensure(letter.connections.len() == terms.players as usize, "it does not list each player")?;
        let is_later = |&(player, from, _): &(u32, Tick, bool)| player < terms.players && from > letter.tick();
        ensure(letter.later_connections.iter().all(is_later), "a change of connection is misplaced")?;
        ensure(letter.base().is_none_or(|base| base <= letter.tick()), "its base is later than its state")?;
        Ok(letter)
    }

    pub fn tick(&self) -> Tick {
        self.moment.0
    }

    pub fn base(&self) -> Option<Tick> {
        self.base.map(|(tick, _)| tick)
    }

    /// `base` is the reader's moment at the letter's base.
    pub fn read<G: Game>(
        self,
        game: &G,
        level: &Snapshot,
        base: Option<&Moment<G>>,
    ) -> Result<Transfer<G>, RollbackError> {
        if let Some(((tick, checksum), own)) = self.base.zip(base)
            && own.hash()? != checksum
        {
            return Err(RollbackError::WrongBase { base: tick });
        }
        let events: Vec<(Tick, Happening<G::Event>)> = TRANSFER.decode(self.events)?;
        let is_between = |&(tick, _): &(Tick, _)| self.base().is_some_and(|base| base < tick && tick <= self.tick());
        ensure(events.iter().all(is_between) && events.is_sorted_by_key(|&(tick, _)| tick), "an event is misplaced")?;
        let state = TRANSFER.decode(&patched(&self.state, &state_bytes(base)?)?)?;

        ensure(self.stills.len() <= game.lookback() as usize + 1, "it looks back further than the game does")?;
        let mut stills: Vec<Arc<Still>> = Vec::new();
        for (difference, jumps) in self.stills {
            let before = stills.last().map(|still| &still.world);
            let world = difference.apply(before.or(base.map(Moment::world)).unwrap_or(level))?;
            ensure(before.is_none_or(|before| before.tick.0 + 1 == world.tick.0), "its ticks are not consecutive")?;
            stills.push(Arc::new(Still { world, jumps }));
        }
        let moment = Moment::new(stills.pop().ok_or(TRANSFER.damaged("it has no world"))?, stills, state);
        let is_as_sent = moment.tick() == self.moment.0 && (cfg!(fuzzing) || moment.hash()? == self.moment.1);
        ensure(is_as_sent, "it does not give the state that was sent")?;
        Ok(Transfer { moment, connections: self.connections, later_connections: self.later_connections, events })
    }

    fn check_length(&self) -> Result<(), Error> {
        let patches = self.stills.iter().flat_map(|(difference, _)| difference.patches()).chain([&self.state]);
        if patches.map(Patch::length).fold(self.events.len() as u64, u64::saturating_add) > MOST_BYTES as u64 {
            return Err(Error::TooMany { what: "bytes in a transferred state", limit: MOST_BYTES as u32 });
        }
        Ok(())
    }
}

fn state_bytes<G: Game>(moment: Option<&Moment<G>>) -> Result<Vec<u8>, RollbackError> {
    moment.map_or(Ok(Vec::new()), |moment| {
        postcard::to_stdvec(moment.game_state()).map_err(RollbackError::unserialisable)
    })
}

fn patched(patch: &Patch, base: &[u8]) -> Result<Vec<u8>, RollbackError> {
    patch.apply(base).ok_or(TRANSFER.damaged("it copies from outside its base"))
}

fn ensure(holds: bool, cause: &'static str) -> Result<(), RollbackError> {
    if holds { Ok(()) } else { Err(TRANSFER.damaged(cause)) }
}
