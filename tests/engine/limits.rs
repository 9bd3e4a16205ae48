//! Each bound of `docs/limits.md` accepts its edge, and refuses what is past it by name, changing nothing.

use samestep::math::{Quat, Vec3};
use samestep::{BodyDef, BodyId, BodyKind, ColliderDef, Error, Filter, Material, PairTable, Settings, Shape, World};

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
    fn with(change: impl FnOnce(ColliderDef) -> ColliderDef) -> BodyDef {
        dynamic(change(ColliderDef::new(sphere(0.5))), [0.0; 3])
    }
    fn of(material: Material) -> BodyDef {
        with(|collider| collider.material(material))
    }
    type Bound = (&'static str, [f32; 2], [f32; 2], fn(f32) -> BodyDef);
    let bounds: [Bound; 20] = [
        ("position", [-2e6, 2e6], [-2_000_001.0, 2_000_001.0], |x| ball().position([x, 0.0, 0.0])),
        ("rotation", [1.1e-6, 0.9e6], [0.0, 1.1e6], |w| ball().rotation([0.0, 0.0, 0.0, w])),
        ("velocity", [-5000.0, 5000.0], [-5001.0, 5001.0], |x| ball().velocity([x, 0.0, 0.0])),
        ("angular_velocity", [-2000.0, 2000.0], [-2001.0, 2001.0], |x| ball().angular_velocity([x, 0.0, 0.0])),
        ("inertia", [1.1e-16, 0.9e25], [0.9e-16, 1.1e25], |moment| ball().inertia([moment, 1.0, 1.0])),
        ("centre_of_mass", [-1e5, 1e5], [-100_001.0, 100_001.0], |x| ball().centre_of_mass([x, 0.0, 0.0])),
        ("linear_damping", [0.0, 1e6], [-0.1, 1.1e6], |damping| ball().damping(damping, 0.0)),
        ("angular_damping", [0.0, 1e6], [-0.1, 1.1e6], |damping| ball().damping(0.0, damping)),
        ("gravity_scale", [-1e3, 1e3], [-1001.0, 1001.0], |scale| ball().gravity_scale(scale)),
        ("rolling", [0.0, 1e3], [-0.1, 1001.0], |metres| of(Material::default().rolling_resistance(metres))),
        ("spinning", [0.0, 1e3], [-0.1, 1001.0], |metres| of(Material::default().spinning_resistance(metres))),
        ("surface_velocity", [-5e3, 5e3], [-5001.0, 5001.0], |x| {
            of(Material::default().surface_velocity([x, 0.0, 0.0]))
        }),
        ("friction of the grain", [0.0, 100.0], [-0.1, 101.0], |friction| {
            of(Material::default().grain(Vec3::X, friction))
        }),
        ("length of the grain", [1.1e-6, 0.9e6], [0.0, 1.1e6], |x| of(Material::default().grain([x, 0.0, 0.0], 0.1))),
        ("one_way", [1.1e-6, 0.9e6], [0.0, 1.1e6], |y| with(|collider| collider.one_way([0.0, y, 0.0]))),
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
    let member = |member: u8| {
        fixed(ColliderDef::new(cube(1.0)).filter(Filter::default().group(0, member, &PairTable::new())), [0.0; 3])
    };
    let palette = |count: usize| {
        fixed(ColliderDef::new(cube(1.0)).triangle_materials(vec![Material::default(); count]), [0.0; 3])
    };
    [member(63), palette(65_536), floor().name("n".repeat(1024))].into_iter().for_each(|body| _ = world.add(body));
    assert!(PairTable::new().ignore(0, 63).is_ok() && PairTable::new().ignore(0, 64).is_err());
    for (cause, body) in [
        ("member", member(64)),
        ("number of materials", palette(65_537)),
        ("name", floor().name("n".repeat(1025))),
        ("hulls", dynamic(Shape::plane(), [0.0; 3])),
        ("mass that the density gives", dynamic(Shape::empty(), [0.0; 3])),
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
    assert_refused(&mut world, "rotation", |world| world.teleport(body, [5.0; 3], Quat::from([0.0; 4])));
    assert_refused(&mut world, "position", |world| world.teleport(body, [f64::NAN; 3], Quat::IDENTITY));
    assert_refused(&mut world, "impulse", |world| world.apply_impulse(body, [2e20, 0.0, 0.0]));
    assert_refused(&mut world, "kinematic body takes no impulse", |world| world.apply_impulse(lift, Vec3::X));
    assert_refused(&mut world, "dynamic body takes no target", |world| world.move_to(body, [0.0; 3], Quat::IDENTITY));
    assert_refused(&mut world, "velocity", |world| world.move_to(lift, [93.0, 9.0, 9.0], Quat::IDENTITY));
    assert_refused(&mut world, "two bodies", |world| world.ignore_pair(body, body, 1));
    assert_refused(&mut world, "mass scale", |world| world.set_pair_mass_scales(body, lift, [1.0, 1001.0]));
    assert_refused(&mut world, "mass scale", |world| world.set_pair_mass_scales(body, lift, [-0.1, 1.0]));
    assert_refused(&mut world, "radius", |world| world.explode([0.0; 3], 0.0009, 1.0, 1));
    assert_refused(&mut world, "radius", |world| world.explode([0.0; 3], 100_001.0, 1.0, 1));
    assert_refused(&mut world, "impulse", |world| world.explode([0.0; 3], 1.0, 5.1e19, 1));
    assert_refused(&mut world, "gravity", |world| world.set_gravity([0.0, 10_001.0, 0.0]));
    assert_refused(&mut world, "position", |world| world.shift_origin([-1_999_992.0, 0.0, 0.0]));
    world.apply_force(body, [6e19, 0.0, 0.0]).unwrap();
    assert_refused(&mut world, "sum of the forces", |world| world.apply_force(body, [6e19, 0.0, 0.0]));
    world.move_to(lift, [92.0, 9.0, 9.0], Quat::IDENTITY).unwrap();
    world.set_pair_mass_scales(body, lift, [0.0, 1000.0]).unwrap();
    world.explode([50.0; 3], 0.001, 4.9e19, 1).unwrap();
    world.explode([0.0; 3], 1e5, -4.9e19, 1).unwrap();
    world.shift_origin([-1_999_991.0, 0.0, 0.0]).unwrap();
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
    let with_hit_speed = |speed: f32| {
        let mut settings = Settings::default();
        settings.hit_speed = speed;
        World::with_settings(settings).map(drop)
    };
    assert_eq!((with_hit_speed(0.01), with_hit_speed(1e9)), (Ok(()), Ok(())));
    assert_eq!((attempt(1.0, 1, -1e4), attempt(1e4, 64, 1e4)), (Ok(()), Ok(())));
    let mut world = World::new();
    for (cause, result) in [
        ("rate", attempt(0.9, 4, 0.0)),
        ("rate", attempt(10_001.0, 4, 0.0)),
        ("substeps", attempt(60.0, 0, 0.0)),
        ("substeps", attempt(60.0, 65, 0.0)),
        ("gravity", attempt(60.0, 4, -10_001.0)),
        ("hit_speed", with_hit_speed(0.009)),
        ("hit_speed", with_hit_speed(1.1e9)),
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
