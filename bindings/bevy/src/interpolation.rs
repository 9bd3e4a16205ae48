//! Draws bodies between their last two ticks. The blend is taken back before any tick, so no game logic reads it.

use bevy::prelude::*;

use crate::placement::Placed;

/// Whether `Transform`s are blended between ticks. It cannot change a result, and may be switched at any time.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// Outside ticks, a body's `Transform` lies between its last two poses: smooth, and up to a tick late.
    #[default]
    On,
    /// A body's `Transform` is always that of the last tick.
    Off,
}

/// The entities that the last step moved.
#[derive(Resource, Default)]
pub(crate) struct Moving {
    pub entities: Vec<Entity>,
    /// Whether their `Transform`s hold blends.
    pub is_blended: bool,
    /// How much of a tick has passed since the last, from 0 to 1.
    pub fraction: f32,
}

pub(crate) fn interpolate(
    interpolation: Res<Interpolation>,
    mut moving: ResMut<Moving>,
    mut placed: Query<(&mut Transform, &mut Placed)>,
) {
    if *interpolation == Interpolation::Off {
        return rewind(moving, placed);
    }
    moving.is_blended = true;
    for &entity in &moving.entities {
        if let Ok((mut transform, mut placed)) = placed.get_mut(entity) {
            placed.show_blend(moving.fraction, &mut transform);
        }
    }
}

/// Gives each blended `Transform` the pose of the last tick again.
pub(crate) fn rewind(mut moving: ResMut<Moving>, mut placed: Query<(&mut Transform, &mut Placed)>) {
    if std::mem::take(&mut moving.is_blended) {
        for &entity in &moving.entities {
            if let Ok((mut transform, mut placed)) = placed.get_mut(entity) {
                placed.show_now(&mut transform);
            }
        }
    }
}
