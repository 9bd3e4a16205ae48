//! What the readers of colliders share, whether they read a body or an action.

use super::filter::Groups;
use super::shape::Shapes;
use crate::play::Breakables;

pub(super) struct Context<'a> {
    pub shapes: Shapes<'a>,
    pub groups: Groups,
    pub breakables: Breakables,
}

impl<'a> Context<'a> {
    pub fn new(shapes: Shapes<'a>) -> Self {
        Self { shapes, groups: Groups::default(), breakables: Breakables::default() }
    }
}
