//! A joint with a rule for each degree of freedom.

use serde::{Deserialize, Serialize};

use super::{Kind, Recipe};
use crate::Error;
use crate::joint::{Axis, Dof};

/// Each of the six axes is free, locked, limited or driven. `docs/joints.md` says how its angles are taken.
///
/// ```
/// use samestep::joint::{Axis, Dof, SixDof};
///
/// let piston = SixDof::LOCKED.with(Dof::X, Axis::FREE.limits(0.0..=0.3)).with(Dof::AboutX, Axis::FREE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct SixDof {
    /// Along the first frame's x, y and z.
    pub linear: [Axis; 3],
    /// About x, y and z.
    pub angular: [Axis; 3],
}

impl SixDof {
    /// All six are free.
    pub const FREE: Self = Self { linear: [Axis::FREE; 3], angular: [Axis::FREE; 3] };
    /// All six are locked.
    pub const LOCKED: Self = Self { linear: [Axis::LOCKED; 3], angular: [Axis::LOCKED; 3] };

    /// Replaces the rule for one of them.
    pub fn with(mut self, dof: Dof, axis: Axis) -> Self {
        self.axis_mut(dof).into_iter().for_each(|old| *old = axis);
        self
    }
}

impl Kind for SixDof {
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error> {
        recipe.travel(&self.linear)?;
        recipe.turning(&self.angular)
    }

    fn axis_mut(&mut self, dof: Dof) -> Option<&mut Axis> {
        self.linear.iter_mut().chain(&mut self.angular).nth(dof as usize)
    }
}
