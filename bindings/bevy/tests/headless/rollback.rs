//! Under `bevy_ggrs`, a session that rolls back in every frame gives the bits of one that never does.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{AdvanceWorld, AdvanceWorldSystems, LocalInputs, LocalPlayers, RollbackFrameCount};
use bevy_samestep::Error;
use bevy_samestep::prelude::*;
use samestep::joint::{Axis, Ball, Hinge};
use samestep::math::Random;
use samestep::vehicle::Preset;
use samestep::{BodyId, Digest};

use crate::support::*;

pub type Config = GgrsConfig<u8, usize>;

/// The hash at the start of the last run of each tick, and how many runs there were in all.
#[derive(Resource, Default)]
pub struct Trace {
    pub hashes: BTreeMap<u64, Digest>,
    pub runs: u64,
}

#[derive(Resource, Default)]
struct Mismatches(usize);

fn trace(physics: Res<Physics>, mut trace: ResMut<Trace>) {
    trace.hashes.insert(physics.world().tick().0, physics.hash());
    trace.runs += 1;
}

/// Each player's input changes every few frames, which no peer can predict.
fn read_inputs(players: Res<LocalPlayers>, frame: Res<RollbackFrameCount>, mut commands: Commands) {
    let input = |player: usize| Random::with_stream(frame.0 as u64 / 3, player as u64).next_u32() as u8;
    commands.insert_resource(LocalInputs::<Config>(players.0.iter().map(|&player| (player, input(player))).collect()));
}

/// A game with a floor that is not rolled back.
pub fn networked(session: Session<Config>, prepare: impl FnOnce(&mut App)) -> Game {
    Game::with(|app| {
        app.add_plugins((GgrsPlugin::<Config>::default(), SamestepGgrsPlugin::default())).insert_resource(session);
        app.init_resource::<Trace>().init_resource::<Mismatches>().add_systems(ReadInputs, read_inputs);
        app.add_systems(AdvanceWorld, trace.after(AdvanceWorldSystems::First).before(AdvanceWorldSystems::Main));
        app.add_observer(|_: On<SyncTestMismatch>, mut mismatches: ResMut<Mismatches>| mismatches.0 += 1);
        app.world_mut().spawn((RigidBody::STATIC, Collider::plane(), Key(0)));
        prepare(app);
    })
}

pub fn sync_test(depth: usize, prepare: impl FnOnce(&mut App)) -> Game {
    let builder = SessionBuilder::<Config>::new().with_num_players(2).unwrap().with_check_distance(depth);
    networked(Session::SyncTest(builder.start_synctest_session().unwrap()), prepare)
}

#[track_caller]
pub fn assert_agree(a: &Game, b: &Game, ticks: u64) {
    let [a, b] = [a, b].map(|game| {
        assert_eq!(game.world().resource::<Mismatches>().0, 0);
        &game.world().resource::<Trace>().hashes
    });
    assert_eq!((0..ticks).find(|tick| a[tick] != b[tick]), None, "that is the first tick that differs");
}

#[track_caller]
pub fn assert_one_to_one(game: &mut Game) {
    let bodies = Vec::from_iter(game.world_mut().query_filtered::<Entity, With<RigidBody>>().iter(game.world()));
    let joints = Vec::from_iter(game.world_mut().query::<(Entity, &Joint)>().iter(game.world()));
    let physics = game.physics();
    let ids = BTreeSet::from_iter(bodies.iter().map(|&entity| physics.body_id(entity).unwrap()));
    assert!(ids.len() == bodies.len() && physics.world().bodies().map(|body| body.id()).eq(ids));
    assert!(bodies.iter().all(|&entity| physics.entity_of(game.body(entity).id()) == Some(entity)));
    assert_eq!(joints.len(), physics.world().joints().count());
    for (entity, joint) in joints {
        let made = physics.joint(entity).unwrap();
        assert_eq!(made.first().and_then(|first| physics.entity_of(first)), joint.first);
        assert_eq!(physics.entity_of(made.second()), Some(joint.second));
    }
}

/// The tick in which an entity is despawned.
#[derive(Component, Clone, Copy)]
pub struct Doomed(u64);

/// In every tick, each player's input decides on a new pair of jointed bodies, and on how long they last.
pub fn churn(app: &mut App) {
    fn spawn(physics: Res<Physics>, inputs: Res<PlayerInputs<Config>>, mut commands: Commands) {
        let tick = physics.world().tick().0;
        for (player, &(input, _)) in (0..).zip(inputs.iter()).filter(|(_, (input, _))| input % 4 != 0) {
            let mut random = Random::with_stream(tick, u64::from(input) * 8 + player);
            let (place, doom) =
                (at(random.range(-3.0..3.0), 0.7, random.range(-3.0..3.0)), Doomed(tick + u64::from(input % 13) + 1));
            let head = commands
                .spawn((ball(), place, doom, Rollback))
                .insert_if(Key(1 + tick * 8 + player), || input < 128)
                .id();
            let tail = commands.spawn((RigidBody::DYNAMIC, place * at(1.0, 0.0, 0.0), doom, Rollback)).id();
            for z in [-0.3, 0.3] {
                commands.spawn((Collider::sphere(0.3), at(0.0, 0.0, z), ChildOf(tail), Rollback));
            }
            let joint = if input % 2 == 0 {
                Joint::new(Ball::new(), head, tail)
            } else {
                Joint::new(Hinge::new(Axis::FREE), head, tail)
            };
            commands.spawn((joint.break_force(3000.0), ChildOf(tail), Rollback));
        }
    }

    /// It comes after the step, so that the frame ends with despawns which no step has seen.
    fn despawn(physics: Res<Physics>, doomed: Query<(Entity, &Doomed)>, mut commands: Commands) {
        for (entity, &Doomed(tick)) in doomed.iter().filter(|(_, doomed)| doomed.0 < physics.world().tick().0) {
            if tick % 3 == 0 { commands.entity(entity).despawn_rollback() } else { commands.entity(entity).despawn() }
        }
    }

    app.rollback_component_with_copy::<Doomed>();
    app.add_systems(GgrsSchedule, (spawn.before(SamestepSystems::Apply), despawn.after(SamestepSystems::Step)));
}

#[test]
fn a_sync_test_of_depth_7_that_spawns_and_despawns_jointed_bodies_all_the_time_has_no_mismatch() {
    let [mut game, mut plain] = [7, 0].map(|depth| sync_test(depth, churn));
    game.insert_resource(Interpolation::On);
    let mut ever = BTreeSet::new();
    for _ in 0..300 {
        game.run(1);
        assert_one_to_one(&mut game);
        ever.extend(game.physics().world().bodies().map(|body| body.id()));
    }
    plain.run(300);
    assert_agree(&game, &plain, 300);
    assert!(ever.len() > 700 && game.physics().world().bodies().count() < 60);
    assert!(game.world().resource::<Trace>().runs > 7 * 300);
}

#[test]
fn a_teleport_by_transform_survives_a_rollback_across_it_at_any_frame_rate_with_interpolation_on_or_off() {
    fn teleport<const TICK: u64>(physics: Res<Physics>, mut place: Single<&mut Transform, With<Rollback>>) {
        if physics.world().tick().0 == TICK {
            place.translation += Vec3::new(100.0, 0.0, 10.0);
            place.rotation = Quat::IDENTITY;
        }
    }

    let play = |depth, rate, interpolation| {
        let mut game = sync_test(depth, |app| {
            let systems = (teleport::<12>.before(SamestepSystems::Apply), teleport::<22>.after(SamestepSystems::Step));
            app.insert_resource(interpolation).add_systems(GgrsSchedule, systems);
        });
        let ball = game.spawn((
            balloon(),
            Rollback,
            at(0.0, 5.0, 0.0),
            Velocity { linear: Vec3::X * 6.0, angular: Vec3::ONE },
        ));
        game.set_frame_rate(rate);
        while game.tick() < 40 {
            game.update();
            let jumps = f32::from(u8::from(game.tick() > 12) + u8::from(game.tick() >= 22));
            let x = 0.1 * game.tick() as f32 + 100.0 * jumps;
            // It is drawn at most a tick late, and never on its way between the two places.
            assert_at(game.place(ball), [x - 0.05, 5.0, 10.0 * jumps], 0.051);
            if game.tick() > 0 {
                assert_at(game.body(ball).position().to_bevy(), [x, 5.0, 10.0 * jumps], 1e-3);
            }
        }
        game
    };
    let plain = play(0, 60.0, Interpolation::Off);
    for rate in [13.0, 30.0, 59.0, 60.0, 144.0, 500.0] {
        for interpolation in [Interpolation::On, Interpolation::Off] {
            assert_agree(&play(7, rate, interpolation), &plain, 40);
        }
    }
}

#[test]
fn edits_controls_and_parents_roll_back() {
    fn play(
        physics: Res<Physics>,
        inputs: Res<PlayerInputs<Config>>,
        mut hero: Single<(&mut CharacterInput, &CharacterState)>,
        mut car: Single<&mut VehicleControls>,
        mut block: Single<(&mut RigidBody, &mut Force, &mut Velocity)>,
        mut nodes: Query<(&mut Transform, Option<&mut Collider>), (With<Name>, Without<RigidBody>)>,
    ) {
        let (tick, input) = (physics.world().tick().0, f32::from(inputs[0].0) / 255.0);
        hero.0.walk.x = input;
        hero.0.jump = hero.1.is_grounded().then_some(2.0);
        car.throttle = input;
        (block.0.mass, block.1.force.z) = (Some(1.0 + input), input);
        block.2.linear.x = -block.2.linear.z;
        for (mut place, collider) in nodes.iter_mut().filter(|_| tick % 5 == 0) {
            place.translation.y += 0.01;
            collider.into_iter().for_each(|mut collider| *collider = Collider::sphere(0.2 + input));
        }
    }

    let games = [7, 0].map(|depth| {
        let mut game = sync_test(depth, |app| {
            app.rollback_component_with_copy::<Transform>()
                .add_systems(GgrsSchedule, play.before(SamestepSystems::Apply));
        });
        game.spawn((Character::new(0.3, 1.8), Rollback));
        let car =
            game.spawn((Vehicle::preset(Preset::car([1.8, 0.8, 4.2], 1500.0).unwrap()), at(9.0, 0.8, 0.0), Rollback));
        game.spawn((Wheel(0), ChildOf(car), Rollback));
        let room =
            game.spawn((Name::new("room"), at(-9.0, 1.0, 0.0).with_rotation(Quat::from_rotation_y(1.0)), Rollback));
        let block = game.spawn((RigidBody::DYNAMIC, Force::default(), ChildOf(room), Rollback));
        game.spawn((Name::new("part"), cube(), ChildOf(block), Rollback));
        game.insert_resource(if depth > 0 { Interpolation::On } else { Interpolation::Off });
        game.set_frame_rate(if depth > 0 { 83.0 } else { 60.0 });
        game.run(90);
        assert!(game.place(car).z < -0.5);
        game
    });
    assert_agree(&games[0], &games[1], 90);
}

#[test]
fn the_checksum_finds_a_push_that_is_not_repeated() {
    let push_once = |mut physics: ResMut<Physics>, mut is_done: Local<bool>| {
        if physics.world().tick().0 >= 12 && !std::mem::replace(&mut *is_done, true) {
            physics.world_mut().apply_impulse(BodyId::from_key(1), [1e-3, 0.0, 0.0]).unwrap();
        }
    };
    // The first run of a tick is never saved, so the push must come in a later one.
    let is_repeated =
        |frame: Res<RollbackFrameCount>, mut last: Local<i32>| frame.0 < std::mem::replace(&mut *last, frame.0);
    let mut game = sync_test(7, |app| {
        _ = app.add_systems(GgrsSchedule, push_once.run_if(is_repeated).before(SamestepSystems::Apply))
    });
    game.spawn((ball(), Key(1), Rollback));
    (0..30).for_each(|_| game.update());
    assert!(game.world().resource::<Mismatches>().0 > 0);
}

#[test]
fn an_event_is_told_in_every_run_of_its_tick_and_is_new_in_one() {
    let mut game = sync_test(7, |_| {});
    game.listen::<Impact>();
    game.spawn((ball(), at(0.0, 1.5, 0.0), Rollback));
    game.run(60);
    let repeats = Vec::from_iter(game.heard::<Impact>().iter().map(|impact| impact.is_repeat));
    assert_eq!(repeats, [false, true, true, true, true, true, true, true]);
}

#[test]
fn blends_are_even_under_rollback() {
    let mut game = sync_test(7, |app| _ = app.insert_resource(Interpolation::On));
    let ball = game.spawn((balloon(), at(0.0, 5.0, 0.0), Velocity::linear(Vec3::X * 6.0), Rollback));
    game.set_frame_rate(144.0);
    game.run(10);
    for _ in 0..50 {
        let before = game.place(ball).x;
        game.update();
        assert_near(game.place(ball).x - before, 6.0 / 144.0, 1e-4);
    }
}

#[test]
fn what_a_rollback_could_not_repeat_or_undo_is_told() {
    let mut game = sync_test(7, |_| {});
    let (kept, forgotten) = (game.spawn((balloon(), at(0.0, 5.0, 0.0), Rollback)), game.spawn(ball()));
    let [wall, pillar] = [9.0, 19.0].map(|x| game.spawn((RigidBody::STATIC, cube(), at(x, 0.0, 0.0))));
    game.run(20);
    assert_eq!(game.refusals(), [(forgotten, Error::NotRolledBack)]);
    game.edit::<Transform>(kept).translation.x = 3.0;
    game.run(1);
    assert_eq!((game.refusals(), game.place(kept).x), (vec![(kept, Error::OutsideTick)], 0.0));
    game.edit::<Transform>(wall).translation.x = 3.0;
    game.run(1);
    assert_eq!((game.refusals(), game.place(wall).x), (vec![(wall, Error::NotRolledBack)], 9.0));
    game.entity(pillar).despawn();
    game.update();
    assert!(game.refusals().contains(&(pillar, Error::NotRolledBack)) && game.physics().body_id(pillar).is_err());
}
