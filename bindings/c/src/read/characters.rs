//! Reading characters.

use samestep::Character;
use samestep::character::{Footing, Surface};

use crate::bodies::SstController;
use crate::prelude::*;
use crate::shapes::SstTriangleTag;

/// What is under a character.
#[repr(u32)]
pub enum SstFooting {
    /// Ground within its slope limit, or the edge of a step.
    Grounded = 0,
    /// Only ground that is too steep, down which it slides.
    Steep = 1,
    Airborne = 2,
}
choice!(SstFooting = Footing { Grounded, Steep, Airborne });

/// A character, as of its last step or move.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstCharacterState {
    pub size: u32,
    pub footing: Tag<SstFooting>,
    /// From its feet to its head.
    pub up: SstVec3,
    /// The velocity that it was last told to walk at.
    pub wish: SstVec3,
    pub radius: f32,
    /// As it is now.
    pub height: f32,
    pub is_crouching: SstBool,
    /// Whether it overlaps something and has no way out.
    pub is_squeezed: SstBool,
}

impl From<Character<'_>> for SstCharacterState {
    fn from(character: Character<'_>) -> Self {
        Self {
            size: 0,
            footing: Mirror::export(character.footing()),
            up: character.up().into(),
            wish: character.wish().into(),
            radius: character.radius(),
            height: character.height(),
            is_crouching: character.is_crouching().into(),
            is_squeezed: character.is_squeezed().into(),
        }
    }
}

/// A side on which a character touches something.
#[repr(u32)]
pub enum SstSide {
    /// What it stands on or slides down.
    Ground = 0,
    /// The last thing that it ran into.
    Wall = 1,
    /// What it bumped its head on.
    Ceiling = 2,
}
choice!(SstSide { Ground, Wall, Ceiling });

/// A place at which a character touches a collider.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstSurface {
    pub size: u32,
    /// Whether there is one. Otherwise the rest means nothing.
    pub is_touching: SstBool,
    pub collider: SstColliderId,
    pub point: SstPosition,
    /// Out of the collider.
    pub normal: SstVec3,
    /// Of that point, with a conveyor's belt, in m/s.
    pub velocity: SstVec3,
    /// Of the material there.
    pub friction: f32,
    pub restitution: f32,
    /// Of the triangle, or zeros if the collider has none.
    pub tag: SstTriangleTag,
}

impl From<Surface> for SstSurface {
    fn from(surface: Surface) -> Self {
        Self {
            size: 0,
            is_touching: true.into(),
            collider: surface.collider.into(),
            point: surface.point.into(),
            normal: surface.normal.into(),
            velocity: surface.velocity.into(),
            friction: surface.material.friction,
            restitution: surface.material.restitution,
            tag: Mirror::export(surface.tag.unwrap_or_default()),
        }
    }
}

/// The state of a character. Its position and velocity are its body's.
#[unsafe(no_mangle)]
pub extern "C" fn sst_character_state(view: View, body: SstBodyId, output: Out<SstCharacterState>) -> SstStatus {
    inspect(view, |state| output.put_record(state.character(body.into())?))
}

/// How a character moves.
#[unsafe(no_mangle)]
pub extern "C" fn sst_character_controller(view: View, body: SstBodyId, controller: Out<SstController>) -> SstStatus {
    inspect(view, |state| controller.put_record(SstController::export(state.character(body.into())?.controller())))
}

/// What a character touches on one side.
#[unsafe(no_mangle)]
pub extern "C" fn sst_character_surface(
    view: View,
    body: SstBodyId,
    side: Tag<SstSide>,
    surface: Out<SstSurface>,
) -> SstStatus {
    inspect(view, |state| {
        let character = state.character(body.into())?;
        let touched = match side.get()? {
            SstSide::Ground => character.ground(),
            SstSide::Wall => character.wall(),
            SstSide::Ceiling => character.ceiling(),
        };
        surface.put_record(touched.map(SstSurface::from).unwrap_or_default())
    })
}
