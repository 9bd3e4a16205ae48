//! Bodies, colliders and characters, and the world's settings.

use samestep::character::{Controller, Footing, Movement, Surface};
use samestep::math::{Position, Quat, Vec3};
use samestep::water::Water;
use samestep::{
    BodyDef, BodyKind, Character, ColliderDef, Combine, Filter, Inertia, Locks, Material, PairTable, Settings, Shape,
};

use crate::boundary::{Exception, Thrown};

struct Group(u64, u8, PairTable);

words! {
    BodyKind { Static, Kinematic, Dynamic, Character, Soft }
    Combine { GeometricMean, Average, Min, Multiply, Max, OverridingMin, OverridingAverage }
    Footing { Grounded, Steep, Airborne }
}

records! {
    Settings as "Settings" () = Self::default() => { rate, substeps, gravity, sleep, hit_speed }
    Material as "Material" () = Self::default() => {
        friction, restitution, combine_friction, combine_restitution, rolling_resistance, spinning_resistance, grain,
        surface_velocity
    }
    Locks as "Locks" () = Self::NONE => { translation, rotation }
    Inertia as "Inertia" (moments: Vec3) = moments.into() => { rotation }
    Controller as "Controller" () = Self::default() => {
        max_slope, step_height, push_force, walks, acceleration, air_acceleration, jump_grace
    }
    Water as "Water" () = Self::default() => { density, current, linear_drag, angular_drag }
}

inputs! {
    Group as "Group" (
        /// Colliders with the same id are in one group, whose table decides if they meet.
        id: u64,
        /// From 0 to 63.
        member: Option<u8>,
        /// The pairs of members that do not meet. By default none meet.
        ignore: Option<Vec<[u8; 2]>>,
    ) = {
        let table = |pairs: Vec<[u8; 2]>| pairs.into_iter().try_fold(PairTable::new(), |table, [a, b]| table.ignore(a, b));
        Self(id, member.unwrap_or(0), ignore.map_or(Ok(PairTable::ignoring_all()), table)?)
    } => {}
    Filter as "Filter" (layers: Option<u64>, mask: Option<u64>) = {
        let usual = Self::default();
        Self::new(layers.unwrap_or(usual.layers()), mask.unwrap_or(usual.mask()))
    } => { group: Group => |it, Group(id, member, table)| it.group(id, member, &table) }

    ColliderDef as "Collider" (/** A description, or a `Shape` that many colliders share. */ shape: Shape) = shape.into() => {
        position: Vec3, rotation: Quat, density: f32, material: Material, friction: f32, restitution: f32,
        triangle_materials: Vec<Material>, filter: Filter, sensor: bool, enabled: bool, one_way: Vec3, hooked: bool,
        user_data: u64
    }

    BodyDef as "Body" (
        /// By default it is dynamic.
        kind: Option<BodyKind>,
        /// Short for one collider of this shape.
        shape: Option<Shape>,
        /// Those of a character come after its capsule.
        colliders: Option<Vec<ColliderDef>>,
        /// Of a character. The default is 0.3 m.
        radius: Option<f32>,
        /// Of a character. The default is 1.8 m.
        height: Option<f32>,
    ) = {
        let colliders = shape.map(ColliderDef::new).into_iter().chain(colliders.into_iter().flatten());
        body(kind.unwrap_or(BodyKind::Dynamic), colliders, [radius, height])?
    } => {
        key: u64, position: Position, rotation: Quat, velocity: Vec3, angular_velocity: Vec3, mass: f32,
        centre_of_mass: Vec3, inertia: Inertia, locks: Locks,
        /// Linear and angular, each in 1/s.
        damping: [f32; 2] => |it, [linear, angular]| it.damping(linear, angular),
        gravity_scale: f32, can_sleep: bool, debris: bool, enabled: bool, name: String, user_data: u64, filter: Filter,
        up: Vec3, controller: Controller
    }
}

fn body(kind: BodyKind, mut colliders: impl Iterator<Item = ColliderDef>, size: [Option<f32>; 2]) -> Thrown<BodyDef> {
    let body = match (kind, size) {
        (BodyKind::Character, [radius, height]) => BodyDef::character(radius.unwrap_or(0.3), height.unwrap_or(1.8))?,
        (_, [Some(_), _] | [_, Some(_)]) => {
            return Err(Exception::misfit("has a radius or height, but is no character"));
        }
        (BodyKind::Soft, _) => BodyDef::soft(),
        _ => BodyDef::new(kind, colliders.next().ok_or_else(|| Exception::misfit("must have a shape or colliders"))?),
    };
    Ok(colliders.fold(body, BodyDef::collider))
}

outputs! {
    Filter as "Filter" |it| { layers: u64, mask: u64 }
    Surface as "Surface" |it| { collider, point, normal, velocity, material, tag }
    Movement as "Movement" |it| { displacement, hits }
    Character<'_> as "CharacterState" |it| {
        up: Vec3, radius: f32, height: f32, is_crouching: bool, controller: Controller, wish: Vec3, footing: Footing,
        ground: Option<Surface>, wall: Option<Surface>, ceiling: Option<Surface>, is_squeezed: bool
    }
}
