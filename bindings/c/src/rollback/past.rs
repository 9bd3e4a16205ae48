//! The world between two ticks, for lag compensation.

use samestep::Tick;
use samestep::rollback::Past;

use super::SstTimeline;
use crate::prelude::*;
use crate::read::SstPose;

/// The world at a past tick or between two, exactly as it was drawn. Queries take it as their view.
pub enum SstPast {}
object!(SstPast = Past);

/// The world as it was a `fraction` of the way from `tick` to the next, for a server that judges a shot.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_past(
    timeline: Ref<SstTimeline>,
    tick: u64,
    fraction: f32,
    past: New<SstPast>,
) -> SstStatus {
    past.build(|| Ok(timeline.read()?.timeline.past(Tick(tick), fraction)?))
}

/// Where a body was.
#[unsafe(no_mangle)]
pub extern "C" fn sst_past_pose(past: Ref<SstPast>, body: SstBodyId, pose: Out<SstPose>) -> SstStatus {
    call(|| pose.put(SstPose::new(body.into(), past.read()?.pose(body.into())?)))
}

/// Frees a past.
#[unsafe(no_mangle)]
pub extern "C" fn sst_past_free(past: Mut<SstPast>) -> SstStatus {
    past.free()
}
