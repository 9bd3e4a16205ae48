//! Ragdolls, and their ties to animated skeletons.

use samestep::math::{Position, Quat};
use samestep::ragdoll::{Mapping, Ragdoll, RagdollPose, SkeletonBone, Transform};
use samestep::{BodyId, JointId, World};

use super::view::State;
use crate::boundary::Exception;
use crate::boundary::objects::{New, Shared, lenders, nothing, objects};
use crate::types::ragdolls::{Described, GivenPose};

struct Tie(Mapping, Ragdoll);

/// For all bones, or for each.
struct Strength(Vec<f32>);

from_js! {
    Strength as "number | readonly number[]": |value| match value.as_f64() {
        Some(strength) => Self(vec![strength as f32]),
        None => Self(Vec::from_js(value)?),
    }
}

objects! { Ragdoll as "Ragdoll", Tie as "RagdollMapping" }
lenders! { ragdoll: Ragdoll, tie: Tie }

class! {
    /// The plan of a ragdoll, with the keys of its bodies and joints. Its state is in the world.
    RagdollExports: "class Ragdoll extends Resource" like "Ragdoll";
    via nothing |(), _| {
        /// A humanoid, unless it is given bones.
        new create(ragdoll: Described) -> New = New::of(ragdoll.0);
    }
    via ragdoll |ragdoll, _| {
        get names() -> Vec<&str> = ragdoll.names().collect();
        /// The id of each bone's body.
        get body_ids() -> Vec<BodyId> = (0..ragdoll.names().len()).map(|bone| ragdoll.body(bone)).collect();
        /// The id of each bone's joint to its parent.
        get joint_ids() -> Vec<Option<JointId>> = (0..ragdoll.names().len()).map(|bone| ragdoll.joint(bone)).collect();
        /// Its pose at rest, with its origin here.
        fn rest_pose(position: Option<Position>, rotation: Option<Quat>) -> RagdollPose =
            ragdoll.rest_pose().placed(position.unwrap_or_default(), rotation.unwrap_or_default());
        fn pose(view: State) -> RagdollPose = ragdoll.pose(&view.0)?;
        fn spawn(world: Shared<World>, pose: GivenPose) -> () = ragdoll.spawn(&mut *world.write()?, &pose.of(ragdoll))?;
        fn teleport(world: Shared<World>, pose: GivenPose) -> () =
            ragdoll.teleport(&mut *world.write()?, &pose.of(ragdoll))?;
        fn launch(world: Shared<World>, from: GivenPose, to: GivenPose, seconds: f32) -> () =
            ragdoll.launch(&mut *world.write()?, &from.of(ragdoll), &to.of(ragdoll), seconds)?;
        /// Pulls it to a pose. The strength, of all bones or of each, is 1 by default.
        fn drive(world: Shared<World>, pose: GivenPose, strength: Option<Strength>) -> () = {
            let Strength(strengths) = strength.unwrap_or(Strength(vec![1.0]));
            if ![1, ragdoll.names().len()].contains(&strengths.len()) {
                return Err(Exception::misfit("must have a number for each bone").within("strength"));
            }
            ragdoll.drive(&mut *world.write()?, &pose.of(ragdoll), |bone| strengths[bone % strengths.len()])?;
        };
        fn relax(world: Shared<World>) -> () = ragdoll.relax(&mut *world.write()?)?;
        fn remove(world: Shared<World>) -> () = ragdoll.remove(&mut *world.write()?)?;
    }
}

class! {
    /// Carries poses between a ragdoll and a game's own skeleton.
    MappingExports: "class RagdollMapping extends Resource" like "Mapping";
    via nothing |(), _| {
        /// `bind` is the ragdoll's pose in the skeleton's bind pose, and `matches` has the skeleton's bone for each of
        /// the ragdoll's.
        new create(ragdoll: Shared<Ragdoll>, bind: GivenPose, skeleton: Vec<SkeletonBone>, matches: Vec<usize>) -> New = {
            let ragdoll = ragdoll.read()?;
            New::of(Tie(Mapping::new(&ragdoll, &bind.of(&ragdoll), &skeleton, &matches)?, ragdoll.clone()))
        };
    }
    via tie |Tie(mapping, ragdoll), _| {
        fn read(position: Position, rotation: Quat, transforms: Vec<Transform>) -> RagdollPose =
            mapping.read(position, rotation, &transforms)?;
        /// The skeleton's transforms, changed so that it has this pose.
        fn write(pose: GivenPose, position: Position, rotation: Quat, transforms: Vec<Transform>) -> Vec<Transform> = {
            let mut transforms = transforms;
            mapping.write(&pose.of(ragdoll), position, rotation, &mut transforms)?;
            transforms
        };
    }
}
