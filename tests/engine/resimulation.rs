//! Selective re-simulation gives the bits of a full step, whatever a correction changes, and skips what it does not reach.

use proptest::prelude::*;
use samestep::joint::{Ball, Distance, JointDef, Spring};
use samestep::math::{Position, Quat, Vec3};
use samestep::{BodyId, ColliderDef, Error, Event, Resimulation, World};

use crate::script::twins::{CROWD, DEPTH, Twins, correct_at_random};
use crate::script::{config, script};
use crate::support::*;

const NOTHING: &dyn Fn(&mut World) = &|_| {};

impl Twins {
    /// Runs some ticks after each input in turn, from the same state. Returns the events of each run.
    #[track_caller]
    fn run_each<const N: usize>(&mut self, inputs: [&dyn Fn(&mut World); N]) -> [Vec<Event>; N] {
        let start = self.save();
        inputs.map(|input| {
            self.restore(&start);
            self.each(input);
            let tick = |_| {
                self.step();
                self.worlds[0].events().to_vec()
            };
            (0..DEPTH).flat_map(tick).collect()
        })
    }

    /// As [`Self::run_each`], where every correction must leave the crowd alone.
    #[track_caller]
    fn correct<const N: usize>(&mut self, inputs: [&dyn Fn(&mut World); N]) -> [Vec<Event>; N] {
        let runs = self.run_each(inputs);
        assert!(self.reused >= CROWD as usize * (N - 1) * DEPTH, "only {} bodies were reused", self.reused);
        runs
    }
}

/// Whether a body is the first or the second of any event that is picked.
fn concerns(events: &[Event], body: BodyId, is_picked: fn(&Event) -> bool) -> bool {
    events.iter().filter(|event| is_picked(event)).any(|event| match *event {
        Event::Hit { a, b, .. } | Event::End { a, b, .. } | Event::Enter { sensor: a, other: b, .. } => {
            a.body() == body || b.body() == body
        }
        Event::Wake { body: woken, .. } => woken == body,
        _ => false,
    })
}

fn hit(event: &Event) -> bool {
    matches!(event, Event::Hit { .. })
}

/// A settled tower, and a ball that hangs 3 m from its top.
fn range(mut world: World) -> (World, Vec<BodyId>, BodyId) {
    world.add(floor());
    let cubes = tower(&mut world, Vec3::ZERO, 3);
    let ball = world.add(dynamic(sphere(0.2), [-3.0, 2.5, 0.0]).gravity_scale(0.0).can_sleep(false));
    world.run(60);
    (world, cubes, ball)
}

#[test]
fn a_body_that_now_hits_a_clean_island_or_no_longer_does() {
    for speed in [30.0, 900.0] {
        let (world, cubes, ball) = range(sleepless());
        let shoot = |world: &mut World| world.set_velocity(ball, Vec3::X * speed).unwrap();
        let runs = Twins::new(world, CROWD).correct([NOTHING, &shoot, NOTHING, &shoot]);
        assert_eq!(runs.map(|events| concerns(&events, cubes[2], hit)), [false, true, false, true]);
    }
}

#[test]
fn a_body_that_now_wakes_a_sleeper_or_no_longer_does() {
    let (world, cubes, ball) = range(World::new());
    let shoot = |world: &mut World| world.set_velocity(ball, Vec3::X * 40.0).unwrap();
    let runs = Twins::new(world, CROWD).correct([NOTHING, &shoot, NOTHING]);
    let wakes = |events: Vec<Event>| concerns(&events, cubes[0], |event| matches!(event, Event::Wake { .. }));
    assert_eq!(runs.map(wakes), [false, true, false]);
}

#[test]
fn a_struck_body_that_flies_on_into_a_clean_one_within_the_tick() {
    let mut world = space();
    let ball = |x: f32| dynamic(ColliderDef::new(sphere(0.3)).restitution(1.0), [x, 0.0, 0.0]).can_sleep(false);
    let [bullet, _, last] = [-1.0, 0.0, 2.6].map(|x| world.add(ball(x)));
    let shoot = |world: &mut World| world.set_velocity(bullet, Vec3::X * 150.0).unwrap();
    let runs = Twins::new(world, CROWD).correct([NOTHING, &shoot, NOTHING]);
    assert_eq!(runs.map(|events| concerns(&events, last, hit)), [false, true, false]);
}

#[test]
fn a_support_that_is_removed_moved_or_reshaped() {
    for sleeps in [false, true] {
        let mut world = world_with(|settings| settings.sleep = sleeps);
        let shelf = world.add(fixed(cube(2.0), [0.0, -1.0, 0.0]));
        let cubes = tower(&mut world, Vec3::ZERO, 2);
        world.run(60);
        let runs = Twins::new(world, CROWD).correct([
            NOTHING,
            &|world| world.remove(shelf).unwrap(),
            &|world| world.set_shape(first_collider(shelf), cube(1.0)).unwrap(),
            NOTHING,
            &|world| world.teleport(shelf, [9.0, 0.0, 0.0], Quat::IDENTITY).unwrap(),
        ]);
        let parts = |events: Vec<Event>| concerns(&events, cubes[0], |event| matches!(event, Event::End { .. }));
        assert_eq!(runs.map(parts), [false, true, true, false, true]);
    }
}

#[test]
fn a_sensor_that_now_passes_over_a_clean_body() {
    let (mut world, cubes, _) = range(sleepless());
    let scanner = world.add(kinematic(ColliderDef::new(cube(1.0)).sensor(true), [3.0, 0.5, 0.0]).velocity(Vec3::Z));
    let turn = |world: &mut World| world.set_velocity(scanner, Vec3::X * -30.0).unwrap();
    let runs = Twins::new(world, CROWD).correct([NOTHING, &turn, NOTHING]);
    let enters = |events: Vec<Event>| concerns(&events, cubes[0], |event| matches!(event, Event::Enter { .. }));
    assert_eq!(runs.map(enters), [false, true, false]);
}

#[test]
fn a_joint_carries_a_change_to_a_far_body_and_breaks_in_one_run_only() {
    let mut world = space();
    let crane = world.add(kinematic(cube(1.0), [0.0; 3]).velocity(Vec3::Y));
    let [near, far] = [20.0, 40.0].map(|x| world.add(dynamic(sphere(0.5), [x, 0.0, 0.0]).can_sleep(false)));
    world.add_joint(JointDef::new(Ball::new(), crane, near)).unwrap();
    world.add_joint(JointDef::new(Distance::rod(), near, far).break_force(1e5)).unwrap();
    let jerk = |world: &mut World| world.set_velocity(crane, Vec3::X * -20.0).unwrap();
    let runs = Twins::new(world, CROWD).correct([NOTHING, &jerk, NOTHING]);
    assert_eq!(runs.map(|events| events.iter().any(|it| matches!(it, Event::Broken { .. }))), [false, true, false]);
}

fn before_the_edge(metres: f64) -> Position {
    Position::from([2e6 - metres, 0.0, 0.0])
}

#[test]
fn a_joint_outlasts_the_freezing_of_both_its_bodies() {
    let mut world = space();
    let ball = |z: f32| dynamic(sphere(0.2), before_the_edge(3.5) + Vec3::Z * z).velocity(Vec3::X * 60.0);
    let [a, b] = [0.0, 1.0].map(|z| world.add(ball(z)));
    let rod = world.add_joint(JointDef::new(Distance::rod(), a, b)).unwrap();
    let mut twins = Twins::new(world, CROWD);
    twins.correct([NOTHING, NOTHING]);
    assert!(twins.worlds[0].body(a).unwrap().is_frozen() && twins.worlds[0].joint(rod).is_ok());
}

#[test]
fn a_joint_lets_go_of_an_anchor_that_freezes_in_one_run_only() {
    let mut world = space();
    let anchor = world.add(kinematic(sphere(0.2), before_the_edge(0.5)));
    let ball = world.add(dynamic(sphere(0.2), before_the_edge(3.0)).can_sleep(false));
    let spring = world.add_joint(JointDef::new(Distance::spring(Spring::new(1.0, 0.5)), anchor, ball)).unwrap();
    let mut twins = Twins::new(world, CROWD);
    twins.step();
    let start = twins.save();
    twins.step();
    twins.restore(&start);
    twins.each(|world| world.set_velocity(anchor, Vec3::X * 60.0).unwrap());
    (0..3).for_each(|_| twins.step());
    assert_eq!(twins.worlds[0].joint(spring).unwrap().force(), Vec3::ZERO);
}

#[test]
fn a_changed_setting_or_origin_reuses_nothing() {
    let mut twins = Twins::new(range(sleepless()).0, CROWD);
    twins.run_each([NOTHING, &|world| world.set_gravity([1.0, -3.0, 0.0]).unwrap(), NOTHING, &|world| {
        world.shift_origin([5.0, 0.0, 0.0]).unwrap()
    }]);
    assert_eq!(twins.reused, 0);
}

#[test]
fn the_work_of_a_correction_does_not_depend_on_what_it_does_not_reach() {
    let [few, many] = [CROWD, 10 * CROWD].map(|crowd| {
        let (world, cubes, _) = range(sleepless());
        let mut twins = Twins::new(world, crowd);
        twins.correct([NOTHING, &|world| world.apply_impulse(cubes[0], Vec3::Z * 500.0).unwrap()]);
        let stats = twins.worlds[0].stats();
        (stats.awake_bodies, stats.contacts)
    });
    assert_eq!((few, many), ((3, 3), (3, 3)));
}

#[test]
fn checking_agrees_and_the_kept_ticks_have_a_limit() {
    let (world, _, ball) = range(sleepless());
    let mut twins = Twins::new(world, CROWD);
    twins.worlds[0].set_resimulation(Resimulation::Checked, 1024).unwrap();
    twins.correct([NOTHING, &|world| world.set_velocity(ball, Vec3::X * 40.0).unwrap()]);
    assert!(matches!(World::new().set_resimulation(Resimulation::Selective, 1025), Err(Error::OutOfRange { .. })));
}

proptest! {
    #![proptest_config(config(std::env::var("SAMESTEP_CASES").map_or(24, |cases| cases.parse().unwrap())))]

    #[test]
    fn any_correction_gives_the_bits_of_a_full_step([a, b] in [script(), script()], wrong in script(), seed: u64) {
        prop_assert!(correct_at_random([&a, &b], &wrong, seed).reused > 0);
    }
}
