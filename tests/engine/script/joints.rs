//! The joints of a script, and the commands that edit them.

use samestep::joint::*;
use samestep::math::{Quat, Vec3};
use samestep::{Command, JointId};

use super::Yard;

pub const KINDS: u32 = 18;
pub const EDITS: u32 = 10;

impl Yard {
    pub fn joint_id(self, key: u64) -> JointId {
        JointId::from_key(2 * key + self.parity)
    }

    /// A joint under the key of its second body. It holds that to the world if both keys are the same.
    pub(super) fn join(self, kind: u32, [first, second]: [u64; 2], vector: Vec3, flag: bool) -> Command {
        let (kind, id) = (self.kind(kind, vector), self.id(second));
        let joint =
            if first == second { JointDef::to_world(kind, id) } else { JointDef::new(kind, self.id(first), id) };
        let joint = joint.key(2 * second + self.parity).axis(vector).collides(vector.z > 0.5);
        let joint = if flag { joint.anchor(self.origin + vector + Vec3::Y).break_force(3e4) } else { joint };
        Command::AddJoint { joint }
    }

    pub(super) fn edit(self, which: u32, key: u64, vector: Vec3, flag: bool) -> Command {
        let (joint, dof, size) = (self.joint_id(key), if flag { Dof::AboutX } else { Dof::X }, vector.x.abs());
        let rotation = Quat::from_scaled_axis(vector);
        match which {
            0 => Command::RemoveJoint { joint },
            1 => Command::SetJointEnabled { joint, is_enabled: flag },
            2 => Command::SetJointCollides { joint, collides: flag },
            3 => Command::SetJointMotor { joint, dof, motor: Some(Motor::position(vector.y, 4e3)) },
            4 => Command::SetJointLimits { joint, dof, limits: Some(Limits::new(-size, size)) },
            5 => Command::SetJointTarget { joint, rotation, offset: flag.then_some(vector) },
            6 => Command::MoveJoint { joint, position: self.origin + vector + Vec3::Y, rotation: None },
            7 => Command::SetJointBreakLimits { joint, break_force: size * 1e4, break_torque: size * 1e3 },
            _ => Command::SetJointKind { joint, kind: self.kind((size * KINDS as f32) as u32, vector) },
        }
    }

    fn kind(self, kind: u32, vector: Vec3) -> JointKind {
        let (spring, limited) = (Spring::new(3.0, 0.5), Axis::FREE.limits(-0.4..=0.7));
        let (drive, motor) = (Drive::new(spring, 2e4), Axis::FREE.motor(Motor::velocity(vector.y, 900.0)));
        match kind {
            0 => Ball::new().into(),
            1 => Distance::rod().into(),
            2 => Distance::rope().into(),
            3 => Distance::spring(spring).into(),
            4 => Hinge::new(limited.friction(20.0)).into(),
            5 => Hinge::new(motor).into(),
            6 => Slider::new(limited.spring(spring)).into(),
            7 => Fixed::new().into(),
            8 => ConeTwist::new(0.4, 0.9).twist(-0.3..=0.3).drive(drive, Quat::IDENTITY).into(),
            9 => PoseMotor::new(Some(drive), Some(drive)).into(),
            10 => Wheel::new(limited.spring(spring)).spin(motor).into(),
            11 => Parallel::new().into(),
            12 => SixDof::FREE.with(Dof::X, Axis::LOCKED).with(Dof::AboutY, limited).with(Dof::AboutZ, motor).into(),
            13 => Gear::new(2.0).into(),
            14 => RackAndPinion::new(0.3).into(),
            15 => Pulley::new(self.origin + Vec3::Y * 5.0, self.origin + Vec3::new(1.0, 5.0, 0.0)).into(),
            16 => Grab::new(2e4).hold(drive).into(),
            _ => NoCollision::new().into(),
        }
    }
}
