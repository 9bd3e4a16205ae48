//! The native side of the match in `timeline.test.ts`.
//!
//! It plays 120 ticks, and writes `handshake`, `checksum` and a `transfer` of tick 60 to the folder that it is given.
//! If that folder has a `transfer` already, it first joins from it.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use samestep::math::{self, Random, Stick, Vec3};
use samestep::rollback::{Game, Options, Timeline, Turn};
use samestep::{BodyDef, BodyId, BodyKind, Shape, Tick, World};

struct Roll;

impl Game for Roll {
    type State = Random;
    type Input = Stick;
    type Event = ();

    fn advance(&self, world: &mut World, gusts: &mut Random, turn: &mut Turn<'_, Self>) -> Result<(), samestep::Error> {
        for (player, stick) in (0..).zip(turn.inputs().iter().flatten()) {
            let push = Vec3::new(stick.x(), math::sin(turn.tick().0 as f32), stick.y()) + gusts.unit_vector();
            world.apply_force(BodyId::from_key(player), push * 3000.0)?;
        }
        world.step()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("give a folder")?);
    let mut level = World::new();
    level.spawn(BodyDef::new(BodyKind::Static, Shape::plane()))?;
    for player in 0..2 {
        let ball = BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?).key(player);
        level.spawn(ball.position([1.5 * player as f32, 0.5, 0.0]))?;
    }

    let mut timeline = Timeline::new(Roll, level, Random::new(7), Options::new(2))?;
    if let Ok(transfer) = fs::read(folder.join("transfer")) {
        timeline.join(&transfer)?;
    }
    for tick in timeline.tick().0..120 {
        for player in 0..2 {
            let steps = [if player == 0 { 100 } else { -100 }, (tick / 10) as i8];
            timeline.confirm_input(player, Tick(tick), Stick::from_bits(steps))?;
        }
        timeline.advance()?;
    }
    fs::write(folder.join("handshake"), timeline.handshake())?;
    fs::write(folder.join("checksum"), timeline.moment(Tick(120))?.hash()?.to_string())?;
    Ok(fs::write(folder.join("transfer"), timeline.export(Tick(60))?)?)
}
