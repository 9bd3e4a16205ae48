//! The part of a joint that stepping never changes, which all snapshots share.

use serde::{Deserialize, Serialize};

use super::recipe::Recipe;
use super::{Axis, Dof, Frame, JointKind};
use crate::body::{check_position, check_rotation};
use crate::error::{check_range, check_vector};
use crate::math::Position;
use crate::{BodyId, Digest, Error, limits};

/// All that commands say about a joint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct JointNature {
    /// The world, if there is none.
    pub first: Option<BodyId>,
    pub second: BodyId,
    pub frames: [Frame; 2],
    pub collides: bool,
    pub is_enabled: bool,
    /// In N.
    pub break_force: f32,
    /// In N·m.
    pub break_torque: f32,
    pub kind: JointKind,
    pub user_data: u64,
    pub name: String,
}

impl JointNature {
    pub(super) fn new(kind: JointKind, second: BodyId) -> Self {
        Self {
            first: None,
            second,
            frames: Default::default(),
            collides: false,
            is_enabled: true,
            break_force: f32::INFINITY,
            break_torque: f32::INFINITY,
            kind,
            user_data: 0,
            name: String::new(),
        }
    }

    #[inline]
    pub fn ends(&self) -> [Option<BodyId>; 2] {
        [self.first, Some(self.second)]
    }

    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + use<> {
        self.ends().into_iter().flatten()
    }

    /// The places that are given in the world, and so move with its origin.
    pub fn world_positions(&mut self) -> impl Iterator<Item = &mut Position> {
        let anchor = self.first.is_none().then_some(&mut self.frames[0].position);
        anchor.into_iter().chain(self.kind.as_kind_mut().wheels_mut().into_iter().flatten())
    }
}

/// A joint's nature, once it has been checked, and the rows that follow from it.
pub(crate) struct JointDefinition {
    pub nature: JointNature,
    pub recipe: Recipe,
    pub digest: Digest,
}

impl JointDefinition {
    pub fn new(mut nature: JointNature) -> Result<Self, Error> {
        if nature.first == Some(nature.second) {
            return Err(Error::SameBody { body: nature.second });
        }
        for (body, frame) in nature.ends().into_iter().zip(&mut nature.frames) {
            frame.rotation = check_rotation(frame.rotation)?;
            if body.is_some() {
                check_vector("the anchor's place in its body", frame.position - Position::ORIGIN, limits::LEVER)?;
            }
        }
        nature.world_positions().try_for_each(|position| check_position(*position).map(drop))?;
        check_range("break_force", nature.break_force, limits::STRENGTH)?;
        check_range("break_torque", nature.break_torque, limits::STRENGTH)?;
        check_range("the length of the name in bytes", nature.name.len() as f64, limits::NAME)?;
        for dof in [Dof::X, Dof::Y, Dof::Z, Dof::AboutX, Dof::AboutY, Dof::AboutZ] {
            let idle = nature.kind.as_kind_mut().axis_mut(dof).filter(|axis| axis.is_locked && **axis != Axis::LOCKED);
            idle.map_or(Ok(()), |axis| Recipe::check(axis))?;
        }
        let mut recipe = Recipe::default();
        nature.kind.as_kind().build(&mut recipe)?;
        Ok(Self { recipe: recipe.finish(), digest: Digest::of(&nature), nature })
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(self.nature.kind.as_kind())
            + self.nature.name.len()
            + size_of_val(&*self.recipe.terms)
    }

    /// The same joint, with its places in the world changed.
    pub fn moved(&self, change: impl Fn(&mut Position)) -> Self {
        let (mut nature, mut recipe) = (self.nature.clone(), self.recipe.clone());
        nature.world_positions().chain(recipe.wheels.iter_mut().flatten()).for_each(change);
        Self { recipe, digest: Digest::of(&nature), nature }
    }

    pub fn disabled(&self) -> Self {
        let nature = JointNature { is_enabled: false, ..self.nature.clone() };
        Self { recipe: self.recipe.clone(), digest: Digest::of(&nature), nature }
    }

    #[inline]
    pub fn is_enabled(&self) -> bool {
        self.nature.is_enabled
    }

    /// Whether it holds this body, and keeps it from colliding with its other one.
    pub fn keeps_off(&self, body: BodyId) -> bool {
        self.is_enabled() && !self.nature.collides && self.nature.bodies().any(|held| held == body)
    }
}
