//! Reading bodies, one by one and in bulk.

use std::ffi::c_char;

use samestep::math::Pose;
use samestep::{Body, BodyId, Snapshot};

use crate::bodies::{SstBodyKind, SstLocks};
use crate::materials::SstWater;
use crate::prelude::*;

/// Which bodies to list. They come in the order of their ids.
#[repr(u32)]
pub enum SstBodies {
    All = 0,
    /// Those whose poses may differ from those before the last step: what a renderer must update.
    Moved = 1,
    /// Those that are awake, or that a command has changed.
    Awake = 2,
}
choice!(SstBodies { All, Moved, Awake });

/// Where a body is, and how it is turned.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstPose {
    pub body: SstBodyId,
    /// Of its origin.
    pub position: SstPosition,
    pub rotation: SstQuat,
}

impl SstPose {
    pub fn new(body: BodyId, pose: Pose) -> Self {
        Self { body: body.into(), position: pose.position.into(), rotation: pose.rotation.into() }
    }
}

impl From<Body<'_>> for SstPose {
    fn from(body: Body<'_>) -> Self {
        Self::new(body.id(), body.pose())
    }
}

/// A body, as it is now.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstBodyState {
    pub size: u32,
    pub kind: Tag<SstBodyKind>,
    pub id: SstBodyId,
    /// Of its origin.
    pub position: SstPosition,
    pub rotation: SstQuat,
    /// Of its centre of mass, in m/s.
    pub velocity: SstVec3,
    /// About the world's axes, in rad/s.
    pub angular_velocity: SstVec3,
    pub centre_of_mass: SstPosition,
    /// In kg, or zero for a static or kinematic body.
    pub mass: f32,
    pub locks: SstLocks,
    pub is_enabled: SstBool,
    pub is_asleep: SstBool,
    /// Whether it has stopped at the edge of the world.
    pub is_frozen: SstBool,
    /// Whether it is a character that stands on the ground.
    pub is_grounded: SstBool,
    pub is_vehicle: SstBool,
    pub has_water: SstBool,
    pub user_data: u64,
}

impl From<Body<'_>> for SstBodyState {
    fn from(body: Body<'_>) -> Self {
        Self {
            size: 0,
            kind: Mirror::export(body.kind()),
            id: body.id().into(),
            position: body.position().into(),
            rotation: body.rotation().into(),
            velocity: body.velocity().into(),
            angular_velocity: body.angular_velocity().into(),
            centre_of_mass: body.centre_of_mass().into(),
            mass: body.mass(),
            locks: Mirror::export(body.locks()),
            is_enabled: body.is_enabled().into(),
            is_asleep: body.is_asleep().into(),
            is_frozen: body.is_frozen().into(),
            is_grounded: body.is_grounded().into(),
            is_vehicle: body.vehicle().is_some().into(),
            has_water: body.water().is_some().into(),
            user_data: body.user_data(),
        }
    }
}

fn bodies(state: &Snapshot, which: Tag<SstBodies>) -> Outcome<Box<dyn Iterator<Item = Body<'_>> + '_>> {
    Ok(match which.get()? {
        SstBodies::All => Box::new(state.bodies()),
        SstBodies::Moved => Box::new(state.moved_bodies()),
        SstBodies::Awake => Box::new(state.awake_bodies()),
    })
}

/// The poses of many bodies. They are written `stride` bytes apart, and the bytes between are left alone.
#[unsafe(no_mangle)]
pub extern "C" fn sst_poses(
    view: View,
    which: Tag<SstBodies>,
    poses: Out<SstPose>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| poses.fill_strided(stride, capacity, count, bodies(state, which)?))
}

/// The states of many bodies.
#[unsafe(no_mangle)]
pub extern "C" fn sst_body_states(
    view: View,
    which: Tag<SstBodies>,
    states: Out<SstBodyState>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| states.fill_records(stride, capacity, count, bodies(state, which)?))
}

/// The state of one body.
#[unsafe(no_mangle)]
pub extern "C" fn sst_body_state(view: View, body: SstBodyId, output: Out<SstBodyState>) -> SstStatus {
    inspect(view, |state| output.put_record(state.body(body.into())?))
}

/// The velocity of the point of a body that is at a place in the world, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn sst_body_velocity_at(
    view: View,
    body: SstBodyId,
    point: SstPosition,
    velocity: Out<SstVec3>,
) -> SstStatus {
    inspect(view, |state| velocity.put(state.body(body.into())?.velocity_at(point)))
}

/// A body's name, which is empty unless it was given one.
#[unsafe(no_mangle)]
pub extern "C" fn sst_body_name(
    view: View,
    body: SstBodyId,
    text: Out<c_char>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| text.fill_text(capacity, count, state.body(body.into())?.name()))
}

/// A hash of all of a body but its id and its contacts.
#[unsafe(no_mangle)]
pub extern "C" fn sst_body_hash(view: View, body: SstBodyId, hash: Out<SstHash>) -> SstStatus {
    inspect(view, |state| hash.put(state.body(body.into())?.hash()))
}

/// The water that fills a body's sensors, or `SST_WRONG_KIND` if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn sst_body_water(view: View, body: SstBodyId, water: Out<SstWater>) -> SstStatus {
    inspect(view, |state| {
        let body = state.body(body.into())?;
        let dry = || Failure::new(SstStatus::WrongKind, format!("{} holds no water", body.id()));
        water.put_record(SstWater::export(body.water().ok_or_else(dry)?))
    })
}
