//! Where a model is put in a world, the commands that put it there, and the ids that it then has.

use std::sync::Arc;

use samestep::joint::{Frame, JointDef};
use samestep::math::{Position, Quat};
use samestep::{BodyId, ColliderId, Command, JointId};

use super::affine::{Affine, narrow};
use super::physics::Plan;

/// Where a [`Model`](super::Model) is to be, and with which keys.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Placement {
    first_key: u64,
    position: Position,
    rotation: Quat,
}

impl Placement {
    /// As the file has it. Its bodies take the keys from this one on, and so do its joints.
    pub const fn new(first_key: u64) -> Self {
        Self { first_key, position: Position::ORIGIN, rotation: Quat::IDENTITY }
    }

    /// Where the file's origin goes.
    pub fn position(self, position: impl Into<Position>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// How the file is turned about its origin. Velocities turn with it.
    pub fn rotation(self, rotation: impl Into<Quat>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// One that is too large is left for the engine to refuse.
    fn key(&self, place: usize) -> u64 {
        self.first_key.saturating_add(place as u64)
    }

    fn body(&self, place: usize) -> BodyId {
        BodyId::from_key(self.key(place))
    }
}

impl Plan {
    /// Each with its node, and the body that it is about.
    pub(super) fn commands(&self, placement: &Placement) -> impl Iterator<Item = (usize, BodyId, Command)> {
        let turn = Affine::rotation(placement.rotation.to_array().map(f64::from));
        // Positions are rounded before they are added, so that moving a model moves its future and changes nothing.
        let place = move |transform: Affine| {
            let (turned, by) = (turn * transform, placement.position);
            let Position { x, y, z } = Position::from(turned.origin);
            Frame::new(
                Position::new(x.saturating_add(by.x), y.saturating_add(by.y), z.saturating_add(by.z)),
                turned.quat(),
            )
        };
        let bodies = self.parts.iter().enumerate().map(move |(index, part)| {
            let Frame { position, rotation } = place(part.pose);
            let def = part.def.clone().key(placement.key(index)).position(position).rotation(rotation);
            let [velocity, spin] = [part.velocity, part.angular_velocity].map(|it| narrow(turn.vector(it)));
            (part.node, placement.body(index), Command::Spawn(def.velocity(velocity).angular_velocity(spin)))
        });
        let joints = self.links.iter().enumerate().map(move |(index, link)| {
            let ([from, to], second) =
                (link.frames.map(|it| Frame::new(it.origin, it.quat())), placement.body(link.parts.1));
            let def = match link.parts.0 {
                Some(first) => JointDef::new(link.kind.clone(), placement.body(first), second).frames(from, to),
                None => JointDef::to_world(link.kind.clone(), second).frames(place(link.frames[0]), to),
            };
            (link.node, second, Command::AddJoint { joint: def.collides(link.collides).key(placement.key(index)) })
        });
        bodies.chain(joints)
    }
}

/// The ids of a [`Model`](super::Model) that was spawned. They follow from its keys, so they outlast a rollback.
#[derive(Clone, Debug)]
pub struct Instance {
    pub(super) plan: Arc<Plan>,
    pub(super) placement: Placement,
}

impl Instance {
    /// The body of the node with this name.
    pub fn body(&self, name: &str) -> Option<BodyId> {
        self.plan.part_names.0.get(name).map(|&place| self.placement.body(place))
    }

    /// The collider or trigger of the node with this name.
    pub fn collider(&self, name: &str) -> Option<ColliderId> {
        self.plan.collider_names.0.get(name).map(|&(place, index)| ColliderId::new(self.placement.body(place), index))
    }

    /// The joint of the node with this name.
    pub fn joint(&self, name: &str) -> Option<JointId> {
        self.plan.link_names.0.get(name).map(|&place| JointId::from_key(self.placement.key(place)))
    }

    /// Every body, after the index of its node in the file. Its pose is that node's in the world, without the scale.
    pub fn bodies(&self) -> impl Iterator<Item = (usize, BodyId)> {
        self.plan.parts.iter().enumerate().map(|(place, part)| (part.node, self.placement.body(place)))
    }

    /// Every collider and trigger, after its name, in the order of the names.
    pub fn colliders(&self) -> impl Iterator<Item = (&str, ColliderId)> {
        self.plan.collider_names.0.keys().filter_map(|name| Some((name.as_str(), self.collider(name)?)))
    }

    /// Every joint, after the index of its node.
    pub fn joints(&self) -> impl Iterator<Item = (usize, JointId)> {
        self.plan
            .links
            .iter()
            .enumerate()
            .map(|(place, link)| (link.node, JointId::from_key(self.placement.key(place))))
    }
}
