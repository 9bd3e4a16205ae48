//! Drawn poses lie between ticks, hide a correction over a few frames, show a teleport at once, and change no state.

use std::time::Duration;

use samestep::Tick;
use samestep::math::{Position, Quat, Vec3};
use samestep::rollback::{Smoother, Timeline};

use crate::scripted::{self, Act, BALL, Direct, Scripted, assert_near};
use crate::timeline::fingerprint;

const HALF_LIFE: Duration = Duration::from_millis(40);
/// A tenth of a metre in a tick.
const RUN: Act = Act::Move([6.0, 0.0, 0.0]);

fn draw(smoother: &mut Smoother, timeline: &Timeline<Scripted>, fraction: f32, elapsed: Duration) -> Position {
    smoother.update(timeline, fraction, elapsed);
    smoother.pose(BALL).unwrap().position
}

/// Draws tick 10 after a guess, and corrects it.
fn corrected(mut smoother: Smoother, guess: &[(u64, Act)], truth: &[(u64, Act)]) -> (Smoother, Timeline<Scripted>) {
    let mut timeline = scripted::timeline();
    timeline.guess(guess, 10);
    smoother.update(&timeline, 1.0, Duration::ZERO);
    timeline.confirm(truth, 10);
    smoother.update(&timeline, 1.0, Duration::ZERO);
    (smoother, timeline)
}

#[test]
fn poses_are_blended_between_the_last_two_ticks() {
    let (mut timeline, mut smoother) = (scripted::timeline(), Smoother::new());
    assert_eq!(smoother.pose(BALL), None);
    timeline.confirm(&[(0, RUN), (9, Act::Spin([0.0, 12.0, 0.0]))], 10);
    for fraction in [0.0, 0.25, 1.0] {
        assert_near(draw(&mut smoother, &timeline, fraction, HALF_LIFE), [0.9 + 0.1 * fraction, 0.0, 0.0]);
        let turned = Quat::from_axis_angle(Vec3::Y, 0.2 * fraction);
        assert!(smoother.pose(BALL).unwrap().rotation.angle_between(turned) < 1e-3);
        assert_eq!(smoother.time(), (Tick(9), fraction));
    }
    assert_eq!(
        smoother.poses().map(|(body, pose)| (body.id(), pose)).next(),
        Some((BALL, smoother.pose(BALL).unwrap()))
    );
}

#[test]
fn a_correction_is_hidden_and_then_halves_with_each_half_life() {
    let (mut smoother, timeline) = corrected(Smoother::new(), &[], &[(2, RUN)]);
    let before = fingerprint(&timeline);
    assert_near(timeline.world().body(BALL).unwrap().position(), [0.8, 0.0, 0.0]);
    assert_near(smoother.pose(BALL).unwrap().position, [0.0; 3]);
    for left in [0.4, 0.2, 0.1] {
        assert_near(draw(&mut smoother, &timeline, 1.0, HALF_LIFE), [0.8 - left, 0.0, 0.0]);
    }
    assert_eq!(draw(&mut smoother, &timeline, 1.0, HALF_LIFE * 10), timeline.world().body(BALL).unwrap().position());
    assert_eq!(fingerprint(&timeline), before);
}

#[test]
fn a_corrected_rotation_is_hidden_too() {
    let (mut smoother, timeline) = corrected(Smoother::new(), &[], &[(2, Act::Spin([0.0, 0.0, 6.0]))]);
    for angle in [0.0, 0.4, 0.6] {
        assert!(smoother.pose(BALL).unwrap().rotation.angle_between(Quat::from_axis_angle(Vec3::Z, angle)) < 1e-3);
        smoother.update(&timeline, 1.0, HALF_LIFE);
    }
}

#[test]
fn true_motion_is_not_delayed_while_corrections_are_hidden() {
    let (mut smoother, mut timeline) = (Smoother::new(), scripted::timeline());
    timeline.guess(&[], 10);
    smoother.update(&timeline, 0.5, Duration::ZERO);
    timeline.guess(&[(2, RUN)], 11);
    assert_near(draw(&mut smoother, &timeline, 0.5, Duration::ZERO), [0.1, 0.0, 0.0]);
    timeline.guess(&[(5, RUN)], 12);
    assert_near(draw(&mut smoother, &timeline, 0.5, Duration::ZERO), [0.2, 0.0, 0.0]);
}

#[test]
fn a_teleport_is_neither_blended_nor_smoothed_however_short() {
    for jump in [Act::Teleport([0.3, 0.0, 0.0]), Act::Respawn([0.3, 0.0, 0.0])] {
        let (mut timeline, mut smoother) = (scripted::timeline(), Smoother::new());
        timeline.confirm(&[(9, jump)], 10);
        assert_near(draw(&mut smoother, &timeline, 0.1, Duration::ZERO), [0.3, 0.0, 0.0]);

        let drawn = |guess, truth| corrected(Smoother::new(), guess, truth).0.pose(BALL).unwrap().position;
        let script = [(4, jump)];
        assert_near(drawn(&[], &script), [0.3, 0.0, 0.0]);
        assert_near(drawn(&script, &[]), [0.0; 3]);
    }
}

#[test]
fn a_teleport_ends_the_hiding_of_an_earlier_correction_but_not_of_a_later_one() {
    let jump = Act::Teleport([0.0, 1.0, 0.0]);
    let (mut smoother, mut timeline) = corrected(Smoother::new(), &[], &[(2, RUN)]);
    timeline.confirm(&[(2, RUN), (10, jump)], 11);
    assert_near(draw(&mut smoother, &timeline, 0.5, Duration::ZERO), [0.1, 1.0, 0.0]);

    let (smoother, _) = corrected(Smoother::new(), &[(1, jump)], &[(1, jump), (2, RUN)]);
    assert_near(smoother.pose(BALL).unwrap().position, [0.0, 1.0, 0.0]);
}

#[test]
fn a_correction_beyond_the_snap_distance_or_with_no_half_life_shows_at_once() {
    for smoother in [Smoother::new().snap_distance(0.7), Smoother::new().half_life(Duration::ZERO)] {
        assert_near(corrected(smoother, &[], &[(2, RUN)]).0.pose(BALL).unwrap().position, [0.8, 0.0, 0.0]);
    }
}

#[test]
fn an_id_that_now_names_another_body_inherits_no_offset() {
    let (guess, truth) = (Act::Spawn(0.2, [0.0, 3.0, 0.0]), Act::Spawn(0.3, [0.0, 4.0, 0.0]));
    let (smoother, _) = corrected(Smoother::new(), &[(4, guess)], &[(4, truth)]);
    assert_near(smoother.poses().last().unwrap().1.position, [0.0, 4.0, 0.0]);
}

#[test]
fn a_shift_of_the_origin_does_not_streak() {
    let (mut timeline, mut smoother) = (scripted::timeline(), Smoother::new());
    timeline.confirm(&[(0, RUN), (9, Act::ShiftOrigin([100.0, 0.0, 0.0]))], 10);
    assert_near(draw(&mut smoother, &timeline, 0.5, Duration::ZERO), [0.95 - 100.0, 0.0, 0.0]);
}

#[test]
fn a_stall_holds_the_picture_and_does_not_take_it_back() {
    let (mut timeline, mut smoother) = (scripted::timeline(), Smoother::new());
    timeline.confirm(&[(0, RUN)], 10);
    for (fraction, place) in [(0.7, 0.97), (0.2, 1.0), (0.6, 1.0), (f32::NAN, 1.0)] {
        assert_near(draw(&mut smoother, &timeline, fraction, HALF_LIFE), [place, 0.0, 0.0]);
    }
}
