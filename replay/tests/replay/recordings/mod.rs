//! Recordings give back exactly what happened, and diffs say only what the files prove.

mod damage;
mod diffs;
mod forge;
mod playing;
mod recording;
mod saved;

use samestep::math::Vec3;
use samestep::{BodyDef, BodyId, BodyKind, Command, Shape, Snapshot, Tick, World};
use samestep_replay::recording::{Detail, Frame, Options, Playback, Recording, Writer};
use samestep_replay::{Scene, ScenePlayer};

const FLOOR: BodyId = BodyId::from_key(0);
/// It is far from all else, and falls for ever.
const BALL: BodyId = BodyId::from_key(1);
/// It slides about on the floor.
const CRATE: BodyId = BodyId::from_key(2);

fn yard() -> World {
    let mut world = World::new();
    let body = |kind, shape: Result<Shape, _>, key, name| BodyDef::new(kind, shape.unwrap()).key(key).name(name);
    world
        .spawn(body(BodyKind::Static, Shape::cuboid([80.0, 1.0, 80.0]), 0, "floor").position([0.0, -0.5, 0.0]))
        .unwrap();
    world.spawn(body(BodyKind::Dynamic, Shape::sphere(0.5), 1, "ball").position([99.0, 0.0, 0.0])).unwrap();
    world.spawn(body(BodyKind::Dynamic, Shape::cuboid([1.0; 3]), 2, "crate").position([0.0, 0.5, 0.0])).unwrap();
    world
}

/// What the game does at a tick.
fn orders(tick: Tick) -> Vec<Command> {
    let velocity = Vec3::X * if tick.0.is_multiple_of(40) { 3.0 } else { -3.0 };
    Vec::from_iter(tick.0.is_multiple_of(20).then_some(Command::SetVelocity { body: CRATE, velocity }))
}

fn advance(world: &mut World) {
    orders(world.tick()).iter().for_each(|command| world.apply(command).unwrap());
    world.step().unwrap();
}

/// The yard's states from tick 0. `meddle` sees the world after each step.
fn states(ticks: u64, mut meddle: impl FnMut(&mut World)) -> Vec<Snapshot> {
    let mut world = yard();
    let first = world.save();
    let next = |_| {
        advance(&mut world);
        meddle(&mut world);
        world.save()
    };
    [first].into_iter().chain((0..ticks).map(next)).collect()
}

/// A recording of the yard that knows of no meddling, as on a machine whose arithmetic is at fault.
fn record(states: &[Snapshot], options: &Options) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), options).unwrap();
    for state in states {
        writer.write(Frame::new(state).commands(orders(Tick(state.tick().0.saturating_sub(1))), [])).unwrap();
    }
    writer.finish().unwrap()
}

fn at(detail: Detail) -> Options {
    Options::default().detail(detail).keyframe_interval(50)
}

/// Flips the lowest bit of a number in the state, at one tick.
fn flip(tick: u64, number: fn(&World) -> f32) -> impl FnMut(&mut World) {
    move |world| {
        if world.tick().0 == tick {
            let (mut bytes, wanted) = (world.state().to_bytes(), number(world).to_le_bytes());
            let place = bytes.windows(4).position(|window| window == wanted).unwrap();
            bytes[place] ^= 1;
            let (content, checksum) = bytes.split_last_chunk_mut().unwrap();
            *checksum = *blake3::hash(content).as_bytes();
            world.restore(&Snapshot::from_bytes(&bytes).unwrap());
        }
    }
}

fn fall(world: &World) -> f32 {
    world.body(BALL).unwrap().velocity().y
}

/// A recording of a scene, and its states.
fn record_scene(scene: &Scene, options: Options, rollback: u32) -> (Vec<u8>, Vec<Snapshot>) {
    let mut player = ScenePlayer::new(scene, &samestep_replay::PlayOptions::default().rollback(rollback)).unwrap();
    player.keep_journal();
    let mut states = vec![player.world().save()];
    states.extend((0..scene.steps()).map(|_| player.advance().map(|()| player.world().save()).unwrap()));
    let mut writer = Writer::new(Vec::new(), &options.names_of(scene)).unwrap();
    states.iter().for_each(|state| writer.write(Frame::new(state)).unwrap());
    (writer.finish().unwrap(), states)
}

fn open(bytes: &[u8]) -> Recording {
    Recording::from_bytes(bytes.to_vec()).unwrap()
}

fn playback(bytes: &[u8]) -> Playback {
    Playback::new(open(bytes), &Default::default()).unwrap()
}

#[track_caller]
fn assert_verifies(bytes: &[u8]) {
    assert_eq!(open(bytes).verify(&Default::default(), |_| ()).unwrap(), None);
}

#[track_caller]
fn assert_plays(bytes: &[u8], states: &[Snapshot]) {
    let mut playback = playback(bytes);
    for state in states {
        assert_eq!(playback.seek(state.tick()).unwrap().hash(), state.hash(), "tick {}", state.tick());
    }
}
