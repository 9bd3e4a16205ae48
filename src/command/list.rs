//! The one list of all edits to a world, from which come [`Command`], its bytes, and the typed method for each.

use crate::character::Controller;
use crate::joint::{Dof, Frame, JointDef, JointKind, Limits, Motor};
use crate::math::{Position, Quat, Vec3};
use crate::soft::{Pin, SoftDef};
use crate::vehicle::{Controls, VehicleDef};
use crate::water::Water;
use crate::{
    BodyDef, BodyId, BodyKind, ColliderDef, ColliderId, Error, Filter, HeightfieldEdit, Inertia, JointId, Locks,
    Material, Shape,
};

macro_rules! commands {
    ($(
        $(#[$doc:meta])*
        $variant:ident $(=> $method:ident)? { $(#[$field_doc:meta] $field:ident $how:ident $type:ty,)* }
    )*) => {
        /// An edit to a world, as data. Every method that edits a world makes one of these and
        /// [applies](crate::World::apply) it.
        ///
        /// Each wakes the body that it changes, unless it says otherwise.
        ///
        /// ```
        /// use samestep::{BodyDef, BodyKind, Command, Shape, World};
        ///
        /// let mut world = World::new();
        /// let body = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?).mass(2.0))?;
        /// world.apply(&Command::ApplyImpulse { body, impulse: [6.0, 0.0, 0.0].into() })?;
        /// assert_eq!(world.body(body)?.velocity().x, 3.0);
        /// # Ok::<(), samestep::Error>(())
        /// ```
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub enum Command {
            /// Adds a body.
            Spawn(BodyDef),
            $($(#[$doc])* $variant { $(#[$field_doc] $field: $type,)* },)*
        }

        super::encoding::encoding! { $($variant { $($field)* })* }
    };
}

/// Also hands the list to `World` and to the bindings for other languages, which derive their methods from it.
macro_rules! shared_commands {
    ($($list:tt)*) => {
        commands! { $($list)* }

        #[doc(hidden)]
        #[macro_export]
        macro_rules! __with_commands {
            ($derive:ident) => { $derive! { $($list)* } };
        }
    };
}

shared_commands! {
    /// Removes a body with its joints and rules, and wakes all that rested on it.
    Remove => remove {
        /// The body.
        body is BodyId,
    }
    /// Puts a body of any kind somewhere else, without touching what lies between. It keeps its velocity.
    Teleport => teleport {
        /// The body.
        body is BodyId,
        /// The new place of its origin.
        position from Position,
        /// Its new rotation, or `None` to keep the one that it has.
        rotation from Option<Quat>,
    }
    /// Gives a kinematic body the velocities that take it to a pose in the next step, pushing what is in its way.
    /// It stops there, unless it is given another.
    MoveTo => move_to {
        /// The body.
        body is BodyId,
        /// Where its origin is to be.
        position from Position,
        /// How it is to be turned.
        rotation from Quat,
    }
    /// Sets the velocity of a dynamic, kinematic or soft body, or throws a character.
    SetVelocity => set_velocity {
        /// The body.
        body is BodyId,
        /// Of its centre of mass, in m/s.
        velocity from Vec3,
    }
    /// Sets the angular velocity of a dynamic or kinematic body.
    SetAngularVelocity => set_angular_velocity {
        /// The body.
        body is BodyId,
        /// About the world's axes, in rad/s.
        angular_velocity from Vec3,
    }

    /// Changes the momentum of a dynamic body, a soft body or a character, up to the cap on speed.
    ApplyImpulse => apply_impulse {
        /// The body.
        body is BodyId,
        /// At its centre of mass, in N·s.
        impulse from Vec3,
    }
    /// Strikes a dynamic body at a point.
    ApplyImpulseAt => apply_impulse_at {
        /// The body.
        body is BodyId,
        /// In N·s.
        impulse from Vec3,
        /// Where in the world.
        point from Position,
    }
    /// Changes the angular momentum of a dynamic body.
    ApplyAngularImpulse => apply_angular_impulse {
        /// The body.
        body is BodyId,
        /// In N·m·s.
        impulse from Vec3,
    }
    /// Adds a force on a dynamic body, which acts throughout the next step and no longer.
    ApplyForce => apply_force {
        /// The body.
        body is BodyId,
        /// At its centre of mass, in N.
        force from Vec3,
    }
    /// Adds a force at a point of a dynamic body, for the next step.
    ApplyForceAt => apply_force_at {
        /// The body.
        body is BodyId,
        /// In N.
        force from Vec3,
        /// Where in the world.
        point from Position,
    }
    /// Adds a torque on a dynamic body, for the next step.
    ApplyTorque => apply_torque {
        /// The body.
        body is BodyId,
        /// In N·m.
        torque from Vec3,
    }
    /// Pushes each dynamic body within a radius away from a point, at its nearest solid surface. Walls give no cover.
    Explode => explode {
        /// The centre of the blast.
        centre from Position,
        /// In metres. The impulse falls evenly to nothing there.
        radius is f32,
        /// On a body at the centre, in N·s. A negative one pulls.
        impulse is f32,
        /// The [layers](Filter) that it reaches.
        mask is u64,
    }

    /// Changes what moves a body. One that becomes static stops.
    SetKind => set_kind {
        /// The body.
        body is BodyId,
        /// Its new kind.
        kind is BodyKind,
    }
    /// Takes a body out of the simulation, or puts it back. While it is out it keeps its pose and velocity, costs
    /// nothing, and is met by no contact, sensor or query.
    SetEnabled => set_enabled {
        /// The body.
        body is BodyId,
        /// Whether it takes part.
        is_enabled is bool,
    }
    /// Wakes a dynamic body and its island.
    Wake => wake {
        /// The body.
        body is BodyId,
    }
    /// Stops a dynamic body, even in mid-air, and puts it to sleep at the end of the next step, unless it then touches
    /// one that stays awake.
    Sleep => sleep {
        /// The body.
        body is BodyId,
    }
    /// Changes [`BodyDef::can_sleep`].
    SetCanSleep => set_can_sleep {
        /// The body.
        body is BodyId,
        /// Whether it may fall asleep.
        can_sleep is bool,
    }
    /// Changes [`BodyDef::debris`].
    SetDebris => set_debris {
        /// The body.
        body is BodyId,
        /// Whether it is spared sweeps.
        is_debris is bool,
    }
    /// Changes [`BodyDef::locks`].
    SetLocks => set_locks {
        /// The body.
        body is BodyId,
        /// The axes on which it cannot move.
        locks is Locks,
    }
    /// Changes [`BodyDef::damping`].
    SetDamping => set_damping {
        /// The body.
        body is BodyId,
        /// Of its velocity, in 1/s.
        linear is f32,
        /// Of its angular velocity, in 1/s.
        angular is f32,
    }
    /// Changes [`BodyDef::gravity_scale`].
    SetGravityScale => set_gravity_scale {
        /// The body.
        body is BodyId,
        /// How many times the world's gravity it feels.
        scale is f32,
    }
    /// Changes a body's mass, centre of mass and inertia. Each that is not given comes from its colliders.
    SetMass => set_mass {
        /// The body.
        body is BodyId,
        /// See [`BodyDef::mass`].
        mass is Option<f32>,
        /// See [`BodyDef::centre_of_mass`].
        centre_of_mass is Option<Vec3>,
        /// See [`BodyDef::inertia`].
        inertia is Option<Inertia>,
    }
    /// Changes [`BodyDef::name`].
    SetName => set_name {
        /// The body.
        body is BodyId,
        /// Its new name.
        name from String,
    }
    /// Changes [`BodyDef::user_data`].
    SetUserData => set_user_data {
        /// The body.
        body is BodyId,
        /// The game's own number.
        user_data is u64,
    }

    /// Gives a body another collider. An edit of a static body's colliders wakes only what is near the change.
    AddCollider {
        /// The body.
        body is BodyId,
        /// The new collider.
        collider from ColliderDef,
    }
    /// Removes a collider, unless it is its body's last. Its id is never used again.
    RemoveCollider => remove_collider {
        /// The collider.
        collider is ColliderId,
    }
    /// Replaces all of a collider but its id.
    SetCollider => set_collider {
        /// The collider.
        collider is ColliderId,
        /// What it is to be.
        to from ColliderDef,
    }
    /// Changes a collider's shape.
    SetShape => set_shape {
        /// The collider.
        collider is ColliderId,
        /// Its new shape.
        shape is Shape,
    }
    /// Puts a collider somewhere else on its body, without touching what lies between.
    MoveCollider => move_collider {
        /// The collider.
        collider is ColliderId,
        /// Where its origin is in the body, in metres.
        position from Vec3,
        /// How it is turned in the body.
        rotation from Quat,
    }
    /// Switches a collider on or off.
    SetColliderEnabled => set_collider_enabled {
        /// The collider.
        collider is ColliderId,
        /// Whether it is on.
        is_enabled is bool,
    }
    /// Changes a collider's material.
    SetMaterial => set_material {
        /// The collider.
        collider is ColliderId,
        /// Its new material.
        material is Material,
    }
    /// Changes which colliders a collider meets.
    SetFilter => set_filter {
        /// The collider.
        collider is ColliderId,
        /// Its new filter.
        filter is Filter,
    }
    /// Changes some cells of a heightfield. On a static body it costs, and wakes, only what is near them.
    EditHeightfield => edit_heightfield {
        /// The collider.
        collider is ColliderId,
        /// The change.
        edit is HeightfieldEdit,
    }

    /// Makes two bodies neither collide nor sense each other for some steps.
    IgnorePair => ignore_pair {
        /// One body.
        a is BodyId,
        /// The other.
        b is BodyId,
        /// For how many steps: 0 to meet again at once, or `u64::MAX` for good.
        ticks is u64,
    }
    /// Makes two bodies easier or harder for each other to move, and leaves them as they are for all others.
    SetPairMassScales => set_pair_mass_scales {
        /// One body.
        a is BodyId,
        /// The other.
        b is BodyId,
        /// The factors on `a`'s and `b`'s inverse masses. At 0 a body is not moved at all; `[1.0, 1.0]` ends the rule.
        scales is [f32; 2],
    }

    /// Changes gravity, and wakes every sleeper.
    SetGravity => set_gravity {
        /// In m/s².
        gravity from Vec3,
    }
    /// Subtracts one position from all others, exactly. It changes nothing else, wakes nothing, and visits every body.
    ShiftOrigin => shift_origin {
        /// The place that becomes the origin.
        origin from Position,
    }

    /// Adds a joint. Like each edit of a joint that changes something, it wakes the joint's dynamic bodies.
    AddJoint {
        /// The new joint.
        joint is JointDef,
    }
    /// Removes a joint.
    RemoveJoint => remove_joint {
        /// The joint.
        joint is JointId,
    }
    /// Switches a joint off or on, or mends one that is broken. While it is off its bodies collide.
    SetJointEnabled => set_joint_enabled {
        /// The joint.
        joint is JointId,
        /// Whether it acts.
        is_enabled is bool,
    }
    /// Changes all that a joint does, and keeps its frames.
    SetJointKind => set_joint_kind {
        /// The joint.
        joint is JointId,
        /// What it is to do.
        kind from JointKind,
    }
    /// Changes the motor on one of a joint's axes.
    SetJointMotor => set_joint_motor {
        /// The joint.
        joint is JointId,
        /// The axis.
        dof is Dof,
        /// Its new motor, if it is to have one.
        motor from Option<Motor>,
    }
    /// Changes the limits of one of a joint's axes.
    SetJointLimits => set_joint_limits {
        /// The joint.
        joint is JointId,
        /// The axis.
        dof is Dof,
        /// Its new limits, if it is to have any.
        limits from Option<Limits>,
    }
    /// Changes the pose that a ball, a cone and twist, or a motor joint drives to.
    SetJointTarget => set_joint_target {
        /// The joint.
        joint is JointId,
        /// Of the second frame in the first.
        rotation from Quat,
        /// Of a motor joint's second anchor in the first frame, in metres, unless it keeps the one that it has.
        offset is Option<Vec3>,
    }
    /// Puts a joint's first frame at a pose in the world. This is how a grab is moved.
    MoveJoint => move_joint {
        /// The joint.
        joint is JointId,
        /// The new place of its first anchor.
        position from Position,
        /// The frame's new rotation, unless it keeps the one that it has.
        rotation is Option<Quat>,
    }
    /// Changes [`JointDef::frames`].
    SetJointFrames => set_joint_frames {
        /// The joint.
        joint is JointId,
        /// Each in its body's own coordinates.
        frames is [Frame; 2],
    }
    /// Changes [`JointDef::collides`].
    SetJointCollides => set_joint_collides {
        /// The joint.
        joint is JointId,
        /// Whether its bodies collide with each other.
        collides is bool,
    }
    /// Changes the loads past which a joint breaks. Infinity means never.
    SetJointBreakLimits => set_joint_break_limits {
        /// The joint.
        joint is JointId,
        /// In N.
        break_force is f32,
        /// In N·m.
        break_torque is f32,
    }

    /// Gives a character the velocity that it is to walk at from now on. Repeating it costs nothing, and wakes nothing.
    Walk => walk {
        /// The character.
        body is BodyId,
        /// Relative to its ground, in m/s. What lies along its up is left out.
        velocity from Vec3,
    }
    /// Has a character jump in the next step, or when it lands within its [grace](Controller::jump_grace).
    Jump => jump {
        /// The character.
        body is BodyId,
        /// Upwards, in m/s. A jump of height `h` takes `√(2·g·h)`.
        speed is f32,
    }
    /// Has a character crouch from the next step on, or stand up as soon as there is room.
    Crouch => crouch {
        /// The character.
        body is BodyId,
        /// In metres, unless it is to stand. It gets no lower than twice its radius.
        height from Option<f32>,
    }
    /// Moves a character at once, sliding along what it meets, up steps, and down with its ground. It pushes what
    /// stopped it in the next step.
    MoveCharacter {
        /// The character.
        body is BodyId,
        /// In metres.
        displacement from Vec3,
    }
    /// Changes a character's size at once, with its feet where they are, unless there is [no room](Error::NoRoom).
    ResizeCharacter => resize_character {
        /// The character.
        body is BodyId,
        /// In metres.
        radius is f32,
        /// In metres.
        height is f32,
    }
    /// Turns a character where it stands, and its other colliders with it. Its up is then the rotation's y axis.
    TurnCharacter => turn_character {
        /// The character.
        body is BodyId,
        /// Its new rotation.
        rotation from Quat,
    }
    /// Turns a character by the least that gives it this up. It falls the other way, as hard as the world's gravity
    /// pulls.
    SetCharacterUp => set_character_up {
        /// The character.
        body is BodyId,
        /// Of any length but zero.
        up from Vec3,
    }
    /// Changes [`BodyDef::controller`].
    SetController => set_controller {
        /// The character.
        body is BodyId,
        /// How it is to move.
        controller is Controller,
    }

    /// Makes a dynamic body a [vehicle](crate::vehicle), or tunes one. It keeps its controls, its gear and its engine's
    /// speed, and its wheels' state if their number stays.
    SetVehicle => set_vehicle {
        /// The chassis.
        body is BodyId,
        /// Its wheels, and what works them.
        vehicle is VehicleDef,
    }
    /// Takes a vehicle's wheels away, and leaves its chassis.
    RemoveVehicle => remove_vehicle {
        /// The chassis.
        body is BodyId,
    }
    /// Gives a vehicle the controls that it is to hold from now on. Repeating them costs nothing, and wakes nothing.
    Drive => drive {
        /// The chassis.
        body is BodyId,
        /// The pedals and the steering.
        controls is Controls,
    }
    /// Changes a vehicle's gear. An automatic gearbox goes on from there.
    SetGear => set_gear {
        /// The chassis.
        body is BodyId,
        /// Reverse is -1, and neutral 0.
        gear is i32,
    }

    /// Fills the sensors of a static or kinematic body with [water](crate::water), changes that, or drains them.
    SetWater => set_water {
        /// The body.
        body is BodyId,
        /// What it is to hold, if anything.
        water from Option<Water>,
    }
    /// Puts a dynamic body in water under a plane for the next step, in place of any other. This is for a game's own
    /// waves.
    ApplyWave => apply_wave {
        /// The body.
        body is BodyId,
        /// What it floats in.
        water is Water,
        /// A point of the surface near it.
        point from Position,
        /// Out of the water, of any length but zero.
        normal from Vec3,
    }

    /// Gives a [soft body](crate::soft) its particles, at rest about its position and moving with it. The body's
    /// position then goes to their centre of mass. Any particles, pins and wind that it had are gone.
    SetSoftBody => set_soft_body {
        /// A body of the kind [`BodyKind::Soft`].
        body is BodyId,
        /// Its particles, and what holds them together.
        soft is SoftDef,
    }
    /// Pins some particles where they are, or frees them.
    Pin => pin {
        /// The soft body.
        body is BodyId,
        /// Their places.
        particles from Vec<u32>,
        /// What is to hold them.
        to is Pin,
    }
    /// Moves a pin, on whatever holds it. Its particle goes there through the next step.
    MovePin => move_pin {
        /// The soft body.
        body is BodyId,
        /// The place of a particle that is pinned.
        particle is u32,
        /// Where in the world.
        position from Position,
    }
    /// Sets the velocity of the air round a soft body, until the next.
    SetWind => set_wind {
        /// The soft body.
        body is BodyId,
        /// In m/s.
        wind from Vec3,
    }
}
