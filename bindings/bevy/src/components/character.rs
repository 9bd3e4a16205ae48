//! A character: what it is, what it is told, and how it stands.

use bevy::prelude::*;
use samestep::Filter;
use samestep::character::{Controller, Footing};

use crate::{RigidBody, ToBevy};

/// Makes an entity's body a character: a capsule that walks, with its `Transform` at its feet. No scale applies to it.
///
/// Its mass and its share of gravity are those of its [`RigidBody`]. Any [`Collider`](crate::Collider)s are extra.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(RigidBody, CharacterInput, CharacterState)]
#[must_use]
#[non_exhaustive]
pub struct Character {
    /// In metres. A character that has no room to grow does so when it has.
    pub radius: f32,
    /// When it stands, in metres.
    pub height: f32,
    /// How it moves.
    pub controller: Controller,
    /// Which colliders its capsule meets.
    pub filter: Filter,
}

impl Character {
    /// A character of this size, in metres.
    pub fn new(radius: f32, height: f32) -> Self {
        Self { radius, height, controller: Controller::default(), filter: Filter::default() }
    }

    setters! {
        /// Sets how it moves.
        controller(controller: Controller) => controller = controller;
        /// Sets which colliders its capsule meets.
        filter(filter: Filter) => filter = filter;
    }
}

/// What a [`Character`] is to do.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct CharacterInput {
    /// The velocity to walk at, relative to its ground, in m/s.
    pub walk: Vec3,
    /// The speed of a jump, in m/s. The next tick takes it and leaves `None`.
    pub jump: Option<f32>,
    /// The height to crouch to, in metres. With `None` it stands up as soon as there is room.
    pub crouch: Option<f32>,
}

/// How a [`Character`] stood after the last step. [`Physics::character`](crate::Physics::character) tells more.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterState {
    /// What is under it.
    pub footing: Footing,
    /// The normal of its ground, if it has any.
    pub ground_normal: Option<Vec3>,
    /// Its height now, in metres.
    pub height: f32,
    /// Whether it is lower than it stands.
    pub is_crouching: bool,
    /// Whether it overlaps something and has no way out.
    pub is_squeezed: bool,
}

impl CharacterState {
    /// Whether it is on ground that it can stand on.
    pub fn is_grounded(&self) -> bool {
        self.footing == Footing::Grounded
    }

    pub(crate) fn of(character: samestep::Character<'_>) -> Self {
        Self {
            footing: character.footing(),
            ground_normal: character.ground().map(|ground| ground.normal.to_bevy()),
            height: character.height(),
            is_crouching: character.is_crouching(),
            is_squeezed: character.is_squeezed(),
        }
    }
}

impl Default for CharacterState {
    fn default() -> Self {
        Self { footing: Footing::Airborne, ground_normal: None, height: 0.0, is_crouching: false, is_squeezed: false }
    }
}
