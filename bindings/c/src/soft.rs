//! The description of a soft body.

use samestep::math::Vec3;
use samestep::soft::SoftDef;

use crate::prelude::*;

/// Particles of equal mass, and what holds them together. It is checked when a body is given it.
pub enum SstSoftDef {}
object!(SstSoftDef = SoftDef);

/// What a soft body is made of. Read it from a description, change it and set it again. Each compliance is the inverse
/// of a stiffness, so 0 is as stiff as the solver can make it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstSoftTuning {
    pub size: u32,
    /// The compliance of each edge, in m/N.
    pub stretch: f32,
    /// That of each diagonal. Unless it is set, it suits the mass.
    pub shear: SstOptionalFloat,
    /// That of each fold, in rad/(N m). Unless it is set, folds are limp.
    pub bend: SstOptionalFloat,
    /// That of each tetrahedron's volume, in 1/Pa.
    pub volume: f32,
    /// Fills a closed surface with air, at this much over the atmosphere's pressure, in Pa.
    pub pressure: SstOptionalFloat,
    /// How far it keeps from rigid bodies, in metres.
    pub radius: f32,
    pub friction: f32,
    /// The rate at which it loses all motion but that of a rigid body, in 1/s.
    pub damping: f32,
    /// Its drag coefficient in air.
    pub air_drag: f32,
    /// About how often it is solved, in hertz.
    pub rate: f32,
    /// Whether each particle is kept within reach of its nearest pin.
    pub tethers: SstBool,
}
mirror!(SstSoftTuning = SoftDef {
    stretch, shear, bend, volume, pressure, radius, friction, damping, air_drag, rate, tethers
} from SoftDef::new([Vec3::ZERO; 0]), with size: 0);

/// One of a soft body's lists of particles, by their places.
#[repr(u32)]
pub enum SstSoftList {
    /// Pairs that keep their distance.
    Edges = 0,
    /// Pairs that keep it more loosely, across a cloth's weave.
    Diagonals = 1,
    /// Threes that make its surface, counter-clockwise as seen from outside.
    Triangles = 2,
    /// Fours that keep their volume.
    Tetrahedra = 3,
}
choice!(SstSoftList { Edges, Diagonals, Triangles, Tetrahedra });

fn groups<const N: usize>(indices: In<u32>, count: usize) -> Outcome<Vec<[u32; N]>> {
    if !count.is_multiple_of(N) {
        return Err(Failure::argument(format!("{count} indices do not make groups of {N}")));
    }
    indices.cast().to_vec(count / N)
}

/// Particles that nothing joins yet, `stride` bytes apart.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_new(
    particles: In<SstVec3>,
    stride: usize,
    count: usize,
    soft: New<SstSoftDef>,
) -> SstStatus {
    soft.build(|| Ok(SoftDef::new(particles.strided(stride, count)?)))
}

/// A straight rope of so many particles.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_rope(from: SstVec3, to: SstVec3, particles: u32, soft: New<SstSoftDef>) -> SstStatus {
    soft.create(|| SoftDef::rope(from, to, particles))
}

/// A level sheet along x and z, centred on the origin. Its particles go row by row from -z, and each row from -x.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_cloth(
    width: f32,
    length: f32,
    columns: u32,
    rows: u32,
    soft: New<SstSoftDef>,
) -> SstStatus {
    soft.create(|| SoftDef::cloth([width, length], [columns, rows]))
}

/// A ball that is filled with air. It has 42 particles at a detail of 1, 162 at 2, and 642 at 3.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_ball(radius: f32, detail: u32, soft: New<SstSoftDef>) -> SstStatus {
    soft.create(|| SoftDef::ball(radius, detail))
}

/// A box of tetrahedra, centred on the origin, with so many particles along each axis.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_block(
    edges: SstVec3,
    along_x: u32,
    along_y: u32,
    along_z: u32,
    soft: New<SstSoftDef>,
) -> SstStatus {
    soft.create(|| SoftDef::block(edges, [along_x, along_y, along_z]))
}

/// A skin of triangles, each of three `indices`, with an edge along each of their sides.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_surface(
    vertices: In<SstVec3>,
    stride: usize,
    vertex_count: usize,
    indices: In<u32>,
    triangle_count: usize,
    soft: New<SstSoftDef>,
) -> SstStatus {
    soft.build(|| Ok(SoftDef::surface(vertices.strided(stride, vertex_count)?, indices.cast().to_vec(triangle_count)?)))
}

/// A solid of tetrahedra, each of four `indices`. Its surface is the faces that no two share.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_solid(
    vertices: In<SstVec3>,
    stride: usize,
    vertex_count: usize,
    indices: In<u32>,
    tetrahedron_count: usize,
    soft: New<SstSoftDef>,
) -> SstStatus {
    soft.build(|| {
        Ok(SoftDef::solid(vertices.strided(stride, vertex_count)?, indices.cast().to_vec(tetrahedron_count)?))
    })
}

/// A copy of what a soft body was made from, with the triangles to draw.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_of(view: View, body: SstBodyId, soft: New<SstSoftDef>) -> SstStatus {
    soft.build(|| view.with(|state| Ok(state.soft_body(body.into())?.def().clone())))
}

/// Frees a description. Soft bodies keep what they need of it.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_free(soft: Mut<SstSoftDef>) -> SstStatus {
    soft.free()
}

/// What it is made of.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_tuning(soft: Ref<SstSoftDef>, tuning: Out<SstSoftTuning>) -> SstStatus {
    call(|| tuning.put_record(SstSoftTuning::export(soft.cloned()?)))
}

/// Changes what it is made of.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_set_tuning(soft: Mut<SstSoftDef>, tuning: In<SstSoftTuning>) -> SstStatus {
    call(|| {
        let mut soft = soft.write()?;
        let tuning = tuning.record_over(SstSoftTuning::export(soft.clone()))?;
        // Importing it first leaves nothing half set.
        tuning.import().and_then(|_| tuning.write_to(&mut soft))
    })
}

/// Where each particle is at rest.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_particles(
    soft: Ref<SstSoftDef>,
    particles: Out<SstVec3>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| particles.fill_strided(stride, capacity, count, soft.read()?.particles.iter().copied()))
}

/// One of its lists. The counts are of indices.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_list(
    soft: Ref<SstSoftDef>,
    list: Tag<SstSoftList>,
    indices: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| {
        let soft = soft.read()?;
        let all = match list.get()? {
            SstSoftList::Edges => soft.edges.as_flattened(),
            SstSoftList::Diagonals => soft.diagonals.as_flattened(),
            SstSoftList::Triangles => soft.triangles.as_flattened(),
            SstSoftList::Tetrahedra => soft.tetrahedra.as_flattened(),
        };
        indices.fill(capacity, count, all.iter().copied())
    })
}

/// Replaces one of its lists with `count` indices.
#[unsafe(no_mangle)]
pub extern "C" fn sst_soft_def_set_list(
    soft: Mut<SstSoftDef>,
    list: Tag<SstSoftList>,
    indices: In<u32>,
    count: usize,
) -> SstStatus {
    call(|| {
        let mut soft = soft.write()?;
        match list.get()? {
            SstSoftList::Edges => soft.edges = groups(indices, count)?,
            SstSoftList::Diagonals => soft.diagonals = groups(indices, count)?,
            SstSoftList::Triangles => soft.triangles = groups(indices, count)?,
            SstSoftList::Tetrahedra => soft.tetrahedra = groups(indices, count)?,
        }
        Ok(())
    })
}
