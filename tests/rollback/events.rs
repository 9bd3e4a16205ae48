//! Each event is delivered once as predicted, and once as confirmed or cancelled, however it is corrected.

use samestep::rollback::Status::{self, Cancelled, Confirmed, Predicted};
use samestep::rollback::{Happening, Options, Timeline};
use samestep::{Event, Tick};

use crate::scripted::{self, Act, Deliveries, Direct, Scripted};

const A: Act = Act::Say('a', 1);

fn said(deliveries: &Deliveries) -> Vec<(Status, u64, char)> {
    let game = deliveries.iter().filter_map(|delivery| match delivery.event {
        Happening::Game((name, _)) => Some((delivery.status, delivery.tick.0, name)),
        Happening::Physics(_) => None,
    });
    game.collect()
}

fn only(mut deliveries: Deliveries, is_wanted: fn(&Event) -> bool) -> Deliveries {
    deliveries.retain(|delivery| matches!(&delivery.event, Happening::Physics(event) if is_wanted(event)));
    deliveries
}

fn begins(deliveries: Deliveries) -> Deliveries {
    only(deliveries, |event| matches!(event, Event::Begin { .. }))
}

#[test]
fn a_contact_that_moves_by_a_tick_is_the_same_event() {
    let throw = |tick| [(tick, Act::Move([-10.0, 0.0, 0.0]))];
    for true_tick in [2, 3, 4] {
        let mut timeline = scripted::timeline();
        let predicted = begins(timeline.guess(&throw(3), 20));
        let verdicts = begins(timeline.confirm(&throw(true_tick), 20));
        let ([first], [second]) = (&predicted[..], &verdicts[..]) else { panic!("{predicted:?}, {verdicts:?}") };
        assert_eq!((first.status, second.status, second.id), (Predicted, Confirmed, first.id));
        assert_eq!(second.tick.0 + 3, first.tick.0 + true_tick);
    }
}

#[test]
fn a_contact_that_never_happened_is_cancelled() {
    let mut timeline = scripted::timeline();
    let predicted = begins(timeline.guess(&[(3, Act::Move([-10.0, 0.0, 0.0]))], 20));
    let verdicts = begins(timeline.confirm(&[], 20));
    assert_eq!((verdicts.len(), verdicts[0].status), (1, Cancelled));
    assert_eq!((verdicts[0].id, &verdicts[0].event), (predicted[0].id, &predicted[0].event));
}

#[test]
fn a_joints_break_is_predicted_and_then_confirmed_with_its_true_force_or_cancelled() {
    let tug = |tick, speed: f32| [(0, Act::Hang), (tick, Act::Move([0.0, -speed, 0.0]))];
    let breaks = |deliveries| only(deliveries, |event| matches!(event, Event::Broken { .. }));
    for (truth, status, tick) in [(tug(6, 2.0), Confirmed, 7), (tug(6, 0.0), Cancelled, 6)] {
        let mut timeline = scripted::timeline();
        let predicted = breaks(timeline.guess(&tug(5, 3.0), 20));
        let verdicts = breaks(timeline.confirm(&truth, 20));
        let ([first], [second]) = (&predicted[..], &verdicts[..]) else { panic!("{predicted:?}, {verdicts:?}") };
        assert_eq!((first.status, first.tick), (Predicted, Tick(6)));
        assert_eq!((second.id, second.status, second.tick), (first.id, status, Tick(tick)));
        assert_eq!(second.event == first.event, status == Cancelled);
    }
}

#[test]
fn an_event_that_only_the_correction_has_is_not_lost() {
    let mut timeline = scripted::timeline();
    assert_eq!(said(&timeline.guess(&[], 10)), []);
    assert_eq!(said(&timeline.confirm(&[(2, A)], 10)), [(Predicted, 3, 'a'), (Confirmed, 3, 'a')]);
}

#[test]
fn an_event_that_moves_past_the_present_is_still_the_same() {
    let mut timeline = scripted::timeline();
    assert_eq!(said(&timeline.guess(&[(4, A)], 5)), [(Predicted, 5, 'a')]);
    assert_eq!(said(&timeline.confirm(&[], 6)), []);
    assert_eq!(said(&timeline.confirm(&[(6, A)], 7)), [(Confirmed, 7, 'a')]);
}

#[test]
fn an_event_is_cancelled_as_soon_as_it_cannot_come_back() {
    let mut timeline = scripted::timeline();
    timeline.guess(&[(4, A)], 5);
    assert_eq!(said(&timeline.confirm(&[], 6)), []);
    assert_eq!(said(&timeline.confirm(&[], 7)), [(Cancelled, 5, 'a')]);
}

#[test]
fn an_event_that_one_correction_removes_and_another_brings_back_plays_once() {
    let mut timeline = scripted::timeline();
    assert_eq!(said(&timeline.guess(&[(4, A)], 20)), [(Predicted, 5, 'a')]);
    for guess in [&[][..], &[(6, A)], &[], &[(2, A)]] {
        assert_eq!(said(&timeline.guess(guess, 20)), []);
    }
    assert_eq!(said(&timeline.confirm(&[(4, A)], 20)), [(Confirmed, 5, 'a')]);
}

#[test]
fn an_event_that_moves_beyond_the_tolerance_is_another() {
    for tolerance in [0, 2, 5] {
        let corrected = |by: u64| {
            let options = Options::new(1).prediction(30).event_tolerance(tolerance as u32);
            let mut timeline = Timeline::new(Scripted, scripted::stage(), 0, options).unwrap();
            timeline.guess(&[(4, A)], 20);
            said(&timeline.confirm(&[(4 + by, A)], 20))
        };
        assert_eq!(corrected(tolerance), [(Confirmed, 5 + tolerance, 'a')]);
        let tick = 6 + tolerance;
        assert_eq!(corrected(tolerance + 1), [(Predicted, tick, 'a'), (Confirmed, tick, 'a'), (Cancelled, 5, 'a')]);
    }
}

#[test]
fn like_events_that_are_close_together_each_keep_their_own_identity() {
    let mut timeline = scripted::timeline();
    timeline.guess(&[(3, A), (5, A)], 20);
    assert_eq!(said(&timeline.confirm(&[(5, A)], 20)), [(Confirmed, 6, 'a'), (Cancelled, 4, 'a')]);

    let mut timeline = scripted::timeline();
    timeline.guess(&[(3, A)], 20);
    let verdicts = said(&timeline.confirm(&[(2, A), (3, A)], 20));
    assert_eq!(verdicts, [(Predicted, 4, 'a'), (Confirmed, 3, 'a'), (Confirmed, 4, 'a')]);
}

#[test]
fn the_game_says_which_of_its_events_are_the_same_and_the_verdict_carries_the_truth() {
    let mut timeline = scripted::timeline();
    timeline.guess(&[(3, A), (9, A)], 20);
    let verdicts = timeline.confirm(&[(3, Act::Say('a', 7)), (9, Act::Say('b', 1))], 20);
    assert_eq!(
        said(&verdicts),
        [(Predicted, 10, 'b'), (Confirmed, 4, 'a'), (Confirmed, 10, 'b'), (Cancelled, 10, 'a')]
    );
    assert!(verdicts.iter().any(|delivery| delivery.event == Happening::Game(('a', 7))));
}

#[test]
fn ending_or_restarting_leaves_no_event_without_its_verdict() {
    let mut timeline = scripted::timeline();
    timeline.guess(&[(4, A), (8, Act::Say('b', 1))], 10);
    timeline.end_at(Tick(5)).unwrap();
    assert_eq!(said(&timeline.confirm(&[], 10)), [(Cancelled, 5, 'a'), (Cancelled, 9, 'b')]);
    assert_eq!((timeline.tick(), timeline.stats().stalls), (Tick(5), 0));

    timeline.restart(Tick(2)).unwrap();
    assert_eq!(said(&timeline.guess(&[(2, A)], 8)), [(Predicted, 3, 'a')]);
    timeline.restart(Tick(2)).unwrap();
    assert_eq!(said(&timeline.resimulate().unwrap()), [(Cancelled, 3, 'a')]);
}
