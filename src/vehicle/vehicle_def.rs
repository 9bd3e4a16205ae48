//! The description of all that makes a body a vehicle.

use serde::{Deserialize, Serialize};

use super::drivetrain::check_wheels;
use super::{Differential, DrivenWheels, Engine, Gearbox, VehicleDefinition, WheelDef};
use crate::error::{admit, check_count_within};
use crate::math::Real;
use crate::{Error, Filter, limits};

/// Wheels, and what drives, steers and brakes them. Its numbers are checked when a body is
/// [given](crate::World::set_vehicle) it. Start from a [preset](super::Preset), or from the wheels:
///
/// ```
/// use samestep::vehicle::{DrivenWheels, VehicleDef, WheelDef};
///
/// let wheels = [[0.0, -0.1, -1.2], [-0.7, -0.1, 1.0], [0.7, -0.1, 1.0]].map(|hub| WheelDef::new(hub, 0.3));
/// let mut trike = VehicleDef::new(wheels).drive(DrivenWheels::Rear);
/// trike.wheels[0].steering = 0.6;
/// trike.gearbox.is_automatic = false;
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
#[non_exhaustive]
pub struct VehicleDef {
    /// From 1 to 64. A *front* wheel is ahead of the middle between the foremost and the hindmost.
    pub wheels: Vec<WheelDef>,
    /// There are none by default.
    pub anti_roll_bars: Vec<AntiRollBar>,
    /// It turns the wheels that have a [`drive`](WheelDef::drive).
    pub engine: Engine,
    /// Between the engine and the wheels.
    pub gearbox: Gearbox,
    /// There are none by default.
    pub differentials: Vec<Differential>,
    /// How the steering answers the driver.
    pub steering: Steering,
    /// What slows the wheels.
    pub brakes: Brakes,
    /// If it runs on tracks.
    pub tracks: Option<Tracks>,
    /// If it leans and balances, as a motorcycle does.
    pub balance: Option<Balance>,
    /// Which colliders the wheels stand on, unless those that the chassis's first collider meets.
    pub filter: Option<Filter>,
}

/// A spring between two wheels, which resists one rising more than the other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AntiRollBar {
    /// By their places in the vehicle's list.
    pub wheels: [u32; 2],
    /// In N for each metre between their heights.
    pub stiffness: f32,
}

/// How the steering answers the driver. The wheels of an axle turn about one point, so the inner one turns further.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Steering {
    /// The seconds from straight ahead to full lock. The default is 0.25.
    pub time: f32,
    /// At speed, full steering asks for no more sideways acceleration than this, in m/s², unless it catches a slide. By
    /// default there is no such limit.
    pub cornering: Option<f32>,
}

/// Each torque is the sum for all of its wheels, in N·m.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Brakes {
    /// Of the foot brake. The default is 7,000.
    pub torque: f32,
    /// The share of that on the front wheels. The default is 0.65.
    pub front_bias: f32,
    /// On the rear wheels. The default is 4,000.
    pub handbrake: f32,
    /// Whether the foot brake eases off before a wheel locks, above walking pace. By default it does not.
    pub anti_lock: bool,
}

/// Joins the unsteered wheels of each side into a track. Steering makes one track faster than the other, whatever the
/// engine does, so the vehicle can turn on the spot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tracks {
    /// How much faster the outer track goes at full steering, in m/s.
    pub speed: f32,
    /// The most force with which each track is made to, in N.
    pub force: f32,
}

/// A rider, who leans the vehicle as far as its turn calls for and holds it there. One that is knocked flat stays down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Balance {
    /// In radians. The default is 0.9, about 52°.
    pub max_lean: f32,
    /// How quickly the lean follows, in hertz. The default is 2.5.
    pub frequency: f32,
}

impl AntiRollBar {
    /// A bar between two wheels.
    pub fn new(wheels: [u32; 2], stiffness: f32) -> Self {
        Self { wheels, stiffness }
    }
}

impl Default for Steering {
    fn default() -> Self {
        Self { time: 0.25, cornering: None }
    }
}

impl Default for Brakes {
    fn default() -> Self {
        Self { torque: 7000.0, front_bias: 0.65, handbrake: 4000.0, anti_lock: false }
    }
}

impl Tracks {
    /// Tracks that steer with this speed and force.
    pub fn new(speed: f32, force: f32) -> Self {
        Self { speed, force }
    }
}

impl Default for Balance {
    fn default() -> Self {
        Self { max_lean: 0.9, frequency: 2.5 }
    }
}

impl VehicleDef {
    /// These wheels, with an engine and brakes that suit a car of 1,500 kg.
    pub fn new(wheels: impl IntoIterator<Item = WheelDef>) -> Self {
        Self {
            wheels: wheels.into_iter().collect(),
            anti_roll_bars: Vec::new(),
            engine: Engine::default(),
            gearbox: Gearbox::default(),
            differentials: Vec::new(),
            steering: Steering::default(),
            brakes: Brakes::default(),
            tracks: None,
            balance: None,
            filter: None,
        }
    }

    /// Shares the torque equally among some of the wheels. The differentials become one between the left and the right
    /// at each driven end, and one between the ends.
    pub fn drive(mut self, drive: DrivenWheels) -> Self {
        let middle = self.middle();
        // For the rear and the front, the driven wheels on the left, on the right and in between.
        let mut ends: [[Vec<u32>; 3]; 2] = Default::default();
        for (index, wheel) in (0..).zip(&mut self.wheels) {
            let (is_front, x) = (wheel.position.z < middle, wheel.position.x);
            let is_driven = drive == DrivenWheels::All || is_front == (drive == DrivenWheels::Front);
            wheel.drive = is_driven.into();
            ends[usize::from(is_front)][usize::from(x >= 0.0) + usize::from(x == 0.0)]
                .extend(is_driven.then_some(index));
        }
        let across = ends.iter().map(|[left, right, _]| Differential::new(left.clone(), right.clone()));
        let all = across.chain([Differential::new(ends[0].concat(), ends[1].concat())]);
        self.differentials = all.filter(|differential| !differential.sides.iter().any(Vec::is_empty)).collect();
        self
    }

    /// Whether a world would accept it.
    ///
    /// # Errors
    /// [`Error::NoWheels`], [`Error::NoSuchWheel`], [`Error::RepeatedWheel`], [`Error::EmptyCurve`],
    /// [`Error::UnsortedCurve`], [`Error::TooMany`], or [`Error::OutOfRange`] for a number outside its limits.
    pub fn check(&self) -> Result<(), Error> {
        VehicleDefinition::new(self.clone()).map(drop)
    }

    /// The least and the greatest coordinate of the wheels along an axis.
    pub(super) fn span(&self, axis: usize) -> [f32; 2] {
        let each = self.wheels.iter().map(|wheel| wheel.position[axis]);
        each.fold([f32::MAX, f32::MIN], |[least, most], next| [next.lesser(least), next.greater(most)])
    }

    /// The z under which a wheel is a front one.
    pub(super) fn middle(&self) -> f32 {
        let [front, back] = self.span(2);
        0.5 * (front + back)
    }

    /// The description as the state holds it, if it is within the limits.
    pub(super) fn checked(mut self) -> Result<Self, Error> {
        let count = self.wheels.len();
        check_count_within("wheels", count, limits::WHEELS)?;
        check_count_within("anti-roll bars", self.anti_roll_bars.len(), limits::WHEELS)?;
        check_count_within("differentials", self.differentials.len(), limits::WHEELS)?;
        if count == 0 {
            return Err(Error::NoWheels { of: "the vehicle" });
        }
        self.wheels.iter_mut().try_for_each(WheelDef::admit)?;
        for bar in &mut self.anti_roll_bars {
            check_wheels(&bar.wheels, count)?;
            admit("an anti-roll bar's stiffness", &mut bar.stiffness, limits::TORQUE)?;
        }
        self.engine.admit()?;
        self.gearbox.admit()?;
        self.differentials.iter_mut().try_for_each(|differential| differential.admit(count))?;
        admit("the steering's time", &mut self.steering.time, limits::DELAY)?;
        self.steering.cornering.iter_mut().try_for_each(|it| admit("cornering", it, 0.0..=limits::GRAVITY))?;
        admit("the brakes' torque", &mut self.brakes.torque, limits::TORQUE)?;
        admit("front_bias", &mut self.brakes.front_bias, 0.0..=1.0)?;
        admit("the torque of the handbrake", &mut self.brakes.handbrake, limits::TORQUE)?;
        if let Some(Tracks { speed, force }) = &mut self.tracks {
            admit("the tracks' speed", speed, 0.0..=limits::SPEED.into())?;
            admit("the tracks' force", force, limits::TORQUE)?;
        }
        if let Some(Balance { max_lean, frequency }) = &mut self.balance {
            admit("max_lean", max_lean, limits::LEAN)?;
            admit("the balance's frequency", frequency, limits::VEHICLE_FREQUENCY)?;
        }
        self.filter.iter().try_for_each(Filter::check)?;
        Ok(self)
    }
}
