//! A vehicle's curves, gears, anti-roll bars and differentials.

use samestep::vehicle::{AntiRollBar, Curve, Differential, VehicleDef};

use super::{SstVehicleDef, change};
use crate::prelude::*;

/// One of a vehicle's curves.
#[repr(u32)]
pub enum SstCurve {
    /// The engine's at full throttle, in N m by rpm. It belongs to no wheel.
    Torque = 0,
    /// A tyre's grip by slip ratio.
    Along = 1,
    /// A tyre's grip by slip angle, in radians.
    Across = 2,
}
choice!(SstCurve { Torque, Along, Across });

/// A point of a curve. They come in rising order of x, and straight lines join them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstCurvePoint {
    pub x: f32,
    pub y: f32,
}

/// A spring between two wheels, which resists one rising more than the other.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstAntiRollBar {
    /// By their places in the vehicle's list.
    pub wheels: [u32; 2],
    /// In N for each metre between their heights.
    pub stiffness: f32,
}
mirror!(SstAntiRollBar = AntiRollBar { wheels, stiffness } from AntiRollBar::new([0; 2], 0.0));

/// Limits the slip between two groups of wheels.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstDifferential {
    /// For each group, a bit for each of its wheels.
    pub sides: [u64; 2],
    /// The most times the faster side's torque that the slower gets. 2.5 is usual.
    pub bias_ratio: f32,
    /// The torque that it moves across even when none is put in, in N m.
    pub preload: f32,
}

impl Mirror for SstDifferential {
    type Engine = Differential;

    fn import(self) -> Outcome<Differential> {
        let [first, second] = self.sides.map(|side| (0..u64::BITS).filter(move |wheel| side >> wheel & 1 == 1));
        let mut differential = Differential::new(first, second);
        (differential.bias_ratio, differential.preload) = (self.bias_ratio, self.preload);
        Ok(differential)
    }

    fn export(Differential { sides, bias_ratio, preload, .. }: Differential) -> Self {
        let sides = sides.map(|side| side.iter().fold(0, |bits, &wheel| bits | 1_u64.unbounded_shl(wheel)));
        Self { sides, bias_ratio, preload }
    }
}

fn curve_of(vehicle: &mut VehicleDef, curve: Tag<SstCurve>, wheel: usize) -> Outcome<&mut Curve> {
    Ok(match curve.get()? {
        SstCurve::Torque => &mut vehicle.engine.torque,
        SstCurve::Along => &mut nth(&mut vehicle.wheels, wheel, "wheel")?.tyre.along,
        SstCurve::Across => &mut nth(&mut vehicle.wheels, wheel, "wheel")?.tyre.across,
    })
}

/// The points of a curve.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_curve(
    vehicle: Ref<SstVehicleDef>,
    curve: Tag<SstCurve>,
    wheel: usize,
    points: Out<SstCurvePoint>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| {
        let mut vehicle = vehicle.cloned()?;
        let curve = curve_of(&mut vehicle, curve, wheel)?;
        points.fill(capacity, count, curve.points().iter().map(|&[x, y]| SstCurvePoint { x, y }))
    })
}

/// Replaces a curve.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_set_curve(
    vehicle: Mut<SstVehicleDef>,
    curve: Tag<SstCurve>,
    wheel: usize,
    points: In<SstCurvePoint>,
    count: usize,
) -> SstStatus {
    change(vehicle, |vehicle| {
        *curve_of(vehicle, curve, wheel)? = points.to_vec(count)?.into_iter().map(|it| [it.x, it.y]).into();
        Ok(())
    })
}

/// The ratios of the forward gears, from the first.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_gears(
    vehicle: Ref<SstVehicleDef>,
    ratios: Out<f32>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| ratios.fill(capacity, count, vehicle.cloned()?.gearbox.ratios))
}

/// Replaces the forward gears.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_set_gears(vehicle: Mut<SstVehicleDef>, ratios: In<f32>, count: usize) -> SstStatus {
    change(vehicle, |vehicle| ratios.to_vec(count).map(|all| vehicle.gearbox.ratios = all))
}

/// Its anti-roll bars.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_anti_roll_bars(
    vehicle: Ref<SstVehicleDef>,
    bars: Out<SstAntiRollBar>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| bars.fill(capacity, count, vehicle.cloned()?.anti_roll_bars.into_iter().map(SstAntiRollBar::export)))
}

/// Replaces its anti-roll bars.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_set_anti_roll_bars(
    vehicle: Mut<SstVehicleDef>,
    bars: In<SstAntiRollBar>,
    count: usize,
) -> SstStatus {
    change(vehicle, |vehicle| import_all(bars, count).map(|all| vehicle.anti_roll_bars = all))
}

/// Its differentials.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_differentials(
    vehicle: Ref<SstVehicleDef>,
    differentials: Out<SstDifferential>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| {
        let all = vehicle.cloned()?.differentials;
        differentials.fill(capacity, count, all.into_iter().map(SstDifferential::export))
    })
}

/// Replaces its differentials. Without one, wheels share the torque as an open differential does.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_set_differentials(
    vehicle: Mut<SstVehicleDef>,
    differentials: In<SstDifferential>,
    count: usize,
) -> SstStatus {
    change(vehicle, |vehicle| import_all(differentials, count).map(|all| vehicle.differentials = all))
}
