//! Time between ticks: for drawing, and for judging what a player saw.

use std::time::Duration;

use samestep::math::Pose;
use samestep::rollback::{Clock, Past, Smoother};
use samestep::{BodyId, Tick};

use super::timeline::Match;
use super::view::{Poses, fill};
use crate::boundary::objects::{New, Shared, lenders, nothing, objects};

objects! { Past as "Past", Clock as "Clock", Smoother as "Smoother" }
lenders! { past: Past, clock: Clock, smoother: Smoother }
outputs! { samestep::math::Pose as "Pose" |it| { position, rotation } }
inputs! { Smoother as "Smoother" () = Self::new() => { half_life: Duration, snap_distance: f32 } }

class! {
    /// The world between two ticks, exactly as it was drawn.
    PastExports: "class Past extends Space" like "Past";
    via past |past, _| {
        fn pose(body: BodyId) -> Pose = past.pose(body)?;
    }
}

class! {
    /// Turns real time into ticks.
    ClockExports: "class Clock extends Resource" like "Clock";
    via nothing |(), _| {
        /// For this many ticks a second. It gives at most `catchUp` in a frame, and drops the time beyond that.
        new create(rate: f32, catch_up: Option<u32>) -> New = {
            let clock = Clock::new(rate)?;
            New::of(catch_up.into_iter().fold(clock, Clock::catch_up))
        };
    }
    via clock |clock, _| {
        /// How many ticks to run, after `elapsed` seconds. It runs slower while this peer is ahead of the others.
        fn advance(elapsed: Duration, ticks_ahead: Option<i32>) -> u32 = clock.advance(elapsed, ticks_ahead.unwrap_or(0));
        get fraction() -> f32 = clock.fraction();
    }
}

class! {
    /// Gives poses between a timeline's last two ticks, and eases corrections in.
    SmootherExports: "class Smoother extends Resource" like "Smoother";
    via nothing |(), _| {
        /// Its half-life is in seconds.
        new create(options: Option<Smoother>) -> New = New::of(options.unwrap_or_default());
    }
    via smoother |smoother, _| {
        fn update(timeline: Shared<Match>, fraction: f32, elapsed: Duration) -> () =
            smoother.update(&*timeline.read()?, fraction, elapsed);
        fn pose(body: BodyId) -> Option<Pose> = smoother.pose(body);
        /// Fills `poses` with those of all bodies.
        fn read_poses(poses: Poses) -> () = fill(&poses, &mut smoother.poses().map(|(body, pose)| (body.id(), pose)))?;
        get time() -> (Tick, f32) = smoother.time();
    }
}
