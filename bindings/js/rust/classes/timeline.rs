//! The rollback timeline, and its test.

use samestep::rollback::{Delivery, Happening, Options, Past, Status, SyncTest, Timeline, TimelineStats};
use samestep::{Digest, Resimulation, Snapshot, Tick, World};
use samestep_replay::recording::write_desync_report;
use wasm_bindgen::JsValue;

use super::game::{Raw, Script};
use super::view::State;
use super::world::SnapshotHandle;
use crate::boundary::objects::{Handle, New, lenders, nothing, objects};
use crate::boundary::{Bytes, FromJs, Thrown, ToJs, host};

pub type Match = Timeline<Script>;

objects! { Match as "Timeline", SyncTest<Script> as "SyncTest" }
lenders! { timeline: Match, test: SyncTest<Script> }
opaque! { Input as "I", GameState as "S", Deliveries as "Array<Delivery<E>>" }
words! { Status { Predicted, Confirmed, Cancelled } }

inputs! {
    samestep::rollback::Options as "TimelineOptions" (
        /// How many there are, counting those who may join later.
        players: usize,
    ) = Self::new(players) => { prediction: u32, history: u32, event_tolerance: u32, resimulation: Resimulation }
}

outputs! { TimelineStats as "TimelineStats" |it| { rollbacks, undone_ticks, deepest_rollback, stalls } }

fn start(game: &Script, level: &Snapshot, options: Options) -> Thrown<Match> {
    let mut world = World::new();
    world.restore(level);
    Ok(Timeline::new(game.clone(), world, Raw::from_js(&game.rules.initial_state()?)?, options)?)
}

fn deliver(game: &Script, deliveries: Vec<Delivery<Vec<u8>>>) -> Thrown<Deliveries> {
    let write = |Delivery { id, status, tick, event, .. }| -> Thrown<JsValue> {
        let event = match event {
            Happening::Physics(event) => event.to_js(),
            Happening::Game(bytes) => game.rules.decode_event(Bytes(bytes).to_js())?,
        };
        Ok(names!(id status tick event).assemble(vec![
            (id.to_bits() as f64).to_js(),
            status.to_js(),
            tick.to_js(),
            event,
        ]))
    };
    Ok(Deliveries(host::list(deliveries.into_iter().map(write).collect::<Thrown<_>>()?)))
}

class! {
    /// A world and a game's state, with a window of their past ticks. It goes back when a guess was wrong, and sorts out
    /// the events. As a view it is the world at the present tick.
    TimelineExports: "class Timeline<S = unknown, I = unknown, E = unknown> extends WorldView" like "Timeline";
    via nothing |(), _| {
        /// It starts from a copy of the `level`, which all peers must have built alike.
        new create(game: Script, level: State, options: Options) -> New = New::of(start(&game, &level.0, options)?);
    }
    via timeline |timeline, _| {
        /// A copy of the game's state at the present tick.
        get game_state() -> GameState = GameState(timeline.game().rules.decode_state(timeline.game_state().to_js())?);
        get confirmed_tick() -> Tick = timeline.confirmed_tick();
        get players() -> usize = timeline.players();
        get is_stalled() -> bool = timeline.is_stalled();
        get stats() -> TimelineStats = timeline.stats();

        fn confirm_input(player: usize, tick: Tick, input: Input) -> () =
            timeline.confirm_input(player, tick, timeline.game().input(&input.0)?)?;
        fn predict_input(player: usize, tick: Tick, input: Input) -> () =
            timeline.predict_input(player, tick, timeline.game().input(&input.0)?)?;
        fn connect(player: usize, from: Tick) -> () = timeline.connect(player, from)?;
        fn disconnect(player: usize, from: Tick) -> () = timeline.disconnect(player, from)?;
        fn connected_players(tick: Tick) -> Vec<usize> = timeline.connected_players(tick).collect();

        fn advance() -> Deliveries = {
            let outcome = timeline.advance();
            deliver(timeline.game(), timeline.game().rethrow(outcome)?)?
        };
        fn resimulate() -> Deliveries = {
            let outcome = timeline.resimulate();
            deliver(timeline.game(), timeline.game().rethrow(outcome)?)?
        };
        fn restore(tick: Tick) -> () = timeline.restore(tick)?;
        fn end_at(tick: Tick) -> () = timeline.end_at(tick)?;
        fn restart(tick: Tick) -> () = timeline.restart(tick)?;

        /// The hash of the world and the game's state at a tick of the window. Peers compare those of confirmed ticks.
        fn hash_at(tick: Tick) -> Digest = timeline.moment(tick)?.hash()?;
        /// The world at a tick of the window.
        fn world_at(tick: Tick) -> SnapshotHandle = timeline.moment(tick)?.world().clone().into();
        /// A copy of the game's state at a tick of the window.
        fn game_state_at(tick: Tick) -> GameState =
            GameState(timeline.game().rules.decode_state(timeline.moment(tick)?.game_state().to_js())?);
        fn past(tick: Tick, fraction: f32) -> Handle<Past> = timeline.past(tick, fraction)?.into();

        fn handshake() -> Bytes = Bytes(timeline.handshake());
        fn check_handshake(theirs: Bytes) -> () = timeline.check_handshake(&theirs.0)?;
        fn export(tick: Tick) -> Bytes = Bytes(timeline.export(tick)?);
        fn export_since(base: Tick, tick: Tick) -> Bytes = Bytes(timeline.export_since(base, tick)?);
        fn join(bytes: Bytes) -> () = {
            let outcome = timeline.join(&bytes.0);
            timeline.game().rethrow(outcome)?;
        };
        fn reconcile(bytes: Bytes) -> () = {
            let outcome = timeline.reconcile(&bytes.0);
            timeline.game().rethrow(outcome)?;
        };
        /// A recording of the confirmed ticks in the window. `samestep diff` names where two peers' reports part.
        fn desync_report() -> Bytes = Bytes(write_desync_report(timeline, Vec::new())?);
    }
}

class! {
    /// Plays a game three ways at once, and throws as soon as a rollback or a late join leaves something behind.
    SyncTestExports: "class SyncTest<S = unknown, I = unknown, E = unknown> extends Resource" like "SyncTest";
    via nothing |(), _| {
        /// It takes what a `Timeline` does.
        new create(game: Script, level: State, options: Options) -> New =
            New::of(SyncTest::new(|| start(&game, &level.0, options))?);
    }
    via test |test, _| {
        /// Plays one tick, with an input for each player who is connected.
        fn advance(inputs: Vec<Option<Input>>) -> () = {
            let game = test.timeline().game().clone();
            let inputs = inputs.iter().map(|input| input.as_ref().map(|input| game.input(&input.0)).transpose());
            game.rethrow(test.advance(&inputs.collect::<Thrown<Vec<_>>>()?))?;
        };
        fn finish() -> () = test.timeline().game().clone().rethrow(test.finish())?;
    }
}
