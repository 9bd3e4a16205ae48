//! Bevy's change detection, many entities at a time. Its own filters test one by one, which among thousands of sleeping
//! bodies would cost as much as a step.
//!
//! If a game has a sparse disabling component of its own, no query is by tables, and this goes one by one too.

use std::ops::Range;

use bevy::ecs::change_detection::ContiguousRef;
use bevy::prelude::*;

use crate::placed::Placed;
use crate::{RigidBody, Velocity};

const ROWS_AT_ONCE: usize = 64;

pub(super) type Watched<'w, 's, T> = Query<'w, 's, (Entity, Ref<'static, T>)>;
pub(super) type Motions<'w, 's> =
    Query<'w, 's, (Entity, Ref<'static, Transform>, Ref<'static, Velocity>, &'static Placed), With<RigidBody>>;

/// Adds the entities whose `T` has changed.
pub(super) fn add_changed<T: Component>(watched: &Watched<T>, found: &mut Vec<Entity>) {
    let Ok(tables) = watched.contiguous_iter() else {
        return found.extend(watched.iter().filter(|(_, it)| it.is_changed()).map(|(entity, _)| entity));
    };
    for (entities, column) in tables {
        let rows = 0..entities.len();
        if has_changed(&column, rows.clone()) {
            found.extend(rows.filter(|&row| has_changed(&column, row..row + 1)).map(|row| entities[row]));
        }
    }
}

/// Visits the bodies whose `Transform` or `Velocity` has changed, to something that the plugin did not write.
pub(super) fn for_each_edited(motions: &Motions, mut visit: impl FnMut(Entity, &Transform, &Placed)) {
    let Ok(tables) = motions.contiguous_iter() else {
        return motions.iter().for_each(|(entity, transform, velocity, placed)| {
            if (transform.is_changed() || velocity.is_changed()) && placed.is_edited(&transform, &velocity) {
                visit(entity, &transform, placed);
            }
        });
    };
    for (entities, transforms, velocities, placed) in tables {
        let is_written = |rows: Range<usize>| has_changed(&transforms, rows.clone()) || has_changed(&velocities, rows);
        for first in (0..entities.len()).step_by(ROWS_AT_ONCE) {
            let rows = first..entities.len().min(first + ROWS_AT_ONCE);
            if !is_written(rows.clone()) {
                continue;
            }
            for row in rows {
                if placed[row].is_edited(&transforms[row], &velocities[row]) && is_written(row..row + 1) {
                    visit(entities[row], &transforms[row], &placed[row]);
                }
            }
        }
    }
}

/// Whether any of these rows has changed since the system last ran.
#[inline]
fn has_changed<T>(column: &ContiguousRef<T>, rows: Range<usize>) -> bool {
    let now = column.this_run_tick().get();
    let since = now.wrapping_sub(column.last_run_tick().get());
    // With no early exit, this is vector code.
    column.changed_ticks_slice()[rows].iter().fold(false, |any, tick| any | (now.wrapping_sub(tick.get()) < since))
}
