//! Carries poses between a ragdoll and the skeleton that is animated and drawn, which has more bones.

use std::sync::Arc;

use super::build::Plan;
use super::{Ragdoll, RagdollPose};
use crate::body::{check_position, check_rotation};
use crate::error::{check_count, check_range, check_vector};
use crate::math::{Position, Quat, Vec3};
use crate::{Error, limits};

/// Where a skeleton's bone is in its parent, or in the model if it has none. It has no scale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform {
    /// In metres.
    pub translation: Vec3,
    /// Of unit length.
    pub rotation: Quat,
}

impl Transform {
    /// A transform from its fields.
    pub fn new(translation: impl Into<Vec3>, rotation: impl Into<Quat>) -> Self {
        Self { translation: translation.into(), rotation: rotation.into() }
    }

    fn checked(self) -> Result<Self, Error> {
        check_vector("a bone's translation", self.translation, limits::COLLIDER_OFFSET)?;
        Ok(Self { rotation: check_rotation(self.rotation)?, ..self })
    }

    /// Where a child of this one is.
    fn then(self, child: Self) -> Self {
        Self::new(self.translation + self.rotation * child.translation, self.rotation * child.rotation)
    }

    fn inverse(self) -> Self {
        Self::new(self.rotation.inverse() * -self.translation, self.rotation.inverse())
    }
}

/// A bone of an animation skeleton.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkeletonBone {
    /// Its parent's place in the skeleton, which may be before or after its own.
    pub parent: Option<usize>,
    /// Its transform in the bind pose.
    pub bind: Transform,
}

impl SkeletonBone {
    /// A bone from its fields.
    pub fn new(parent: Option<usize>, bind: Transform) -> Self {
        Self { parent, bind }
    }
}

/// Which bone of a skeleton goes with each bone of a ragdoll. The two need not agree on their bones' axes.
///
/// ```
/// use samestep::math::{Position, Quat};
/// use samestep::ragdoll::{Bone, Mapping, Ragdoll, SkeletonBone, Transform};
///
/// let arm = Bone::capsule("arm", [0.0, 0.0, 0.0], [0.6, 0.0, 0.0], 0.05)?;
/// let hand = Bone::capsule("hand", [0.6, 0.0, 0.0], [0.8, 0.0, 0.0], 0.04)?.parent("arm");
/// let ragdoll = Ragdoll::new([arm, hand], 4.0)?;
/// // The shoulder, the elbow, the wrist and a finger.
/// let link = |parent, x| SkeletonBone::new(parent, Transform::new([x, 0.0, 0.0], Quat::IDENTITY));
/// let skeleton = [link(None, 0.0), link(Some(0), 0.3), link(Some(1), 0.3), link(Some(2), 0.1)];
/// let mapping = Mapping::new(&ragdoll, &ragdoll.rest_pose(), &skeleton, &[0, 2])?;
///
/// let mut animated = skeleton.map(|bone| bone.bind);
/// let pose = mapping.read(Position::ORIGIN, Quat::IDENTITY, &animated)?;
/// mapping.write(&pose, Position::ORIGIN, Quat::IDENTITY, &mut animated)?;
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mapping {
    plan: Arc<Plan>,
    skeleton: Vec<SkeletonBone>,
    /// The skeleton's bones, each after its parent.
    order: Vec<usize>,
    roles: Vec<Role>,
    /// For each bone of the ragdoll: that of the skeleton, and its transform in the ragdoll's.
    matches: Vec<(usize, Transform)>,
}

/// What a ragdoll does with a bone of the skeleton.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// It goes with this bone of the ragdoll.
    Follows(usize),
    /// It lies between two that do, so it is part of a rigid bone.
    Rigid,
    /// Nothing, as with a finger.
    Free,
}

impl Mapping {
    /// `matches` gives a place in `skeleton` for each bone of the ragdoll. `bind` is the ragdoll's pose that fits the
    /// skeleton's bind pose, with the model at the origin: its rest pose, if both hold their arms alike.
    ///
    /// # Errors
    /// [`Error::NotATree`] if the parents make none or a bone is matched twice, [`Error::WrongCount`] if a list has the
    /// wrong length, and [`Error::OutOfRange`] for a number outside its limits.
    pub fn new(
        ragdoll: &Ragdoll,
        bind: &RagdollPose,
        skeleton: &[SkeletonBone],
        matches: &[usize],
    ) -> Result<Self, Error> {
        check_range("the number of the skeleton's bones", skeleton.len() as f64, limits::SKELETON_BONES)?;
        check_count("matches", matches.len(), ragdoll.plan.limbs.len())?;
        let checked = |bone: &SkeletonBone| Ok(SkeletonBone::new(bone.parent, bone.bind.checked()?));
        let skeleton: Vec<_> = skeleton.iter().map(checked).collect::<Result<_, Error>>()?;
        let order = parents_first(&skeleton)?;
        let roles = roles(&skeleton, &order, matches)?;
        let mut mapping = Self { plan: Arc::clone(&ragdoll.plan), skeleton, order, roles, matches: Vec::new() };
        let in_model = mapping.in_model(|bone, _| mapping.skeleton[bone].bind);
        let bodies = mapping.bodies(bind, Position::ORIGIN, Quat::IDENTITY)?;
        let offset = |(&bone, body): (&usize, Transform)| (bone, body.inverse().then(in_model[bone]));
        mapping.matches = matches.iter().zip(bodies).map(offset).collect();
        Ok(mapping)
    }

    /// The ragdoll's pose for these transforms of the skeleton's bones, when the model has this place in the world.
    ///
    /// # Errors
    /// If there is not one transform for each bone of the skeleton, or a number is outside its limits.
    pub fn read(
        &self,
        position: impl Into<Position>,
        rotation: impl Into<Quat>,
        transforms: &[Transform],
    ) -> Result<RagdollPose, Error> {
        let transforms = self.checked(transforms)?;
        let in_model = self.in_model(|bone, _| transforms[bone]);
        let body = |bone: usize| in_model[self.matches[bone].0].then(self.matches[bone].1.inverse());
        let others = self.plan.sockets().map(|(bone, socket)| body(socket.parent).inverse().then(body(bone)));
        let rotations = [body(0)].into_iter().chain(others).map(|turn| turn.rotation.normalize()).collect();
        let pose = RagdollPose { position: Position::ORIGIN + body(0).translation, rotations };
        Ok(pose.placed(check_position(position.into())?, check_rotation(rotation.into())?))
    }

    /// Changes the skeleton's transforms to show a pose of the ragdoll, when the model has this place in the world.
    ///
    /// Each matched bone goes with its body, and those between two of them take their bind transforms. The rest, such
    /// as fingers, keep the ones that they have.
    ///
    /// # Errors
    /// As for [`Self::read`], or if the pose is not one of the ragdoll.
    pub fn write(
        &self,
        pose: &RagdollPose,
        position: impl Into<Position>,
        rotation: impl Into<Quat>,
        transforms: &mut [Transform],
    ) -> Result<(), Error> {
        let (given, bodies) = (self.checked(transforms)?, self.bodies(pose, position.into(), rotation.into())?);
        self.in_model(|bone, parent| {
            transforms[bone] = match self.roles[bone] {
                Role::Follows(body) => parent.inverse().then(bodies[body].then(self.matches[body].1)),
                Role::Rigid => self.skeleton[bone].bind,
                Role::Free => return given[bone],
            };
            transforms[bone]
        });
        Ok(())
    }

    fn checked(&self, transforms: &[Transform]) -> Result<Vec<Transform>, Error> {
        check_count("transforms", transforms.len(), self.skeleton.len())?;
        transforms.iter().map(|transform| transform.checked()).collect()
    }

    /// Each bone of the skeleton in the model. `local` is told a bone and where its parent is.
    fn in_model(&self, mut local: impl FnMut(usize, Transform) -> Transform) -> Vec<Transform> {
        let mut in_model = vec![Transform::default(); self.skeleton.len()];
        for &bone in &self.order {
            let parent = self.skeleton[bone].parent.map_or(Transform::default(), |parent| in_model[parent]);
            in_model[bone] = parent.then(local(bone, parent));
        }
        in_model
    }

    /// Each bone of the ragdoll in a model that has this place.
    fn bodies(&self, pose: &RagdollPose, position: Position, rotation: Quat) -> Result<Vec<Transform>, Error> {
        let root = check_position(pose.position)? - check_position(position)?;
        let into_model = Transform::new(Vec3::ZERO, check_rotation(rotation)?.inverse());
        let stance = self.plan.stance(pose)?.into_iter();
        Ok(stance.map(|(way, rotation)| into_model.then(Transform::new(root + way, rotation))).collect())
    }
}

fn parents_first(skeleton: &[SkeletonBone]) -> Result<Vec<usize>, Error> {
    let (mut order, mut children) = (Vec::new(), vec![Vec::new(); skeleton.len()]);
    for (index, bone) in skeleton.iter().enumerate() {
        let siblings = bone.parent.map_or(Some(&mut order), |parent| children.get_mut(parent));
        siblings.ok_or(Error::NotATree { fault: "a parent is not in the skeleton" })?.push(index);
    }
    for next in 0..skeleton.len() {
        let &bone = order.get(next).ok_or(Error::NotATree { fault: "a bone is its own ancestor" })?;
        order.append(&mut children[bone]);
    }
    Ok(order)
}

fn roles(skeleton: &[SkeletonBone], order: &[usize], matches: &[usize]) -> Result<Vec<Role>, Error> {
    let mut roles = vec![Role::Free; skeleton.len()];
    for (body, &bone) in matches.iter().enumerate() {
        check_range("a matched bone", bone as f64, 0.0..=skeleton.len() as f64 - 1.0)?;
        if std::mem::replace(&mut roles[bone], Role::Follows(body)) != Role::Free {
            return Err(Error::NotATree { fault: "a bone of the skeleton is matched twice" });
        }
    }
    let links = || order.iter().filter_map(|&bone| Some((bone, skeleton[bone].parent?)));
    let mut is_below = vec![false; skeleton.len()];
    links().for_each(|(bone, parent)| is_below[bone] = is_below[parent] || roles[parent] != Role::Free);
    for (bone, parent) in links().rev() {
        if roles[bone] != Role::Free && roles[parent] == Role::Free && is_below[parent] {
            roles[parent] = Role::Rigid;
        }
    }
    Ok(roles)
}
