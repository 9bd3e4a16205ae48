//! Finds, on one machine, the game state that a rollback or a transfer would leave behind.
//!
//! Three copies of the game play the same inputs. The *plain* one runs each tick once, before the others, so its results
//! are those of a first run. The *peer* runs each tick on wrong inputs first, and last on the true ones. The *joiner*
//! starts each tick from the plain one's state as it reads back from bytes.

use std::fmt;

use super::Timeline;
use crate::inspect::{self, FieldDifference, Value};
use crate::math::Random;
use crate::rollback::moment::copy_through_bytes;
use crate::rollback::window::Window;
use crate::rollback::{Game, Moment, RollbackError};
use crate::{Subject, Tick};

/// How many of the inputs that have been played are kept, to be used again as wrong ones.
const MOST_SAMPLES: usize = 64;

/// Plays a game as a peer would that mispredicts every input, and compares each tick with a plain run.
///
/// ```
/// use samestep::rollback::{Game, RollbackError, SyncTest, Timeline};
///
/// fn check<G: Game<Input = u8>>(
///     start: impl FnMut() -> Result<Timeline<G>, RollbackError>,
/// ) -> Result<(), RollbackError> {
///     let mut test = SyncTest::new(start)?;
///     for tick in 0..200 {
///         test.advance(&[Some(tick % 3), Some(tick % 7)])?;
///     }
///     test.finish()
/// }
/// ```
pub struct SyncTest<G: Game> {
    plain: Timeline<G>,
    peer: Timeline<G>,
    joiner: Timeline<G>,
    samples: Vec<G::Input>,
    random: Random,
}

/// What made a [`SyncTest`]'s game differ from a plain run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SyncFault {
    /// Starting it again did.
    Start,
    /// Rolling back did.
    Rollback,
    /// Taking the state from bytes did, or merely running the tick a second time.
    Transfer,
}

impl fmt::Display for SyncFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Start => "the game does not start the same way twice",
            Self::Rollback => "a rollback leaves something behind, so keep all that changes in the game's state",
            Self::Transfer => "a copy made from the state's bytes lacks something, such as a skipped field or a static",
        })
    }
}

impl<G: Game> SyncTest<G> {
    /// Calls `start` three times, for three separate games. The peer predicts as many ticks as their
    /// [options](crate::rollback::Options::prediction) allow, and at least one.
    ///
    /// # Errors
    /// That of `start`, or [`RollbackError::OutOfSync`] if the games differ already.
    pub fn new<E: From<RollbackError>>(mut start: impl FnMut() -> Result<Timeline<G>, E>) -> Result<Self, E> {
        let [mut plain, mut peer, joiner] = [start()?, start()?, start()?];
        peer.check_handshake(&plain.handshake())?;
        compare(plain.window().present(), peer.window().present(), SyncFault::Start)?;
        peer.options.prediction = peer.options.prediction.max(1);
        plain.options.history = plain.options.history.max(peer.options.prediction);
        Ok(Self { plain, peer, joiner, samples: vec![G::Input::default()], random: Random::new(0) })
    }

    /// The plain run, for drawing it or for bots to look at.
    pub fn timeline(&self) -> &Timeline<G> {
        &self.plain
    }

    /// The peer that mispredicts. A desync report of each of the two shows every field that differs.
    pub fn peer(&self) -> &Timeline<G> {
        &self.peer
    }

    /// Plays one tick, with the true input of each player, or `None` for one who is not connected.
    ///
    /// # Errors
    /// [`RollbackError::OutOfSync`], with the first tick and what differs there, or an error of the game's.
    pub fn advance(&mut self, inputs: &[Option<G::Input>]) -> Result<(), RollbackError> {
        let (tick, players) = (self.plain.tick(), self.plain.players());
        if inputs.len() > players {
            return Err(RollbackError::NoSuchPlayer { player: inputs.len() - 1, players });
        }
        let mut inputs = inputs.to_vec();
        inputs.resize(players, None);
        inputs.iter().flatten().for_each(|input| self.keep_sample(input));

        self.joiner.take_copy(self.plain.window().present())?;
        self.plain.play_confirmed(inputs.clone())?;
        self.joiner.play_confirmed(inputs)?;
        compare(self.plain.window().present(), self.joiner.window().present(), SyncFault::Transfer)?;

        let depth = u64::from(self.peer.options.prediction);
        self.run_peer(Tick((tick.0 + 1).saturating_sub(depth)))
    }

    /// Confirms and compares the ticks that the peer is still predicting.
    ///
    /// # Errors
    /// As for [`Self::advance`].
    pub fn finish(&mut self) -> Result<(), RollbackError> {
        self.run_peer(self.plain.tick())
    }

    /// Takes the peer back, and on to the present: on the true inputs up to a tick, and on wrong ones from there.
    fn run_peer(&mut self, confirmed: Tick) -> Result<(), RollbackError> {
        self.peer.restore(self.peer.confirmed_tick())?;
        while self.peer.tick() < self.plain.tick() {
            let truth = self.plain.moment(self.peer.tick() + 1)?;
            if truth.tick() <= confirmed {
                self.peer.play_confirmed(truth.inputs().to_vec())?;
                compare(truth, self.peer.window().present(), SyncFault::Rollback)?;
            } else {
                let wrong = |input: &Option<_>| another(&self.samples, input.as_ref()?, &mut self.random);
                self.peer.simulate(truth.inputs().iter().map(wrong).collect())?;
            }
        }
        Ok(())
    }

    fn keep_sample(&mut self, input: &G::Input) {
        if !self.samples.contains(input) {
            if self.samples.len() == MOST_SAMPLES {
                self.samples.swap_remove(self.random.range(0..MOST_SAMPLES as u32) as usize);
            }
            self.samples.push(input.clone());
        }
    }
}

/// An input that has been played and is not this one. Until there is one, the wrong guess is that the player has left.
fn another<I: Clone + PartialEq>(samples: &[I], input: &I, random: &mut Random) -> Option<I> {
    let (before, after) = samples.split_at(random.range(0..samples.len() as u32) as usize);
    after.iter().chain(before).find(|&sample| sample != input).cloned()
}

impl<G: Game> Timeline<G> {
    fn play_confirmed(&mut self, inputs: Vec<Option<G::Input>>) -> Result<(), RollbackError> {
        self.simulate(inputs)?;
        self.settle(self.tick());
        self.ledger.take();
        Ok(())
    }

    /// Stands where another timeline does. A world's bytes are known to be whole, so only the game's state takes that way.
    fn take_copy(&mut self, moment: &Moment<G>) -> Result<(), RollbackError> {
        let state = copy_through_bytes(moment.game_state())?;
        self.world.restore(moment.world());
        self.window = Window::new(Moment::new(moment.still.clone(), moment.earlier.clone(), state));
        Ok(())
    }
}

fn compare<G: Game>(plain: &Moment<G>, other: &Moment<G>, fault: SyncFault) -> Result<(), RollbackError> {
    if plain.hash()? == other.hash()? && plain.emitted == other.emitted {
        return Ok(());
    }
    let [ours, theirs] = [plain, other].map(|moment| {
        [inspect::fields("state", moment.game_state()), inspect::fields("events", &moment.emitted)].concat()
    });
    let in_world = || {
        let object = plain.world().compare(other.world()).into_iter().next()?;
        let name =
            if let Subject::Body(body) = object.subject { body.to_string() } else { format!("{:?}", object.subject) };
        Some(match object.fields.first() {
            Some(field) => format!("in {name}, {}", describe(field)),
            None => format!("{name} exists in only one run"),
        })
    };
    let difference = inspect::compare(&ours, &theirs).first().map(describe).or_else(in_world);
    let difference = difference.unwrap_or_else(|| "the game's state has changed since it was saved".to_owned());
    Err(RollbackError::OutOfSync { tick: plain.tick(), fault, difference })
}

fn describe(FieldDifference { path, values, .. }: &FieldDifference) -> String {
    let [plain, other] = values.each_ref().map(|value| value.as_ref().map_or("missing".to_owned(), Value::to_string));
    format!("{path} is {other}, but {plain} in a plain run")
}

impl<G: Game> fmt::Debug for SyncTest<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SyncTest").field("tick", &self.plain.tick()).finish_non_exhaustive()
    }
}
