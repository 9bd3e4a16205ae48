//! Reading one character, wherever in the state it is.

use std::fmt;

use super::{Body, Snapshot};
use crate::character::{Controller, Footing, Spot, Stance, Surface};
use crate::math::{Position, Vec3};
use crate::{BodyId, Error};

/// A view of one [character](crate::character) in a world or a snapshot. What it touches is as of its last step or move.
///
/// ```
/// # use samestep::{BodyDef, BodyKind, Shape, World};
/// # let mut world = World::new();
/// world.spawn(BodyDef::new(BodyKind::Static, Shape::plane()))?;
/// let hero = world.spawn(BodyDef::character(0.3, 1.8)?)?;
/// world.step()?;
/// assert_eq!(world.character(hero)?.footing(), samestep::character::Footing::Grounded);
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Character<'a> {
    state: &'a Snapshot,
    pub(crate) body: Body<'a>,
    pub(crate) stance: &'a Stance,
}

impl Snapshot {
    /// The character with this id.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] if it was removed or never spawned, and [`Error::NotACharacter`] for another kind of body.
    pub fn character(&self, id: BodyId) -> Result<Character<'_>, Error> {
        let body = self.body(id)?;
        Ok(Character { state: self, body, stance: body.stance().ok_or(Error::NotACharacter { body: id })? })
    }

    /// A spot of a character whose feet are here, unless its collider is gone.
    pub(crate) fn surface(&self, feet: Position, spot: &Spot) -> Option<Surface> {
        let Spot { collider, offset, normal, velocity, tag } = *spot;
        let material = *self.collider(collider).ok()?.part.fitting.material_of(spot.material());
        Some(Surface { collider, point: feet + offset, normal, velocity, material, tag })
    }
}

impl<'a> Character<'a> {
    /// Its body, whose position is that of its feet and whose velocity is the one that the last step gave it.
    pub fn body(&self) -> Body<'a> {
        self.body
    }

    /// The unit direction from its feet to its head.
    pub fn up(&self) -> Vec3 {
        self.body.rotation() * Vec3::Y
    }

    /// In metres.
    pub fn radius(&self) -> f32 {
        self.stance.size.radius
    }

    /// As it is now, in metres.
    pub fn height(&self) -> f32 {
        self.stance.size.height
    }

    /// Whether it is lower than its full height. That lasts until there is room to stand up.
    pub fn is_crouching(&self) -> bool {
        self.height() < self.stance.standing_height
    }

    /// How it moves.
    pub fn controller(&self) -> Controller {
        self.stance.controller
    }

    /// The velocity that it was last told to [walk](crate::World::walk) at.
    pub fn wish(&self) -> Vec3 {
        self.stance.wish
    }

    /// What is under it. It is airborne from when it is spawned or teleported until its next step or move.
    pub fn footing(&self) -> Footing {
        self.stance.footing()
    }

    /// What it stands on or slides down. On the edge of a step, that is the upper tread.
    pub fn ground(&self) -> Option<Surface> {
        self.surface(&self.stance.ground)
    }

    /// The last wall, steep slope or other thing that it ran into.
    pub fn wall(&self) -> Option<Surface> {
        self.surface(&self.stance.wall)
    }

    /// What it bumped its head on.
    pub fn ceiling(&self) -> Option<Surface> {
        self.surface(&self.stance.ceiling)
    }

    /// Whether it overlaps something and has no way out.
    pub fn is_squeezed(&self) -> bool {
        self.stance.is_squeezed
    }

    fn surface(&self, spot: &Option<Spot>) -> Option<Surface> {
        self.state.surface(self.body.position(), spot.as_ref()?)
    }
}

impl fmt::Debug for Character<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Character");
        fields.field("body", &self.body).field("footing", &self.footing());
        fields.field("is_squeezed", &self.is_squeezed()).finish_non_exhaustive()
    }
}
