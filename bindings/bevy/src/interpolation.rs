//! Draws bodies between their last two ticks. The blend is taken back before any tick, so no game logic reads it.

use bevy::prelude::*;

use crate::placed::Placed;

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
    entities: Vec<Entity>,
    /// Counts the steps. It never rolls back.
    step: u64,
    /// Whether their `Transform`s hold blends.
    is_blended: bool,
    /// How much of a tick has passed since the last, from 0 to 1, unless `Time<Fixed>` tells.
    pub fraction: Option<f32>,
}

type Poses<'w, 's> = Query<'w, 's, (&'static mut Transform, &'static mut Placed)>;

impl Moving {
    pub fn begin_step(&mut self) {
        self.entities.clear();
        self.step += 1;
    }

    #[inline]
    pub fn add(&mut self, entity: Entity, placed: &mut Placed) {
        self.entities.push(entity);
        placed.moved_in = self.step;
    }

    /// Finding an entity costs as much as passing over several, so if many have moved this goes through all.
    fn for_each(&self, mut poses: Poses, mut visit: impl FnMut(&mut Placed, &mut Transform)) {
        let mut visit = |(mut transform, mut placed): (Mut<Transform>, Mut<Placed>)| {
            if placed.moved_in == self.step {
                visit(&mut placed, &mut transform);
            }
        };
        if 3 * self.entities.len() > poses.iter().len() {
            poses.iter_mut().for_each(visit);
        } else {
            self.entities.iter().for_each(|&entity| _ = poses.get_mut(entity).map(&mut visit));
        }
    }
}

pub(crate) fn interpolate(
    interpolation: Res<Interpolation>,
    time: Res<Time<Fixed>>,
    mut moving: ResMut<Moving>,
    poses: Poses,
) {
    if *interpolation == Interpolation::Off {
        return rewind(moving, poses);
    }
    moving.is_blended = true;
    let fraction = moving.fraction.unwrap_or_else(|| time.overstep_fraction());
    moving.for_each(poses, |placed, transform| placed.show_blend(fraction, transform));
}

/// Gives each blended `Transform` the pose of the last tick again.
pub(crate) fn rewind(mut moving: ResMut<Moving>, poses: Poses) {
    if std::mem::take(&mut moving.is_blended) {
        moving.for_each(poses, Placed::show_now);
    }
}
