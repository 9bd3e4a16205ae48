//! The self-test's scenes. They are small, and their bodies start nearly in contact, so that few ticks reach much code.

use crate::math::{Position, Quat, Random, Vec3};
use crate::{BodyDef, BodyKind, Collider, Error, Shape, Snapshot, World};

/// Fills an empty world.
type Scene = fn(&mut World) -> Result<(), Error>;

pub(super) const ALL: [(&str, Scene); 3] = [("stack", stack), ("tumble", tumble), ("terrain", terrain)];

/// Long enough for a body at rest to fall asleep.
const TICKS: u32 = 48;

/// A hash of every tick of a scene. Halfway, the state goes to bytes and back.
pub(super) fn play(scene: Scene) -> Result<u64, Error> {
    let mut world = World::new();
    world.set_threads(1)?;
    scene(&mut world)?;
    let mut hasher = blake3::Hasher::new();
    for tick in 0..TICKS {
        if tick == TICKS / 2 {
            world.restore(&Snapshot::from_bytes(&world.save().to_bytes())?);
        }
        world.step()?;
        hasher.update(world.hash().as_bytes());
    }
    Ok(u64::from_le_bytes(hasher.finalize().as_bytes().as_chunks().0[0]))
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
    let ball = BodyDef::new(BodyKind::Dynamic, Collider::new(Shape::sphere(0.4)?).restitution(0.5));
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

/// Throws two layers of spinning bodies down at `centre`.
fn drop_shapes(world: &mut World, centre: Position) -> Result<(), Error> {
    let mut random = Random::new(1);
    let body = |shape| BodyDef::new(BodyKind::Dynamic, Collider::new(shape).restitution(0.2));
    let bodies = [
        body(Shape::sphere(0.35)?),
        body(Shape::capsule(0.2, 0.8)?),
        body(Shape::cuboid([0.6, 0.4, 0.5])?),
        body(Shape::hull((0..12).map(|_| random.unit_vector() * 0.4))?),
        body(Shape::cuboid([0.3; 3])?).collider(Collider::new(Shape::sphere(0.2)?).position([0.2, 0.1, 0.0])),
    ];
    for (index, body) in (0..12_u8).zip(bodies.into_iter().cycle()) {
        let [x, y, z] = [index % 3, index / 6, index / 3 % 2].map(f32::from);
        let body = body.position(centre + Vec3::new(x - 1.0, y + 1.0, z - 0.5) * 0.8).velocity([0.0, -3.0, 0.0]);
        let (turn, spin) = (Quat::from_scaled_axis(random.unit_vector()), random.unit_vector() * 4.0);
        world.spawn(body.rotation(turn).angular_velocity(spin))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scene_reaches_the_solver_and_one_falls_asleep() {
        let mut sleepers = 0;
        for (name, scene) in ALL {
            let mut world = World::new();
            scene(&mut world).unwrap();
            let busy_ticks = (0..TICKS).filter(|_| world.step().is_ok() && world.stats().contacts >= 5).count();
            assert!(busy_ticks >= 20, "{name} has contacts at {busy_ticks} ticks");
            sleepers += world.bodies().filter(|body| body.is_asleep()).count();
        }
        assert!(sleepers > 0);
    }
}
