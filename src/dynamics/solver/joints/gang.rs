//! A register's worth of braced trees of one shape, which one thread takes at a time.

#![allow(unsafe_code, reason = "gangs share no joint and no dynamic body")]

use super::Pass;
use super::batch::Batch;
use super::block::{JointBlock, JointContext, Phase};
use super::brace::{Limb, Node, Pivot};
use super::mechanism::{Bone, Mechanism};
use super::system::{Stiffness, System};
use crate::dynamics::solver::JointProblem;
use crate::dynamics::solver::bodies::{Bodies, Twist, gather, join, scatter, split};
use crate::lanes::Lanes;
use crate::math::{Symmetric, Vector};
use crate::tolerances::{BRACED_ROUNDS, STEADY_TENSION};

pub(super) struct Gang<L> {
    /// It has a batch for each bone.
    block: JointBlock<L>,
    bones: Vec<Bone>,
    nodes: Vec<Node<L>>,
    /// One for each of the block's rows.
    pivots: Vec<Pivot<L>>,
}

/// Each `unsafe` function here has the same safety contract as [`JointBlock::run`].
impl<L: Lanes> Gang<L> {
    pub fn new(zero: L) -> Self {
        Self { block: JointBlock::new(zero), bones: Vec::new(), nodes: Vec::new(), pivots: Vec::new() }
    }

    /// Takes a tree for each lane.
    pub fn assign(&mut self, trees: &[Mechanism], joints: &JointProblem<'_>) {
        self.bones.clone_from(&trees[0].bones);
        let members: Vec<u32> =
            (0..self.bones.len()).flat_map(|bone| trees.iter().map(move |tree| tree.joints[bone])).collect();
        self.block.assign_batches(members.chunks(trees.len()), joints);
        self.nodes.resize(self.bones.len() + 1, Node::splat(self.block.zero));
        self.pivots.resize(self.block.rows.len(), Pivot::splat(self.block.zero));
    }

    pub unsafe fn run(&mut self, job: Phase, context: &JointContext<'_>, sink: u32) {
        let substep = context.timing.substep;
        let stiffness = Stiffness::braced(substep);
        // SAFETY: passed on from the caller.
        unsafe {
            match job {
                Phase::Prepare => {
                    self.block.run(job, context, sink);
                    self.steady(&context.bodies, substep);
                    self.block.each(|work| work.measure(context, true));
                }
                Phase::Solve(pass) => {
                    if pass == Pass::Relax {
                        self.steady(&context.bodies, substep);
                    }
                    self.block.each(|work| work.sweep(context, pass, &stiffness));
                    self.solve(context, pass, &stiffness);
                    if pass == Pass::Relax {
                        self.block.each(|work| work.end_substep());
                    }
                }
                Phase::WarmStart | Phase::Store => self.block.run(job, context, sink),
            }
        }
    }

    #[inline(never)]
    unsafe fn solve(&mut self, context: &JointContext<'_>, pass: Pass, stiffness: &Stiffness) {
        let (zero, bodies, count) = (self.block.zero, &context.bodies, self.bones.len());
        zero.vectorize(
            #[inline(always)]
            || {
                for (index, node) in self.nodes.iter_mut().enumerate() {
                    let (batch, side) = seat(&self.block.batches, &self.bones, index);
                    // SAFETY: passed on from the caller.
                    (node.velocity, node.mass) =
                        (unsafe { bodies.velocities(zero, &batch.read[side]) }, batch.masses[side]);
                }
                // A lane that is right is solved again to the same bits, for as long as another is wrong.
                let none = zero.below(zero);
                let mut is_wrong = none;
                for round in 1..=BRACED_ROUNDS {
                    for node in &mut self.nodes {
                        node.clear();
                    }
                    for bone in 0..count {
                        let mut limb = self.limb(bone, &context.joints);
                        limb.ask(pass, stiffness, if round == BRACED_ROUNDS { is_wrong } else { none });
                        limb.eliminate();
                    }
                    is_wrong = none;
                    for bone in (0..count).rev() {
                        let mut limb = self.limb(bone, &context.joints);
                        limb.substitute();
                        is_wrong = limb.check_bounds(is_wrong, stiffness.substep);
                    }
                    if self.block.laws.is_empty() || !L::any(is_wrong) {
                        break;
                    }
                }
                for bone in 0..count {
                    self.limb(bone, &context.joints).accept();
                }
                for (index, node) in self.nodes.iter().enumerate() {
                    let (batch, side) = seat(&self.block.batches, &self.bones, index);
                    // SAFETY: passed on from the caller.
                    unsafe { bodies.set_velocities(zero, &batch.write[side], node.solved()) };
                }
            },
        );
    }

    #[inline(always)]
    fn limb<'a>(&'a mut self, index: usize, joints: &JointProblem<'a>) -> Limb<'a, L> {
        let (JointBlock { batches, members, rows, laws, .. }, bone) = (&mut self.block, self.bones[index]);
        let (batch, (children, parents)) = (&batches[index], self.nodes.split_at_mut(bone.parent as usize));
        let (child, parent, layout) =
            (&mut children[index], &mut parents[0], joints.layout(members[batch.members.start]));
        Limb {
            system: System {
                layout,
                rows: &mut rows[batch.rows.clone()],
                laws: &mut laws[batch.laws.clone()],
                locked: layout.locked,
            },
            pivots: &mut self.pivots[batch.rows.clone()],
            nodes: if bone.child_side == 0 { [child, parent] } else { [parent, child] },
            bone,
        }
    }

    /// Tension swings a link back into line like a spring, which can be too stiff for a substep. What is over that is
    /// integrated implicitly, as inertia and damping across the lever: see Sheldon Andrews, Marek Teichmann and Paul
    /// Kry, "Geometric stiffness for real-time constrained multibody dynamics" (2017).
    #[inline(never)]
    unsafe fn steady(&self, bodies: &Bodies<'_>, substep: f32) {
        let zero = self.block.zero;
        zero.vectorize(
            #[inline(always)]
            || {
                for batch in &self.block.batches {
                    for side in 0..2 {
                        let (lever, pull) = (batch.lever(side), batch.warm_start[side].linear);
                        let stiffness = lever.length() * pull.length() * zero.constant(substep);
                        // SAFETY: passed on from the caller.
                        unsafe {
                            let (row, mut velocity) = (
                                gather(zero, bodies.masses, &batch.read[side]),
                                bodies.velocities(zero, &batch.read[side]),
                            );
                            let Twist { linear: diagonal, angular: mixed } = split(row).0;
                            let (mut inverse, along) = (Symmetric { diagonal, mixed }, lever.normalize_or_zero());
                            let first = along.perpendicular();
                            for across in [first, along.cross(first)] {
                                add_inertia(&mut inverse, &mut velocity.angular, across, stiffness);
                            }
                            scatter(
                                bodies.masses,
                                &batch.write[side],
                                join(inverse.diagonal, row[3], inverse.mixed, row[7]),
                            );
                            bodies.set_velocities(zero, &batch.write[side], velocity);
                        }
                    }
                }
            },
        );
    }
}

/// Adds as much inertia about an axis as `stiffness`, which is `h² k`, is over what is steady. It keeps the momentum.
#[inline(always)]
fn add_inertia<L: Lanes>(inverse: &mut Symmetric<L>, spin: &mut Vector<L>, axis: Vector<L>, stiffness: L) {
    let (effect, one) = (*inverse * axis, stiffness.constant(1.0));
    let excess = (stiffness * axis.dot(effect) - one.constant(STEADY_TENSION)).greater(one.constant(0.0));
    let share = effect * (excess * (axis.dot(effect) * (one + excess)).inverse_or_zero());
    *spin -= share * axis.dot(*spin);
    inverse.diagonal -= share.times(effect);
    inverse.mixed -= Vector::new(share.y * effect.z, share.z * effect.x, share.x * effect.y);
}

/// The batch and the side through which a node is read and written.
#[inline(always)]
fn seat<'a, L>(batches: &'a [Batch<L>], bones: &[Bone], node: usize) -> (&'a Batch<L>, usize) {
    let bone = node.min(bones.len() - 1);
    (&batches[bone], usize::from((bones[bone].child_side == 1) == (node == bone)))
}
