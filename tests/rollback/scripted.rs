//! A game whose one player's input is what happens, so that a test can state each run exactly.

use samestep::joint::{Distance, JointDef};
use samestep::math::Vec3;
use samestep::rollback::{Delivery, Game, Options, Timeline, Turn};
use samestep::{BodyDef, BodyId, BodyKind, Error, Shape, Tick, World};

use crate::brawl::one_thread;

pub const BALL: BodyId = BodyId::from_key(1);

pub struct Scripted;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Act {
    #[default]
    Wait,
    /// Emits a name and a loudness.
    Say(char, u8),
    Move([f32; 3]),
    Spin([f32; 3]),
    Teleport([f32; 3]),
    ShiftOrigin([f32; 3]),
    /// Replaces the ball by another with its key.
    Respawn([f32; 3]),
    /// Adds a ball of this radius with no key.
    Spawn(f32, [f32; 3]),
    Remove(BodyId),
    /// Hangs the ball from a cord that a tug breaks.
    Hang,
    Steps(u32),
}

fn ball(radius: f32, place: [f32; 3]) -> BodyDef {
    BodyDef::new(BodyKind::Dynamic, Shape::sphere(radius).unwrap()).position(place).gravity_scale(0.0).can_sleep(false)
}

impl Game for Scripted {
    /// How many acts there have been.
    type State = u32;
    type Input = Act;
    type Event = (char, u8);

    fn advance(&self, world: &mut World, acts: &mut u32, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        let act = turn.inputs()[0].unwrap_or_default();
        *acts += u32::from(act != Act::Wait);
        match act {
            Act::Wait => {}
            Act::Say(name, loudness) => turn.emit((name, loudness)),
            Act::Move(velocity) => world.set_velocity(BALL, velocity)?,
            Act::Spin(velocity) => world.set_angular_velocity(BALL, velocity)?,
            Act::Teleport(place) => world.teleport(BALL, place, world.body(BALL)?.rotation())?,
            Act::ShiftOrigin(origin) => world.shift_origin(origin)?,
            Act::Respawn(place) => world.remove(BALL).and_then(|()| world.spawn(ball(0.5, place).key(1))).map(drop)?,
            Act::Spawn(radius, place) => world.spawn(ball(radius, place)).map(drop)?,
            Act::Hang => {
                let cord = JointDef::to_world(Distance::rope(), BALL).anchors([0.0, 2.0, 0.0], [0.0; 3]);
                world.add_joint(cord.break_force(100.0))?;
            }
            Act::Remove(body) => world.remove(body)?,
            Act::Steps(count) => return (0..count).try_for_each(|_| world.step()),
        }
        world.step()
    }

    fn predict(&self, _: &Act) -> Act {
        Act::Wait
    }

    fn is_same_event(&self, predicted: &(char, u8), corrected: &(char, u8)) -> bool {
        predicted.0 == corrected.0
    }
}

/// A weightless ball of radius 0.5 at the origin, and a wall whose face is at x = -2.
pub fn stage() -> World {
    let mut world = one_thread();
    world.spawn(ball(0.5, [0.0; 3]).key(1)).unwrap();
    let wall = Shape::cuboid([1.0, 9.0, 9.0]).unwrap();
    world.spawn(BodyDef::new(BodyKind::Static, wall).key(2).position([-2.5, 0.0, 0.0])).unwrap();
    world
}

pub fn timeline() -> Timeline<Scripted> {
    Timeline::new(Scripted, stage(), 0, Options::new(1).prediction(30)).unwrap()
}

pub type Deliveries = Vec<Delivery<(char, u8)>>;

pub trait Direct {
    /// Guesses these acts, and waiting at all other ticks before `end`, and goes there.
    fn guess(&mut self, acts: &[(u64, Act)], end: u64) -> Deliveries;
    /// The same, but as the truth.
    fn confirm(&mut self, acts: &[(u64, Act)], end: u64) -> Deliveries;
}

impl Direct for Timeline<Scripted> {
    fn guess(&mut self, acts: &[(u64, Act)], end: u64) -> Deliveries {
        (0..end).for_each(|tick| self.predict_input(0, Tick(tick), act_at(acts, tick)).unwrap());
        run_to(self, end)
    }

    fn confirm(&mut self, acts: &[(u64, Act)], end: u64) -> Deliveries {
        (0..end).for_each(|tick| self.confirm_input(0, Tick(tick), act_at(acts, tick)).unwrap());
        run_to(self, end)
    }
}

fn act_at(acts: &[(u64, Act)], tick: u64) -> Act {
    acts.iter().find(|&&(at, _)| at == tick).map_or(Act::Wait, |&(_, act)| act)
}

fn run_to(timeline: &mut Timeline<Scripted>, end: u64) -> Deliveries {
    let mut deliveries = timeline.resimulate().unwrap();
    (timeline.tick().0..end).for_each(|_| deliveries.extend(timeline.advance().unwrap()));
    deliveries
}

#[track_caller]
pub fn assert_near(got: impl Into<samestep::math::Position>, want: [f32; 3]) {
    let miss: Vec3 = got.into() - samestep::math::Position::from(want);
    assert!(miss.length() < 1e-4, "off from {want:?} by {miss:?}");
}
