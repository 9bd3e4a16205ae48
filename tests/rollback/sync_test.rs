//! The sync test passes a sound game, and names the tick and the field of each way of keeping state outside the state.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use samestep::rollback::{Game, Options, RollbackError, SyncFault, SyncTest, Timeline, Turn};
use samestep::{Error, Tick, World};
use serde::{Deserialize, Serialize};

use crate::brawl::{self, PlainRun, everyone};
use crate::scripted::{self, BALL};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Tally {
    score: u64,
    #[serde(skip)]
    unsaved: u64,
}

struct Leaky<F>(F);

impl<F: Fn(&mut World, &mut Tally, u8) -> Option<u8>> Game for Leaky<F> {
    type State = Tally;
    type Input = u8;
    type Event = u8;

    fn advance(&self, world: &mut World, tally: &mut Tally, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        (self.0)(world, tally, turn.inputs()[0].unwrap_or(99)).into_iter().for_each(|event| turn.emit(event));
        world.step()
    }
}

/// Plays 40 ticks at each of some depths, which must all give one verdict.
fn verdict<F: Fn(&mut World, &mut Tally, u8) -> Option<u8>>(rules: impl Fn() -> F) -> (u64, SyncFault, String) {
    let [first, rest @ ..] = [0, 1, 2, 8].map(|depth| {
        let options = Options::new(1).prediction(depth).history(0);
        let mut test = SyncTest::new(|| Timeline::new(Leaky(rules()), scripted::stage(), Tally::default(), options))?;
        (0..40).try_for_each(|tick| test.advance(&[Some(tick % 3)]))?;
        test.finish()
    });
    assert!(rest.iter().all(|other| *other == first), "{first:?}, {rest:?}");
    match first {
        Err(RollbackError::OutOfSync { tick, fault, difference, .. }) => (tick.0, fault, difference),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_sound_game_passes_though_every_prediction_is_wrong() {
    let mut test = SyncTest::new(|| Ok::<_, RollbackError>(brawl::timeline(2, |options| options))).unwrap();
    for tick in (0..200).map(Tick) {
        test.advance(&everyone(2)(tick)).unwrap();
        let [plain, peer] = [test.timeline(), test.peer()].map(|run| run.moment(tick + 1).unwrap());
        assert!(plain.inputs().iter().zip(peer.inputs()).all(|(truth, guess)| truth != guess));
        assert_ne!(plain.world().hash(), peer.world().hash());
    }
    assert_eq!((test.peer().confirmed_tick(), test.peer().stats().deepest_rollback), (Tick(192), 8));
    test.finish().unwrap();
    assert_eq!(test.peer().world().hash(), PlainRun::new(2, 200, everyone(2)).states[200].0);
}

#[test]
fn a_flag_that_shows_only_on_one_ticks_first_run_is_caught() {
    let found = verdict(|| {
        let is_paid = Cell::new(false);
        move |world: &mut World, tally: &mut Tally, _| {
            tally.score += u64::from(world.tick().0 == 39 && !is_paid.replace(true));
            None
        }
    });
    assert_eq!(found, (40, SyncFault::Rollback, "state.score is 0, but 1 in a plain run".to_owned()));
}

#[test]
fn the_same_flag_is_caught_when_all_copies_share_it_as_they_do_a_static() {
    let is_paid = Rc::new(Cell::new(false));
    let found = verdict(|| {
        let is_paid = Rc::clone(&is_paid);
        is_paid.set(false);
        move |world: &mut World, tally: &mut Tally, _| {
            tally.score += u64::from(world.tick().0 == 20 && !is_paid.replace(true));
            None
        }
    });
    assert_eq!((found.0, found.1), (21, SyncFault::Transfer));
}

#[test]
fn a_cache_that_only_a_wrong_first_run_can_spoil_is_caught() {
    let found = verdict(|| {
        let cache = RefCell::new(BTreeMap::new());
        move |world: &mut World, tally: &mut Tally, input| {
            if world.tick().0 >= 10 {
                tally.score += u64::from(*cache.borrow_mut().entry(world.tick()).or_insert(input) == input);
            }
            None
        }
    });
    assert_eq!((found.0, found.1), (11, SyncFault::Rollback));
}

#[test]
fn a_field_that_is_left_out_of_the_bytes_is_caught_when_it_first_matters() {
    let found = verdict(|| {
        |_: &mut World, tally: &mut Tally, _| {
            tally.unsaved += 1;
            tally.score += u64::from(tally.unsaved == 12);
            None
        }
    });
    assert_eq!(found, (12, SyncFault::Transfer, "state.score is 0, but 1 in a plain run".to_owned()));
}

#[test]
fn a_leak_that_reaches_only_a_body_or_only_an_event_is_named() {
    let on_first_run = |act: fn(&mut World) -> Option<u8>| {
        verdict(|| {
            let is_done = Cell::new(false);
            move |world: &mut World, _: &mut Tally, _| {
                (world.tick().0 == 5 && !is_done.replace(true)).then(|| act(world))?
            }
        })
    };
    let (tick, _, difference) = on_first_run(|world| world.set_velocity(BALL, [0.0, 6.0, 0.0]).ok().and(None));
    assert!(tick == 6 && difference.starts_with("in the body with key 1, position.y is 0"), "{difference}");
    let (tick, _, difference) = on_first_run(|_| Some(7));
    assert!(tick == 6 && difference.starts_with("events"), "{difference}");
}

#[test]
fn a_game_that_starts_differently_each_time_is_caught_at_once() {
    let mut seed = 0;
    let made = SyncTest::new(|| {
        seed += 1;
        Timeline::new(scripted::Scripted, scripted::stage(), seed, Options::new(1))
    });
    assert!(matches!(made, Err(RollbackError::OutOfSync { tick: Tick(0), fault: SyncFault::Start, .. })));
}
