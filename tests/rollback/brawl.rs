//! A small game that uses all that a timeline must carry: spawns with keys and without, removals, teleports, joints
//! that break, a random generator and events of its own. It can also be played with no timeline at all, which is the
//! tests' oracle.

use samestep::joint::{Distance, JointDef};
use samestep::math::{Position, Random, Vec3};
use samestep::rollback::{Game, Happening, Options, Timeline, Turn};
use samestep::{BodyDef, BodyId, BodyKind, Digest, Error, Event, Shape, Tick, World};
use serde::{Deserialize, Serialize};

const SHOT_LIFE: u64 = 20;

pub struct Brawl;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pad {
    pub push: [i8; 2],
    pub fires: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub hits: [u32; 4],
    pub absences: [u32; 4],
    /// Each with the tick at which it goes.
    shots: Vec<(BodyId, Tick)>,
    reloaded: [Tick; 4],
    random: Random,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    Fired(u8),
    Struck(u8),
}

pub type Inputs = Vec<Option<Pad>>;

pub fn avatar(player: usize) -> BodyId {
    BodyId::from_key(player as u64)
}

pub fn one_thread() -> World {
    let mut world = World::new();
    world.set_threads(1).unwrap();
    world
}

/// A floor, a ball for each player, and some crates.
pub fn level(players: usize, crates: u32) -> World {
    let mut world = one_thread();
    let (ball, cube) = (Shape::sphere(0.5).unwrap(), Shape::cuboid([0.8; 3]).unwrap());
    world.spawn(BodyDef::new(BodyKind::Static, Shape::plane())).unwrap();
    for (player, place) in
        (0..players as u64).zip([[2.0, 0.5, 0.0], [-2.0, 0.5, 0.0], [0.0, 0.5, 2.0], [0.0, 0.5, -2.0]])
    {
        world.spawn(BodyDef::new(BodyKind::Dynamic, ball.clone()).key(player).position(place).mass(50.0)).unwrap();
    }
    for index in 0..crates {
        let place = [0.0, 0.4 + 0.8 * index as f32, 0.0];
        world.spawn(BodyDef::new(BodyKind::Dynamic, cube.clone()).position(place).mass(10.0)).unwrap();
    }
    world
}

pub fn first_score() -> Score {
    Score { hits: [0; 4], absences: [0; 4], shots: Vec::new(), reloaded: [Tick(0); 4], random: Random::new(5) }
}

pub fn timeline_on(world: World, options: Options) -> Timeline<Brawl> {
    Timeline::new(Brawl, world, first_score(), options).unwrap()
}

pub fn timeline(players: usize, options: impl FnOnce(Options) -> Options) -> Timeline<Brawl> {
    timeline_on(level(players, 2), options(Options::new(players)))
}

/// A player's true input. It is held for a few ticks, so guesses are often right and often wrong.
pub fn pad(player: usize, tick: Tick) -> Pad {
    let mut random = Random::with_stream(tick.0 / (7 + 2 * player as u64), player as u64);
    Pad { push: [0; 2].map(|_| random.range(-1..2) as i8), fires: random.range(0..4) == 0 }
}

pub fn everyone(players: usize) -> impl Fn(Tick) -> Inputs {
    move |tick| (0..players).map(|player| Some(pad(player, tick))).collect()
}

/// Plays on to a tick with the true inputs of all, and returns the deliveries.
pub fn play_to(timeline: &mut Timeline<Brawl>, end: u64) -> Vec<samestep::rollback::Delivery<Cue>> {
    let mut deliveries = Vec::new();
    for tick in (timeline.tick().0..end).map(Tick) {
        (0..timeline.players()).for_each(|player| timeline.confirm_input(player, tick, pad(player, tick)).unwrap());
        deliveries.extend(timeline.advance().unwrap());
    }
    deliveries
}

fn play(world: &mut World, score: &mut Score, inputs: &[Option<Pad>], mut emit: impl FnMut(Cue)) -> Result<(), Error> {
    let tick = world.tick();
    for (player, input) in inputs.iter().enumerate() {
        let Some(Pad { push: [x, z], fires }) = *input else {
            score.absences[player] += 1;
            continue;
        };
        let place = world.body(avatar(player))?.position();
        let inwards = (Position::ORIGIN - place).normalize_or_zero();
        world.apply_force(avatar(player), (Vec3::new(x.into(), 0.0, z.into()) + inwards) * 300.0)?;
        if fires && tick >= score.reloaded[player] {
            let aim = (inwards + score.random.unit_vector() * 0.3).normalize_or_zero();
            let shot = BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.1)?).position(place + aim).velocity(aim * 12.0);
            let key = (player % 2 == 0).then_some(4 * (tick.0 + 1) + player as u64);
            let shot = world.spawn(key.into_iter().fold(shot, BodyDef::key))?;
            score.shots.push((shot, tick + SHOT_LIFE));
            if x != 0 {
                // One cord snaps as the shot leaves, and the other holds it until it goes.
                let cord = JointDef::new(Distance::rope(), avatar(player), shot).anchors(place, place + aim);
                let cord = if x > 0 { cord.break_force(500.0) } else { cord };
                world.add_joint(key.into_iter().fold(cord, JointDef::key))?;
            }
            score.reloaded[player] = tick + 15;
            emit(Cue::Fired(player as u8));
        }
    }
    world.step()?;
    for event in world.events() {
        if let Event::Hit { a, .. } = event
            && let Some(player @ 0..4) = a.body().key()
        {
            score.hits[player as usize] += 1;
            emit(Cue::Struck(player as u8));
        }
    }
    score.shots.extract_if(.., |&mut (_, end)| end <= tick).try_for_each(|(shot, _)| world.remove(shot))?;
    let strays = world.awake_bodies().filter(|body| (body.position() - Position::ORIGIN).length() > 6.0);
    let strays: Vec<_> = strays.map(|body| (body.id(), body.rotation())).collect();
    strays.into_iter().try_for_each(|(body, rotation)| world.teleport(body, [0.0, 3.0, 0.0], rotation))
}

impl Game for Brawl {
    type State = Score;
    type Input = Pad;
    type Event = Cue;

    fn advance(&self, world: &mut World, score: &mut Score, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        play(world, score, turn.inputs(), |cue| turn.emit(cue))
    }
}

/// A match that was played once, on a bare world.
pub struct PlainRun {
    /// For each tick from 0.
    pub states: Vec<(Digest, Score)>,
    pub events: Vec<(Tick, Happening<Cue>)>,
}

impl PlainRun {
    pub fn new(players: usize, ticks: u64, inputs: impl Fn(Tick) -> Inputs) -> Self {
        let (mut world, mut score) = (level(players, 2), first_score());
        let mut run = Self { states: vec![(world.hash(), score.clone())], events: Vec::new() };
        for tick in (0..ticks).map(Tick) {
            let mut cues = Vec::new();
            play(&mut world, &mut score, &inputs(tick), |cue| cues.push(Happening::Game(cue))).unwrap();
            let physics = world.events().iter().copied().map(Happening::Physics);
            run.events.extend(physics.chain(cues).map(|event| (world.tick(), event)));
            run.states.push((world.hash(), score.clone()));
        }
        run
    }
}
