//! Making a timeline, moving it, and reading its window.

use std::ffi::c_void;

use samestep::rollback::{Delivery, Happening, Options, RollbackError, Status, Timeline};
use samestep::{Snapshot, Tick, World};

use super::game::{Rules, SstGame};
use crate::prelude::*;
use crate::read::{SstEvent, SstEventKind};
use crate::snapshots::SstSnapshot;
use crate::world::{SstExecutor, SstResimulation};

type Deliveries = Vec<Delivery<Vec<u8>>>;

/// A match: a world and a game's state, with a window of their past ticks. It goes back when a guess was wrong,
/// simulates again only what that reaches, and sorts out the events.
pub struct SstTimeline {
    pub timeline: Timeline<Rules>,
    /// Those of the last advance.
    deliveries: Deliveries,
}
object!(SstTimeline = Self);

/// How many players a timeline has, how far it predicts, and how much it keeps.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstTimelineOptions {
    pub size: u32,
    /// From 1 to 1,024, counting those who may join later. The default is 2.
    pub players: u32,
    /// How many ticks the present may be ahead of the confirmed tick. Zero is lockstep, and the default is 8.
    pub prediction: u32,
    /// How many ticks before the confirmed one are kept. The default is 90.
    pub history: u32,
    /// By how many ticks a correction may move an event and leave it the same event. The default is 2.
    pub event_tolerance: u32,
    /// By default it is selective.
    pub resimulation: Tag<SstResimulation>,
    /// As for `sst_world_set_threads`. The default is 1.
    pub threads: u32,
    /// Unless it is null, as for `sst_world_set_executor`.
    pub executor: In<SstExecutor>,
}

impl Default for SstTimelineOptions {
    fn default() -> Self {
        let (resimulation, executor) = (SstResimulation::Selective.tag(), In::default());
        Self { size: 0, players: 2, prediction: 8, history: 90, event_tolerance: 2, resimulation, threads: 1, executor }
    }
}

impl SstTimelineOptions {
    pub fn start(&self, (rules, state): (Rules, Vec<u8>), level: &Snapshot) -> Outcome<Timeline<Rules>> {
        let mut world = World::from(level.clone());
        match self.executor.optional(In::record)? {
            Some(executor) => executor.serve(&mut world)?,
            None => world.set_threads(self.threads as usize)?,
        }
        let options = Options::new(self.players as usize)
            .prediction(self.prediction)
            .history(self.history)
            .event_tolerance(self.event_tolerance)
            .resimulation(field!(self.resimulation));
        Ok(Timeline::new(rules, world, state, options)?)
    }
}

/// How sure an event is. A timeline delivers each once as predicted, and later once as confirmed or as cancelled.
#[repr(u32)]
pub enum SstCertainty {
    /// It is from `sst_events`, which does not say.
    #[expect(dead_code, reason = "it is the default of its tag")]
    Unknown = 0,
    /// It has just been seen for the first time: start its sound.
    Predicted = 1,
    /// It happened, on every peer: award the trophy.
    Confirmed = 2,
    /// It did not happen: fade its sound out.
    Cancelled = 3,
}

impl From<&Delivery<Vec<u8>>> for SstEvent {
    fn from(delivery: &Delivery<Vec<u8>>) -> Self {
        let event = match &delivery.event {
            Happening::Physics(event) => Self::new(event, delivery.tick),
            Happening::Game(_) => Self::bare(SstEventKind::Game, delivery.tick),
        };
        let certainty = match delivery.status {
            Status::Predicted => SstCertainty::Predicted,
            Status::Confirmed => SstCertainty::Confirmed,
            Status::Cancelled => SstCertainty::Cancelled,
        };
        Self { id: delivery.id.to_bits(), certainty: Tag::from_number(certainty as u32), ..event }
    }
}

/// Where a timeline stands, and what rolling back has cost this peer.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstTimelineState {
    pub size: u32,
    pub players: u32,
    /// The present, whose inputs the next advance takes.
    pub tick: u64,
    /// The newest tick whose state rests on no guess, and so is the same on every peer.
    pub confirmed_tick: u64,
    pub rollbacks: u64,
    /// How many ticks those undid in all.
    pub undone_ticks: u64,
    pub deepest_rollback: u64,
    /// How often it was told to advance, and had to wait for inputs.
    pub stalls: u64,
    /// Whether the next tick must wait for inputs, or lies beyond the end.
    pub is_stalled: SstBool,
}

impl From<&Timeline<Rules>> for SstTimelineState {
    fn from(timeline: &Timeline<Rules>) -> Self {
        let stats = timeline.stats();
        Self {
            size: 0,
            players: timeline.players() as u32,
            tick: timeline.tick().0,
            confirmed_tick: timeline.confirmed_tick().0,
            rollbacks: stats.rollbacks,
            undone_ticks: stats.undone_ticks,
            deepest_rollback: stats.deepest_rollback,
            stalls: stats.stalls,
            is_stalled: timeline.is_stalled().into(),
        }
    }
}

impl SstTimeline {
    pub fn run<T>(&mut self, work: impl FnOnce(&mut Timeline<Rules>) -> Result<T, RollbackError>) -> Outcome<T> {
        let outcome = work(&mut self.timeline);
        self.timeline.game().explain(outcome)
    }

    fn deliver(&mut self, work: fn(&mut Timeline<Rules>) -> Result<Deliveries, RollbackError>) -> Outcome {
        self.deliveries.clear();
        self.run(work).map(|deliveries| self.deliveries = deliveries)
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_options_init(options: Out<SstTimelineOptions>, size: usize) -> SstStatus {
    options.init(size)
}

/// Starts a match from a copy of the `level`, which all peers must have built alike. `options` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_new(
    game: In<SstGame>,
    level: View,
    options: In<SstTimelineOptions>,
    timeline: New<SstTimeline>,
) -> SstStatus {
    timeline.build(|| {
        let options = options.optional(In::record)?.unwrap_or_default();
        Ok(SstTimeline {
            timeline: options.start(Rules::new(game.record()?)?, &level.save()?)?,
            deliveries: Vec::new(),
        })
    })
}

/// Frees a timeline.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_free(timeline: Mut<SstTimeline>) -> SstStatus {
    timeline.free()
}

/// Simulates again whatever the new inputs have proved wrong, and goes on by one tick unless it is stalled. Then read
/// `sst_timeline_events`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_advance(timeline: Mut<SstTimeline>) -> SstStatus {
    call(|| timeline.write()?.deliver(Timeline::advance))
}

/// The same, but it stays at the present tick.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_resimulate(timeline: Mut<SstTimeline>) -> SstStatus {
    call(|| timeline.write()?.deliver(Timeline::resimulate))
}

/// The news of events that the last advance or resimulation brought. The next replaces it.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_events(
    timeline: Ref<SstTimeline>,
    events: Out<SstEvent>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| events.fill_records(stride, capacity, count, &timeline.read()?.deliveries))
}

/// What the game emitted, for the event at this index in that list. One of the world's has no bytes.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_event_data(
    timeline: Ref<SstTimeline>,
    index: usize,
    data: Out<c_void>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| match &nth(&timeline.read()?.deliveries, index, "event")?.event {
        Happening::Game(bytes) => data.fill_bytes(capacity, count, bytes),
        Happening::Physics(_) => data.fill_bytes(capacity, count, &[]),
    })
}

/// Where it stands.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_state(timeline: Ref<SstTimeline>, output: Out<SstTimelineState>) -> SstStatus {
    call(|| output.put_record(&timeline.read()?.timeline))
}

/// Copies the game's state at a tick of the window. `size` must be the game's `state_size`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_game_state(
    timeline: Ref<SstTimeline>,
    tick: u64,
    state: Out<c_void>,
    size: usize,
) -> SstStatus {
    call(|| {
        state
            .cast::<u8>()
            .fill_exactly(size, timeline.read()?.timeline.moment(Tick(tick))?.game_state().iter().copied())
    })
}

/// The world at a tick of the window.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_snapshot(
    timeline: Ref<SstTimeline>,
    tick: u64,
    snapshot: New<SstSnapshot>,
) -> SstStatus {
    snapshot.build(|| Ok(timeline.read()?.timeline.moment(Tick(tick))?.world().clone()))
}

/// A hash of the world and the game's state at a tick of the window. Peers compare those of confirmed ticks.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_hash(timeline: Ref<SstTimeline>, tick: u64, hash: Out<SstHash>) -> SstStatus {
    call(|| hash.put(timeline.read()?.timeline.moment(Tick(tick))?.hash()?))
}

/// Makes a tick of the window the present. Advancing then plays on with the same inputs.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_restore(timeline: Mut<SstTimeline>, tick: u64) -> SstStatus {
    call(|| timeline.write()?.run(|it| it.restore(Tick(tick))))
}

/// Simulates nothing beyond this tick, so that all peers stop on one confirmed state.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_end_at(timeline: Mut<SstTimeline>, tick: u64) -> SstStatus {
    call(|| timeline.write()?.run(|it| it.end_at(Tick(tick))))
}

/// Starts afresh from a confirmed tick. It forgets all inputs and the end.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_restart(timeline: Mut<SstTimeline>, tick: u64) -> SstStatus {
    call(|| timeline.write()?.run(|it| it.restart(Tick(tick))))
}
