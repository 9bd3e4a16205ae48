//! A register's worth of joints with one layout: how they are loaded, measured and stored.

use std::ops::Range;

use super::JointProblem;
use super::law::LawRow;
use super::pin::Pin;
use super::system::{System, skipped};
use crate::dynamics::Tie;
use crate::dynamics::solver::bodies::{InverseMass, Slots, Twist, join, split};
use crate::joint::{MAX_IMPULSES, Pose, Strain, Terms};
use crate::lanes::{Lanes, MAX_WIDTH};
use crate::math::{Quaternion, Vector};

#[derive(Clone)]
pub(super) struct Batch<L> {
    /// Its parts of its block's lists.
    pub members: Range<usize>,
    pub rows: Range<usize>,
    pub laws: Range<usize>,
    /// Where it reads each side's bodies, and where it writes them.
    pub read: [Slots; 2],
    pub write: [Slots; 2],
    pub masses: [InverseMass<L>; 2],
    /// What the last substep gave each body, which the next starts with.
    pub warm_start: [Twist<L>; 2],
    /// Whether its first rows are a [`Pin`].
    pub is_pinned: bool,
    levers: Pin<L>,
    sides: [Side<L>; 2],
    /// Whether it holds what stays the same from tick to tick: its wiring, its constants and its laws' terms.
    pub is_fitted: bool,
    /// Whether all of its bodies are awake, so that its sides stay the same too.
    is_afloat: bool,
    /// At the start of the tick.
    gap: Vector<L>,
    constants: [L; 8],
    angles: [L; 3],
    /// On the second body at its anchor, over the tick.
    total: Twist<L>,
}

/// One end of a [`Mount`](crate::joint::Mount).
#[derive(Clone, Copy)]
struct Side<L> {
    frame: Quaternion<L>,
    arm: Vector<L>,
    mobility: Vector<L>,
    rope: Vector<L>,
    /// The body's, at the last measuring.
    displacement: Twist<L>,
}

/// How far a body has come in this tick.
pub(super) struct Progress<L> {
    pub rotation: Quaternion<L>,
    pub displacement: Twist<L>,
    pub mass: InverseMass<L>,
}

impl<L: Lanes> Batch<L> {
    pub fn new(zero: L) -> Self {
        let (vector, twist, frame) =
            (Vector::splat(zero), Twist::splat(zero), Quaternion::from_xyzw(zero, zero, zero, zero));
        Self {
            members: 0..0,
            rows: 0..0,
            laws: 0..0,
            read: Default::default(),
            write: Default::default(),
            masses: [InverseMass::splat(zero); 2],
            warm_start: [twist; 2],
            sides: [Side { frame, arm: vector, mobility: vector, rope: vector, displacement: twist }; 2],
            is_pinned: false,
            levers: Pin([vector; 2]),
            is_fitted: false,
            is_afloat: false,
            gap: vector,
            constants: [zero; 8],
            angles: [zero; 3],
            total: twist,
        }
    }

    /// Turns each member's numbers into registers. Lanes past the last member hold zeros.
    #[inline(always)]
    pub fn load<'a>(
        &mut self,
        zero: L,
        members: &[u32],
        joints: &JointProblem<'_>,
        strain: impl Fn(usize) -> &'a Strain,
        system: &mut System<'_, L>,
    ) {
        let mut rows = [[0.0; 8]; MAX_WIDTH];
        macro_rules! gather {
            (|$joint:ident| $row:expr) => {{
                for (row, &member) in rows.iter_mut().zip(members) {
                    let $joint = member as usize;
                    *row = $row;
                }
                zero.columns(&rows)
            }};
        }
        if !self.is_fitted {
            let floats = |tie: &Tie| tie.slots.iter().all(Option::is_some) && !tie.has_wheels;
            self.is_afloat = members.iter().all(|&joint| floats(joints.tie(joint)));
            self.constants = gather!(|joint| joints.definitions[joint].recipe.constants);
            for (index, law) in system.laws.iter_mut().enumerate() {
                law.terms = Terms::from_row(gather!(|joint| joints.definitions[joint].recipe.terms[index]));
            }
        }
        let is_kept = std::mem::replace(&mut self.is_fitted, true) && self.is_afloat;
        for (index, side) in self.sides.iter_mut().enumerate() {
            side.displacement = Twist::splat(zero);
            if is_kept {
                continue;
            }
            let [x, y, z, w, ax, ay, az, _] = gather!(|joint| {
                let (frame, arm) = (joints.mounts[joint].frames[index], joints.mounts[joint].arms[index]);
                join(frame.vector(), frame.w, arm, 0.0)
            });
            let (rest, _) = split(gather!(|joint| join(
                joints.mounts[joint].mobility[index],
                0.0,
                joints.mounts[joint].ropes[index],
                0.0
            )));
            (side.frame, side.arm) = (Quaternion::from_xyzw(x, y, z, w), Vector::new(ax, ay, az));
            (side.mobility, side.rope) = (rest.linear, rest.angular);
        }
        let (start, _) = split(gather!(|joint| join(joints.mounts[joint].gap, 0.0, strain(joint).angles.into(), 0.0)));
        (self.gap, self.angles, self.total) = (start.linear, start.angular.to_array(), Twist::splat(zero));

        let (layout, mut impulses) = (system.layout, [zero; MAX_IMPULSES]);
        for first in (0..layout.impulse_count()).step_by(8) {
            let columns = gather!(|joint| strain(joint).impulses.rows()[first / 8]);
            impulses[first..first + 8].copy_from_slice(&columns);
        }
        for (index, row) in system.rows.iter_mut().enumerate() {
            row.impulse = if index < layout.locked { impulses[index] } else { zero };
        }
        for (index, (law, &(_, axis))) in system.laws.iter_mut().zip(&layout.laws).enumerate() {
            *law = LawRow::new(law.terms, impulses[layout.locked + index]);
            system.rows[usize::from(axis)].impulse = system.rows[usize::from(axis)].impulse + law.impulse;
        }
    }

    /// Reads every measure as the bodies now stand.
    #[inline(always)]
    pub fn measure(&mut self, bodies: &[Progress<L>; 2], system: &mut System<'_, L>) {
        let [a, b] = &mut self.sides;
        let levers = [bodies[0].rotation * a.arm, bodies[1].rotation * b.arm];
        let (shift_a, shift_b) = (bodies[0].displacement.linear + levers[0], bodies[1].displacement.linear + levers[1]);
        let gap = self.gap + (shift_b - shift_a);
        for ((mass, body), side) in self.masses.iter_mut().zip(bodies).zip([&*a, &*b]) {
            *mass = InverseMass { linear: body.mass.linear.times(side.mobility), ..body.mass };
        }
        self.levers = Pin(levers);
        if self.is_pinned {
            (system.rows[0].value, system.rows[1].value, system.rows[2].value) = (gap.x, gap.y, gap.z);
        }
        let first = skipped(self.is_pinned.then_some(&self.levers));
        if system.layout.measures.len() == first {
            return;
        }
        let ((frame_a, step_a), (frame_b, step_b)) = (a.follow(&bodies[0]), b.follow(&bodies[1]));
        let mut pose = Pose::new([frame_a, frame_b], levers, gap, [a.rope + shift_a, b.rope + shift_b], self.constants);
        for (index, &measure) in system.layout.measures.iter().enumerate().skip(first) {
            let (mut value, gradient) = pose.read(measure);
            if let Some(slot) = measure.memory() {
                value = measure
                    .reconcile(value, self.angles[slot] + gradient.rate(measure.is_angular(), &[step_a, step_b]));
                self.angles[slot] = value;
            }
            if let Some(row) = system.rows.get_mut(index) {
                (row.value, row.gradient) = (value, gradient);
            }
        }
    }

    /// From a body's centre to its anchor, at the last measuring.
    #[inline(always)]
    pub fn lever(&self, side: usize) -> Vector<L> {
        self.levers.0[side]
    }

    #[inline(always)]
    pub fn pin(&self) -> Option<&Pin<L>> {
        self.is_pinned.then_some(&self.levers)
    }

    /// Adds the substep's impulses to the tick's.
    #[inline(always)]
    pub fn end_substep(&mut self, impulses: [Twist<L>; 2]) {
        self.warm_start = impulses;
        let Twist { linear, angular } = self.warm_start[1];
        self.total.linear += linear;
        self.total.angular += angular - self.lever(1).cross(linear);
    }

    #[inline(always)]
    pub fn store<'a>(
        &self,
        zero: L,
        members: &[u32],
        tick: f32,
        strain: impl Fn(usize) -> &'a mut Strain,
        system: &System<'_, L>,
    ) {
        let mut rows = [[0.0; 8]; MAX_WIDTH];
        macro_rules! scatter {
            ($columns:expr, |$strain:ident, $row:ident| $write:expr) => {{
                let mut columns: [L; 8] = $columns;
                for column in &mut columns {
                    *column = column.flushed();
                }
                L::rows(&columns, &mut rows);
                for (&member, &$row) in members.iter().zip(&rows) {
                    let $strain = strain(member as usize);
                    $write;
                }
            }};
        }
        let rate = zero.constant(1.0 / tick);
        scatter!(join(self.total.linear * rate, zero, self.total.angular * rate, zero), |strain, row| {
            Twist { linear: strain.force, angular: strain.torque } = split(row).0
        });
        let [x, y, z] = self.angles;
        scatter!([x, y, z, zero, zero, zero, zero, zero], |strain, row| strain.angles = [row[0], row[1], row[2]]);

        let (locks, mut impulses) = (&system.rows[..system.layout.locked], [zero; MAX_IMPULSES]);
        let all = locks.iter().map(|row| row.impulse).chain(system.laws.iter().map(|law| law.impulse));
        impulses.iter_mut().zip(all).for_each(|(to, from)| *to = from);
        for index in 0..system.layout.impulse_count().div_ceil(8) {
            scatter!(impulses.as_chunks().0[index], |strain, row| strain.impulses.rows_mut()[index] = row);
        }
    }
}

impl<L: Lanes> Side<L> {
    /// The frame in the world, and the body's motion since the last call.
    #[inline(always)]
    fn follow(&mut self, body: &Progress<L>) -> (Quaternion<L>, Twist<L>) {
        let (now, before) = (body.displacement, std::mem::replace(&mut self.displacement, body.displacement));
        (
            body.rotation * self.frame,
            Twist { linear: now.linear - before.linear, angular: now.angular - before.angular },
        )
    }
}
