//! Finds the entities that may have changed, so that no others are looked at.
//!
//! A hint only proposes. What is applied comes from comparing values, so a needless hint changes nothing: a rollback
//! marks all that it restores as changed, and so does interpolation.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use crate::placement::{Placed, Pose};
use crate::{Character, Collider, Joint, Key, RigidBody, Vehicle, Velocity};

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

impl Hints {
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty() && self.motions.is_empty()
    }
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

type Edited = Or<(Changed<RigidBody>, Changed<Collider>, Changed<Joint>, Changed<Character>, Changed<Vehicle>)>;

/// Adds the hints that change detection gives.
pub(crate) fn scan(
    mut hints: ResMut<Hints>,
    edited: Query<Entity, Or<(Edited, Changed<Key>)>>,
    bodies: Query<
        (Entity, &Transform, &Velocity, &Placed),
        (With<RigidBody>, Or<(Changed<Transform>, Changed<Velocity>)>),
    >,
    others: Query<
        (Entity, Has<Collider>),
        (Changed<Transform>, Without<RigidBody>, Or<(With<Collider>, With<Children>)>),
    >,
) {
    let Hints { entities, motions, bearers, moved_bearers } = &mut *hints;
    edited.iter().for_each(|entity| entities.push(entity));
    bodies.iter().for_each(|(entity, transform, velocity, placed)| {
        let is_moved = Pose::from(transform) != placed.shown;
        if transform.scale != placed.scale || (is_moved && (placed.parent.is_some() || bearers.contains(&entity))) {
            entities.push(entity);
        } else if is_moved || *velocity != placed.velocity {
            motions.push(entity);
        }
    });
    others.iter().for_each(|(entity, has_collider)| {
        if has_collider || bearers.contains(&entity) {
            entities.push(entity);
            moved_bearers.extend((!has_collider).then_some(entity));
        }
    });
}
