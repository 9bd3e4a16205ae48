//! Saves and loads the world, the links and the components.
//!
//! A load brings despawned entities back under new ids, so each saved frame keeps the ids that its entities had.
//! `RollbackEntityMap` would not do: it points the wrong way for an entity that an earlier load of the same frame revived.

use std::marker::PhantomData;
use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::ecs::entity::{EntityHashMap, MapEntities};
use bevy::prelude::*;
use bevy_ggrs::{
    ChecksumFlag, ChecksumPart, ComponentSnapshotPlugin, GgrsComponentSnapshots, GgrsSnapshots, RollbackFrameCount,
    RollbackId, SaveWorld, SaveWorldSystems, Strategy,
};
use samestep::Snapshot;

use crate::placement::Placed;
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
    roll_back!(Transform, Placed, RigidBody, Key, Velocity, Force, Collider, Joint);
    roll_back!(Character, CharacterInput, CharacterState, Vehicle, VehicleControls, VehicleState, Wheel);

    app.world_mut().spawn((ChecksumPart::default(), ChecksumFlag::<Physics>::default()));
    let save = (Frames::sync_depth, Frames::discard_old_snapshots, save).chain();
    app.init_resource::<Frames>()
        .add_systems(SaveWorld, (checksum.in_set(SaveWorldSystems::Checksum), save.in_set(SaveWorldSystems::Snapshot)));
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

fn save(physics: Res<Physics>, frame: Res<RollbackFrameCount>, mut frames: ResMut<Frames>) {
    frames.push(frame.0, (physics.world.save(), Arc::clone(&physics.links)));
}

pub(super) fn load(
    (mut physics, mut hints): (ResMut<Physics>, ResMut<Hints>),
    (mut frames, frame): (ResMut<Frames>, Res<RollbackFrameCount>),
    former: Res<GgrsComponentSnapshots<Entity>>,
    present: Query<(Entity, &RollbackId)>,
    existing: Query<()>,
    mut joints: Query<&mut Joint, With<RollbackId>>,
) {
    let (state, links) = frames.rollback(frame.0).get();
    let former = former.peek(frame.0);
    let revived =
        present.iter().filter_map(|(now, id)| former?.get(id).filter(|&&old| old != now).map(|&old| (old, now)));
    let mut names = EntityHashMap::from_iter(revived);

    physics.world.restore(state);
    physics.links = if names.is_empty() { Arc::clone(links) } else { Arc::new(links.renamed(&mut names)) };
    joints.iter_mut().for_each(|mut joint| MapEntities::map_entities(&mut *joint, &mut names));
    // Whatever was despawned without `Rollback` has not come back, and must not leave a body behind.
    hints.entities.extend(physics.links.entities().filter(|&entity| !existing.contains(entity)));
}
