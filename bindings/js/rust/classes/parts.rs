//! Bodies, colliders and joints. Each object is a view and an id, so it always reads the present.
//!
//! The classes that can edit get a method for each command whose first operand is their id.

use samestep::character::Movement;
use samestep::joint::{Dof, Frame, JointKind};
use samestep::math::{Position, Quat, Vec3};
use samestep::soft::SoftDef;
use samestep::vehicle::VehicleDef;
use samestep::water::Water;
use samestep::{
    Body, BodyId, BodyKind, Character, Collider, ColliderDef, ColliderId, ContactView, Digest, Filter, Joint, JointId,
    Locks, Material, ShapeView, Snapshot, SoftBody, Vehicle, World,
};
use wasm_bindgen::JsValue;

use super::view::State;
use crate::boundary::objects::Shared;
use crate::boundary::{Floats, FromJs, Names, Thrown, host};
use crate::types::shapes::triangles;

macro_rules! parts {
    ($($part:ident($id:ty) as $class:literal),*) => {$(
        pub struct $part(JsValue, $id);

        impl $part {
            pub fn new(owner: &JsValue, id: $id) -> Self {
                Self(owner.clone(), id)
            }
        }

        to_js! { $part as $class: |it| host::part(&Names($class).to_js(), &it.0, it.1.to_js()) }
    )*};
}

parts! {
    BodyViewPart(BodyId) as "BodyView", ColliderViewPart(ColliderId) as "ColliderView",
    JointViewPart(JointId) as "JointView", BodyPart(BodyId) as "Body", ColliderPart(ColliderId) as "Collider",
    JointPart(JointId) as "Joint"
}

opaque! { Target as "Float32Array" }

/// A part's view and id.
fn split<View: FromJs, Id: FromJs>(part: &JsValue) -> Thrown<(View, Id)> {
    Ok((View::from_js(&host::owner_of(part)?)?, Id::from_js(part)?))
}

fn body(this: &JsValue, work: impl FnOnce((&Snapshot, Body<'_>)) -> Thrown<JsValue>) -> Thrown<JsValue> {
    let (State(state), id) = split(this)?;
    work((&state, state.body(id)?))
}

fn collider(this: &JsValue, work: impl FnOnce((&Snapshot, Collider<'_>)) -> Thrown<JsValue>) -> Thrown<JsValue> {
    let (State(state), id) = split(this)?;
    work((&state, state.collider(id)?))
}

fn joint(this: &JsValue, work: impl FnOnce(Joint<'_>) -> Thrown<JsValue>) -> Thrown<JsValue> {
    let (State(state), id) = split(this)?;
    work(state.joint(id)?)
}

fn editing(this: &JsValue, work: impl FnOnce((&mut World, BodyId)) -> Thrown<JsValue>) -> Thrown<JsValue> {
    let (world, id): (Shared<World>, _) = split(this)?;
    work((&mut *world.write()?, id))
}

class! {
    /// A body, to read. Each member throws once the body is gone.
    BodyViewExports: "class BodyView<W extends WorldView = WorldView> extends Part<W, BodyId>" like "Body";
    via body |(state, body), _| {
        get kind() -> BodyKind = body.kind();
        get position() -> Position = body.position();
        get rotation() -> Quat = body.rotation();
        get velocity() -> Vec3 = body.velocity();
        get angular_velocity() -> Vec3 = body.angular_velocity();
        get mass() -> f32 = body.mass();
        get centre_of_mass() -> Position = body.centre_of_mass();
        get locks() -> Locks = body.locks();
        get name() -> &str = body.name();
        get user_data() -> u64 = body.user_data();
        get is_enabled() -> bool = body.is_enabled();
        get is_grounded() -> bool = body.is_grounded();
        get is_asleep() -> bool = body.is_asleep();
        get is_frozen() -> bool = body.is_frozen();
        get water() -> Option<Water> = body.water();
        /// How it stands, if it is a character.
        get character() -> Option<Character<'_>> = state.character(body.id()).ok();
        /// How it runs, if it is a vehicle.
        get vehicle() -> Option<Vehicle<'_>> = body.vehicle();
        /// What it is made of, if it is a vehicle.
        get vehicle_def() -> Option<VehicleDef> = body.vehicle().map(|it| it.def().clone());
        /// How it lies, if it has particles.
        get soft_body() -> Option<SoftBody<'_>> = body.soft_body();
        /// What it is made of, with the triangles to draw, if it has particles.
        get soft_body_def() -> Option<SoftDef> = body.soft_body().map(|it| it.def().clone());
        /// The ids of its colliders.
        get collider_ids() -> Vec<ColliderId> = body.colliders().map(|it| it.id()).collect();
        /// The ids of its joints.
        get joint_ids() -> Vec<JointId> = state.joints_of(body.id()).map(|it| it.id()).collect();
        fn velocity_at(point: Position) -> Vec3 = body.velocity_at(point);
        fn hash() -> Digest = body.hash();
        /// All that it touches.
        fn contacts() -> Vec<ContactView<'_>> = state.contacts_of(body.id());
        /// Where a particle of a soft body is in the world.
        fn particle_position(particle: u32) -> Position = state.soft_body(body.id())?.position(particle)?;
        /// Writes three numbers for each particle of a soft body: its offset from the body's position, and its normal.
        fn read_vertices(vertices: Target, normals: Option<Target>) -> () = {
            let (soft, mut scratch) = (state.soft_body(body.id())?, Vec::new());
            overwrite(&vertices, soft.vertices())?;
            if let Some(normals) = normals {
                soft.normals(&mut scratch);
                overwrite(&normals, scratch.into_iter())?;
            }
        };
    }
}

fn overwrite(target: &Target, vectors: impl Iterator<Item = Vec3>) -> Thrown<()> {
    Ok(host::overwrite(&target.0, &Vec::from_iter(vectors.flat_map(Vec3::to_array)))?)
}

class! {
    /// A body of a `World`, which can be edited. An edit wakes it, unless it says otherwise.
    BodyExports: "class Body extends BodyView<World>" like "World";
    via editing |(world, id), this| {
        /// Gives it another collider.
        fn add_collider(collider: ColliderDef) -> ColliderPart =
            ColliderPart::new(&host::owner_of(this)?, world.add_collider(id, collider)?);
        /// Moves a character at once, sliding along what it meets, and returns what it hit.
        fn move_character(displacement: Vec3) -> Movement = world.move_character(id, displacement)?;
    }
}

class! {
    /// A collider, to read. Each member throws once the collider is gone.
    ColliderViewExports: "class ColliderView<W extends WorldView = WorldView> extends Part<W, ColliderId>"
        like "Collider";
    via collider |(state, collider), _| {
        /// Its shape's kind and size.
        get shape() -> ShapeView = collider.shape().view();
        get local_position() -> Vec3 = collider.local_position();
        get local_rotation() -> Quat = collider.local_rotation();
        get material() -> Material = collider.material();
        get filter() -> Filter = collider.filter();
        get is_sensor() -> bool = collider.is_sensor();
        get is_enabled() -> bool = collider.is_enabled();
        get user_data() -> u64 = collider.user_data();
        /// What is inside it, if it is a sensor.
        get occupants() -> Vec<ColliderId> = state.occupants(collider.id()).collect();
        /// Nine numbers for each triangle of a hull, a mesh or a heightfield.
        fn triangles() -> Floats = triangles(collider.shape());
    }
}

class! {
    /// A collider of a `World`, which can be edited.
    ColliderExports: "class Collider extends ColliderView<World>" like "World";
}

class! {
    /// A joint, to read. Each member throws once the joint is gone.
    JointViewExports: "class JointView<W extends WorldView = WorldView> extends Part<W, JointId>" like "Joint";
    via joint |joint, _| {
        get kind() -> JointKind = joint.kind().clone();
        get first() -> Option<BodyId> = joint.first();
        get second() -> BodyId = joint.second();
        get frames() -> [Frame; 2] = joint.frames();
        get anchors() -> [Position; 2] = joint.anchors();
        get rotation() -> Quat = joint.rotation();
        get angle() -> f32 = joint.angle();
        get travel() -> f32 = joint.travel();
        get force() -> Vec3 = joint.force();
        get torque() -> Vec3 = joint.torque();
        get break_force() -> f32 = joint.break_force();
        get break_torque() -> f32 = joint.break_torque();
        get collides() -> bool = joint.collides();
        get is_enabled() -> bool = joint.is_enabled();
        get is_broken() -> bool = joint.is_broken();
        get name() -> &str = joint.name();
        get user_data() -> u64 = joint.user_data();
        fn coordinate(dof: Dof) -> f32 = joint.coordinate(dof);
        fn hash() -> Digest = joint.hash();
    }
}

class! {
    /// A joint of a `World`, which can be edited.
    JointExports: "class Joint extends JointView<World>" like "World";
}
