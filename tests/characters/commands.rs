//! The low-level move, resizing, and what is refused.

use samestep::character::{Controller, Footing};
use samestep::math::{Position, Quat, Vec3};
use samestep::{BodyDef, BodyKind, Error, World};

use crate::rig::*;

fn puppet() -> BodyDef {
    hero([0.0; 3]).controller(Controller::default().walks(false))
}

#[test]
fn a_move_happens_at_once_and_returns_what_it_hit() {
    let mut rig = Rig::new(puppet(), [wall(1.0), fixed(cuboid(9.0, 9.0, 1.0), [0.0, 0.0, 2.5]), floor()]);
    let movement = rig.world.move_character(rig.hero, [5.0, 0.0, 4.0]).unwrap();
    assert_at(movement.displacement, [1.0 - REACH, 0.0, 2.0 - REACH], 1e-4);
    assert_eq!((rig.place(), rig.view().footing()), (movement.displacement, Footing::Grounded));
    let hits: Vec<_> = movement.hits.iter().map(|hit| (hit.collider.body(), hit.normal)).collect();
    assert_eq!(hits, [(key(1), -Vec3::X), (key(2), -Vec3::Z)]);
    assert_near((movement.hits[0].point - Position::ORIGIN).x, 1.0, 1e-5);
    rig.tick();
    assert_eq!(rig.view().wall().map(|wall| wall.normal), Some(-Vec3::Z));
}

#[test]
fn one_long_move_follows_a_whole_flight_of_stairs() {
    let mut rig = Rig::new(puppet(), stairs(0.25, 0.35, mesh_box).into_iter().chain([floor()]));
    assert_at(rig.world.move_character(rig.hero, [9.0, 0.0, 0.0]).unwrap().displacement, [9.0, 2.0, 0.0], 0.01);
    assert_at(rig.world.move_character(rig.hero, [-9.0, 0.0, 0.0]).unwrap().displacement, [-9.0, -2.0, 0.0], 0.01);
}

#[test]
fn without_its_walker_it_does_not_fall_but_is_carried_and_pushes() {
    let mut rig = Rig::new(puppet(), []);
    rig.world.run(20);
    assert_eq!(rig.place(), Vec3::ZERO);

    let deck = kinematic(cuboid(40.0, 1.0, 40.0), [0.0, -0.5, 0.0]).velocity(Vec3::Z);
    let mut rig = Rig::new(puppet(), [dynamic(cube(1.0), [1.0, 0.5, 0.0]).mass(5.0).velocity(Vec3::Z), deck]);
    for _ in 0..120 {
        rig.world.move_character(rig.hero, [2.0 / 60.0, -0.01, 0.0]).unwrap();
        rig.tick();
    }
    assert_at(rig.place(), [3.8, 0.0, 2.0], 0.2);
}

#[test]
fn a_resize_keeps_the_feet_and_needs_room() {
    let mut rig = Rig::on_a_floor([fixed(cuboid(9.0, 1.0, 9.0), [0.0, 2.5, 0.0]), wall(0.5)]);
    rig.tick();
    for (radius, height, obstruction) in
        [(0.3, 2.0, None), (0.3, 2.02, Some(1)), (0.52, 1.5, Some(2)), (0.2, 0.4, None)]
    {
        let before = rig.world.hash();
        match rig.world.resize_character(rig.hero, radius, height) {
            Ok(()) => assert_eq!((rig.view().radius(), rig.view().height(), None), (radius, height, obstruction)),
            Err(Error::NoRoom { collider, .. }) => {
                assert_eq!((collider.body().key(), rig.world.hash()), (obstruction, before))
            }
            Err(other) => panic!("{other}"),
        }
        assert_grounded(&rig.stand(2));
        assert_at(rig.place(), [0.0; 3], 1e-5);
    }
}

#[test]
fn what_is_refused_names_its_cause_and_changes_nothing() {
    let mut rig = Rig::on_a_floor([hero([5.0, 0.0, 0.0]), puppet().position([9.0, 0.0, 0.0])]);
    rig.tick();
    rig.world.remove(key(1)).unwrap();
    let (id, usual, nan) = (rig.hero, Controller::default(), [f32::NAN, 0.0, 0.0]);
    let spawn = |world: &mut World, body| world.spawn(body).map(drop);
    type Call<'a> = &'a dyn Fn(&mut World) -> Result<(), Error>;
    let calls: [(Call<'_>, &str); 21] = [
        (&|world| spawn(world, hero([0.0; 3]).controller(usual.step_height(-0.1))), "step_height is -0.1"),
        (&|world| world.set_controller(id, usual.max_slope(1.49)), "max_slope"),
        (&|world| world.set_controller(id, usual.acceleration(1.0).air_acceleration(-1.0)), "air_acceleration"),
        (&|world| world.set_controller(id, usual.push_force(f32::INFINITY)), "push_force"),
        (&|world| world.set_controller(id, usual.jump_grace(5.1)), "jump_grace"),
        (&|world| world.move_character(id, nan).map(drop), "move is NaN"),
        (&|world| world.move_character(id, [1001.0, 0.0, 0.0]).map(drop), "move is 1001"),
        (&|world| world.move_character(key(1), Vec3::X).map(drop), "does not exist"),
        (&|world| world.walk(id, nan), "walk is NaN"),
        (&|world| world.walk(key(2), Vec3::X), "does not walk"),
        (&|world| world.jump(key(3), 1.0), "is not a character"),
        (&|world| world.jump(id, -1.0), "jump is -1"),
        (&|world| world.crouch(id, 0.0), "height is 0"),
        (&|world| world.set_character_up(id, Vec3::ZERO), "length of up"),
        (&|world| world.resize_character(id, 0.5, 0.9), "twice the radius"),
        (&|world| world.set_shape(first_collider(id), cube(1.0)), "resize it"),
        (&|world| world.set_kind(id, BodyKind::Dynamic), "change of kind"),
        (&|world| world.set_kind(key(3), BodyKind::Character), "change of kind"),
        (&|world| world.move_to(id, [1.0; 3], Quat::IDENTITY), "no target"),
        (&|world| spawn(world, BodyDef::new(BodyKind::Character, cube(1.0))), "BodyDef::character"),
        (&|world| spawn(world, floor().controller(usual)), "no controller"),
    ];
    let before = rig.world.hash();
    for (call, cause) in calls {
        let message = call(&mut rig.world).expect_err(cause).to_string();
        assert!(message.contains(cause) && rig.world.hash() == before, "{message}");
    }
    let extreme = usual.step_height(100.0).max_slope(85_f32.to_radians()).jump_grace(5.0).push_force(1e12);
    rig.world.set_controller(id, extreme).unwrap();
    assert!(BodyDef::character(0.01, 100.0).is_ok() && BodyDef::character(0.009, 1.0).is_err());
}
