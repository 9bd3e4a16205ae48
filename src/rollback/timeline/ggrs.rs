//! Lets a GGRS session drive a timeline. The session decides the inputs and when to go back; the timeline keeps the
//! states, so the session's cells hold only checksums.
//!
//! GGRS never says again that a right guess was right, so ticks are confirmed by asking it after its requests are done.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use ggrs::{
    Config, DesyncDetection, Frame, GgrsError, GgrsRequest, InputPredictor, InputStatus, P2PSession, PredictRepeatLast,
    SpectatorSession, SyncTestSession,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Timeline;
use crate::Tick;
use crate::rollback::{Delivery, Game, RollbackError};

/// A [`ggrs::Config`] for an input type, an address type and a predictor. A game's own serves as well.
///
/// ```
/// use samestep::rollback::GgrsConfig;
///
/// let builder = ggrs::SessionBuilder::<GgrsConfig<u8, std::net::SocketAddr>>::new().with_input_delay(2);
/// ```
#[derive(Debug)]
pub struct GgrsConfig<I, A, P = PredictRepeatLast>(PhantomData<(I, A, P)>);

impl<I, A, P> Config for GgrsConfig<I, A, P>
where
    I: Copy + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
    A: Clone + Eq + Hash + Debug + Send + Sync + 'static,
    P: InputPredictor<I> + Send + Sync + 'static,
{
    type Input = I;
    type InputPredictor = P;
    type State = ();
    type Address = A;
}

/// A [`P2PSession`], a [`SpectatorSession`] or a [`SyncTestSession`] whose input is `I`. It names none of GGRS's types,
/// so that the sessions of a later GGRS can join these.
pub trait GgrsSession<I>: sealed::Session<Config: Config<Input = I>> {}

impl<I, S: sealed::Session<Config: Config<Input = I>>> GgrsSession<I> for S {}

mod sealed {
    use super::{Config, Frame, GgrsError, GgrsRequest};

    pub trait Session {
        type Config: Config;

        fn requests(&mut self) -> Result<Vec<GgrsRequest<Self::Config>>, GgrsError>;
        fn progress(&self) -> Progress;
    }

    #[derive(Debug)]
    pub struct Progress {
        pub players: usize,
        /// How many frames have been advanced, and how many of them on inputs that are final.
        pub advanced: Frame,
        pub confirmed: Frame,
        /// The frames whose checksums are used are the multiples of this.
        pub checksum_interval: Option<u32>,
    }
}

use sealed::{Progress, Session};

impl<C: Config> Session for P2PSession<C> {
    type Config = C;

    fn requests(&mut self) -> Result<Vec<GgrsRequest<C>>, GgrsError> {
        self.advance_frame()
    }

    fn progress(&self) -> Progress {
        let (players, advanced) = (self.num_players(), self.current_frame());
        let checksum_interval = match self.desync_detection() {
            DesyncDetection::On { interval } => Some(interval),
            DesyncDetection::Off => None,
        };
        Progress { players, advanced, confirmed: advanced.min(self.confirmed_frame() + 1), checksum_interval }
    }
}

impl<C: Config> Session for SpectatorSession<C> {
    type Config = C;

    fn requests(&mut self) -> Result<Vec<GgrsRequest<C>>, GgrsError> {
        self.advance_frame()
    }

    fn progress(&self) -> Progress {
        // A spectator's current frame is the last that it played, and not the next.
        let advanced = self.current_frame() + 1;
        Progress { players: self.num_players(), advanced, confirmed: advanced, checksum_interval: None }
    }
}

impl<C: Config> Session for SyncTestSession<C> {
    type Config = C;

    fn requests(&mut self) -> Result<Vec<GgrsRequest<C>>, GgrsError> {
        self.advance_frame()
    }

    fn progress(&self) -> Progress {
        let (players, advanced) = (self.num_players(), self.current_frame());
        let confirmed = (advanced - self.check_distance() as Frame).max(0);
        Progress { players, advanced, confirmed, checksum_interval: Some(1) }
    }
}

impl<G: Game> Timeline<G> {
    /// Advances a GGRS session, carries out all of its requests with their checksums, and returns the news of events.
    /// Give the session its local inputs first. While it is synchronising or stalled, the timeline waits.
    ///
    /// The session's frame 0 is the tick at which the timeline was made, joined or restarted. Its handles are the
    /// players who are [connected](Self::connected_players) at that tick, in order. Any players left over have no
    /// input. A player whom GGRS drops is [disconnected](Self::disconnect) once a tick without them is confirmed.
    ///
    /// # Errors
    /// As for [`Self::advance`]; [`RollbackError::Ggrs`]; [`RollbackError::OutOfStep`] or
    /// [`RollbackError::TooManyHandles`] if the session is not this timeline's; and [`RollbackError::InputChanged`] if GGRS
    /// takes back a confirmed input.
    ///
    /// GGRS makes each request only once. So after an error in carrying one out, which is any but `Ggrs`, `OutOfStep`
    /// and `TooManyHandles`, the session cannot go on, and the timeline may have gone back. Its confirmed ticks stand:
    /// [restart](Self::restart) from the last, or [join](Self::join) a peer, and start a new session.
    pub fn advance_session(
        &mut self,
        session: &mut impl GgrsSession<G::Input>,
    ) -> Result<Vec<Delivery<G::Event>>, RollbackError> {
        let before = session.progress();
        self.check_session(&before)?;
        let requests = match session.requests() {
            Err(GgrsError::NotSynchronized) => return Ok(self.ledger.take()),
            Err(GgrsError::PredictionThreshold) => Vec::new(),
            requests => requests.map_err(|cause| RollbackError::Ggrs { cause: cause.to_string() })?,
        };

        if before.advanced == 0 || self.handles.len() != before.players {
            self.handles = self.connected_players(self.start).take(before.players).collect();
        }
        let mut frame = before.advanced;
        for request in requests {
            match request {
                GgrsRequest::LoadGameState { frame: loaded, .. } => {
                    frame = loaded;
                    // With sparse saving it goes back further than it needs to.
                    self.rewind(self.tick_of(frame).max(self.confirmed));
                }
                GgrsRequest::SaveGameState { cell, frame } => {
                    let is_used = before.checksum_interval.is_some_and(|every| (frame as u32).is_multiple_of(every));
                    cell.save(frame, None, if is_used { self.short_checksum(self.tick_of(frame))? } else { None });
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.play(self.tick_of(frame), inputs)?;
                    frame += 1;
                }
            }
        }

        let after = session.progress();
        self.stats.stalls += u64::from(after.advanced == before.advanced && !self.is_at_end());
        let confirmed = self.tick_of(after.confirmed).clamp(self.confirmed, self.tick());
        self.note_connections(confirmed);
        self.settle(confirmed);
        Ok(self.ledger.take())
    }

    /// The tick that a frame of the current GGRS session stands for, such as that of a `DesyncDetected` event.
    pub fn tick_of(&self, frame: i32) -> Tick {
        Tick(self.start.0.saturating_add_signed(frame.into()))
    }

    fn check_session(&self, progress: &Progress) -> Result<(), RollbackError> {
        let (session, timeline) = (self.tick_of(progress.advanced), self.tick());
        let connected = self.connected_players(self.start).count();
        let connected = if progress.advanced == 0 { connected } else { connected.max(self.handles.len()) };
        if progress.players > connected {
            Err(RollbackError::TooManyHandles { handles: progress.players, connected })
        } else if session == timeline || (session > timeline && self.is_at_end()) {
            Ok(())
        } else {
            Err(RollbackError::OutOfStep { session, timeline })
        }
    }

    /// Tells the tracks who played the ticks that are about to be confirmed, for exports and for the next session.
    fn note_connections(&mut self, confirmed: Tick) {
        for moment in self.window.after(self.confirmed).take_while(|moment| moment.tick() <= confirmed) {
            let tick = Tick(moment.tick().0 - 1);
            for &player in &self.handles {
                let (track, has_played) = (&mut self.tracks[player], moment.inputs()[player].is_some());
                if track.is_connected(tick) != has_played {
                    track.set_connected(tick, has_played);
                }
            }
        }
    }

    /// `None` beyond the end, where the session runs on alone.
    fn short_checksum(&self, tick: Tick) -> Result<Option<u128>, RollbackError> {
        let Ok(moment) = self.moment(tick) else { return Ok(None) };
        Ok(moment.hash()?.as_bytes().first_chunk().copied().map(u128::from_le_bytes))
    }

    fn play(&mut self, tick: Tick, given: Vec<(G::Input, InputStatus)>) -> Result<(), RollbackError> {
        let mut inputs = vec![None; self.players()];
        for (&player, (input, status)) in self.handles.iter().zip(given) {
            inputs[player] = (status != InputStatus::Disconnected).then_some(input);
        }
        if tick == self.tick() && !self.is_at_end() {
            return self.simulate(inputs);
        }
        let confirmed = self.moment(tick + 1).map_or(&[][..], |moment| moment.inputs());
        let changed = confirmed.iter().zip(&inputs).position(|(confirmed, input)| confirmed != input);
        changed.map_or(Ok(()), |player| Err(RollbackError::InputChanged { player, tick }))
    }
}
