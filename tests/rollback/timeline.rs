//! A timeline predicts, corrects and confirms; and what it refuses, it names and leaves unchanged.

use std::collections::BTreeMap;

use samestep::rollback::{Game, Options, RollbackError, Timeline, Turn};
use samestep::{BodyId, Error, Tick, World};
use serde::{Deserialize, Serialize};

use crate::brawl::{self, Pad, PlainRun, everyone, pad, play_to};
use crate::scripted::{self, Act, Direct, Scripted};

const PUSH: Pad = Pad { push: [1, 0], fires: false };

/// All that a refusal must leave as it was.
pub fn fingerprint<G: Game>(timeline: &Timeline<G>) -> impl PartialEq + std::fmt::Debug + use<G> {
    let kept: Vec<_> = timeline.confirmed_moments().map(|moment| moment.hash()).collect();
    let present = timeline.moment(timeline.tick()).unwrap().hash();
    (timeline.world().hash(), present, timeline.confirmed_tick(), kept, timeline.stats())
}

#[test]
fn a_missing_input_is_guessed_to_be_the_last_and_a_right_guess_costs_no_rollback() {
    let mut timeline = brawl::timeline(2, |options| options);
    timeline.confirm_input(1, Tick(0), PUSH).unwrap();
    (0..5).for_each(|_| drop(timeline.advance().unwrap()));
    assert_eq!(timeline.moment(Tick(5)).unwrap().inputs(), [Some(Pad::default()), Some(PUSH)]);
    assert_eq!(timeline.confirmed_tick(), Tick(0));

    for tick in (0..5).rev().map(Tick) {
        timeline.confirm_input(0, tick, Pad::default()).unwrap();
        timeline.confirm_input(1, tick, PUSH).unwrap();
    }
    timeline.resimulate().unwrap();
    assert_eq!((timeline.tick(), timeline.confirmed_tick(), timeline.stats().rollbacks), (Tick(5), Tick(5), 0));
}

#[test]
fn many_corrections_cost_one_rollback_to_the_first_and_restore_the_world_and_the_state_together() {
    let mut timeline = scripted::timeline();
    timeline.guess(&[(3, Act::Spawn(0.2, [5.0; 3])), (5, Act::Move([1.0; 3])), (6, Act::Say('a', 1))], 10);
    assert_eq!((*timeline.game_state(), timeline.world().bodies().count()), (3, 3));

    let truth = [(7, Act::Move([2.0; 3]))];
    timeline.guess(&truth, 10);
    let stats = timeline.stats();
    assert_eq!((stats.rollbacks, stats.undone_ticks, timeline.confirmed_tick()), (1, 7, Tick(0)));
    let mut plain = scripted::timeline();
    plain.confirm(&truth, 10);
    assert_eq!((timeline.world().hash(), *timeline.game_state()), (plain.world().hash(), 1));
}

#[test]
fn a_guess_never_replaces_the_truth() {
    let mut timeline = brawl::timeline(1, |options| options);
    timeline.confirm_input(0, Tick(0), PUSH).unwrap();
    timeline.predict_input(0, Tick(0), Pad::default()).unwrap();
    timeline.advance().unwrap();
    assert_eq!(timeline.moment(Tick(1)).unwrap().inputs(), [Some(PUSH)]);
}

#[test]
fn it_stalls_at_the_limit_of_prediction_and_goes_on_when_input_comes() {
    for prediction in [0, 1, 8] {
        let mut timeline = brawl::timeline(1, |options| options.prediction(prediction));
        (0..20).for_each(|_| drop(timeline.advance().unwrap()));
        assert_eq!((timeline.tick().0, timeline.stats().stalls), (prediction.into(), 20 - u64::from(prediction)));
        assert!(timeline.is_stalled());
        timeline.confirm_input(0, Tick(0), PUSH).unwrap();
        assert!(!timeline.is_stalled());
        timeline.advance().unwrap();
        assert_eq!((timeline.tick().0, timeline.confirmed_tick()), (u64::from(prediction) + 1, Tick(1)));
    }
}

#[test]
fn a_disconnect_in_the_past_rolls_back_and_then_nothing_waits_for_that_player() {
    let mut timeline = brawl::timeline(2, |options| options);
    play_to(&mut timeline, 20);
    for tick in (20..60).map(Tick) {
        timeline.confirm_input(0, tick, pad(0, tick)).unwrap();
        if tick.0 == 26 {
            timeline.disconnect(1, Tick(20)).unwrap();
        }
        timeline.advance().unwrap();
    }
    let plain = PlainRun::new(2, 60, |tick| vec![Some(pad(0, tick)), (tick.0 < 20).then(|| pad(1, tick))]);
    assert_eq!((timeline.world().hash(), timeline.game_state().clone()), plain.states[60]);
    assert_eq!((timeline.confirmed_tick(), timeline.game_state().absences[1]), (Tick(60), 40));

    assert_eq!(timeline.disconnect(1, Tick(20)), Ok(()), "news may come twice");
    assert!(matches!(timeline.disconnect(1, Tick(19)), Err(RollbackError::AlreadyConfirmed { .. })));
    assert!(matches!(timeline.connect(1, Tick(59)), Err(RollbackError::AlreadyConfirmed { .. })));
}

#[test]
fn restoring_a_tick_in_the_window_replays_the_same_match_with_no_event_twice() {
    let mut timeline = brawl::timeline(2, |options| options.history(50));
    let plain = PlainRun::new(2, 100, everyone(2));
    assert!(play_to(&mut timeline, 100).iter().any(|delivery| delivery.tick > Tick(50)));
    timeline.restore(Tick(50)).unwrap();
    assert_eq!((timeline.world().hash(), timeline.game_state().clone()), plain.states[50]);
    (50..100).for_each(|_| assert_eq!(timeline.advance().unwrap(), []));
    assert_eq!((timeline.world().hash(), timeline.game_state().clone()), plain.states[100]);
}

#[test]
fn restoring_a_tick_outside_the_window_names_the_window_and_changes_nothing() {
    let mut timeline = brawl::timeline(2, |options| options.history(10));
    play_to(&mut timeline, 40);
    (0..3).for_each(|_| drop(timeline.advance().unwrap()));
    let before = fingerprint(&timeline);
    for tick in [0, 29, 44, u64::MAX] {
        let message = format!("tick {tick} is outside the window, which holds ticks 30 to 43");
        assert_eq!(timeline.restore(Tick(tick)).unwrap_err().to_string(), message);
        assert!(matches!(timeline.restart(Tick(tick)), Err(RollbackError::OutsideWindow { .. })));
    }
    assert!(matches!(timeline.restart(Tick(41)), Err(RollbackError::NotConfirmed { .. })));
    assert!(matches!(timeline.end_at(Tick(39)), Err(RollbackError::AlreadyConfirmed { .. })));
    assert_eq!(fingerprint(&timeline), before);
    assert_eq!([43, 30].map(|tick| timeline.restore(Tick(tick))), [Ok(()), Ok(())]);
}

#[test]
fn inputs_that_are_false_or_without_bound_are_refused() {
    let mut timeline = brawl::timeline(2, |options| options.history(5));
    play_to(&mut timeline, 20);
    let (before, other) = (fingerprint(&timeline), Pad { push: [9, 9], fires: true });
    assert!(matches!(timeline.confirm_input(2, Tick(20), PUSH), Err(RollbackError::NoSuchPlayer { player: 2, .. })));
    assert!(matches!(timeline.confirm_input(1, Tick(15), other), Err(RollbackError::InputChanged { player: 1, .. })));
    assert_eq!(timeline.confirm_input(1, Tick(15), pad(1, Tick(15))), Ok(()));
    assert_eq!(timeline.confirm_input(1, Tick(14), other), Ok(()), "it is too old to be checked, or to matter");
    assert_eq!(timeline.predict_input(0, Tick(20 + 65_536), PUSH), Ok(()));
    for tick in [20 + 65_537, u64::MAX].map(Tick) {
        assert!(matches!(timeline.confirm_input(0, tick, PUSH), Err(RollbackError::TooFarAhead { .. })));
        assert!(matches!(timeline.disconnect(0, tick), Err(RollbackError::TooFarAhead { .. })));
    }
    timeline.resimulate().unwrap();
    assert_eq!(fingerprint(&timeline), before);
}

#[test]
fn options_are_taken_up_to_their_limits_and_no_further() {
    let one = Options::new(1);
    let sides = [
        (one, Options::new(0)),
        (Options::new(1024), Options::new(1025)),
        (one.prediction(1024), one.prediction(1025)),
        (one.history(1 << 20), one.history((1 << 20) + 1)),
        (one.event_tolerance(1024), one.event_tolerance(1025)),
    ];
    for (within, beyond) in sides {
        let make = |options| Timeline::new(Scripted, scripted::stage(), 0, options);
        assert!(make(within).is_ok());
        assert!(matches!(make(beyond), Err(RollbackError::Engine(Error::OutOfRange { .. }))));
    }
}

#[test]
fn a_tick_that_fails_or_does_not_step_once_is_undone() {
    let failures = [
        (Act::Remove(BodyId::from_key(9)), "tick 4 failed: the body with key 9 does not exist"),
        (Act::Steps(0), "the game must step the world once a tick, but took it from tick 4 to tick 4"),
        (Act::Steps(2), "the game must step the world once a tick, but took it from tick 4 to tick 6"),
    ];
    for (act, message) in failures {
        let mut timeline = scripted::timeline();
        timeline.guess(&[], 4);
        let before = fingerprint(&timeline);
        timeline.predict_input(0, Tick(4), act).unwrap();
        assert_eq!(timeline.advance().unwrap_err().to_string(), message);
        assert_eq!(fingerprint(&timeline), before);
        timeline.confirm(&[], 6);
        assert_eq!((timeline.confirmed_tick(), *timeline.game_state()), (Tick(6), 0));
    }
}

#[test]
fn the_checksum_covers_the_world_and_the_games_state() {
    let checksum = |world, state| Timeline::new(Scripted, world, state, Options::new(1))?.moment(Tick(0))?.hash();
    assert_eq!(checksum(scripted::stage(), 0), checksum(scripted::stage(), 0));
    assert_ne!(checksum(scripted::stage(), 0), checksum(scripted::stage(), 1));
    assert_ne!(checksum(scripted::stage(), 0), checksum(World::new(), 0));
}

#[test]
fn a_state_that_cannot_travel_is_refused_at_the_start() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Open {
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }
    struct Loose;
    impl Game for Loose {
        type State = Open;
        type Input = ();
        type Event = ();

        fn advance(&self, world: &mut World, _: &mut Open, _: &mut Turn<'_, Self>) -> Result<(), Error> {
            world.step()
        }
    }
    let made = Timeline::new(Loose, World::new(), Open::default(), Options::new(1));
    assert!(matches!(made, Err(RollbackError::Unserialisable { .. })));
}
