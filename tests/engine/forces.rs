//! Forces, damping, locks, targets and blasts give what the mechanics says.

use samestep::math::{Position, Quat, Vec3, exp};
use samestep::{BodyKind, Inertia, Locks, Shape, World};

use crate::support::*;

#[test]
fn a_force_acts_for_one_tick_and_an_impulse_at_once() {
    // A cube of 6 kg has a moment of 1 kg·m².
    let mut world = space();
    let [pushed, struck] = [0.0, 5.0].map(|z| world.add(dynamic(cube(1.0), [0.0, 0.0, z]).mass(6.0)));
    world.apply_force_at(pushed, [360.0, 0.0, 0.0], [0.0, 0.5, 0.0]).unwrap();
    world.apply_force(pushed, [0.0, 720.0, 0.0]).unwrap();
    world.apply_torque(pushed, [60.0, 0.0, 0.0]).unwrap();
    world.apply_impulse_at(struck, [6.0, 0.0, 0.0], [0.0, 0.5, 5.0]).unwrap();
    world.apply_impulse(struck, [0.0, 12.0, 0.0]).unwrap();
    world.apply_angular_impulse(struck, [1.0, 0.0, 0.0]).unwrap();
    assert_eq!(world.velocity(pushed), Vec3::ZERO);
    world.run(3);
    for body in [pushed, struck] {
        assert_near((world.velocity(body) - Vec3::new(1.0, 2.0, 0.0)).length(), 0.0, 1e-5);
        assert_near((world.spin(body) - Vec3::new(1.0, 0.0, -3.0)).length(), 0.0, 1e-5);
    }
}

#[test]
fn damping_decays_exponentially_and_gravity_scales() {
    let mut world = World::new();
    let body = dynamic(sphere(0.5), [0.0; 3]).velocity(Vec3::X).angular_velocity(Vec3::Y);
    let (damped, balloon) = (
        world.add(body.damping(0.5, 2.0).gravity_scale(0.0)),
        world.add(dynamic(sphere(0.5), [9.0; 3]).gravity_scale(-0.5)),
    );
    world.run(60);
    assert_near((world.velocity(damped) - Vec3::X * exp(-0.5)).length(), 0.0, 0.002);
    assert_near(world.spin(damped).y, exp(-2.0), 0.002);
    assert_near(world.velocity(balloon).y, G / 2.0, 1e-4);
}

#[test]
fn a_given_centre_and_inertia_replace_the_colliders() {
    let mut world = space();
    let inertia = Inertia { moments: Vec3::new(1.0, 2.0, 4.0), rotation: degrees(Vec3::Y, 90.0) };
    let body = world.add(dynamic(Shape::empty(), [0.0; 3]).mass(2.0).centre_of_mass([0.0, -1.0, 0.0]).inertia(inertia));
    world.apply_impulse_at(body, [0.0, 0.0, 8.0], [0.0; 3]).unwrap();
    assert_eq!(world.velocity(body), Vec3::Z * 4.0);
    assert_near((world.spin(body) - Vec3::X * 2.0).length(), 0.0, 1e-5);
}

#[test]
fn a_body_locked_to_a_plane_stays_in_it_on_a_crooked_slope() {
    let mut world = World::new();
    world.add(floor().rotation(degrees([1.0, 0.0, 1.0], 25.0)));
    let ball = world.add(dynamic(sphere(0.5), [0.0, 1.0, 0.0]).velocity([0.0, 0.0, 3.0]).locks(Locks::XY_PLANE));
    world.run(120);
    assert_eq!((world.place(ball).z, world.spin(ball).x, world.spin(ball).y), (0.0, 0.0, 0.0));
    assert!(world.velocity(ball).x < -1.0 && world.spin(ball).z > 1.0);
}

#[test]
fn a_tilted_body_on_one_free_axis_has_its_whole_moment_about_it() {
    let mut world = space();
    let locks = Locks { rotation: [true, false, true], ..Locks::NONE };
    let body = dynamic(cube(1.0), [0.0; 3]).inertia([1.0, 9.0, 9.0]).rotation(degrees(Vec3::Z, 45.0)).locks(locks);
    let body = world.add(body);
    world.apply_angular_impulse(body, [7.0, 5.0, 0.0]).unwrap();
    assert_near((world.spin(body) - Vec3::Y).length(), 0.0, 1e-5);
}

#[test]
fn a_free_spin_keeps_its_momentum_and_energy_and_flips_about_the_middle_axis() {
    for (moments, spin) in [
        ([13.0, 10.0, 5.0], [0.05, 6.0, 0.05]),
        ([13.0, 10.0, 5.0], [1.0, 90.0, 1.0]),
        ([100.0, 99.0, 0.5], [1.0, 8.0, 30.0]),
    ] {
        let (mut world, moments) = (space(), Vec3::from(moments));
        let body = world.add(dynamic(cube(1.0), [0.0; 3]).inertia(moments).angular_velocity(spin));
        let measure = |world: &World| {
            let rotation = world.body(body).unwrap().rotation();
            let spin = rotation.inverse() * world.spin(body);
            let momentum = Vec3::new(moments.x * spin.x, moments.y * spin.y, moments.z * spin.z);
            (rotation * momentum, momentum.dot(spin), spin.y)
        };
        let (momentum, energy, _) = measure(&world);
        let mut has_flipped = false;
        for _ in 0..1200 {
            world.run(1);
            has_flipped |= measure(&world).2 < -0.9 * spin[1];
        }
        assert!(has_flipped);
        assert_near((measure(&world).0 - momentum).length() / momentum.length(), 0.0, 0.005);
        assert_near(measure(&world).1 / energy, 1.0, 0.002);
    }
}

#[test]
fn a_kinematic_body_reaches_its_target_pushing_what_is_in_the_way_and_stops() {
    let mut world = space();
    let (hand, ball) = (world.add(kinematic(cube(1.0), [0.0; 3])), world.add(dynamic(sphere(0.5), [1.05, 0.0, 0.0])));
    let rotation = degrees(Vec3::X, 10.0);
    world.move_to(hand, [0.1, 0.0, 0.0], rotation).unwrap();
    world.run(1);
    assert_near(world.velocity(hand).x, 6.0, 1e-4);
    assert_near(world.velocity(ball).x, 6.0, 0.05);
    world.run(5);
    assert_near((world.place(hand) - Vec3::X * 0.1).length(), 0.0, 1e-6);
    assert_near(world.body(hand).unwrap().rotation().angle_between(rotation), 0.0, 1e-5);
    assert_eq!(world.velocity(hand), Vec3::ZERO);
}

#[test]
fn a_blast_falls_off_with_the_distance_to_the_surface_and_wakes_only_what_it_reaches() {
    let mut world = space();
    let [near, far, beyond] = [[1.5, 0.0, 0.0], [0.0, -3.5, 0.0], [0.0, 0.0, 4.6]]
        .map(|place| world.add(dynamic(cube(1.0), place).mass(10.0)));
    let shielded =
        world.add(dynamic(samestep::ColliderDef::new(cube(1.0)).filter(samestep::Filter::new(2, 2)), [-1.5, 0.0, 0.0]));
    world.run(40);
    world.explode([0.0; 3], 4.0, 40.0, 1).unwrap();
    assert_near((world.velocity(near) - Vec3::X * 3.0).length() + world.spin(near).length(), 0.0, 1e-4);
    assert_near((world.velocity(far) + Vec3::Y).length(), 0.0, 1e-4);
    assert!(world.sleeps(beyond) && world.sleeps(shielded));
}

#[test]
fn a_body_changes_kind_and_is_taken_out_and_put_back() {
    let mut world = World::new();
    let shelf = world.add(floor());
    let body = world.add(dynamic(cube(1.0), [0.0, 0.5, 0.0]));
    world.run(60);
    world.set_enabled(shelf, false).unwrap();
    world.run(6);
    assert_near(world.velocity(body).y, -G / 10.0, 1e-4);
    world.set_enabled(body, false).unwrap();
    let place = world.place(body);
    world.run(6);
    assert_eq!((world.place(body), world.stats().awake_bodies), (place, 0));
    world.set_enabled(body, true).unwrap();
    world.set_kind(body, BodyKind::Kinematic).unwrap();
    world.run(6);
    assert_near(world.place(body).y - place.y, -G / 100.0, 1e-4);
    world.set_kind(body, BodyKind::Static).unwrap();
    assert_eq!((world.velocity(body), world.body(body).unwrap().mass()), (Vec3::ZERO, 0.0));
}

#[test]
fn changing_gravity_wakes_every_sleeper() {
    let mut world = World::new();
    world.add(floor());
    let cubes = [0.0, 50.0].map(|x| tower(&mut world, Vec3::X * x, 1)[0]);
    world.run(60);
    world.set_gravity([0.0, 6.0, 0.0]).unwrap();
    world.run(30);
    cubes.into_iter().for_each(|cube| assert_near(world.velocity(cube).y, 3.0, 0.02));
}

#[test]
fn shifting_the_origin_moves_every_position_exactly_and_changes_nothing_else() {
    let build = || {
        let mut world = World::new();
        world.add(floor());
        tower(&mut world, Vec3::ZERO, 3);
        world.run(60);
        world.add(dynamic(capsule(0.2, 1.0), [-3.0, 2.0, 0.0]).velocity([8.0, 1.0, 0.1]));
        world.run(5);
        world.add(dynamic(sphere(0.3), [0.0, 9.0, 0.0]).rotation(Quat::IDENTITY));
        world
    };
    let (mut plain, mut shifted, origin) = (build(), build(), Position::from([1_234_567.891, -0.3, 77.7]));
    shifted.shift_origin(origin).unwrap();
    assert_eq!(shifted.awake_bodies().count(), 2);
    plain.run(100);
    shifted.run(100);
    shifted.shift_origin(Position::new(-origin.x, -origin.y, -origin.z)).unwrap();
    assert_eq!(shifted.hash(), plain.hash());
}

#[test]
fn the_speed_of_a_move_outlasts_it_only_in_a_body_that_is_let_go() {
    let mut world = space();
    let [hidden, steered, thrown] = [0.0, 5.0, 10.0].map(|z| {
        let body = world.add(kinematic(cube(1.0), [0.0, 0.0, z]));
        world.move_to(body, [0.1, 0.0, z], Quat::IDENTITY).unwrap();
        body
    });
    world.set_enabled(hidden, false).unwrap();
    world.set_angular_velocity(steered, Vec3::Y).unwrap();
    world.run(1);
    world.set_enabled(hidden, true).unwrap();
    world.set_kind(thrown, BodyKind::Dynamic).unwrap();
    world.run(2);
    assert_eq!((world.velocity(hidden), world.velocity(steered)), (Vec3::ZERO, Vec3::ZERO));
    assert_near(world.velocity(thrown).x, 6.0, 1e-4);
}

#[test]
fn a_body_locked_to_a_plane_keeps_its_friction_and_is_not_shot_out_by_a_wall_beside_it() {
    let mut world = World::new();
    world.add(floor());
    world.add(fixed(cuboid(9.0, 9.0, 1.0), [20.0, 0.0, 0.98]).rotation(degrees(Vec3::Y, 0.02)));
    let [slider, grazer] = [0.0, 20.0].map(|x| world.add(dynamic(cube(1.0), [x, 0.5, 0.0]).locks(Locks::XY_PLANE)));
    world.set_velocity(slider, Vec3::X * 2.0).unwrap();
    world.run(60);
    assert_near(world.place(slider).x, 4.0 / G, 0.01);
    assert_near(world.place(grazer).x, 20.0, 0.5);
}

#[test]
fn the_strongest_blast_spins_a_body_in_proportion_to_a_weaker_one() {
    let spin = |impulse: f32| {
        let mut world = space();
        let slab = world.add(dynamic(cube(400.0), [300.0, 150.0, 0.0]).mass(1e15));
        world.explode([0.0; 3], 1e4, impulse, 1).unwrap();
        world.body(slab).unwrap().angular_velocity().length()
    };
    // With a lever of some metres, the square of this torque is beyond an `f32`.
    assert!(spin(1e12) > 0.0);
    assert_near(spin(3e17) / spin(3e12), 1e5, 1.0);
}

#[test]
fn gravity_of_minus_zero_is_gravity_of_zero() {
    let (mut given, mut set) = (world_with(|settings| settings.gravity = Vec3::Y * -5.0), World::new());
    let mut plain = world_with(|settings| settings.gravity = Vec3::new(0.0, -5.0, 0.0));
    set.set_gravity(Vec3::Y * -5.0).unwrap();
    [&mut given, &mut set, &mut plain].into_iter().for_each(|world| world.run(1));
    assert_eq!([given.hash(), set.hash()], [plain.hash(); 2]);
}
