//! The part of a joint that stepping changes.

use serde::{Deserialize, Serialize};

use super::JointDefinition;
use super::impulses::Impulses;
use crate::JointId;
use crate::math::{Real, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Strain {
    pub id: JointId,
    /// On the second body, over the last tick in which the joint acted, in N.
    pub force: Vec3,
    /// Likewise, about its anchor, in N·m.
    pub torque: Vec3,
    /// What poses alone do not tell: angles with their whole turns, and how far a gear has slipped.
    pub angles: [f32; 3],
    pub is_broken: bool,
    /// Of the last substep, for the warm start: one for each lock, and then one for each law.
    pub impulses: Impulses,
}

impl Strain {
    pub fn new(id: JointId, definition: &JointDefinition) -> Self {
        let impulses = Impulses::zeros(definition.recipe.layout.impulse_count());
        Self { id, force: Vec3::ZERO, torque: Vec3::ZERO, angles: [0.0; 3], is_broken: false, impulses }
    }

    /// Keeps what means the same under another definition, so that an edit gives no jolt.
    pub fn carried_over(&self, old: &JointDefinition, new: &JointDefinition) -> Self {
        let mut strain = Self { impulses: Self::new(self.id, new).impulses, ..*self };
        let (old, new) = (&old.recipe, &new.recipe);
        for (impulse, row) in strain.impulses.iter_mut().zip(new.layout.rows()) {
            *impulse = old.layout.rows().position(|other| other == row).map_or(0.0, |found| self.impulses[found]);
        }
        for (slot, angle) in strain.angles.iter_mut().enumerate() {
            *angle = if new.layout.remembers(slot) { *angle } else { 0.0 };
        }
        strain
    }

    pub fn is_loaded(&self) -> bool {
        (self.force, self.torque) != (Vec3::ZERO, Vec3::ZERO)
    }

    /// Lets go of the load.
    pub fn slacken(&mut self) {
        (self.force, self.torque) = (Vec3::ZERO, Vec3::ZERO);
        self.impulses.fill(0.0);
    }

    /// Whether a step could have left it.
    pub fn is_sound(&self, definition: &JointDefinition) -> bool {
        let fixed = [self.force.to_array(), self.torque.to_array(), self.angles];
        self.impulses.len() == definition.recipe.layout.impulse_count()
            && !(self.is_broken && definition.is_enabled())
            && fixed.as_flattened().iter().chain(&*self.impulses).all(|x| x.flushed().to_bits() == x.to_bits())
    }
}
