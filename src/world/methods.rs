//! A typed method for each [`Command`], nearly all derived from the list of those.

use super::World;
use crate::character::{Controller, Movement};
use crate::joint::{Dof, Frame, JointDef, JointKind, Limits, Motor};
use crate::math::{Position, Quat, Vec3};
use crate::soft::{Pin, SoftDef};
use crate::vehicle::{Controls, VehicleDef};
use crate::water::Water;
use crate::{
    BodyDef, BodyId, BodyKind, ColliderDef, ColliderId, Command, Error, Filter, HeightfieldEdit, Inertia, JointId,
    Locks, Material, Shape,
};

/// A method takes a field that `is` of a type as it is, and converts one that comes `from` it.
macro_rules! parameter {
    (is $type:ty) => { $type };
    (from $type:ty) => { impl Into<$type> };
}

macro_rules! method {
    (, $($rest:tt)*) => {};
    ($method:ident, $variant:ident, [$(#[$doc:meta])*], $($field:ident $how:ident $type:ty,)*) => {
        $(#[$doc])*
        ///
        #[doc = concat!("See [`Command::", stringify!($variant), "`].")]
        pub fn $method(&mut self, $($field: parameter!($how $type)),*) -> Result<(), Error> {
            self.apply(&Command::$variant { $($field: $field.into()),* })
        }
    };
}

macro_rules! methods {
    ($(
        $(#[$doc:meta])*
        $variant:ident $(=> $method:ident)? { $(#[$field_doc:meta] $field:ident $how:ident $type:ty,)* }
    )*) => {
        /// Each of these fails as [`World::apply`] does.
        impl World {
            $(method! { $($method)?, $variant, [$(#[$doc])*], $($field $how $type,)* })*
        }
    };
}

__with_commands!(methods);

/// The methods that return or take something other than their command's fields.
impl World {
    /// Adds a body and returns its id.
    pub fn spawn(&mut self, body: BodyDef) -> Result<BodyId, Error> {
        let id = self.state.spawn_id(&body)?;
        self.apply(&Command::Spawn(body)).map(|()| id)
    }

    /// Gives a body another collider and returns its id. See [`Command::AddCollider`].
    pub fn add_collider(&mut self, body: BodyId, collider: impl Into<ColliderDef>) -> Result<ColliderId, Error> {
        let id = ColliderId::new(body, self.body(body)?.definition.parts.next_index);
        self.apply(&Command::AddCollider { body, collider: collider.into() }).map(|()| id)
    }

    /// Adds a joint and returns its id. See [`Command::AddJoint`].
    pub fn add_joint(&mut self, joint: JointDef) -> Result<JointId, Error> {
        let id = self.state.next_joint_id(&joint)?;
        self.apply(&Command::AddJoint { joint }).map(|()| id)
    }

    /// Moves a character at once, and returns what it hit. See [`Command::MoveCharacter`].
    ///
    /// ```
    /// # use samestep::{BodyDef, BodyKind, Shape, World};
    /// # let mut world = World::new();
    /// let wall = world.spawn(BodyDef::new(BodyKind::Static, Shape::cuboid([1.0, 9.0, 9.0])?).position([2.0, 0.0, 0.0]))?;
    /// let hero = world.spawn(BodyDef::character(0.3, 1.8)?)?;
    /// let movement = world.move_character(hero, [3.0, 0.0, 1.0])?;
    /// assert_eq!(movement.hits[0].collider.body(), wall);
    /// assert!((movement.displacement.z - 1.0).abs() < 1e-5); // it has slid along
    /// # Ok::<(), samestep::Error>(())
    /// ```
    pub fn move_character(&mut self, body: BodyId, displacement: impl Into<Vec3>) -> Result<Movement, Error> {
        crate::float_mode::check()?;
        let displacement = displacement.into();
        let movement = self.state.move_character(body, displacement, &mut self.character_buffers)?;
        self.note_command(&Command::MoveCharacter { body, displacement });
        Ok(movement)
    }
}
