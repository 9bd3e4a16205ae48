//! Finds the trees of joints in which a light body carries much more than itself, which are to be [braced](super::brace).
//!
//! Everything here follows from one connected set of joints and from the order of its ids, so locality holds.

use std::cmp::Reverse;
use std::sync::Arc;

use super::JointProblem;
use crate::body::Definition;
use crate::dynamics::Forest;
use crate::joint::Measure;
use crate::math::{Real, Vec3};
use crate::runs::run_of;
use crate::tolerances::{BENDING_BURDEN, BRACED_BURDEN, BRACED_LOOP_SHARE, LONG_LEVER};

/// One joint of a tree. A tree lists its bones from the leaves to the root.
///
/// Bodies are numbered by the bone whose child they are, and the root comes after them all. The world, or any other
/// body that is not dynamic, is a new child for each of its joints.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bone {
    pub class: u32,
    pub parent: u32,
    /// Which of the joint's two bodies is the child.
    pub child_side: u8,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mechanism {
    pub bones: Vec<Bone>,
    /// One for each bone.
    pub joints: Vec<u32>,
}

/// A body that the search has reached, with the joint by which it came.
struct Reached {
    slot: Option<u32>,
    joint: u32,
    parent: usize,
    /// In kg: its own, that of all beyond it, and that of its heaviest branch.
    mass: f32,
    beyond: f32,
    heaviest: f32,
}

#[derive(Default)]
pub(super) struct Survey {
    joints: Vec<u32>,
    /// A union–find forest over the slots, and for each root how many of its joints close a loop.
    forest: Forest,
    loops: Vec<u32>,
    /// Each dynamic body's slot with each of its joints that closes no loop, ascending.
    edges: Vec<(u32, u32)>,
    is_reached: Vec<bool>,
    tree: Vec<Reached>,
}

impl Survey {
    pub fn mechanisms(&mut self, problem: &JointProblem<'_>, bodies: &[Arc<Definition>]) -> Vec<Mechanism> {
        self.span(problem, bodies.len());
        self.is_reached.clear();
        self.is_reached.resize(bodies.len(), false);
        let mut found = Vec::new();
        // A tree that hangs on the world is rooted where it hangs.
        for is_hung in [true, false] {
            for edge in 0..self.edges.len() {
                let (root, joint) = self.edges[edge];
                let hangs = || problem.tie(joint).dynamic_slots().count() == 1 && problem.layout(joint).carries_force();
                if !self.is_reached[root as usize] && (!is_hung || hangs()) {
                    self.grow(root, problem, bodies);
                    let group = self.forest.root(root) as usize;
                    let is_net = self.loops[group] as f32 > BRACED_LOOP_SHARE * self.tree.len() as f32;
                    let is_hard = self.burden(is_hung, problem) >= BRACED_BURDEN
                        || self.passes_bending(problem)
                        || self.has_long_lever(problem, bodies);
                    found.extend((is_hard && !is_net).then(|| self.mechanism(problem)));
                }
            }
        }
        found
    }

    /// Chooses a spanning forest by Kruskal's rule, with the joints that lock most first.
    fn span(&mut self, problem: &JointProblem<'_>, bodies: usize) {
        let mut joints = std::mem::take(&mut self.joints);
        joints.clear();
        joints.extend(problem.solved());
        joints.sort_by_cached_key(|&joint| Reverse(problem.layout(joint).locked));
        self.forest.reset(bodies);
        self.loops.clear();
        self.loops.resize(bodies, 0);
        self.edges.clear();
        for &joint in &joints {
            let tie = problem.tie(joint);
            if let (Some(a), Some(b)) = (tie.dynamic_slot(0), tie.dynamic_slot(1)) {
                let (a, b) = (self.forest.root(a) as usize, self.forest.root(b) as usize);
                if a == b {
                    self.loops[a] += 1;
                    continue;
                }
                self.forest.hang(b as u32, a as u32);
                self.loops[a] += self.loops[b];
            }
            self.edges.extend(tie.dynamic_slots().map(|slot| (slot, joint)));
        }
        self.edges.sort_unstable();
        self.joints = joints;
    }

    /// Lists a tree breadth first.
    fn grow(&mut self, root: u32, problem: &JointProblem<'_>, bodies: &[Arc<Definition>]) {
        let reach = |slot: Option<u32>, joint, parent| {
            let mass = slot.map_or(0.0, |slot| bodies[slot as usize].mass);
            Reached { slot, joint, parent, mass, beyond: 0.0, heaviest: 0.0 }
        };
        self.tree.clear();
        self.tree.push(reach(Some(root), u32::MAX, 0));
        let mut next = 0;
        while let Some(&Reached { slot, joint: came_by, .. }) = self.tree.get(next) {
            if let Some(slot) = slot {
                self.is_reached[slot as usize] = true;
                for joint in run_of(slot, &self.edges).filter(|&joint| joint != came_by) {
                    self.tree.push(reach(problem.tie(joint).dynamic_slots().find(|&other| other != slot), joint, next));
                }
            }
            next += 1;
        }
    }

    /// The most that any body carries, over its own mass. It carries all of its branches but the one that carries it.
    fn burden(&mut self, is_hung: bool, problem: &JointProblem<'_>) -> f32 {
        for index in (1..self.tree.len()).rev() {
            let Reached { parent, mass, beyond, .. } = self.tree[index];
            let parent = &mut self.tree[parent];
            (parent.beyond, parent.heaviest) =
                (parent.beyond + (mass + beyond), parent.heaviest.greater(mass + beyond));
        }
        let total = self.tree[0].mass + self.tree[0].beyond;
        let of = |body: &Reached| {
            let behind = total - (body.mass + body.beyond);
            let carried =
                if is_hung || behind > body.heaviest { body.beyond } else { behind + (body.beyond - body.heaviest) };
            carried * body.mass.inverse_or_zero()
        };
        let bends = |body: &Reached| if problem.layout(body.joint).resists_bending() { BENDING_BURDEN } else { 1.0 };
        let each = self.tree[1..].iter().map(|body| of(body).greater(of(&self.tree[body.parent])) * bends(body));
        // Teeth multiply a load by their ratio.
        let is_geared = self.tree[1..]
            .iter()
            .any(|body| matches!(problem.layout(body.joint).measures[0], Measure::Gear | Measure::Rack));
        each.fold(if is_geared { f32::INFINITY } else { 0.0 }, Real::greater)
    }

    /// Whether two joints that resist bending meet at a body. It then carries a moment, against which its mass is no help.
    fn passes_bending(&self, problem: &JointProblem<'_>) -> bool {
        let is_stiff = |&joint: &u32| problem.layout(joint).resists_bending();
        self.tree.iter().filter_map(|body| body.slot).any(|slot| run_of(slot, &self.edges).filter(is_stiff).count() > 1)
    }

    /// Whether some anchor is far easier to move by turning its body than by pushing it.
    fn has_long_lever(&self, problem: &JointProblem<'_>, bodies: &[Arc<Definition>]) -> bool {
        let is_long = |joint: u32, side: usize| {
            let Some(body) = problem.tie(joint).dynamic_slot(side).map(|slot| &bodies[slot as usize]) else {
                return false;
            };
            let (arm, inverse) = (problem.mounts[joint as usize].arms[side], body.own_inverse_inertia());
            let across = inverse.diagonal.dot(Vec3::splat(arm.length_squared())) - arm.dot(inverse * arm);
            across * body.mass > LONG_LEVER
        };
        self.tree[1..].iter().any(|body| is_long(body.joint, 0) || is_long(body.joint, 1))
    }

    fn mechanism(&self, problem: &JointProblem<'_>) -> Mechanism {
        let bone = |body: &Reached| {
            let tie = problem.tie(body.joint);
            let child_side = u8::from(tie.dynamic_slot(0) == self.tree[body.parent].slot);
            (Bone { class: tie.class, parent: (self.tree.len() - 1 - body.parent) as u32, child_side }, body.joint)
        };
        let (bones, joints) = self.tree[1..].iter().rev().map(bone).unzip();
        Mechanism { bones, joints }
    }
}
