//! The clock gives the rate's ticks at any frame rate, never more than its cap, and fewer to a peer that is ahead.

use std::collections::VecDeque;
use std::time::Duration;

use samestep::rollback::Clock;

fn ticks_in_a_minute(frame: Duration, ahead: i32) -> u32 {
    let mut clock = Clock::new(60.0).unwrap();
    (0..60_000_000 / frame.as_micros()).map(|_| clock.advance(frame, ahead)).sum()
}

#[test]
fn no_time_is_lost_or_gained_at_any_frame_rate_down_to_fifteen() {
    for micros in [500, 4000, 16_000, 25_000, 62_500] {
        assert_eq!(ticks_in_a_minute(Duration::from_micros(micros), 0), 3600);
    }
}

#[test]
fn a_long_frame_runs_the_cap_and_leaves_no_debt() {
    for (mut clock, cap) in [(Clock::new(60.0).unwrap(), 4), (Clock::new(60.0).unwrap().catch_up(9), 9)] {
        for long in [Duration::from_secs(5), Duration::MAX] {
            assert_eq!([clock.advance(long, 0), clock.advance(Duration::ZERO, 0)], [cap, 0]);
            assert!((0.0..=1.0).contains(&clock.fraction()));
        }
    }
}

#[test]
fn each_tick_of_lead_slows_it_by_a_fiftieth_down_to_nine_tenths() {
    for (ahead, expected) in [(i32::MIN, 3600), (-3, 3600), (1, 3528), (3, 3384), (5, 3240), (i32::MAX, 3240)] {
        assert!(ticks_in_a_minute(Duration::from_millis(10), ahead).abs_diff(expected) <= 1);
    }
}

#[test]
fn a_lead_that_is_learnt_half_a_second_late_closes_without_overshoot() {
    let (mut clocks, mut ticks) = ([(); 2].map(|()| Clock::new(60.0).unwrap()), [8, 0]);
    let mut leads = VecDeque::from([0; 30]);
    for _ in 0..600 {
        let lead = leads.pop_front().unwrap();
        for (peer, lead) in [(0, lead), (1, -lead)] {
            ticks[peer] += clocks[peer].advance(Duration::from_nanos(16_666_667), lead) as i32;
        }
        leads.push_back(ticks[0] - ticks[1]);
        assert!(ticks[0] - ticks[1] >= -1, "{ticks:?}");
    }
    assert!(leads.iter().all(|lead| lead.abs() <= 1), "{leads:?}");
}

#[test]
fn a_rate_that_no_world_has_is_refused() {
    assert!([0.0, f32::NAN, 10_001.0].into_iter().all(|rate| Clock::new(rate).is_err()));
    assert!([1.0, 10_000.0].into_iter().all(|rate| Clock::new(rate).is_ok()));
}
