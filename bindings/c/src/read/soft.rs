//! Reading soft bodies.

use samestep::SoftBody;
use samestep::soft::Pin;

use crate::prelude::*;

/// A soft body, as it is now.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstSoftState {
    pub size: u32,
    pub particle_count: u32,
    /// The velocity of the air round it, in m/s.
    pub wind: SstVec3,
    /// What its triangles enclose, in m^3, if they are closed.
    pub volume: f32,
}

impl From<SoftBody<'_>> for SstSoftState {
    fn from(soft: SoftBody<'_>) -> Self {
        Self { size: 0, particle_count: soft.vertices().len() as u32, wind: soft.wind().into(), volume: soft.volume() }
    }
}

/// A particle that is pinned.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstPin {
    /// What holds it, or `SST_NONE` for the world.
    pub holder: SstBodyId,
    pub particle: u32,
}

impl From<(u32, Pin)> for SstPin {
    fn from((particle, pin): (u32, Pin)) -> Self {
        Self { holder: if let Pin::Body(body) = pin { body.into() } else { SstBodyId(SST_NONE) }, particle }
    }
}

/// Something that each particle has.
#[repr(u32)]
pub enum SstParticleData {
    /// From the body's position, along the world's axes: ready to draw with that translation alone.
    Offsets = 0,
    /// Of unit length, or zero for a particle that is in no triangle.
    Normals = 1,
    /// In m/s.
    Velocities = 2,
}
choice!(SstParticleData { Offsets, Normals, Velocities });

/// The state of a soft body.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_state(view: View, body: SstBodyId, output: Out<SstSoftState>) -> SstStatus {
    inspect(view, |state| output.put_record(state.soft_body(body.into())?))
}

/// A vector for each particle. They are written `stride` bytes apart, so they can go straight into a vertex buffer.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_particles(
    view: View,
    body: SstBodyId,
    data: Tag<SstParticleData>,
    vectors: Out<SstVec3>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| {
        let (soft, mut all) = (state.soft_body(body.into())?, Vec::new());
        match data.get()? {
            SstParticleData::Offsets => all.extend(soft.vertices()),
            SstParticleData::Normals => soft.normals(&mut all),
            SstParticleData::Velocities => all.extend(soft.velocities()),
        }
        vectors.fill_strided(stride, capacity, count, all)
    })
}

/// Where one particle is in the world.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_position(
    view: View,
    body: SstBodyId,
    particle: u32,
    position: Out<SstPosition>,
) -> SstStatus {
    inspect(view, |state| position.put(state.soft_body(body.into())?.position(particle)?))
}

/// The particles that are pinned, in order.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_pins(
    view: View,
    body: SstBodyId,
    pins: Out<SstPin>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| pins.fill(capacity, count, state.soft_body(body.into())?.pins()))
}
