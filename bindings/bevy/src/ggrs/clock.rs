//! How far the present is past the last tick. `bevy_ggrs` keeps its own count private, so this one follows it.

use bevy::app::{RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy::prelude::*;
use bevy_ggrs::{RollbackFrameCount, RollbackFrameRate};

use crate::SamestepSystems;
use crate::interpolation::Moving;

pub(super) fn plugin(app: &mut App) {
    let measure = measure.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop).before(SamestepSystems::Interpolate);
    app.add_systems(RunFixedMainLoop, measure);
}

/// The true fraction always lies from 0 to 1, so clamping takes out any drift, as after a stall.
fn measure(
    time: Res<Time<Virtual>>,
    rate: Res<RollbackFrameRate>,
    frame: Res<RollbackFrameCount>,
    mut last: Local<i32>,
    mut moving: ResMut<Moving>,
) {
    let ticks = frame.0.wrapping_sub(std::mem::replace(&mut *last, frame.0));
    let fraction = moving.fraction.get_or_insert_default();
    *fraction = (*fraction + time.delta_secs() * rate.0 as f32 - ticks as f32).clamp(0.0, 1.0);
}
