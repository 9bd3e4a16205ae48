//! A run of joints that one thread takes at a time, and the traffic between its batches and the shared arrays.

#![allow(unsafe_code, reason = "blocks of one stage share no joint and no dynamic body")]

use super::batch::{Batch, Progress};
use super::law::LawRow;
use super::system::{Row, Stiffness, System};
use super::{JointProblem, Pass};
use crate::dynamics::solver::bodies::Bodies;
use crate::joint::{Layout, Strain, Terms};
use crate::lanes::{Lanes, MAX_WIDTH};
use crate::parallel::Shared;
use crate::settings::Timing;

/// What a block of joints, vehicles, floats or soft bodies is to do.
#[derive(Clone, Copy)]
pub(in crate::dynamics::solver) enum Phase {
    Prepare,
    WarmStart,
    Solve(Pass),
    Store,
}

/// What all blocks work on.
pub(in crate::dynamics::solver) struct JointContext<'a> {
    pub timing: &'a Timing,
    pub bodies: Bodies<'a>,
    pub joints: JointProblem<'a>,
    pub strains: Shared<'a, Strain>,
}

pub(super) struct JointBlock<L> {
    pub zero: L,
    /// The index of each lane's joint, batch after batch.
    pub members: Vec<u32>,
    pub batches: Vec<Batch<L>>,
    /// One for each batch, copied so that a pass need not visit the definitions.
    layouts: Vec<Layout>,
    pub rows: Vec<Row<L>>,
    pub laws: Vec<LawRow<L>>,
}

/// One batch with its parts of the block's lists.
pub(super) struct Work<'a, L> {
    zero: L,
    members: &'a [u32],
    batch: &'a mut Batch<L>,
    system: System<'a, L>,
}

impl<L: Lanes> JointBlock<L> {
    pub fn new(zero: L) -> Self {
        let (members, batches, layouts, rows, laws) = Default::default();
        Self { zero, members, batches, layouts, rows, laws }
    }

    /// Takes some joints in this order. Neighbours of one class share a batch, so they must share no dynamic body.
    pub fn assign(&mut self, members: &[u32], joints: &JointProblem<'_>) {
        let runs = members.chunk_by(|&a, &b| joints.tie(a).class == joints.tie(b).class);
        self.assign_batches(runs.flat_map(|run| run.chunks(L::WIDTH)), joints);
        for batch in &mut self.batches {
            batch.is_pinned = joints.layout(self.members[batch.members.start]).is_pinned();
        }
    }

    pub fn assign_batches<'a>(&mut self, batches: impl Iterator<Item = &'a [u32]>, joints: &JointProblem<'_>) {
        let (zero, mut count, mut ends) = (self.zero, 0, [0; 3]);
        self.members.clear();
        self.layouts.clear();
        for lanes in batches {
            if count == self.batches.len() {
                self.batches.push(Batch::new(zero));
            }
            let (Layout { solved, laws, .. }, batch, starts) =
                (joints.layout(lanes[0]), &mut self.batches[count], ends);
            (count, ends) = (count + 1, [ends[0] + lanes.len(), ends[1] + solved, ends[2] + laws.len()]);
            [batch.members, batch.rows, batch.laws] = [0, 1, 2].map(|list| starts[list]..ends[list]);
            batch.is_fitted = false;
            self.members.extend(lanes);
            self.layouts.push(joints.layout(lanes[0]).clone());
        }
        self.batches.truncate(count);
        self.rows.resize(ends[1], Row::splat(zero));
        self.laws.resize(ends[2], LawRow::new(Terms::from_row([zero; 8]), zero));
    }

    pub fn each(&mut self, mut job: impl FnMut(&mut Work<'_, L>)) {
        for (batch, layout) in self.batches.iter_mut().zip(&self.layouts) {
            let members = &self.members[batch.members.clone()];
            let (rows, laws) = (&mut self.rows[batch.rows.clone()], &mut self.laws[batch.laws.clone()]);
            let system = System { layout, rows, laws, locked: layout.locked };
            job(&mut Work { zero: self.zero, members, batch, system });
        }
    }

    /// # Safety
    /// Meanwhile no body job may run, and no other thread may use `sink`, or this block's joints or dynamic bodies.
    pub unsafe fn run(&mut self, job: Phase, context: &JointContext<'_>, sink: u32) {
        let (bodies, stiffness) = (&context.bodies, Stiffness::loose(context.timing.substep));
        // SAFETY: the wiring writes only this block's dynamic bodies and its sink. Besides those it reads kinematic
        // bodies and the resting slot, which only body jobs write.
        self.each(|work| unsafe {
            match job {
                Phase::Prepare => {
                    work.load(context, sink);
                    work.measure(context, true);
                }
                Phase::WarmStart => work.push(bodies, None),
                Phase::Solve(pass) => {
                    work.sweep(context, pass, &stiffness);
                    if pass == Pass::Relax {
                        work.end_substep();
                    }
                }
                Phase::Store => work.store(context),
            }
        });
    }
}

/// Evaluates `$work` with a batch's system and pin. The commonest sizes, a ball's and a hinge's with one law, are
/// compiled apart from all others.
macro_rules! by_size {
    ($batch:ident, $system:ident, |$pin:ident| $work:expr) => {
        match ($batch.pin(), [$system.locked, $system.rows.len(), $system.laws.len()]) {
            (Some(pin), [3, 3, 0]) => by_size!($system.sized([3, 3, 0]), Some(pin), |$system, $pin| $work),
            (Some(pin), [5, 6, 1]) => by_size!($system.sized([5, 6, 1]), Some(pin), |$system, $pin| $work),
            ($pin, _) => $work,
        }
    };
    ($sized:expr, $known:expr, |$system:ident, $pin:ident| $work:expr) => {{
        let ($system, $pin) = (&mut $sized, $known);
        $work
    }};
}

/// Each of these has the same safety contract as [`JointBlock::run`], and is compiled once for each level.
impl<L: Lanes> Work<'_, L> {
    #[inline(never)]
    unsafe fn load(&mut self, context: &JointContext<'_>, sink: u32) {
        let (Self { zero, members, batch, system }, resting) = (self, context.bodies.resting_slot());
        if !batch.is_fitted {
            (batch.read, batch.write) = ([[resting; MAX_WIDTH]; 2], [[sink; MAX_WIDTH]; 2]);
            for (lane, tie) in members.iter().map(|&joint| context.joints.tie(joint)).enumerate() {
                for side in 0..2 {
                    batch.read[side][lane] = tie.slots[side].unwrap_or(resting);
                    batch.write[side][lane] = tie.dynamic_slot(side).unwrap_or(sink);
                }
            }
        }
        zero.vectorize(
            #[inline(always)]
            // SAFETY: the joints are this block's own.
            || batch.load(*zero, members, &context.joints, |joint| unsafe { context.strains.get(joint) }, system),
        );
    }

    #[inline(never)]
    pub unsafe fn measure(&mut self, context: &JointContext<'_>, is_start: bool) {
        let Self { zero, batch, system, .. } = self;
        zero.vectorize(
            #[inline(always)]
            || {
                // SAFETY: passed on from the caller.
                let progress =
                    unsafe { [progress(*zero, context, &batch.read[0]), progress(*zero, context, &batch.read[1])] };
                batch.measure(&progress, system);
                by_size!(batch, system, |pin| system.factor(&batch.masses, pin));
                if is_start {
                    batch.warm_start = system.impulses(*zero, batch.pin());
                }
            },
        );
    }

    pub unsafe fn sweep(&mut self, context: &JointContext<'_>, pass: Pass, stiffness: &Stiffness) {
        // SAFETY: passed on from the caller.
        unsafe {
            if pass == Pass::Relax {
                self.measure(context, false);
            }
            self.push(&context.bodies, Some((pass, stiffness)));
        }
    }

    #[inline(never)]
    pub fn end_substep(&mut self) {
        let Self { zero, batch, system, .. } = self;
        zero.vectorize(
            #[inline(always)]
            || batch.end_substep(system.impulses(*zero, batch.pin())),
        );
    }

    /// Solves the rows, or else applies the last substep's impulses again.
    #[inline(never)]
    unsafe fn push(&mut self, bodies: &Bodies<'_>, solve: Option<(Pass, &Stiffness)>) {
        let Self { zero, batch, system, .. } = self;
        zero.vectorize(
            #[inline(always)]
            || {
                // SAFETY: passed on from the caller.
                let velocities =
                    unsafe { [bodies.velocities(*zero, &batch.read[0]), bodies.velocities(*zero, &batch.read[1])] };
                let impulses = match solve {
                    Some((pass, stiffness)) => {
                        by_size!(batch, system, |pin| system.solve(&velocities, pin, pass, stiffness))
                    }
                    None => batch.warm_start,
                };
                for side in 0..2 {
                    let velocity = batch.masses[side].pushed(&velocities[side], &impulses[side]);
                    // SAFETY: passed on from the caller.
                    unsafe { bodies.set_velocities(*zero, &batch.write[side], velocity) };
                }
            },
        );
    }

    #[inline(never)]
    unsafe fn store(&mut self, context: &JointContext<'_>) {
        let Self { zero, members, batch, system } = self;
        zero.vectorize(
            #[inline(always)]
            || {
                batch.store(
                    *zero,
                    members,
                    context.timing.tick,
                    // SAFETY: the joints are this block's own, and each is borrowed once at a time.
                    |joint| unsafe { context.strains.get_mut(joint) },
                    system,
                )
            },
        );
    }
}

/// # Safety
/// No other thread may write these bodies meanwhile.
#[inline(always)]
unsafe fn progress<L: Lanes>(zero: L, context: &JointContext<'_>, slots: &[u32; MAX_WIDTH]) -> Progress<L> {
    let bodies = &context.bodies;
    // SAFETY: passed on from the caller.
    unsafe {
        let (displacement, mass) = (bodies.displacements(zero, slots).0, bodies.inverse_masses(zero, slots).0);
        Progress { rotation: bodies.rotations(zero, slots), displacement, mass }
    }
}
