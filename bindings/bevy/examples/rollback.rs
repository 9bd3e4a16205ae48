//! Two players who walk and throw bolas, under `bevy_ggrs`. Its sync test rolls back seven ticks in every frame, and
//! ends the program if a checksum differs. For a match, insert a `Session::P2P` in its place.
//!
//! W A S D and Space are one player's keys, and the arrows and Enter the other's.

mod common;

use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount};
use bevy_samestep::prelude::*;
use common::{Look, Studio, axis};
use samestep::joint::Distance;

/// Right, towards the camera, and whether to throw.
type Config = GgrsConfig<(i8, i8, bool)>;

const PLAYERS: usize = 2;
/// In ticks.
const RELOAD: i32 = 20;
const LIFETIME: i32 = 240;

#[derive(Component, Clone, Copy)]
struct Player {
    handle: usize,
    last_throw: i32,
}

/// The frame in which a ball was thrown.
#[derive(Component, Clone, Copy)]
struct Thrown(i32);

#[derive(Resource)]
struct BallLook(Look);

fn main() -> Result<AppExit> {
    let session = SessionBuilder::<Config>::new().with_num_players(PLAYERS)?.with_check_distance(7);
    Ok(App::new()
        .add_plugins((
            DefaultPlugins,
            GgrsPlugin::<Config>::default(),
            SamestepPlugin::default(),
            SamestepGgrsPlugin::default(),
        ))
        .insert_resource(Session::SyncTest(session.start_synctest_session()?))
        .rollback_component_with_copy::<Player>()
        .rollback_component_with_copy::<Thrown>()
        .add_systems(Startup, (common::light_and_camera, level))
        .add_systems(ReadInputs, read_keys)
        .add_systems(GgrsSchedule, (play, expire).chain().before(SamestepSystems::Apply))
        .add_systems(Update, dress)
        .add_observer(|_: On<SyncTestMismatch>, mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::error()))
        .run())
}

fn level(mut commands: Commands, mut studio: Studio) {
    let floor = studio.look(Plane3d::default().mesh().size(40.0, 40.0), 110.0);
    commands.spawn((RigidBody::STATIC, Collider::plane(), floor));
    let (look, shape) = (studio.look(Cuboid::from_length(1.0), 30.0), Collider::cuboid(1.0, 1.0, 1.0).density(10.0));
    for index in 0..24 {
        let place = Transform::from_xyz(1.1 * (index % 8) as f32 - 3.85, (index / 8) as f32 + 0.5, -3.0);
        commands.spawn((RigidBody::DYNAMIC, shape.clone(), look.clone(), place, Rollback));
    }
    for (handle, x, hue) in [(0, -3.0, 340.0), (1, 3.0, 200.0)] {
        let figure = (studio.look(Capsule3d::new(0.4, 1.0), hue), Transform::from_xyz(0.0, 0.9, 0.0));
        let player = (Player { handle, last_throw: -RELOAD }, Character::new(0.4, 1.8), Key(handle as u64), Rollback);
        commands.spawn((player, Transform::from_xyz(x, 0.0, 6.0), Visibility::default(), children![figure]));
    }
    commands.insert_resource(BallLook(studio.look(Sphere::new(0.25), 55.0)));
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, players: Res<LocalPlayers>, mut commands: Commands) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, KeyA, KeyD, KeyS, KeyW, Space};
    let pad = |[left, right, up, down, throw]: [KeyCode; 5]| {
        (axis(&keys, left, right), axis(&keys, up, down), keys.pressed(throw))
    };
    let pads = [[KeyA, KeyD, KeyW, KeyS, Space], [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Enter]].map(pad);
    commands.insert_resource(LocalInputs::<Config>(players.0.iter().map(|&handle| (handle, pads[handle])).collect()));
}

fn play(
    (inputs, frame): (Res<PlayerInputs<Config>>, Res<RollbackFrameCount>),
    mut players: Query<(&mut Player, &mut CharacterInput, &Transform)>,
    mut commands: Commands,
) {
    for (mut player, mut input, place) in &mut players {
        let ((x, z, throws), _) = inputs[player.handle];
        // The engine's vectors round alike on every machine.
        input.walk = (samestep::math::Vec3::new(x.into(), 0.0, z.into()).normalize_or_zero() * 5.0).to_bevy();
        if throws && frame.0 >= player.last_throw + RELOAD {
            player.last_throw = frame.0;
            // Keys that are made from the cause are the same in every run, whatever the query's order.
            let key = 2 * (frame.0 as usize * PLAYERS + player.handle) as u64;
            let [left, right] = [(key, -0.6), (key + 1, 0.6)].map(|(key, side)| {
                let start = Transform::from_translation(place.translation + Vec3::new(side, 1.4, -0.8));
                let ball = (RigidBody::DYNAMIC.mass(8.0), Collider::sphere(0.25), Key(key), Thrown(frame.0), Rollback);
                commands.spawn((ball, start, Velocity::linear(Vec3::new(0.0, 3.0, 3.0 * side - 14.0)))).id()
            });
            commands.entity(right).insert(Joint::new(Distance::rope(), left, right));
        }
    }
}

fn expire(frame: Res<RollbackFrameCount>, balls: Query<(Entity, &Thrown)>, mut commands: Commands) {
    for (ball, _) in balls.iter().filter(|(_, thrown)| frame.0 >= thrown.0 + LIFETIME) {
        commands.entity(ball).despawn();
    }
}

/// Looks are no part of the state, so a ball that a rollback brings back gets its own anew.
fn dress(bare: Query<Entity, (With<Thrown>, Without<Mesh3d>)>, look: Res<BallLook>, mut commands: Commands) {
    bare.iter().for_each(|ball| _ = commands.entity(ball).insert(look.0.clone()));
}
