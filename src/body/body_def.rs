//! The description of a body that is to be spawned.

use super::{ColliderDef, Controller, Filter, Inertia, Locks, Nature, Size};
use crate::math::{Position, Quat, Vec3};
use crate::{BodyKind, Error, Shape};

/// A body to [spawn](crate::World::spawn). Its numbers are checked then.
///
/// ```
/// use samestep::{BodyDef, BodyKind, ColliderDef, Shape};
///
/// let hammer = BodyDef::new(BodyKind::Dynamic, Shape::capsule(0.02, 0.4)?)
///     .collider(ColliderDef::new(Shape::cuboid([0.12, 0.04, 0.04])?).position([0.0, 0.2, 0.0]).density(7800.0))
///     .position([0.0, 2.0, 0.0])
///     .key(7);
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BodyDef {
    pub(crate) nature: Nature,
    pub(crate) colliders: Vec<ColliderDef>,
    pub(crate) key: Option<u64>,
    pub(crate) position: Position,
    pub(crate) rotation: Quat,
    pub(crate) velocity: Vec3,
    pub(crate) angular_velocity: Vec3,
    pub(crate) size: Option<Size>,
    pub(crate) controller: Option<Controller>,
}

impl BodyDef {
    /// A body at rest at the origin, with one collider or shape.
    pub fn new(kind: BodyKind, collider: impl Into<ColliderDef>) -> Self {
        Self {
            nature: Nature::new(kind),
            colliders: vec![collider.into()],
            key: None,
            position: Position::ORIGIN,
            rotation: Quat::IDENTITY,
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            size: None,
            controller: None,
        }
    }

    /// A [character](crate::character) of 70 kg with the default controller. Its first collider is its capsule, and its
    /// origin is at its feet.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a size outside 0.01 to 100 m, and [`Error::ShortCapsule`].
    pub fn character(radius: f32, height: f32) -> Result<Self, Error> {
        let size = Size { radius, height }.checked()?;
        Ok(Self { size: Some(size), ..Self::new(BodyKind::Character, size.collider()) })
    }

    /// A [soft body](crate::soft) of 1 kg, which is yet to be [given](crate::World::set_soft_body) its particles. Its
    /// one collider has no shape, and stands for them in filters and queries.
    pub fn soft() -> Self {
        Self::new(BodyKind::Soft, Shape::empty())
    }

    /// Turns it by the least that points its y axis this way, as a character needs in a world whose up is not y.
    pub fn up(self, up: impl Into<Vec3>) -> Self {
        let up = up.into().normalize_or_zero();
        // No direction makes no rotation, which the spawn refuses.
        self.rotation(if up == Vec3::ZERO {
            Quat::from_xyzw(0.0, 0.0, 0.0, 0.0)
        } else {
            Quat::from_rotation_arc(Vec3::Y, up)
        })
    }

    /// How a character moves.
    pub fn controller(self, controller: Controller) -> Self {
        Self { controller: Some(controller), ..self }
    }

    /// The filter of each collider that it has so far.
    pub fn filter(self, filter: Filter) -> Self {
        Self { colliders: self.colliders.into_iter().map(|collider| collider.filter(filter)).collect(), ..self }
    }

    fn with(mut self, change: impl FnOnce(&mut Nature)) -> Self {
        change(&mut self.nature);
        self
    }

    /// Adds another collider.
    pub fn collider(mut self, collider: impl Into<ColliderDef>) -> Self {
        self.colliders.push(collider.into());
        self
    }

    /// Makes the body's id [`BodyId::from_key(key)`](crate::BodyId::from_key). It then keeps its identity through a
    /// misprediction, and the order in which it is spawned changes no bit.
    pub fn key(self, key: u64) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Where the body's origin is.
    pub fn position(self, position: impl Into<Position>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// How the body is turned. The quaternion need not be of unit length.
    pub fn rotation(self, rotation: impl Into<Quat>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// Of the centre of mass, in m/s.
    pub fn velocity(self, velocity: impl Into<Vec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// About the world's axes, in rad/s.
    pub fn angular_velocity(self, angular_velocity: impl Into<Vec3>) -> Self {
        Self { angular_velocity: angular_velocity.into(), ..self }
    }

    /// The total mass in kg. The colliders' densities then only say how it is shared among them.
    pub fn mass(self, mass: f32) -> Self {
        self.with(|nature| nature.mass = Some(mass))
    }

    /// Puts the centre of mass here in the body, and leaves the inertia as it is about the colliders' own centre.
    pub fn centre_of_mass(self, centre: impl Into<Vec3>) -> Self {
        self.with(|nature| nature.centre_of_mass = Some(centre.into()))
    }

    /// The inertia about the centre of mass, in place of the colliders'.
    pub fn inertia(self, inertia: impl Into<Inertia>) -> Self {
        self.with(|nature| nature.inertia = Some(inertia.into()))
    }

    /// The axes on which the body cannot move. Its velocity on them is always zero.
    pub fn locks(self, locks: Locks) -> Self {
        self.with(|nature| nature.locks = locks)
    }

    /// The rates, in 1/s, at which the body loses velocity and angular velocity. Both are 0 by default.
    pub fn damping(self, linear: f32, angular: f32) -> Self {
        self.with(|nature| (nature.linear_damping, nature.angular_damping) = (linear, angular))
    }

    /// How many times the world's gravity the body feels.
    pub fn gravity_scale(self, scale: f32) -> Self {
        self.with(|nature| nature.gravity_scale = scale)
    }

    /// Whether the body may fall asleep. One that may not keeps its island awake.
    pub fn can_sleep(self, can_sleep: bool) -> Self {
        self.with(|nature| nature.can_sleep = can_sleep)
    }

    /// Whether the body is too unimportant to sweep. Fast debris costs less, and can pass through thin things.
    pub fn debris(self, is_debris: bool) -> Self {
        self.with(|nature| nature.is_debris = is_debris)
    }

    /// Whether the body takes part in the simulation. See [`Command::SetEnabled`](crate::Command::SetEnabled).
    pub fn enabled(self, is_enabled: bool) -> Self {
        self.with(|nature| nature.is_enabled = is_enabled)
    }

    /// A name for people to read, of up to 1,024 bytes. It is part of the state, so peers must agree on it.
    pub fn name(self, name: impl Into<String>) -> Self {
        self.with(|nature| nature.name = name.into())
    }

    /// A number of the game's own. It is part of the state, so peers must agree on it.
    pub fn user_data(self, user_data: u64) -> Self {
        self.with(|nature| nature.user_data = user_data)
    }
}
