//! Each bound of `docs/limits.md` accepts its edge, and refuses what is past it by name, changing nothing.

use samestep::math::{Quat, Vec3};
use samestep::{BodyDef, BodyId, BodyKind, Collider, Error, Settings, World};

use crate::support::*;

#[track_caller]
fn assert_refused(world: &mut World, cause: &str, call: impl FnOnce(&mut World) -> Result<(), Error>) {
    let before = world.hash();
    let message = call(world).expect_err(cause).to_string();
    assert!(message.contains(cause), "{message:?} does not name {cause:?}");
    assert_eq!(world.hash(), before);
}

#[test]
fn a_spawn_is_bounded_on_every_number() {
    fn ball() -> BodyDef {
        dynamic(sphere(0.5), [0.0; 3])
    }
    fn with(change: impl FnOnce(Collider) -> Collider) -> BodyDef {
        dynamic(change(Collider::new(sphere(0.5))), [0.0; 3])
    }
    type Bound = (&'static str, [f32; 2], [f32; 2], fn(f32) -> BodyDef);
    let bounds: [Bound; 9] = [
        ("position", [-2e6, 2e6], [-2_000_001.0, 2_000_001.0], |x| ball().position([x, 0.0, 0.0])),
        ("rotation", [1.1e-6, 0.9e6], [0.0, 1.1e6], |w| ball().rotation([0.0, 0.0, 0.0, w])),
        ("velocity", [-5000.0, 5000.0], [-5001.0, 5001.0], |x| ball().velocity([x, 0.0, 0.0])),
        ("angular_velocity", [-2000.0, 2000.0], [-2001.0, 2001.0], |x| ball().angular_velocity([x, 0.0, 0.0])),
        ("mass", [1e-9, 1e15], [0.9e-9, 1.1e15], |mass| ball().mass(mass)),
        ("density", [1e-3, 1e9], [0.9e-3, 1.1e9], |density| with(|collider| collider.density(density))),
        ("friction", [0.0, 100.0], [-0.1, 101.0], |friction| with(|collider| collider.friction(friction))),
        ("restitution", [0.0, 1.0], [-0.1, 1.01], |restitution| with(|collider| collider.restitution(restitution))),
        ("collider's position", [-1e5, 1e5], [-100_001.0, 100_001.0], |x| {
            with(|collider| collider.position([x, 0.0, 0.0]))
        }),
    ];
    let mut world = World::new();
    for (cause, accepted, refused, body) in bounds {
        accepted.into_iter().for_each(|value| _ = world.add(body(value)));
        for value in refused.into_iter().chain([f32::NAN, f32::INFINITY]) {
            assert_refused(&mut world, cause, |world| world.spawn(body(value)).map(drop));
        }
    }
}

#[test]
fn a_spawn_that_makes_no_sense_is_refused() {
    let mut world = World::new();
    world.add(floor().key(BodyId::MAX_KEY));
    let most = (1..65_536).fold(fixed(cube(1.0), [0.0; 3]), |body, _| body.collider(cube(1.0)));
    world.add(most.clone());
    for (cause, body) in [
        ("in use", floor().key(BodyId::MAX_KEY)),
        ("too large", floor().key(BodyId::MAX_KEY + 1)),
        ("static body takes no velocity", floor().velocity(Vec3::X)),
        ("hulls", BodyDef::new(BodyKind::Dynamic, terrain(1, 1.0, |_, _| 0.0))),
        ("mass that the density gives", dynamic(cube(1e5), [0.0; 3])),
        ("number of colliders", most.collider(cube(1.0))),
    ] {
        assert_refused(&mut world, cause, |world| world.spawn(body).map(drop));
    }
}

#[test]
fn an_edit_is_all_or_nothing() {
    let mut world = World::new();
    let (body, lift) = (world.add(dynamic(cube(1.0), [0.0; 3])), world.add(kinematic(cube(1.0), [9.0; 3])));
    assert_refused(&mut world, "rotation", |world| world.teleport(body, [5.0; 3], [0.0; 4]));
    assert_refused(&mut world, "position", |world| world.teleport(body, [f64::NAN; 3], Quat::IDENTITY));
    assert_refused(&mut world, "impulse", |world| world.apply_impulse(body, [2e20, 0.0, 0.0]));
    assert_refused(&mut world, "kinematic body takes no impulse", |world| world.apply_impulse(lift, Vec3::X));
    world.apply_impulse(body, [9e19, 0.0, 0.0]).unwrap();
    assert_eq!(world.velocity(body), Vec3::X * 5000.0);
}

#[test]
fn settings_and_threads_are_bounded() {
    let attempt = |rate: f32, substeps: u32, gravity: f32| {
        let mut settings = Settings::default();
        (settings.rate, settings.substeps, settings.gravity.y) = (rate, substeps, gravity);
        World::with_settings(settings).map(drop)
    };
    assert_eq!((attempt(1.0, 1, -1e4), attempt(1e4, 64, 1e4)), (Ok(()), Ok(())));
    let mut world = World::new();
    for (cause, result) in [
        ("rate", attempt(0.9, 4, 0.0)),
        ("rate", attempt(10_001.0, 4, 0.0)),
        ("substeps", attempt(60.0, 0, 0.0)),
        ("substeps", attempt(60.0, 65, 0.0)),
        ("gravity", attempt(60.0, 4, -10_001.0)),
        ("threads", world.set_threads(0)),
        ("threads", world.set_threads(257)),
    ] {
        assert_refused(&mut world, cause, |_| result);
    }
}

#[test]
fn speed_is_capped_under_the_strongest_gravity() {
    let mut world = world_with(|settings| settings.gravity.y = -1e4);
    let body = world.add(dynamic(cube(1.0), [0.0; 3]));
    world.run(60);
    assert_eq!(world.velocity(body).y, -5000.0);
}
