//! Reading vehicles.

use samestep::{Vehicle, Wheel};

use crate::prelude::*;
use crate::shapes::SstTriangleTag;
use crate::vehicles::SstControls;

/// A vehicle, as its last step left it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstVehicleState {
    pub size: u32,
    /// Forwards over what its wheels stand on, in m/s.
    pub speed: f32,
    pub rpm: f32,
    /// The one that it is in or is changing to. Reverse is -1, and neutral 0.
    pub gear: i32,
    pub is_shifting: SstBool,
}

impl From<Vehicle<'_>> for SstVehicleState {
    fn from(it: Vehicle<'_>) -> Self {
        Self { size: 0, speed: it.speed(), rpm: it.rpm(), gear: it.gear(), is_shifting: it.is_shifting().into() }
    }
}

/// A wheel, as its last step left it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstWheelState {
    pub size: u32,
    /// Whether it is on the ground. Otherwise `collider`, `point`, `normal` and `tag` mean nothing.
    pub is_touching: SstBool,
    /// Of its hub, in the world. Its axle is its own x axis.
    pub position: SstPosition,
    pub rotation: SstQuat,
    /// The same in the chassis, for drawing it with a chassis that is interpolated.
    pub local_position: SstVec3,
    pub local_rotation: SstQuat,
    /// Of its spring, in metres.
    pub compression: f32,
    /// To the right, in radians.
    pub steering: f32,
    /// Forwards, in rad/s.
    pub spin: f32,
    /// Along the ground's normal, in N.
    pub load: f32,
    /// How much faster than the ground its tread goes, as a share of the ground's speed.
    pub slip_ratio: f32,
    /// How far to the right of its own line it is going, in radians.
    pub slip_angle: f32,
    pub collider: SstColliderId,
    pub point: SstPosition,
    /// Out of the ground.
    pub normal: SstVec3,
    /// Of the triangle, or zeros if the collider has none.
    pub tag: SstTriangleTag,
}

impl From<Wheel<'_>> for SstWheelState {
    fn from(wheel: Wheel<'_>) -> Self {
        let contact = wheel.contact().map_or_else(Self::default, |it| Self {
            is_touching: true.into(),
            collider: it.collider.into(),
            point: it.point.into(),
            normal: it.normal.into(),
            tag: Mirror::export(it.tag),
            ..Self::default()
        });
        Self {
            position: wheel.position().into(),
            rotation: wheel.rotation().into(),
            local_position: wheel.local_position().into(),
            local_rotation: wheel.local_rotation().into(),
            compression: wheel.compression(),
            steering: wheel.steering(),
            spin: wheel.spin(),
            load: wheel.load(),
            slip_ratio: wheel.slip_ratio(),
            slip_angle: wheel.slip_angle(),
            ..contact
        }
    }
}

/// The state of a vehicle.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_state(view: View, body: SstBodyId, output: Out<SstVehicleState>) -> SstStatus {
    inspect(view, |state| output.put_record(state.vehicle(body.into())?))
}

/// The controls that a vehicle holds.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_controls(view: View, body: SstBodyId, controls: Out<SstControls>) -> SstStatus {
    inspect(view, |state| controls.put_record(SstControls::export(state.vehicle(body.into())?.controls())))
}

/// A vehicle's wheels, in the order of its description.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_wheels(
    view: View,
    body: SstBodyId,
    wheels: Out<SstWheelState>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| wheels.fill_records(stride, capacity, count, state.vehicle(body.into())?.wheels()))
}
