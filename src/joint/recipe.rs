//! A joint as the solver takes it: some [measures](Measure), each either *locked* at zero or ruled by some *laws*.
//!
//! A kind of joint only fills in a recipe, and its numbers are checked on the way.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;

use super::{Axis, Dof, Drive, Limits, Measure, Motor, Spring};
use crate::body::check_rotation;
use crate::error::check_range;
use crate::lanes::Row;
use crate::math::{Position, Quat, Real};
use crate::{Error, limits};

/// Three for the anchors, three that are driven, and three that are limited or only remembered.
pub(crate) const MAX_AXES: usize = 9;
/// A spring, a motor, friction and limits on each of six axes.
pub(crate) const MAX_IMPULSES: usize = 24;
/// Stands for infinity in the solver, where that would make NaN.
const VAST: f32 = 1e20;

/// What acts on a measure, in the order in which they are solved. The last has its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Law {
    Spring,
    /// A position motor. The solver knows no difference from a spring.
    Servo,
    Motor,
    Friction,
    SoftStop,
    Stop,
}

/// The numbers of a law.
#[derive(Clone, Copy)]
pub(crate) struct Terms<T> {
    /// The limits of a stop, those that a motor must not drive into, or twice the target of a spring.
    pub range: [T; 2],
    pub speed: T,
    pub stiffness: T,
    pub damping: T,
    /// 1 if the stiffness and the damping are for each unit of mass, and else 0.
    pub is_per_mass: T,
    pub max_force: T,
}

impl<T: Copy> Terms<T> {
    #[inline(always)]
    pub fn from_row([low, high, speed, stiffness, damping, is_per_mass, max_force, _]: [T; 8]) -> Self {
        Self { range: [low, high], speed, stiffness, damping, is_per_mass, max_force }
    }
}

/// All of a recipe but its numbers. Joints with equal layouts run through the same instructions, side by side.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layout {
    /// The locked measures, then those that are ruled, and then those that are only remembered.
    pub measures: ArrayVec<Measure, MAX_AXES>,
    pub locked: usize,
    /// How many are locked or ruled.
    pub solved: usize,
    /// Each with the place of its measure.
    pub laws: ArrayVec<(Law, u8), MAX_IMPULSES>,
}

impl Layout {
    pub fn impulse_count(&self) -> usize {
        self.locked + self.laws.len()
    }

    /// What each impulse is for.
    pub fn rows(&self) -> impl Iterator<Item = (Measure, Option<Law>)> {
        let laws = self.laws.iter().map(|&(law, axis)| (self.measures[usize::from(axis)], Some(law)));
        self.measures[..self.locked].iter().map(|&measure| (measure, None)).chain(laws)
    }

    /// Whether it starts by holding the anchors together.
    pub fn is_pinned(&self) -> bool {
        self.measures[..self.locked].starts_with(&[0, 1, 2].map(Measure::Gap))
    }

    pub fn resists_bending(&self) -> bool {
        self.locked > 3
    }

    pub fn carries_force(&self) -> bool {
        self.measures.iter().any(|measure| !measure.is_angular())
    }

    pub fn remembers(&self, slot: usize) -> bool {
        self.measures.iter().any(|measure| measure.memory() == Some(slot))
    }
}

#[derive(Clone)]
pub(crate) struct Recipe {
    pub layout: Layout,
    /// The [`Terms`] of each law.
    pub terms: Vec<Row>,
    /// The target of a turn; a ratio, or the reciprocals of a cone's two angles; and a length.
    pub constants: Row,
    /// A rotation of the first frame in itself.
    pub lean: Option<Quat>,
    pub wheels: Option<[Position; 2]>,
    /// What each [`Dof`] reads as.
    pub readings: [Measure; 6],
    /// The least speed that a motor asks for, unless none asks for any.
    pub slowest_motor: Option<f32>,
    laws: Vec<(Law, Measure, Row)>,
    remembered: ArrayVec<Measure, 3>,
}

impl Default for Recipe {
    fn default() -> Self {
        let (slide, swing) = (Measure::Slide, |about| Measure::Swing { axis: 0, about });
        Self {
            layout: Layout::default(),
            terms: Vec::new(),
            constants: [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0],
            lean: None,
            wheels: None,
            readings: [slide(0), slide(1), slide(2), Measure::Twist(0), swing(1), swing(2)],
            slowest_motor: None,
            laws: Vec::new(),
            remembered: ArrayVec::new(),
        }
    }
}

impl Recipe {
    pub fn lock(&mut self, measures: impl IntoIterator<Item = Measure>) {
        self.layout.measures.extend(measures);
    }

    /// Makes a measure one of the six that a game reads, and puts it under an axis's rule.
    pub fn govern(&mut self, dof: Dof, measure: Measure, axis: &Axis) -> Result<(), Error> {
        self.readings[dof as usize] = measure;
        if axis.is_locked {
            self.lock([measure]);
            return Ok(());
        }
        self.remembered.extend(measure.memory().map(|_| measure));
        self.limit(measure, axis.limits)?;
        self.drive(measure, axis.spring.map(Drive::from), axis.rest)?;
        self.friction(measure, axis.friction)?;
        axis.motor.map_or(Ok(()), |motor| self.motor(measure, motor, axis.limits))
    }

    /// Checks an axis that is idle, since the state holds its numbers all the same.
    pub fn check(axis: &Axis) -> Result<(), Error> {
        Self::default().govern(Dof::X, Measure::Span, &Axis { is_locked: false, ..*axis })
    }

    pub fn limit(&mut self, measure: Measure, limits: Option<Limits>) -> Result<(), Error> {
        let Some(Limits { min, max, spring }) = limits else { return Ok(()) };
        for (field, end, open) in [("the lower limit", min, f32::NEG_INFINITY), ("the upper limit", max, f32::INFINITY)]
        {
            if end != open {
                check_range(field, end, limits::COORDINATE)?;
            }
        }
        if min > max {
            return Err(Error::ReversedLimits { min, max });
        }
        let law = if spring.is_some() { Law::SoftStop } else { Law::Stop };
        self.add(law, measure, [min, max], 0.0, Drive::from(spring.unwrap_or_default()))
    }

    pub fn drive(&mut self, measure: Measure, drive: Option<Drive>, target: f32) -> Result<(), Error> {
        check_range("the target", target, limits::COORDINATE)?;
        drive.map_or(Ok(()), |drive| self.add(Law::Spring, measure, [target; 2], 0.0, drive))
    }

    pub fn friction(&mut self, measure: Measure, friction: f32) -> Result<(), Error> {
        check_range("friction", friction, limits::STRENGTH)?;
        if friction == 0.0 {
            return Ok(());
        }
        self.add(Law::Friction, measure, [-VAST, VAST], 0.0, Drive::new(Spring::default(), friction))
    }

    pub fn motor(&mut self, measure: Measure, motor: Motor, limits: Option<Limits>) -> Result<(), Error> {
        let Motor { speed, target, spring, max_force } = motor;
        check_range("the motor's speed", speed, -f64::from(limits::SPEED)..=limits::SPEED.into())?;
        target.map_or(Ok(()), |target| check_range("the motor's target", target, limits::COORDINATE))?;
        if speed != 0.0 {
            self.slowest_motor = Some(speed.abs().lesser(self.slowest_motor.unwrap_or(f32::MAX)));
        }
        // A motor that is stronger than a hard limit would push it aside, so it does not try.
        let [min, max] = limits.filter(|limits| limits.spring.is_none()).map_or([-VAST, VAST], |l| [l.min, l.max]);
        let (law, range) = match target {
            None => (Law::Motor, [min, max]),
            Some(_) if spring.is_damper() => (Law::Servo, [min, max]),
            Some(target) => (Law::Servo, [target.within(min, max); 2]),
        };
        self.add(law, measure, range, speed, Drive::new(spring, max_force))
    }

    /// Sets the rotation, in the first frame, from which [`Measure::Turn`] counts.
    pub fn aim(&mut self, target: Quat) -> Result<(), Error> {
        let target = check_rotation(target)?;
        self.constants[..4].copy_from_slice(&self.lean.map_or(target, |lean| lean.inverse() * target).to_array());
        Ok(())
    }

    /// Whether a position motor gave all that it can, in a substep with these impulses.
    pub fn is_straining(&self, impulses: &[f32], substep: f32) -> bool {
        let mut laws = self.layout.laws.iter().zip(&self.terms).zip(&impulses[self.layout.locked..]);
        laws.any(|((&(law, _), &terms), impulse)| {
            law == Law::Servo && impulse.magnitude() > 0.99 * Terms::from_row(terms).max_force * substep
        })
    }

    pub fn set_ratios(&mut self, ratios: [f32; 2]) {
        self.constants[4..6].copy_from_slice(&ratios);
    }

    pub fn set_length(&mut self, length: Option<f32>) -> Result<(), Error> {
        self.constants[6] = length.unwrap_or(0.0);
        check_range("length", self.constants[6], 0.0..=*limits::COORDINATE.end())
    }

    fn add(&mut self, law: Law, measure: Measure, range: [f32; 2], speed: f32, drive: Drive) -> Result<(), Error> {
        check_range("max_force", drive.max_force, limits::STRENGTH)?;
        let (stiffness, damping, is_per_mass) = match drive.spring {
            Spring::Frequency { frequency, damping_ratio } => {
                check_range("the spring's frequency", frequency, limits::FREQUENCY)?;
                check_range("the spring's damping ratio", damping_ratio, limits::DAMPING_RATIO)?;
                let omega = TAU * frequency;
                (omega * omega, 2.0 * damping_ratio * omega, 1.0)
            }
            Spring::Stiffness { stiffness, damping } => {
                check_range("the spring's stiffness", stiffness, limits::STIFFNESS)?;
                check_range("the spring's damping", damping, limits::STIFFNESS)?;
                (stiffness, damping, 0.0)
            }
            Spring::Acceleration { stiffness, damping } => {
                check_range("the spring's stiffness", stiffness, limits::STIFFNESS_PER_MASS)?;
                check_range("the spring's damping", damping, limits::DAMPING_PER_MASS)?;
                (stiffness, damping, 1.0)
            }
        };
        let terms = [range[0], range[1], speed, stiffness, damping, is_per_mass, drive.max_force, 0.0];
        self.laws.push((law, measure, terms.map(|term| term.within(-VAST, VAST).flushed())));
        Ok(())
    }

    pub(super) fn finish(mut self) -> Self {
        let Layout { measures, locked, solved, laws } = &mut self.layout;
        *locked = measures.len();
        let place = |measures: &mut ArrayVec<Measure, MAX_AXES>, measure: Measure| {
            measures.iter().position(|&other| other == measure).unwrap_or_else(|| {
                measures.push(measure);
                measures.len() - 1
            })
        };
        self.laws.sort_by_key(|&(law, ..)| law);
        for (law, measure, terms) in std::mem::take(&mut self.laws) {
            laws.push((law, place(measures, measure) as u8));
            self.terms.push(terms);
        }
        *solved = measures.len();
        self.remembered.iter().for_each(|&measure| _ = place(measures, measure));
        self
    }
}
