//! The description of a body, which may be a character.

use samestep::character::Controller;
use samestep::{BodyDef, BodyKind, ColliderDef, Inertia, Locks};

use crate::colliders::SstColliderDef;
use crate::materials::SstFilter;
use crate::prelude::*;
use crate::shapes::SstShape;

/// What moves a body.
#[repr(u32)]
pub enum SstBodyKind {
    /// Nothing but a teleport.
    Static = 0,
    /// The velocity or the target that the game gives it.
    Kinematic = 1,
    /// Gravity, contacts, forces and impulses.
    Dynamic = 2,
    /// Its controller. Its first collider is its capsule, and its origin is at its feet.
    Character = 3,
    /// The particles that `sst_set_soft_body` gives it.
    Soft = 4,
}
choice!(SstBodyKind = BodyKind { Static, Kinematic, Dynamic, Character, Soft });

/// The axes of the world on which a body cannot move: a bit, `1 << dof`, for each `SstDof`.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct SstLocks(u32);

impl Mirror for SstLocks {
    type Engine = Locks;

    fn import(self) -> Outcome<Locks> {
        if self.0 >> 6 != 0 {
            return Err(Failure::argument(format!("{:#x} is not an SstLocks, which has six bits", self.0)));
        }
        let [translation, rotation] = [[0, 1, 2], [3, 4, 5]].map(|bits| bits.map(|bit| self.0 >> bit & 1 == 1));
        Ok(Locks { translation, rotation })
    }

    fn export(locks: Locks) -> Self {
        Self((0..).zip([locks.translation, locks.rotation].as_flattened()).map(|(bit, &is)| u32::from(is) << bit).sum())
    }
}

/// A body's mass. Each part that is not set comes from its colliders.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstMassProperties {
    /// In kg.
    pub mass: SstOptionalFloat,
    /// In the body.
    pub centre_of_mass: SstOptionalVec3,
    /// The principal moments of inertia about the centre of mass, in kg m^2.
    pub moments: SstOptionalVec3,
    /// How their axes are turned in the body.
    pub moments_rotation: SstQuat,
}

impl SstMassProperties {
    pub fn inertia(&self) -> Outcome<Option<Inertia>> {
        Ok(field!(self.moments).map(|moments| Inertia { moments, rotation: self.moments_rotation.into() }))
    }
}

/// How a character moves.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstController {
    pub size: u32,
    /// The steepest ground that it stands on, in radians. The default is 45 degrees.
    pub max_slope: f32,
    /// The highest step that it walks up, in metres. The default is 0.3.
    pub step_height: f32,
    /// The most that it pushes any one body with, in N. The default is 400.
    pub push_force: f32,
    /// How fast it comes to the wished velocity on the ground, in m/s^2. The default is infinite.
    pub acceleration: f32,
    /// The same off the ground.
    pub air_acceleration: f32,
    /// For how many seconds it can still jump after losing the ground, and a jump waits for it to land.
    pub jump_grace: f32,
    /// Whether each step walks it and lets it fall, as by default. Otherwise use `sst_move_character`.
    pub walks: SstBool,
}
mirror!(SstController = Controller {
    max_slope, step_height, push_force, acceleration, air_acceleration, jump_grace, walks
} from Controller::default(), with size: 0);

/// A body to spawn. Unless it is a character or soft, it needs a `shape` or some `colliders`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstBodyDef {
    pub size: u32,
    /// By default it is dynamic.
    pub kind: Tag<SstBodyKind>,
    /// A number under 2^63 that becomes its id, whatever is mispredicted. By default it is `SST_NONE`, and the id comes
    /// from a counter that is rolled back with the world.
    pub key: u64,
    /// Short for a default collider of this shape, which comes before the `colliders`. It may be null.
    pub shape: Ref<SstShape>,
    pub colliders: In<SstColliderDef>,
    pub collider_count: usize,
    /// Unless it is null, it replaces the filter of each collider, a character's and a soft body's own included.
    pub filter: In<SstFilter>,
    /// Of its origin.
    pub position: SstPosition,
    pub rotation: SstQuat,
    /// Of its centre of mass, in m/s.
    pub velocity: SstVec3,
    /// About the world's axes, in rad/s.
    pub angular_velocity: SstVec3,
    pub mass_properties: SstMassProperties,
    pub locks: SstLocks,
    /// In 1/s.
    pub linear_damping: f32,
    pub angular_damping: f32,
    /// How many times the world's gravity it feels. The default is 1.
    pub gravity_scale: f32,
    /// It can by default.
    pub can_sleep: SstBool,
    /// Whether it is spared sweeps. Fast debris costs less, and can pass through thin things.
    pub is_debris: SstBool,
    /// It is by default.
    pub is_enabled: SstBool,
    /// Of a character, in metres. The defaults are 0.3 and 1.8.
    pub radius: f32,
    pub height: f32,
    /// Of a character. Null is the default.
    pub controller: In<SstController>,
    /// For people to read, or null. It is part of the state.
    pub name: Text,
    /// The game's own number. It is part of the state, so it must not be a pointer.
    pub user_data: u64,
}

impl Default for SstBodyDef {
    fn default() -> Self {
        Self {
            size: 0,
            kind: SstBodyKind::Dynamic.tag(),
            key: SST_NONE,
            shape: Ref::default(),
            colliders: In::default(),
            collider_count: 0,
            filter: In::default(),
            position: SstPosition::default(),
            rotation: SstQuat::default(),
            velocity: SstVec3::default(),
            angular_velocity: SstVec3::default(),
            mass_properties: SstMassProperties::default(),
            locks: SstLocks::default(),
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            can_sleep: true.into(),
            is_debris: false.into(),
            is_enabled: true.into(),
            radius: 0.3,
            height: 1.8,
            controller: In::default(),
            name: In::default(),
            user_data: 0,
        }
    }
}

impl SstBodyDef {
    /// The body with its colliders, and nothing else.
    fn bare(&self) -> Outcome<BodyDef> {
        let first = (!self.shape.is_null()).then(|| self.shape.cloned()).transpose()?.map(ColliderDef::new);
        let others = self.colliders.records(self.collider_count, SstColliderDef::import);
        let mut colliders = first.into_iter().chain(others.map_err(|it| it.within("colliders"))?);
        let lacking = || Failure::new(SstStatus::NullPointer, "the body has neither a shape nor colliders");
        let body = match field!(self.kind) {
            BodyKind::Character => BodyDef::character(self.radius, self.height)?,
            BodyKind::Soft => BodyDef::soft(),
            kind => BodyDef::new(kind, colliders.next().ok_or_else(lacking)?),
        };
        Ok(colliders.fold(body, BodyDef::collider))
    }

    pub fn import(self) -> Outcome<BodyDef> {
        let mut body = self
            .bare()?
            .position(self.position)
            .rotation(self.rotation)
            .velocity(self.velocity)
            .angular_velocity(self.angular_velocity)
            .locks(field!(self.locks))
            .damping(self.linear_damping, self.angular_damping)
            .gravity_scale(self.gravity_scale)
            .can_sleep(field!(self.can_sleep))
            .debris(field!(self.is_debris))
            .enabled(field!(self.is_enabled))
            .user_data(self.user_data);
        let weight = self.mass_properties;
        body = apply(body, field!(weight.mass), BodyDef::mass);
        body = apply(body, field!(weight.centre_of_mass), BodyDef::centre_of_mass);
        body = apply(body, weight.inertia()?, BodyDef::inertia);
        body = apply(body, (self.key != SST_NONE).then_some(self.key), BodyDef::key);
        body = apply(body, self.filter.optional(SstFilter::read)?, BodyDef::filter);
        body = apply(body, self.controller.optional(In::imported)?, BodyDef::controller);
        Ok(apply(body, self.name.optional(Text::text)?, BodyDef::name))
    }
}

/// Fills in the defaults: a dynamic body at rest at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn sst_body_def_init(body: Out<SstBodyDef>, size: usize) -> SstStatus {
    body.init(size)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_controller_init(controller: Out<SstController>, size: usize) -> SstStatus {
    controller.init(size)
}
