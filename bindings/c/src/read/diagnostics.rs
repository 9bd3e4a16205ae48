//! Debug lines, and what the last step cost.

use samestep::{DebugLayer, DebugLine, Memory, World};

use crate::prelude::*;

/// What to draw.
#[repr(u32)]
pub enum SstDebugLayer {
    /// The outline of each collider that is switched on.
    Shapes = 0,
    /// Each body's bounding box.
    Boxes = 1,
    /// The normal at each point of the awake contacts.
    Contacts = 2,
    /// The axes of each dynamic body, at its centre of mass.
    Centres = 3,
    /// The frames and limits of each joint.
    Joints = 4,
    /// The rim and the travel of each wheel.
    Wheels = 5,
    /// The edges of each soft body.
    SoftBodies = 6,
    /// The surface of the water in each sensor.
    Water = 7,
}
choice!(SstDebugLayer = DebugLayer { Shapes, Boxes, Contacts, Centres, Joints, Wheels, SoftBodies, Water });

/// A line to draw.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstDebugLine {
    pub from: SstPosition,
    pub to: SstPosition,
    /// The body that it belongs to, by which to choose a colour.
    pub body: SstBodyId,
}

impl From<DebugLine> for SstDebugLine {
    fn from(line: DebugLine) -> Self {
        Self { from: line.from.into(), to: line.to.into(), body: line.body.into() }
    }
}

/// How much work the last step did. Unlike the state, this may differ between machines.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstStats {
    pub size: u32,
    /// The most threads that a step uses, counting the caller's.
    pub threads: u32,
    /// The bodies that the step moved or checked.
    pub awake_bodies: u64,
    /// The further awake bodies whose results it took from an earlier run of the same tick.
    pub reused_bodies: u64,
    /// The pairs of bodies that the broad phase proposed.
    pub pairs: u64,
    /// The manifolds and the joints that the solver was given.
    pub contacts: u64,
    pub joints: u64,
    /// The joints whose trees were solved exactly.
    pub braced_joints: u64,
    /// The manifolds and joints that were solved one by one.
    pub overflow: u64,
    /// The bodies whose paths were swept again after the solve.
    pub swept_bodies: u64,
    /// How long it took.
    pub seconds: f64,
}

impl From<&World> for SstStats {
    fn from(world: &World) -> Self {
        let stats = world.stats();
        Self {
            size: 0,
            threads: world.threads() as u32,
            awake_bodies: stats.awake_bodies as u64,
            reused_bodies: stats.reused_bodies as u64,
            pairs: stats.pairs as u64,
            contacts: stats.contacts as u64,
            joints: stats.joints as u64,
            braced_joints: stats.braced_joints as u64,
            overflow: stats.overflow as u64,
            swept_bodies: stats.swept_bodies as u64,
            seconds: world.stage_times().iter().map(|(_, time)| time.as_secs_f64()).sum(),
        }
    }
}

/// How long one stage of the last step took.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstStageTime {
    /// Such as "narrow_phase", with a zero after it. The stages may change from one version to the next.
    pub name: [std::ffi::c_char; 32],
    pub seconds: f64,
}

/// The bytes that a state holds. Other snapshots share most of them.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstMemory {
    pub size: u32,
    /// The awake bodies, their contacts and joints, and the events: what keeping one more tick costs.
    pub awake: u64,
    /// Sleeping and static bodies.
    pub resting: u64,
    /// What commands have changed since the last step.
    pub edits: u64,
    /// Masses, colliders, materials and descriptions.
    pub definitions: u64,
    /// Hulls, meshes and heightfields.
    pub geometry: u64,
}

impl From<Memory> for SstMemory {
    fn from(it: Memory) -> Self {
        let [awake, resting, edits, definitions, geometry] =
            [it.awake, it.resting, it.edits, it.definitions, it.geometry].map(|bytes| bytes as u64);
        Self { size: 0, awake, resting, edits, definitions, geometry }
    }
}

/// Every line of a layer. They are written `stride` bytes apart.
#[unsafe(no_mangle)]
pub extern "C" fn sst_debug_lines(
    view: View,
    layer: Tag<SstDebugLayer>,
    lines: Out<SstDebugLine>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| {
        let mut all = Vec::new();
        state.debug_lines(layer.import()?, |line| all.push(line));
        lines.fill_strided(stride, capacity, count, all)
    })
}

/// The counts of the last step. The view must not be a snapshot, which has none.
#[unsafe(no_mangle)]
pub extern "C" fn sst_stats(view: View, stats: Out<SstStats>) -> SstStatus {
    call(|| view.with_world(|world| stats.put_record(world)))
}

/// The stages of the last step, in their order. The view must not be a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn sst_stage_times(
    view: View,
    times: Out<SstStageTime>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| {
        view.with_world(|world| {
            let all = world.stage_times().iter().map(|(stage, time)| {
                let mut name = [0; 32];
                name[..31].iter_mut().zip(stage.bytes()).for_each(|(to, byte)| *to = byte as _);
                SstStageTime { name, seconds: time.as_secs_f64() }
            });
            times.fill(capacity, count, all)
        })
    })
}

/// Counts a state's memory. This visits every body and collider.
#[unsafe(no_mangle)]
pub extern "C" fn sst_memory(view: View, memory: Out<SstMemory>) -> SstStatus {
    inspect(view, |state| memory.put_record(state.memory()))
}
