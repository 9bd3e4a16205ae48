//! The rules. They know nothing of the network, and change nothing but the world and the [`State`].

use samestep::math::{Stick, Vec3};
use samestep::rollback::{Game, Options, RollbackError, Timeline, Turn};
use samestep::{BodyDef, BodyKind, ColliderDef, Error, Event, Shape, Tick, World};
use serde::{Deserialize, Serialize};

use crate::level::{self, Thing};

/// In m/s.
const WALK_SPEED: f32 = 4.5;
const SHOT_SPEED: f32 = 20.0;
/// What a shot gives the player that it hits, in N·s: away from it, and up.
const BLOW: f32 = 350.0;
const LIFT: f32 = 150.0;
/// In ticks.
const RELOAD: u64 = 30;
const SHOT_LIFE: u64 = 45;
const DAZE: u64 = 25;
/// What is this far under the platform has fallen off, in metres.
const ABYSS: f32 = -4.0;
/// Five seconds, which is far longer than news of a desync takes.
const HISTORY: u32 = 300;

pub struct Duel {
    shot: ColliderDef,
    /// The tick from which this peer goes wrong on purpose.
    fault: Option<Tick>,
}

/// Three bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pad {
    pub walk: Stick,
    pub fires: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub players: Vec<Player>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Player {
    pub points: i32,
    /// The way that it last walked, which is the way that it fires.
    facing: Vec3,
    reloaded: Tick,
    /// Until then it reels from a shot, and can do nothing.
    recovered: Tick,
    /// Who gets the point if it falls.
    struck_by: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    Shot { player: u8, by: u8 },
    Fell { player: u8, by: Option<u8> },
}

pub fn start(players: usize, fault: Option<Tick>) -> Result<Timeline<Duel>, RollbackError> {
    let inwards = |player| (Thing::Platform.home() - Thing::Avatar(player).home()).normalize_or_zero();
    let player = |player| Player { facing: flat(inwards(player)).normalize_or_zero(), ..Player::default() };
    let (game, state) = (
        Duel { shot: ColliderDef::new(Shape::sphere(0.2)?).restitution(0.6), fault },
        State { players: (0..players).map(player).collect() },
    );
    Timeline::new(game, level::build(players)?, state, Options::new(players).history(HISTORY))
}

pub fn flat(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

impl Game for Duel {
    type State = State;
    type Input = Pad;
    type Event = Cue;

    fn advance(&self, world: &mut World, state: &mut State, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        for (index, (player, pad)) in state.players.iter_mut().zip(turn.inputs()).enumerate() {
            self.obey(world, index, player, pad.unwrap_or_default())?;
        }
        world.step()?;
        note_shoves(world, state)?;
        deal_blows(world, state, turn)?;
        clear_up(world, state, turn)
    }
}

impl Duel {
    fn obey(&self, world: &mut World, index: usize, player: &mut Player, pad: Pad) -> Result<(), Error> {
        let (avatar, tick) = (world.body(Thing::Avatar(index).id())?, world.tick());
        let pad = if tick < player.recovered { Pad::default() } else { pad };
        let (id, chest) = (avatar.id(), avatar.position() + Vec3::Y * 0.8);
        let walk = Vec3::new(pad.walk.x(), 0.0, pad.walk.y()) * WALK_SPEED;
        let is_faulty = index == 0 && self.fault.is_some_and(|fault| tick.0 + 1 >= fault.0);
        world.walk(id, if is_faulty { flip_a_bit(walk) } else { walk })?;
        if pad.walk != Stick::CENTRE {
            player.facing = walk.normalize_or_zero();
        }
        if pad.fires && tick >= player.reloaded {
            player.reloaded = tick + RELOAD;
            let shot = BodyDef::new(BodyKind::Dynamic, self.shot.clone()).key(Thing::Shot(index, tick).key());
            let shot = shot.position(chest + player.facing * 0.7).velocity(player.facing * SHOT_SPEED);
            world.spawn(shot.mass(40.0).gravity_scale(0.1).can_sleep(false).name(format!("shot of player {index}")))?;
        }
        Ok(())
    }
}

fn note_shoves(world: &World, state: &mut State) -> Result<(), Error> {
    for by in 0..state.players.len() {
        let wall = world.character(Thing::Avatar(by).id())?.wall();
        if let Some(Thing::Avatar(player)) = wall.map(|wall| Thing::of(wall.collider.body())) {
            state.players[player].struck_by = Some(by as u8);
        }
    }
    Ok(())
}

/// A shot is lighter than a player, and would only bounce off.
fn deal_blows(world: &mut World, state: &mut State, turn: &mut Turn<'_, Duel>) -> Result<(), Error> {
    let after_the_step = world.save();
    for event in after_the_step.events() {
        if let Event::Hit { a, b, touch, .. } = event
            && let [Thing::Shot(by, _), Thing::Avatar(player)] = [a, b].map(|collider| Thing::of(collider.body()))
            && by != player
        {
            world.apply_impulse(b.body(), flat(touch.normal) * -BLOW + Vec3::Y * LIFT)?;
            state.players[player].struck_by = Some(by as u8);
            state.players[player].recovered = world.tick() + DAZE;
            turn.emit(Cue::Shot { player: player as u8, by: by as u8 });
        }
    }
    Ok(())
}

/// Removes the old shots, and brings back all else that has fallen.
fn clear_up(world: &mut World, state: &mut State, turn: &mut Turn<'_, Duel>) -> Result<(), Error> {
    let awake: Vec<_> = world.awake_bodies().map(|body| (body.id(), body.position(), body.rotation())).collect();
    for (id, place, rotation) in awake {
        match Thing::of(id) {
            Thing::Shot(_, fired) if world.tick().0 >= fired.0 + SHOT_LIFE => world.remove(id)?,
            thing @ (Thing::Avatar(_) | Thing::Crate(_)) if place.y < ABYSS => {
                world.teleport(id, thing.home() + Vec3::Y * 3.0, rotation)?;
                world.set_velocity(id, Vec3::ZERO)?;
                if let Thing::Avatar(player) = thing {
                    let by = state.players[player].struck_by.take();
                    let (scorer, points) = by.map_or((player, -1), |by| (by.into(), 1));
                    state.players[scorer].points += points;
                    turn.emit(Cue::Fell { player: player as u8, by });
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// In the largest component, and high enough that rounding cannot heal it. In a zero, any lower bit would be flushed.
fn flip_a_bit(velocity: Vec3) -> Vec3 {
    let mut components = velocity.to_array();
    if let Some(largest) = components.iter_mut().max_by(|a, b| a.abs().total_cmp(&b.abs())) {
        *largest = f32::from_bits(largest.to_bits() ^ 1 << if *largest == 0.0 { 30 } else { 8 });
    }
    components.into()
}

#[cfg(test)]
mod tests {
    use samestep::rollback::SyncTest;

    use super::*;
    use crate::bot::Bot;

    #[test]
    fn four_bots_shove_crates_shoot_and_score_and_nothing_escapes_a_rollback() {
        let (mut test, mut bots) = (SyncTest::new(|| start(4, None)).unwrap(), [0, 1, 2, 3].map(Bot::new));
        let (mut shoves, mut shots, mut scores) = (0, 0, 0);
        for _ in 0..1800 {
            let (world, state) = (test.timeline().world(), test.timeline().game_state());
            let wall = |player| world.character(Thing::Avatar(player).id()).unwrap().wall();
            let walls = (0..4).filter_map(wall).map(|wall| Thing::of(wall.collider.body()));
            shoves += walls.filter(|thing| matches!(thing, Thing::Crate(_))).count();
            shots += state.players.iter().filter(|player| player.recovered.0 == world.tick().0 + DAZE).count();
            scores += u32::from(state.players.iter().any(|player| player.points > 0));
            let pads = bots.each_mut().map(|bot| Some(bot.play(world)));
            test.advance(&pads).unwrap();
        }
        test.finish().unwrap();
        assert!(shoves > 5 && shots > 5 && scores > 0, "{shoves} shoves, {shots} shots, {scores} ticks with a score");
    }
}
