//! What acts on a joint's axes. For each of these, all zeros mean that there is none.

use samestep::joint::{Axis, Dof, Drive, Limits, Motor, Spring};

use crate::prelude::*;

/// One of six degrees of freedom. For a joint, x is its axis and y its normal.
#[repr(u32)]
pub enum SstDof {
    /// A slider's travel, or the stretch of a distance joint or a pulley.
    X = 0,
    /// A wheel's suspension.
    Y = 1,
    Z = 2,
    /// A hinge's angle, a twist, or a wheel's spin.
    AboutX = 3,
    /// A wheel's steering.
    AboutY = 4,
    AboutZ = 5,
}
choice!(SstDof = Dof { X, Y, Z, AboutX, AboutY, AboutZ });

/// How a spring is given.
#[repr(u32)]
pub enum SstSpringKind {
    /// There is none. A motor or a drive then has the default spring.
    None = 0,
    /// In hertz and a damping ratio, whatever the bodies weigh.
    Frequency = 1,
    /// In force for each unit of displacement, and for each unit of speed.
    Stiffness = 2,
    /// In acceleration for each of those units, whatever the bodies weigh.
    Acceleration = 3,
}
choice!(SstSpringKind { None, Frequency, Stiffness, Acceleration });

/// A damped spring.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstSpring {
    pub kind: Tag<SstSpringKind>,
    /// The frequency or the stiffness.
    pub strength: f32,
    /// The damping ratio or the damping.
    pub damping: f32,
}

impl Mirror for SstSpring {
    type Engine = Option<Spring>;

    fn import(self) -> Outcome<Option<Spring>> {
        Ok(match self.kind.get()? {
            SstSpringKind::None => None,
            SstSpringKind::Frequency => Some(Spring::new(self.strength, self.damping)),
            SstSpringKind::Stiffness => Some(Spring::with_stiffness(self.strength, self.damping)),
            SstSpringKind::Acceleration => Some(Spring::with_acceleration(self.strength, self.damping)),
        })
    }

    fn export(spring: Option<Spring>) -> Self {
        let (kind, strength, damping) = match spring {
            None => (SstSpringKind::None, 0.0, 0.0),
            Some(Spring::Frequency { frequency, damping_ratio }) => {
                (SstSpringKind::Frequency, frequency, damping_ratio)
            }
            Some(Spring::Stiffness { stiffness, damping }) => (SstSpringKind::Stiffness, stiffness, damping),
            Some(Spring::Acceleration { stiffness, damping }) => (SstSpringKind::Acceleration, stiffness, damping),
            _ => unreachable!("a test finds a spring that is not listed"),
        };
        Self { kind: kind.tag(), strength, damping }
    }
}

/// The range of an axis. Either end may be infinite.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstLimits {
    pub is_set: SstBool,
    pub lower: f32,
    pub upper: f32,
    /// What pushes back beyond the ends, unless they are hard.
    pub spring: SstSpring,
}

impl Mirror for SstLimits {
    type Engine = Option<Limits>;

    fn import(self) -> Outcome<Option<Limits>> {
        let limits = apply(Limits::new(self.lower, self.upper), field!(self.spring), Limits::soft);
        Ok(field!(self.is_set).then_some(limits))
    }

    fn export(limits: Option<Limits>) -> Self {
        limits.map_or_else(Self::default, |it| Self {
            is_set: true.into(),
            lower: it.min,
            upper: it.max,
            spring: Mirror::export(it.spring),
        })
    }
}

/// What a motor aims for.
#[repr(u32)]
pub enum SstMotorKind {
    None = 0,
    /// Its speed.
    Velocity = 1,
    /// Its target, which moves at its speed.
    Position = 2,
}
choice!(SstMotorKind { None, Velocity, Position });

/// Drives an axis at a speed, or to a target.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstMotor {
    pub kind: Tag<SstMotorKind>,
    pub speed: f32,
    /// An angle counts whole turns.
    pub target: f32,
    /// The most that it pulls. It may be infinite.
    pub max_force: f32,
    /// How hard it pulls to the target.
    pub spring: SstSpring,
}

impl Mirror for SstMotor {
    type Engine = Option<Motor>;

    fn import(self) -> Outcome<Option<Motor>> {
        let motor = match self.kind.get()? {
            SstMotorKind::None => return Ok(None),
            SstMotorKind::Velocity => Motor::velocity(self.speed, self.max_force),
            SstMotorKind::Position => Motor::position(self.target, self.max_force).speed(self.speed),
        };
        Ok(Some(apply(motor, field!(self.spring), Motor::spring)))
    }

    fn export(motor: Option<Motor>) -> Self {
        motor.map_or_else(Self::default, |it| Self {
            kind: if it.target.is_some() { SstMotorKind::Position } else { SstMotorKind::Velocity }.tag(),
            speed: it.speed,
            target: it.target.unwrap_or(0.0),
            max_force: it.max_force,
            spring: Mirror::export(Some(it.spring)),
        })
    }
}

/// What pulls a joint to its target, along or about several axes.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstDrive {
    pub is_set: SstBool,
    /// The most that it pulls on each axis, in N or N m. It may be infinite.
    pub max_force: f32,
    pub spring: SstSpring,
}

impl Mirror for SstDrive {
    type Engine = Option<Drive>;

    fn import(self) -> Outcome<Option<Drive>> {
        let drive = Drive::new(field!(self.spring).unwrap_or_default(), self.max_force);
        Ok(field!(self.is_set).then_some(drive))
    }

    fn export(drive: Option<Drive>) -> Self {
        let present =
            |it: Drive| Self { is_set: true.into(), max_force: it.max_force, spring: Mirror::export(Some(it.spring)) };
        drive.map_or_else(Self::default, present)
    }
}

/// What acts on one degree of freedom, in metres and newtons or in radians and newton-metres. All zeros leave it free.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstAxis {
    /// Whether it is held at zero. All else is then idle.
    pub is_locked: SstBool,
    pub limits: SstLimits,
    /// Pulls it to `rest`.
    pub spring: SstSpring,
    pub rest: f32,
    pub motor: SstMotor,
    /// The force that it takes to move it at all.
    pub friction: f32,
}
mirror!(SstAxis = Axis { is_locked, limits, spring, rest, motor, friction } from Axis::FREE);
