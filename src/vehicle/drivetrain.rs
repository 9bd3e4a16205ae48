//! The description of what turns the wheels.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

use super::Curve;
use crate::error::{admit, check_count_within, check_range};
use crate::{Error, limits};

/// One revolution a minute, in rad/s.
pub(crate) const RPM: f32 = TAU / 60.0;

/// An engine and its clutch. It never stalls: the clutch lets go as the engine slows to idle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Engine {
    /// At full throttle, in N·m by rpm. The default peaks with 250 at 4,500.
    pub torque: Curve,
    /// In kg·m². The default is 0.15.
    pub inertia: f32,
    /// The default is 900.
    pub idle_rpm: f32,
    /// Where the limiter cuts in. The default is 6,500.
    pub max_rpm: f32,
    /// The torque with which it brakes at that speed with the throttle shut, in N·m. The default is 50.
    pub drag: f32,
    /// The most that the clutch passes on, in N·m. The default is 400.
    pub clutch_torque: f32,
}

/// Each ratio is the turns of the engine for one of the next shaft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gearbox {
    /// Of the forward gears, from the first. The default has five, from 3.2 to 0.9.
    pub ratios: Vec<f32>,
    /// Of reverse, without a sign. The default is 3.2.
    pub reverse: f32,
    /// Between the gearbox and the wheels. The default is 4.
    pub final_drive: f32,
    /// For how many seconds a change of gear interrupts the drive. The default is 0.2.
    pub shift_time: f32,
    /// Whether it changes gear by itself, as it does by default.
    pub is_automatic: bool,
    /// It changes up when the speed over the ground takes this share of the engine's `max_rpm`, up to 0.95. The default
    /// is 0.85.
    pub shift_up: f32,
    /// It changes down under this share. The default is 0.45.
    pub shift_down: f32,
}

/// Limits the slip between two groups of wheels. Without one, wheels share the torque as an open differential does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Differential {
    /// The wheels of each group, by their places in the vehicle's list.
    pub sides: [Vec<u32>; 2],
    /// The most times the faster side's torque that the slower gets, where their shares are equal. The default is 2.5.
    pub bias_ratio: f32,
    /// The torque that it moves across even when none is put in, in N·m. A great one locks it. The default is 0.
    pub preload: f32,
}

/// Which wheels the engine turns. See [`VehicleDef::drive`](super::VehicleDef::drive).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrivenWheels {
    /// Those ahead of the middle.
    Front,
    /// The others.
    Rear,
    /// All of them.
    All,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            torque: Curve::from([[900.0, 200.0], [1800.0, 240.0], [4500.0, 250.0], [6500.0, 210.0]]),
            inertia: 0.15,
            idle_rpm: 900.0,
            max_rpm: 6500.0,
            drag: 50.0,
            clutch_torque: 400.0,
        }
    }
}

impl Engine {
    /// The idle and the greatest speed, in rad/s.
    pub(crate) fn speeds(&self) -> [f32; 2] {
        [self.idle_rpm * RPM, self.max_rpm * RPM]
    }

    pub(super) fn admit(&mut self) -> Result<(), Error> {
        self.torque.admit("the engine's torque", limits::TORQUE)?;
        admit("the engine's inertia", &mut self.inertia, limits::ROTOR_INERTIA)?;
        admit("idle_rpm", &mut self.idle_rpm, limits::RPM)?;
        admit("max_rpm", &mut self.max_rpm, f64::from(self.idle_rpm) + 1.0..=*limits::RPM.end())?;
        admit("the engine's drag", &mut self.drag, limits::TORQUE)?;
        admit("clutch_torque", &mut self.clutch_torque, limits::TORQUE)
    }
}

impl Default for Gearbox {
    fn default() -> Self {
        Self {
            ratios: vec![3.2, 2.1, 1.5, 1.15, 0.9],
            reverse: 3.2,
            final_drive: 4.0,
            shift_time: 0.2,
            is_automatic: true,
            shift_up: 0.85,
            shift_down: 0.45,
        }
    }
}

impl Gearbox {
    /// From the engine to the wheels: negative in reverse, and zero in neutral.
    pub(crate) fn ratio(&self, gear: i32) -> f32 {
        self.final_drive
            * match gear {
                ..0 => -self.reverse,
                0 => 0.0,
                _ => self.ratios[gear as usize - 1],
            }
    }

    pub(crate) fn top_gear(&self) -> i32 {
        self.ratios.len() as i32
    }

    pub(crate) fn check_gear(&self, gear: i32) -> Result<(), Error> {
        check_range("gear", gear, -1.0..=self.top_gear().into())
    }

    pub(super) fn admit(&mut self) -> Result<(), Error> {
        check_range("the number of ratios", self.ratios.len() as f64, limits::GEARS)?;
        self.ratios.iter_mut().try_for_each(|ratio| admit("one of the ratios", ratio, limits::RATIO))?;
        admit("the ratio of reverse", &mut self.reverse, limits::RATIO)?;
        admit("final_drive", &mut self.final_drive, limits::RATIO)?;
        admit("shift_time", &mut self.shift_time, limits::DELAY)?;
        admit("shift_up", &mut self.shift_up, 0.0..=0.95)?;
        admit("shift_down", &mut self.shift_down, 0.0..=self.shift_up.into())
    }
}

impl Differential {
    /// Between two wheels, or between two axles.
    pub fn new(first: impl IntoIterator<Item = u32>, second: impl IntoIterator<Item = u32>) -> Self {
        Self { sides: [first.into_iter().collect(), second.into_iter().collect()], bias_ratio: 2.5, preload: 0.0 }
    }

    pub(super) fn admit(&mut self, wheels: usize) -> Result<(), Error> {
        self.sides.iter().try_for_each(|side| check_count_within("wheels on a side", side.len(), limits::WHEELS))?;
        check_wheels(&self.sides.concat(), wheels)?;
        if self.sides.iter().any(Vec::is_empty) {
            return Err(Error::NoWheels { of: "a side of a differential" });
        }
        admit("bias_ratio", &mut self.bias_ratio, limits::BIAS_RATIO)?;
        admit("preload", &mut self.preload, limits::TORQUE)
    }
}

/// Refuses a list that names a wheel twice, or one that the vehicle lacks.
pub(super) fn check_wheels(named: &[u32], count: usize) -> Result<(), Error> {
    named.iter().enumerate().try_for_each(|(place, &wheel)| match () {
        () if wheel as usize >= count => Err(Error::NoSuchWheel { wheel, count }),
        () if named[..place].contains(&wheel) => Err(Error::RepeatedWheel { wheel }),
        () => Ok(()),
    })
}
