//! Each pair of colliders begins once and ends once, whatever happens between.

use std::collections::BTreeSet;

use proptest::prelude::*;
use samestep::math::{Position, Quat, Vec3};
use samestep::{ColliderDef, ColliderId, Error, Event, World};

use crate::script::{Action, Yard, config, script};
use crate::support::*;

/// The tick and the kind of each begin, end and freeze in the next steps.
fn watch(world: &mut World, steps: u32) -> Vec<(u64, &'static str)> {
    let mut seen = Vec::new();
    for _ in 0..steps {
        world.run(1);
        seen.extend(world.events().iter().filter_map(|event| match event {
            Event::Begin { .. } => Some((world.tick().0, "begin")),
            Event::End { .. } => Some((world.tick().0, "end")),
            Event::Frozen { .. } => Some((world.tick().0, "frozen")),
            _ => None,
        }));
    }
    seen
}

#[test]
fn a_contact_begins_in_the_tick_of_the_landing_and_outlasts_sleep() {
    for ground in [floor(), fixed(terrain(8, 0.4, |_, _| 0.0), [0.0; 3])] {
        let mut world = World::new();
        world.add(ground);
        // A fall of 1.2 m takes 29.7 ticks.
        let body = world.add(dynamic(cube(1.0), [0.0, 1.7, 0.0]));
        assert_eq!(watch(&mut world, 100), [(30, "begin")]);
        assert!(world.sleeps(body));
        world.set_velocity(body, [0.0, 3.0, 0.0]).unwrap();
        assert_eq!(watch(&mut world, 10), [(102, "end")]);
    }
}

#[test]
fn events_name_the_collider() {
    let mut world = World::new();
    let ground = world.add(floor());
    let body = world
        .add(dynamic(cube(0.5), [0.0, 1.25, 0.0]).collider(ColliderDef::new(cube(0.5)).position([0.0, -1.0, 0.0])));
    world.run(1);
    let want = (ColliderId::new(body, 1), ColliderId::new(ground, 0));
    assert!(
        matches!(*world.events(), [Event::Spawned { .. }, Event::Spawned { .. }, Event::Begin { a, b, .. }] if (a, b) == want)
    );
}

#[test]
fn a_reused_key_ends_the_old_contact_and_begins_a_new_one() {
    let mut world = World::new();
    world.add(floor());
    let body = dynamic(cube(1.0), [0.0, 0.5, 0.0]).key(5);
    let id = world.add(body.clone());
    world.run(60);
    world.teleport(id, [3.0, 0.5, 0.0], Quat::IDENTITY).unwrap();
    assert_eq!(watch(&mut world, 1), []);
    world.remove(id).unwrap();
    world.add(body);
    assert_eq!(watch(&mut world, 1), [(62, "end"), (62, "begin")]);
    world.remove(id).unwrap();
    assert_eq!(watch(&mut world, 2), [(63, "end")]);
}

#[test]
fn a_body_that_leaves_the_world_freezes_until_it_is_teleported() {
    let mut world = space();
    let body = world.add(dynamic(sphere(1.0), [1_999_900.0, 0.0, 0.0]).velocity([4800.0, 0.0, 0.0]));
    assert_eq!(watch(&mut world, 5), [(2, "frozen")]);
    assert_eq!((world.place(body).x, world.velocity(body)), (2e6, Vec3::ZERO));
    assert!(matches!(world.set_velocity(body, Vec3::X), Err(Error::Frozen { .. })));
    world.teleport(body, [0.0; 3], Quat::IDENTITY).unwrap();
    world.set_velocity(body, Vec3::X * 60.0).unwrap();
    world.run(1);
    assert_near(world.place(body).x, 1.0, 1e-6);
}

#[test]
fn a_landing_tells_its_point_normal_speed_and_impulse() {
    let mut world = space();
    world.add(floor());
    let ball = ColliderDef::new(sphere(0.5)).restitution(0.5);
    world.add(dynamic(ball, [3.0, 1.0, 4.0]).mass(2.0).velocity([0.0, -8.0, 0.0]));
    let events = events_of(&mut world, 10);
    let [_, _, Event::Begin { touch, .. }, Event::Hit { touch: hit, .. }, Event::End { touch: end, .. }] = events[..]
    else {
        panic!("{events:?}");
    };
    assert_eq!((touch, touch.normal, touch.speed), (hit, Vec3::Y, 8.0));
    assert_eq!((end.point.x, end.point.z, end.normal, end.impulse), (touch.point.x, touch.point.z, Vec3::Y, 0.0));
    assert_near((touch.point - Position::from([3.0, 0.0, 4.0])).length(), 0.0, 0.001);
    assert_near(touch.impulse, 2.0 * 8.0 * 1.5, 1e-3);
}

#[test]
fn a_life_is_told_in_order_and_a_gentle_landing_is_no_hit() {
    let mut world = World::new();
    world.add(floor());
    world.run(1);
    let body = world.add(dynamic(cube(1.0), [0.0, 0.53, 0.0]));
    let mut events = events_of(&mut world, 60);
    world.wake(body).unwrap();
    events.extend(events_of(&mut world, 60));
    world.remove(body).unwrap();
    events.extend(events_of(&mut world, 2));
    let kinds: Vec<String> = events.iter().map(|event| format!("{event:?}").split(' ').take(1).collect()).collect();
    assert_eq!(kinds, ["Spawned", "Begin", "Sleep", "Wake", "Sleep", "Removed", "End"]);
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn begins_and_ends_alternate_and_none_is_left_open(script in script()) {
        let (mut world, mut touching, mut inside) = (Yard::HOME.world(), BTreeSet::new(), BTreeSet::new());
        let clear = (0..crate::script::KEYS).map(|key| Action::Remove { key }).chain([Action::Steps(1)]);
        for action in script.into_iter().chain(clear) {
            let Action::Steps(steps) = action else {
                drop(Yard::HOME.act(&mut world, &action));
                continue;
            };
            for _ in 0..steps {
                world.run(1);
                for event in world.events() {
                    match *event {
                        Event::Begin { a, b, .. } => prop_assert!(touching.insert((a, b))),
                        Event::End { a, b, .. } => prop_assert!(touching.remove(&(a, b))),
                        Event::Enter { sensor, other, .. } => prop_assert!(inside.insert((sensor, other))),
                        Event::Exit { sensor, other, .. } => prop_assert!(inside.remove(&(sensor, other))),
                        _ => {}
                    }
                }
            }
        }
        prop_assert!(touching.is_empty() && inside.is_empty());
    }
}
