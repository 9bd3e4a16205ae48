//! Queries of the past meet bodies where they were drawn, and give the same answer on every peer.

use std::time::Duration;

use samestep::rollback::{Game, Options, Past, RollbackError, Smoother, Timeline, Turn};
use samestep::{BodyDef, BodyId, BodyKind, Error, Probe, Shape, Tick, World};

use crate::brawl::one_thread;
use crate::scripted::{self, Act, BALL, Direct, assert_near};
use crate::timeline::fingerprint;

/// How far along x the ball's near side is.
fn near_side(past: &Past) -> Option<f32> {
    let hit = past.query().closest(Probe::ray([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], 1e3)).unwrap()?;
    Some(hit.distance as f32 - 1.0)
}

#[test]
fn a_ray_meets_a_body_where_it_was_at_a_tick_and_between_two() {
    let mut timeline = scripted::timeline();
    // Two metres a tick, so that its places at two ticks have a gap between them.
    timeline.confirm(&[(0, Act::Move([120.0, 0.0, 0.0]))], 20);
    let before = fingerprint(&timeline);
    for (tick, fraction) in [(0, 0.0), (5, 0.0), (5, 0.25), (5, 1.0), (19, 0.5), (20, 0.0)] {
        let (past, centre) = (timeline.past(Tick(tick), fraction).unwrap(), 2.0 * (tick as f32 + fraction));
        assert_near(past.pose(BALL).unwrap().position, [centre, 0.0, 0.0]);
        assert!((near_side(&past).unwrap() - (centre - 0.5)).abs() < 1e-4);
    }
    let across = Probe::ray([11.0, 5.0, 0.0], [0.0, -1.0, 0.0], 10.0);
    let hits = [0.0, 0.5, 1.0].map(|fraction| timeline.past(Tick(5), fraction).unwrap().query().any(across).unwrap());
    assert_eq!(hits, [false, true, false]);
    assert_eq!(fingerprint(&timeline), before);
}

#[test]
fn it_is_what_the_smoother_drew() {
    let (mut timeline, mut smoother) = (scripted::timeline(), Smoother::new());
    let acts = [(0, Act::Move([3.0, 1.0, 2.0])), (1, Act::Spin([5.0, 2.0, 1.0]))];
    timeline.confirm(&acts, 10);
    smoother.update(&timeline, 0.37, Duration::ZERO);
    timeline.confirm(&acts, 20);
    let (tick, fraction) = smoother.time();
    assert_eq!(timeline.past(tick, fraction).unwrap().pose(BALL).ok(), smoother.pose(BALL));
}

#[test]
fn a_body_is_never_met_on_the_way_of_a_teleport_and_is_met_after_it_has_gone() {
    let mut timeline = scripted::timeline();
    timeline.confirm(&[(4, Act::Teleport([10.0, 0.0, 0.0])), (8, Act::Remove(BALL))], 20);
    let at = |tick, fraction| near_side(&timeline.past(Tick(tick), fraction).unwrap());
    assert_eq!([at(4, 0.0), at(4, 0.5), at(8, 0.0), at(9, 0.0)], [Some(-0.5), Some(9.5), Some(9.5), None]);
}

#[test]
fn a_time_outside_the_window_or_a_fraction_that_is_none_is_refused() {
    let mut timeline = scripted::timeline();
    timeline.confirm(&[], 100);
    for (tick, fraction) in [(9, 0.5), (100, 0.5), (u64::MAX, 0.5)] {
        assert!(matches!(timeline.past(Tick(tick), fraction), Err(RollbackError::OutsideWindow { .. })));
    }
    for fraction in [-0.1, 1.1, f32::NAN] {
        assert!(matches!(timeline.past(Tick(50), fraction), Err(RollbackError::Engine(Error::OutOfRange { .. }))));
    }
}

/// The ball runs a metre a tick, by a command before the step and another after. Each input is a time to look at.
struct Range;

impl Game for Range {
    type State = Vec<f32>;
    type Input = (Tick, f32);
    type Event = ();

    fn lookback(&self) -> u32 {
        6
    }

    fn advance(&self, world: &mut World, seen: &mut Vec<f32>, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        let (tick, fraction) = turn.inputs()[0].unwrap();
        seen.push(near_side(&turn.past(tick, fraction)).unwrap() + 0.5);
        world.set_velocity(BALL, [60.0, 0.0, 0.0])?;
        world.step()?;
        world.set_velocity(BALL, [0.0; 3])
    }
}

fn range(history: u32) -> Timeline<Range> {
    let mut world = one_thread();
    let ball = BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5).unwrap()).gravity_scale(0.0);
    assert_eq!(world.spawn(ball.key(1)), Ok(BodyId::from_key(1)));
    Timeline::new(Range, world, Vec::new(), Options::new(1).history(history)).unwrap()
}

fn look(timeline: &mut Timeline<Range>, tick: u64, fraction: f32) -> f32 {
    timeline.confirm_input(0, timeline.tick(), (Tick(tick), fraction)).unwrap();
    timeline.advance().unwrap();
    *timeline.game_state().last().unwrap()
}

#[test]
fn within_a_tick_any_time_is_clamped_to_the_lookback_whatever_the_history() {
    let cases = [(17, 0.25, 17.25), (14, 0.5, 14.5), (13, 0.5, 14.0), (20, 0.5, 20.0), (u64::MAX, 0.0, 20.0)];
    for (tick, fraction, place) in cases.into_iter().chain([(17, f32::NAN, 17.0), (17, 7.0, 18.0), (17, -1.0, 17.0)]) {
        for history in [0, 90] {
            let mut timeline = range(history);
            (0..20).for_each(|_| _ = look(&mut timeline, 0, 0.0));
            assert!((look(&mut timeline, tick, fraction) - place).abs() < 1e-4, "{tick} + {fraction}");
        }
    }
}

#[test]
fn a_joiner_can_look_back_to_before_it_joined() {
    for joined in [3, 20] {
        let (mut host, mut joiner) = (range(90), range(0));
        (0..joined).for_each(|_| _ = look(&mut host, 0, 0.0));
        joiner.join(&host.export(Tick(joined)).unwrap()).unwrap();
        for _ in 0..8 {
            assert_eq!(look(&mut joiner, joined - 3, 0.5), look(&mut host, joined - 3, 0.5));
        }
        assert!((joiner.game_state()[joined as usize] - (joined as f32 - 2.5)).abs() < 1e-4);
    }
}
