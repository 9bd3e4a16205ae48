//! Time between ticks, for drawing.

use samestep::rollback::{Clock, Smoother};

use super::SstTimeline;
use crate::prelude::*;
use crate::read::SstPose;

/// Turns real time into ticks.
pub enum SstClock {}
object!(SstClock = Clock);

/// Gives poses between a timeline's last two ticks, and eases corrections in.
pub enum SstSmoother {}
object!(SstSmoother = Smoother);

/// A clock with this many ticks a second. It gives at most `catch_up` in a frame, or for 0 enough for 15 frames a
/// second, and drops the time beyond that.
#[unsafe(no_mangle)]
pub extern "C" fn sst_clock_new(rate: f32, catch_up: u32, clock: New<SstClock>) -> SstStatus {
    clock.build(|| Ok(apply(Clock::new(rate)?, (catch_up > 0).then_some(catch_up), Clock::catch_up)))
}

/// How many `ticks` to run for the seconds since the last call, and the `fraction` of the next that has passed. It runs
/// slower while this peer is some ticks ahead of the others.
#[unsafe(no_mangle)]
pub extern "C" fn sst_clock_advance(
    clock: Mut<SstClock>,
    seconds: f64,
    ticks_ahead: i32,
    ticks: Out<u32>,
    fraction: Out<f32>,
) -> SstStatus {
    call(|| {
        let (mut clock, fraction) = (clock.write()?, fraction.required()?);
        ticks.required()?.put(clock.advance(duration(seconds)?, ticks_ahead))?;
        fraction.put(clock.fraction())
    })
}

/// Frees a clock.
#[unsafe(no_mangle)]
pub extern "C" fn sst_clock_free(clock: Mut<SstClock>) -> SstStatus {
    clock.free()
}

/// A smoother that shows half of what is left of a correction in `half_life` seconds, and one of over `snap_distance`
/// metres at once. 0.04 and 2 suit most games.
#[unsafe(no_mangle)]
pub extern "C" fn sst_smoother_new(half_life: f64, snap_distance: f32, smoother: New<SstSmoother>) -> SstStatus {
    smoother.build(|| Ok(Smoother::new().half_life(duration(half_life)?).snap_distance(snap_distance)))
}

/// Call it once for each displayed frame, after advancing the timeline, with the clock's fraction and the seconds since
/// the last frame.
#[unsafe(no_mangle)]
pub extern "C" fn sst_smoother_update(
    smoother: Mut<SstSmoother>,
    timeline: Ref<SstTimeline>,
    fraction: f32,
    seconds: f64,
) -> SstStatus {
    call(|| {
        smoother.write()?.update(&timeline.read()?.timeline, fraction, duration(seconds)?);
        Ok(())
    })
}

/// Where to draw a body that existed at the last update.
#[unsafe(no_mangle)]
pub extern "C" fn sst_smoother_pose(smoother: Ref<SstSmoother>, body: SstBodyId, pose: Out<SstPose>) -> SstStatus {
    call(|| {
        let id = body.into();
        let absent = || Failure::new(SstStatus::NoSuchBody, format!("{id} did not exist at the last update"));
        pose.put(SstPose::new(id, smoother.read()?.pose(id).ok_or_else(absent)?))
    })
}

/// Where to draw every body, in the order of their ids. They are written `stride` bytes apart.
#[unsafe(no_mangle)]
pub extern "C" fn sst_smoother_poses(
    smoother: Ref<SstSmoother>,
    poses: Out<SstPose>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| {
        let smoother = smoother.read()?;
        poses.fill_strided(stride, capacity, count, smoother.poses().map(|(body, pose)| SstPose::new(body.id(), pose)))
    })
}

/// The time that is drawn. Send it with a shot, for `sst_turn_past`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_smoother_time(smoother: Ref<SstSmoother>, tick: Out<u64>, fraction: Out<f32>) -> SstStatus {
    call(|| {
        let (whole, part) = smoother.read()?.time();
        tick.put(whole.0).and(fraction.put(part))
    })
}

/// Frees a smoother.
#[unsafe(no_mangle)]
pub extern "C" fn sst_smoother_free(smoother: Mut<SstSmoother>) -> SstStatus {
    smoother.free()
}
