//! Joints in lanes. Every kind runs through the one kernel here, which reads the joint's [`Layout`] as a program.
//!
//! Unlike a contact, a joint is measured again after every substep, since its levers turn a long way in a tick.

mod batch;
mod block;
mod brace;
mod gang;
mod law;
mod mechanism;
mod pin;
mod plan;
mod system;

use std::sync::Arc;

pub(super) use block::{JointContext, Phase};
pub(super) use plan::JointPlan;

use crate::dynamics::{Tie, Ties};
use crate::joint::{JointDefinition, Layout, Mount};

/// The awake joints. Each list has one entry for each.
#[derive(Clone, Copy)]
pub(crate) struct JointProblem<'a> {
    pub definitions: &'a [Arc<JointDefinition>],
    pub ties: &'a Ties,
    pub mounts: &'a [Mount],
}

impl<'a> JointProblem<'a> {
    /// The joints that have any rows.
    fn solved(&self) -> impl Iterator<Item = u32> {
        (0..self.definitions.len() as u32).filter(|&joint| !self.layout(joint).measures.is_empty())
    }

    #[inline(always)]
    fn tie(&self, joint: u32) -> &'a Tie {
        &self.ties.each[joint as usize]
    }

    #[inline(always)]
    fn layout(&self, joint: u32) -> &'a Layout {
        &self.definitions[joint as usize].recipe.layout
    }
}

/// The two passes of a substep.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// Before the bodies move: errors are pushed out.
    Push,
    /// After: the push is taken back out of the velocities.
    Relax,
}
