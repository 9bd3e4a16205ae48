//! All that the state holds of a character beyond its body. It is plain data, and always within the limits.

use serde::{Deserialize, Serialize};

use super::Footing;
use crate::body::{Controller, Definition, Part, Size};
use crate::error::{check_direction, check_range, check_vector};
use crate::math::{Quat, Real, Vec3};
use crate::{BodyId, ColliderId, Error, TriangleTag, limits};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stance {
    pub id: BodyId,
    pub controller: Controller,
    /// As it is now.
    pub size: Size,
    pub standing_height: f32,
    pub crouch: Option<f32>,
    /// In m/s: what the game wishes, and what acceleration has made of that so far. Both are relative to the ground.
    pub wish: Vec3,
    pub gait: Vec3,
    /// The rest of its velocity: that of the ground, or in the air what it left with and has gained by falling.
    pub momentum: Vec3,
    /// The displacements that the game has asked for since the last step, with which it pushes in the next.
    pub effort: Vec3,
    /// A jump that waits, and for how many more steps it may.
    pub jump_speed: f32,
    pub jump_ticks: u16,
    /// Since it last had something to jump from. A jump uses them all up.
    pub air_ticks: u16,
    /// On dynamic ground, in N.
    pub weight: f32,
    pub ground: Option<Spot>,
    pub is_steep: bool,
    pub wall: Option<Spot>,
    pub ceiling: Option<Spot>,
    pub is_squeezed: bool,
    /// A collider that can move, and has reached its core while it was squeezed. It stays put until that is clear of it.
    pub crusher: Option<ColliderId>,
    /// Put somewhere since it last moved, so that it has yet to look for its ground.
    pub is_lost: bool,
}

/// A place on a collider.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub collider: ColliderId,
    /// From the feet.
    pub offset: Vec3,
    pub normal: Vec3,
    pub velocity: Vec3,
    pub tag: Option<TriangleTag>,
}

impl Spot {
    /// The place of its material in the collider's palette.
    pub fn material(&self) -> u16 {
        self.tag.map_or(0, |tag| tag.material)
    }

    /// The velocity of a conveyor's belt there, if the collider is turned so.
    pub fn belt(&self, part: &Part, rotation: Quat) -> Vec3 {
        let belt = rotation * part.fitting.material_of(self.material()).surface_velocity;
        belt - self.normal * self.normal.dot(belt)
    }
}

impl Stance {
    pub fn new(id: BodyId, size: Size, controller: Controller, velocity: Vec3) -> Result<Self, Error> {
        Ok(Self {
            id,
            controller: controller.checked()?,
            size: size.checked()?,
            standing_height: size.height,
            crouch: None,
            wish: Vec3::ZERO,
            gait: Vec3::ZERO,
            momentum: velocity,
            effort: Vec3::ZERO,
            jump_speed: 0.0,
            jump_ticks: 0,
            air_ticks: u16::MAX,
            weight: 0.0,
            ground: None,
            is_steep: false,
            wall: None,
            ceiling: None,
            is_squeezed: false,
            crusher: None,
            is_lost: true,
        })
    }

    /// A body's, if it is a character, among some that are sorted by id.
    #[inline]
    pub fn find<'a>(stances: &'a [Self], definition: &Definition, id: BodyId) -> Option<&'a Self> {
        let place = definition.is_character().then(|| stances.binary_search_by_key(&id, |stance| stance.id))?;
        Some(&stances[place.ok()?])
    }

    pub fn footing(&self) -> Footing {
        match self.ground {
            None => Footing::Airborne,
            Some(_) if self.is_steep => Footing::Steep,
            Some(_) => Footing::Grounded,
        }
    }

    /// What it stands on.
    pub fn support(&self) -> Option<&Spot> {
        self.ground.as_ref().filter(|_| !self.is_steep)
    }

    /// Forgets all that it touched.
    pub fn lose_touch(&mut self) {
        self.launch(self.momentum);
        (self.wall, self.ceiling, self.crusher, self.is_squeezed, self.is_lost) = (None, None, None, false, true);
    }

    /// Takes it off the ground with this momentum, and with nothing to jump from.
    pub fn launch(&mut self, momentum: Vec3) {
        (self.momentum, self.ground, self.is_steep, self.air_ticks) = (momentum, None, false, u16::MAX);
    }

    /// The size that it takes as soon as there is room.
    pub fn wished_size(&self) -> Size {
        let height = self.crouch.unwrap_or(self.standing_height).within(2.0 * self.size.radius, self.standing_height);
        Size { height, ..self.size }
    }

    /// How far from its ground's path it can get in a tick, unless it is pushed.
    pub fn range(&self, tick: f32) -> f32 {
        let flight = if self.support().is_some() { 0.0 } else { self.momentum.length() };
        (self.gait.length() + flight) * tick + self.controller.step_height + self.standing_height - self.size.height
    }

    /// Whether it asks for nothing, and so may sleep.
    pub fn is_idle(&self) -> bool {
        self.wish == Vec3::ZERO && self.jump_ticks == 0 && self.size == self.wished_size()
    }

    /// Refuses a stance that no command or step could have left.
    pub fn check(&self) -> Result<(), Error> {
        self.controller.checked().map(drop)?;
        [self.size.height, self.standing_height]
            .into_iter()
            .try_for_each(|height| Size { height, ..self.size }.checked().map(drop))?;
        self.crouch.map_or(Ok(()), |height| check_range("height", height, limits::CHARACTER_SIZE))?;
        check_range("a character's weight", self.weight, 0.0..=limits::IMPULSE)?;
        for spot in [&self.ground, &self.wall, &self.ceiling].into_iter().flatten() {
            check_vector("a character's contact", spot.offset, limits::LEVER)?;
            check_direction("the length of a character's normal", spot.normal)?;
            check_vector("velocity", spot.velocity, 2.0 * f64::from(limits::SPEED))?;
        }
        [self.wish, self.gait, self.momentum, self.effort, Vec3::splat(self.jump_speed)]
            .into_iter()
            .try_for_each(|vector| check_vector("velocity", vector, 2.0 * f64::from(limits::SPEED)))
    }
}
