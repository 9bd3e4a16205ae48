//! Turns bones into a plan. Each is tried in a world of its own, which checks it and measures it.

use super::Bone;
use crate::error::check_range;
use crate::joint::{Frame, JointDef, JointKind, orientation};
use crate::math::{Position, Quat, Real, Vec3};
use crate::tolerances::{BONE_MASS_RATIO, BONE_TORQUE_MARGIN};
use crate::{BodyDef, BodyId, BodyKind, ColliderDef, Error, Probe, World, limits};

/// In m/s².
const EARTH_GRAVITY: f32 = 9.81;

#[derive(Debug)]
pub(super) struct Plan {
    /// Each comes after its parent.
    pub limbs: Vec<Limb>,
    /// The pairs that overlap at rest, other than a bone and its parent.
    pub overlaps: Vec<[usize; 2]>,
}

#[derive(Debug)]
pub(super) struct Limb {
    pub name: String,
    /// In the figure at rest.
    pub pivot: Vec3,
    /// In the bone, as the centre of mass is.
    collider: ColliderDef,
    pub centre: Vec3,
    mass: f32,
    pub socket: Option<Socket>,
}

/// How a bone hangs on its parent.
#[derive(Debug)]
pub(super) struct Socket {
    pub parent: usize,
    /// The pivot, in the parent.
    pub offset: Vec3,
    /// The rotation of the joint's frame, in either bone.
    pub frame: Quat,
    kind: JointKind,
    /// In N·m.
    pub torque: f32,
    /// About the pivot, of the bone and all that hangs on it, in kg·m².
    pub inertia: f32,
}

impl Plan {
    pub fn new(bones: impl IntoIterator<Item = Bone>, mass: f32) -> Result<Self, Error> {
        let bones: Vec<Bone> = bones.into_iter().take(*limits::BONES.end() as usize + 1).collect();
        check_range("the number of bones", bones.len() as f64, limits::BONES)?;
        check_range("mass", mass, limits::MASS)?;
        let (mut plan, mut trial) = (Self { limbs: Vec::new(), overlaps: Vec::new() }, World::new());
        let blame = |index: usize| {
            let bone = bones[index].name.clone();
            move |cause| Error::Bone { index, bone, cause: Box::new(cause) }
        };
        for (index, bone) in bones.iter().enumerate() {
            plan.add(bone, &mut trial).map_err(blame(index))?;
        }
        plan.even_out(mass);
        for (index, bone) in bones.iter().enumerate() {
            plan.size_drive(index, bone.torque);
            trial.spawn(plan.limbs[index].body()).map_err(blame(index))?;
        }
        Ok(plan)
    }

    /// Each bone but the root, with its socket.
    pub fn sockets(&self) -> impl Iterator<Item = (usize, &Socket)> {
        self.limbs.iter().enumerate().filter_map(|(bone, limb)| Some((bone, limb.socket.as_ref()?)))
    }

    fn add(&mut self, bone: &Bone, trial: &mut World) -> Result<(), Error> {
        let (index, parent) = (self.limbs.len(), self.parent_of(bone)?);
        let collider = bone.collider.clone().position(bone.collider.fitting.position - bone.pivot);
        let (name, pivot) = (bone.name.clone(), bone.pivot);
        let mut limb = Limb { name, pivot, collider, centre: Vec3::ZERO, mass: 0.0, socket: None };
        let body = limb.unweighed().position(pivot.to_array()).key(index as u64);
        let id = trial.spawn(bone.mass.into_iter().fold(body, BodyDef::mass))?;
        let body = trial.body(id)?;
        (limb.mass, limb.centre) = (body.mass(), body.centre_of_mass() - body.position());

        if let Some(parent) = parent {
            let along = if limb.centre.length() > 1e-4 { limb.centre } else { Vec3::X };
            let frame = orientation(bone.axis.unwrap_or(along), bone.normal)?;
            bone.torque.map_or(Ok(()), |torque| check_range("torque", torque, limits::BONE_TORQUE))?;
            let (offset, kind) = (pivot - self.limbs[parent].pivot, bone.joint.clone());
            let socket = Socket { parent, offset, frame, kind, torque: 0.0, inertia: 0.0 };
            trial.add_joint(socket.joint(BodyId::from_key(parent as u64), id))?;
            limb.socket = Some(socket);
        }

        let ColliderDef { shape, fitting } = &bone.collider;
        let probe = Probe::shape(shape, fitting.position.to_array()).rotation(fitting.rotation);
        let overlapped = trial.query().all(probe)?.into_iter().filter_map(|hit| hit.collider.body().key());
        let strangers = overlapped.map(|key| key as usize).filter(|&other| other != index && Some(other) != parent);
        self.overlaps.extend(strangers.map(|other| [other, index]));
        self.limbs.push(limb);
        Ok(())
    }

    fn parent_of(&self, bone: &Bone) -> Result<Option<usize>, Error> {
        let find = |name: &str| self.limbs.iter().position(|limb| limb.name == name);
        let fault = |fault| Err(Error::NotATree { fault });
        match bone.parent.as_deref().map(find) {
            _ if find(&bone.name).is_some() => fault("an earlier bone has the same name"),
            Some(None) => fault("its parent is not among the bones before it"),
            None if !self.limbs.is_empty() => fault("only the first bone may lack a parent"),
            parent => Ok(parent.flatten()),
        }
    }

    /// Raises each mass as little as brings all neighbours within the ratio: one pass to the root, and one back.
    fn even_out(&mut self, total: f32) {
        let links: Vec<_> = self.sockets().map(|(bone, socket)| (bone, socket.parent)).collect();
        for (from, to) in links.iter().rev().copied().chain(links.iter().map(|&(bone, parent)| (parent, bone))) {
            self.limbs[to].mass = self.limbs[to].mass.greater(self.limbs[from].mass / BONE_MASS_RATIO);
        }
        let scale = total / self.limbs.iter().map(|limb| limb.mass).sum::<f32>();
        self.limbs.iter_mut().for_each(|limb| limb.mass *= scale);
    }

    fn size_drive(&mut self, bone: usize, torque: Option<f32>) {
        let (mut hangs, mut moment, mut inertia) = (vec![false; self.limbs.len()], 0.0, 0.0);
        for (index, limb) in self.limbs.iter().enumerate().skip(bone) {
            hangs[index] = index == bone || limb.socket.as_ref().is_some_and(|socket| hangs[socket.parent]);
            if hangs[index] {
                // Each counts as a rod from its own pivot, through its centre and as far again.
                let lever = (limb.pivot + limb.centre - self.limbs[bone].pivot).length();
                moment += limb.mass * lever;
                inertia += limb.mass * (lever * lever + limb.centre.length_squared() / 3.0);
            }
        }
        if let Some(socket) = &mut self.limbs[bone].socket {
            let usual = (BONE_TORQUE_MARGIN * EARTH_GRAVITY * moment).lesser(*limits::BONE_TORQUE.end() as f32);
            (socket.torque, socket.inertia) = (torque.unwrap_or(usual), inertia);
        }
    }
}

impl Limb {
    fn unweighed(&self) -> BodyDef {
        BodyDef::new(BodyKind::Dynamic, self.collider.clone()).name(&self.name)
    }

    pub fn body(&self) -> BodyDef {
        self.unweighed().mass(self.mass)
    }
}

impl Socket {
    pub fn joint(&self, parent: BodyId, bone: BodyId) -> JointDef {
        let frames = [Frame::new(self.offset.to_array(), self.frame), Frame::new(Position::ORIGIN, self.frame)];
        JointDef::new(self.kind.clone(), parent, bone).frames(frames[0], frames[1])
    }
}
