//! The self-test's scenes. They are small, and their bodies start nearly in contact, so that few ticks reach much code.

use crate::joint::{Axis, Hinge, JointDef, Motor};
use crate::math::{Position, Quat, Random, Vec3};
use crate::ragdoll::Ragdoll;
use crate::{BodyDef, BodyKind, ColliderDef, Error, Shape, Snapshot, World};

/// Fills an empty world.
type Scene = fn(&mut World) -> Result<(), Error>;

pub(super) const ALL: [(&str, Scene); 4] =
    [("stack", stack), ("tumble", tumble), ("terrain", terrain), ("joints", joints)];

/// Long enough for a body at rest to fall asleep.
const TICKS: u32 = 48;

/// A hash of every tick of a scene, and whether a body fell asleep. Halfway, the state goes to bytes and back.
pub(super) fn play(scene: Scene) -> Result<(u64, bool), Error> {
    let mut world = World::new();
    world.set_threads(1)?;
    scene(&mut world)?;
    let (mut hasher, mut busy_ticks) = (blake3::Hasher::new(), 0);
    for tick in 0..TICKS {
        if tick == TICKS / 2 {
            world.restore(&Snapshot::from_bytes(&world.save().to_bytes())?);
        }
        world.step()?;
        hasher.update(world.hash().as_bytes());
        busy_ticks += u32::from(world.stats().contacts >= 5);
    }
    debug_assert!(busy_ticks >= 20, "a scene reaches the solver at only {busy_ticks} ticks");
    let has_sleepers = world.bodies().any(|body| body.is_asleep());
    Ok((u64::from_le_bytes(hasher.finalize().as_bytes().as_chunks().0[0]), has_sleepers))
}

/// A pyramid that a fast ball knocks over, and a box apart from it that falls asleep.
fn stack(world: &mut World) -> Result<(), Error> {
    let cube = BodyDef::new(BodyKind::Dynamic, Shape::cuboid([1.0; 3])?);
    world.spawn(BodyDef::new(BodyKind::Static, Shape::cuboid([40.0, 1.0, 40.0])?).position([0.0, -0.5, 0.0]))?;
    world.spawn(cube.clone().position([10.0, 0.5, 0.0]))?;
    for row in 0..4_u8 {
        for column in 0..4 - row {
            world.spawn(cube.clone().position([f32::from(2 * column + row) * 0.53, f32::from(row) + 0.5, 0.0]))?;
        }
    }
    let ball = BodyDef::new(BodyKind::Dynamic, ColliderDef::new(Shape::sphere(0.4)?).restitution(0.5));
    world.spawn(ball.position([1.4, 2.0, 10.0]).velocity([0.0, 0.0, -30.0])).map(drop)
}

/// Every convex shape, on a kinematic tray that turns.
fn tumble(world: &mut World) -> Result<(), Error> {
    let tray = BodyDef::new(BodyKind::Kinematic, Shape::cuboid([8.0, 0.2, 8.0])?);
    world.spawn(tray.angular_velocity([0.1, 1.0, 0.0]))?;
    drop_shapes(world, Position::ORIGIN)
}

/// The same shapes in a dish of triangles, 1,000 km from the origin.
fn terrain(world: &mut World) -> Result<(), Error> {
    let centre = Position::from([1e6, 0.0, -1e6]);
    let lines = [-2.0_f32, -1.0, 0.0, 1.0, 2.0];
    let vertices = lines.into_iter().flat_map(|z| lines.map(|x| [x, (x * x + z * z) / 10.0, z]));
    let corners = (0..16).map(|cell| cell / 4 * 5 + cell % 4);
    let dish = Shape::mesh(vertices, corners.flat_map(|c| [[c, c + 5, c + 1], [c + 1, c + 5, c + 6]]))?;
    world.spawn(BodyDef::new(BodyKind::Static, dish).position(centre))?;
    drop_shapes(world, centre)
}

/// A driven figure that lies on a floor, and a heavy chain that a motor swings above it.
fn joints(world: &mut World) -> Result<(), Error> {
    world.spawn(BodyDef::new(BodyKind::Static, Shape::cuboid([9.0, 1.0, 9.0])?).position([0.0, -0.5, 0.0]))?;
    let figure = Ragdoll::humanoid(1.75, 70.0)?;
    let mut pose = figure.rest_pose().placed([0.0, 0.12, 0.0], Quat::from_axis_angle(Vec3::X, -1.57));
    figure.spawn(world, &pose)?;
    pose.rotations[5] = Quat::from_axis_angle(Vec3::Y, -1.0);
    figure.drive(world, &pose, |_| 0.2)?;
    let (link, mut before) = (BodyDef::new(BodyKind::Dynamic, Shape::cuboid([0.4, 0.1, 0.1])?), None);
    for (x, mass) in [(0.0, 1.0), (0.4, 1.0), (0.8, 1.0), (1.2, 30.0)] {
        let body = world.spawn(link.clone().position([x + 0.2, 1.5, -1.0]).mass(mass))?;
        let joint = match before.replace(body) {
            Some(before) => JointDef::new(Hinge::new(Axis::FREE.limits(-0.5..=0.5)), before, body),
            None => JointDef::to_world(Hinge::new(Axis::FREE.motor(Motor::velocity(-1.0, 200.0))), body),
        };
        world.add_joint(joint.anchor([x, 1.5, -1.0]).axis(Vec3::Z))?;
    }
    Ok(())
}

/// Throws two layers of spinning bodies down at `centre`.
fn drop_shapes(world: &mut World, centre: Position) -> Result<(), Error> {
    let mut random = Random::new(1);
    let body = |shape| BodyDef::new(BodyKind::Dynamic, ColliderDef::new(shape).restitution(0.2));
    let bodies = [
        body(Shape::sphere(0.35)?),
        body(Shape::capsule(0.2, 0.8)?),
        body(Shape::cuboid([0.6, 0.4, 0.5])?),
        body(Shape::hull((0..12).map(|_| random.unit_vector() * 0.4))?),
        body(Shape::cuboid([0.3; 3])?).collider(ColliderDef::new(Shape::sphere(0.2)?).position([0.2, 0.1, 0.0])),
    ];
    for (index, body) in (0..12_u8).zip(bodies.into_iter().cycle()) {
        let [x, y, z] = [index % 3, index / 6, index / 3 % 2].map(f32::from);
        let body = body.position(centre + Vec3::new(x - 1.0, y + 1.0, z - 0.5) * 0.8).velocity([0.0, -3.0, 0.0]);
        let (turn, spin) = (Quat::from_scaled_axis(random.unit_vector()), random.unit_vector() * 4.0);
        world.spawn(body.rotation(turn).angular_velocity(spin))?;
    }
    Ok(())
}
