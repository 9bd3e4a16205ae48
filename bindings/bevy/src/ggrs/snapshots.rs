//! Saves and loads the world, the links, the components and the hierarchy.
//!
//! A load brings despawned entities back under new ids, so each saved frame keeps the ids that its entities had.
//! `RollbackEntityMap` would not do: it points the wrong way for an entity that an earlier load of the same frame revived.

use std::marker::PhantomData;
use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::ecs::entity::{EntityHashMap, EntityMapper, MapEntities};
use bevy::prelude::*;
use bevy_ggrs::{
    ChecksumFlag, ChecksumPart, ComponentSnapshotPlugin, GgrsComponentSnapshots, GgrsSnapshots, Rollback,
    RollbackFrameCount, RollbackId, SaveWorld, SaveWorldSystems, Strategy,
};
use samestep::Snapshot;

use crate::components::Born;
use crate::placed::Placed;
use crate::sync::Links;
use crate::sync::hints::Hints;
use crate::{
    Character, CharacterInput, CharacterState, Collider, Force, Joint, Key, Physics, RigidBody, Vehicle,
    VehicleControls, VehicleState, Velocity, Wheel,
};

type Frames = GgrsSnapshots<Physics, (Snapshot, Arc<Links>)>;

pub(super) fn plugin(app: &mut App) {
    macro_rules! roll_back {
        ($($component:ty),*) => { $(app.add_plugins(ComponentSnapshotPlugin::<Kept<$component>>::default());)* };
    }
    roll_back!(Transform, Placed, Born, RigidBody, Key, Velocity, Force, Collider, Joint);
    roll_back!(Character, CharacterInput, CharacterState, Vehicle, VehicleControls, VehicleState, Wheel);
    #[cfg(feature = "mesh")]
    roll_back!(crate::ColliderFromMesh);
    app.init_resource::<Lost>().add_observer(note_loss);

    app.world_mut().spawn((ChecksumPart::default(), ChecksumFlag::<Physics>::default()));
    let save = (Frames::sync_depth, Frames::discard_old_snapshots, save).chain();
    app.init_resource::<Frames>()
        .add_systems(SaveWorld, (checksum.in_set(SaveWorldSystems::Checksum), save.in_set(SaveWorldSystems::Snapshot)));
}

/// The bodies and colliders that were despawned in this match without `Rollback`, and so will not come back.
#[derive(Resource, Default)]
pub(super) struct Lost(Vec<Entity>);

fn note_loss(gone: On<Despawn, (RigidBody, Collider)>, bare: Query<(), Without<Rollback>>, mut lost: ResMut<Lost>) {
    lost.0.extend(bare.contains(gone.entity).then_some(gone.entity));
}

/// A saved component. It is a type of our own, so that a game may also have `bevy_ggrs` roll back `Transform`.
struct Stored<C>(C);

struct Kept<C>(PhantomData<C>);

impl<C: Component<Mutability = Mutable> + Clone> Strategy for Kept<C> {
    type Target = C;
    type Stored = Stored<C>;

    fn store(target: &C) -> Stored<C> {
        Stored(target.clone())
    }

    fn load(stored: &Stored<C>) -> C {
        stored.0.clone()
    }
}

fn checksum(physics: Res<Physics>, mut part: Single<&mut ChecksumPart, With<ChecksumFlag<Physics>>>) {
    part.0 = u128::from_le_bytes(physics.hash().as_bytes().as_chunks().0[0]);
}

fn save(physics: Res<Physics>, frame: Res<RollbackFrameCount>, mut frames: ResMut<Frames>, mut lost: ResMut<Lost>) {
    if frame.0 == 0 {
        lost.0.clear();
    }
    frames.push(frame.0, (physics.world.save(), Arc::clone(&physics.links)));
}

/// A load despawns what the frame did not have, and with that all of its children. This saves those that the frame had.
pub(super) fn detach(
    (former, frame): (Res<GgrsComponentSnapshots<Entity>>, Res<RollbackFrameCount>),
    children: Query<(Entity, &RollbackId, &ChildOf)>,
    ids: Query<&RollbackId>,
    mut commands: Commands,
) {
    let was_there = |id| former.peek(frame.0).is_some_and(|former| former.get(id).is_some());
    for (child, id, of) in &children {
        if was_there(id) && ids.get(of.parent()).is_ok_and(|parent| !was_there(parent)) {
            commands.entity(child).remove::<ChildOf>();
        }
    }
}

pub(super) fn load(
    (mut physics, mut hints): (ResMut<Physics>, ResMut<Hints>),
    (mut frames, frame): (ResMut<Frames>, Res<RollbackFrameCount>),
    (former, parents): (Res<GgrsComponentSnapshots<Entity>>, Res<GgrsComponentSnapshots<ChildOf, ChildOf>>),
    present: Query<(Entity, &RollbackId, Option<&ChildOf>)>,
    lost: Res<Lost>,
    mut commands: Commands,
    mut joints: Query<&mut Joint, With<RollbackId>>,
) {
    let (state, links) = frames.rollback(frame.0).get();
    let former = former.peek(frame.0);
    let revived =
        present.iter().filter_map(|(now, id, _)| former?.get(id).filter(|&&old| old != now).map(|&old| (old, now)));
    let mut names = EntityHashMap::from_iter(revived);

    physics.world.restore(state);
    physics.links = if names.is_empty() { Arc::clone(links) } else { Arc::new(links.renamed(&mut names)) };
    joints.iter_mut().for_each(|mut joint| MapEntities::map_entities(&mut *joint, &mut names));
    // `bevy_ggrs` restores a parent only if that has `Rollback`, and was not revived by an earlier load.
    for (entity, id, of) in &present {
        let parent = parents.peek(frame.0).and_then(|saved| saved.get(id)).map(|of| names.get_mapped(of.parent()));
        let differs = |&parent: &Entity| Some(parent) != of.map(ChildOf::parent);
        if let Some(parent) = parent.filter(differs).filter(|&parent| commands.get_spawned_entity(parent).is_ok()) {
            commands.entity(entity).insert(ChildOf(parent));
        }
    }
    hints.entities.extend(&lost.0);
}
