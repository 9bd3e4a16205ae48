//! Finds the entities that may have changed, so that no others are looked at.
//!
//! A hint only proposes. What is applied comes from comparing values, so a needless hint changes nothing: a rollback
//! marks all that it restores as changed, and so does interpolation.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use super::changes::{Motions, Watched, add_changed, for_each_edited};
use crate::placement::Pose;
use crate::{Character, Collider, Joint, Key, Physics, RigidBody, Vehicle};

#[derive(Resource, Default)]
pub(crate) struct Hints {
    /// Anything about these, or under them, may differ.
    pub entities: Vec<Entity>,
    /// The poses or velocities of these bodies may differ.
    pub motions: Vec<Entity>,
    /// The entities whose `Transform`s place a body or a collider under them, and maybe more.
    pub bearers: EntityHashSet,
    /// Those of them that have been moved, and have no body or collider of their own.
    pub moved_bearers: Vec<Entity>,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Hints>().add_observer(forget);
    app.add_observer(note_parent::<Insert>).add_observer(note_parent::<Remove>);
    watch::<(RigidBody, Collider, Joint, Character, Vehicle, Key, Disabled)>(app);
}

/// Takes the coming or going of any of these components as a hint.
pub(crate) fn watch<B: Bundle>(app: &mut App) {
    app.add_observer(note::<Add, B>).add_observer(note::<Remove, B>);
}

fn note<E: EntityEvent, B: Bundle>(event: On<E, B>, mut hints: ResMut<Hints>) {
    hints.entities.push(event.event().event_target());
}

fn note_parent<E: EntityEvent>(
    event: On<E, ChildOf>,
    concerned: Query<(), Or<(With<RigidBody>, With<Collider>, With<Children>)>>,
    mut hints: ResMut<Hints>,
) {
    let entity = event.event().event_target();
    if concerned.contains(entity) {
        hints.entities.push(entity);
    }
}

fn forget(event: On<Remove, Transform>, mut hints: ResMut<Hints>) {
    if hints.bearers.remove(&event.entity) {
        hints.entities.push(event.entity);
    }
}

/// Adds the hints that change detection gives, and returns whether a pass, with or without retries, has any work.
pub(crate) fn scan(
    In(retries): In<bool>,
    (mut hints, mut physics): (ResMut<Hints>, ResMut<Physics>),
    (rigid, colliders, keys): (Watched<RigidBody>, Watched<Collider>, Watched<Key>),
    (joints, characters, vehicles): (Watched<Joint>, Watched<Character>, Watched<Vehicle>),
    bodies: Motions,
    others: Query<
        (Entity, Has<Collider>),
        (Changed<Transform>, Without<RigidBody>, Or<(With<Collider>, With<Children>)>),
    >,
) -> bool {
    let Hints { entities, motions, bearers, moved_bearers } = &mut *hints;
    if !physics.unmade.is_empty() {
        entities.append(&mut physics.unmade);
    }
    add_changed(&rigid, entities);
    add_changed(&colliders, entities);
    add_changed(&keys, entities);
    add_changed(&joints, entities);
    add_changed(&characters, entities);
    add_changed(&vehicles, entities);
    for_each_edited(&bodies, |entity, transform, placed| {
        let is_moved = Pose::from(transform) != placed.shown;
        let moves_more = is_moved && (placed.parent.is_some() || bearers.contains(&entity));
        if moves_more || placed.scale != transform.scale.into() { entities.push(entity) } else { motions.push(entity) }
    });
    others.iter().for_each(|(entity, has_collider)| {
        if has_collider || bearers.contains(&entity) {
            entities.push(entity);
            moved_bearers.extend((!has_collider).then_some(entity));
        }
    });
    let has_retries = retries && !(physics.links.waiting_bodies.is_empty() && physics.links.waiting_joints.is_empty());
    has_retries || !entities.is_empty() || !motions.is_empty()
}
