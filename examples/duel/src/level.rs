//! The platform and what stands on it. Every body has a key, so that an id means one thing on every peer and in every run.

use samestep::character::Controller;
use samestep::math::{Position, Vec3};
use samestep::{BodyDef, BodyId, BodyKind, ColliderDef, Error, Shape, Tick, World};

/// From the platform's middle to its edge, in metres.
pub const REACH: f32 = 7.0;
pub const MOST_PLAYERS: usize = 4;
const CRATES: u64 = 9;

/// What a body is, which its key says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Platform,
    Avatar(usize),
    Crate(u64),
    /// A player fires at most once a tick, so these two name a shot however the tick was predicted.
    Shot(usize, Tick),
}

impl Thing {
    pub fn key(self) -> u64 {
        match self {
            Self::Platform => 0,
            Self::Avatar(player) => 10 + player as u64,
            Self::Crate(index) => 100 + index,
            Self::Shot(player, tick) => 1000 + tick.0 * MOST_PLAYERS as u64 + player as u64,
        }
    }

    pub fn id(self) -> BodyId {
        BodyId::from_key(self.key())
    }

    pub fn of(body: BodyId) -> Self {
        let players = MOST_PLAYERS as u64;
        match body.key() {
            Some(key @ 1000..) => Self::Shot((key % players) as usize, Tick((key - 1000) / players)),
            Some(key @ 100..) => Self::Crate(key - 100),
            Some(key @ 10..) => Self::Avatar(key as usize - 10),
            _ => Self::Platform,
        }
    }

    /// Where it starts, and comes back to after a fall.
    pub fn home(self) -> Position {
        let place = match self {
            Self::Avatar(player) => [Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z][player] * 5.0 + Vec3::Y * 0.7,
            Self::Crate(index) => Vec3::new((index % 3) as f32 - 1.0, 0.25, (index / 3) as f32 - 1.0) * 2.5,
            Self::Platform | Self::Shot(..) => -Vec3::Y * 0.5,
        };
        Position::ORIGIN + place
    }
}

pub fn build(players: usize) -> Result<World, Error> {
    let mut world = World::new();
    let body = |kind, thing: Thing, collider: ColliderDef| {
        BodyDef::new(kind, collider).key(thing.key()).position(thing.home())
    };
    let slab = Shape::cuboid([2.0 * REACH, 1.0, 2.0 * REACH])?;
    world.spawn(body(BodyKind::Static, Thing::Platform, slab.into()).name("platform"))?;
    for player in 0..players {
        let (avatar, nimble) =
            (Thing::Avatar(player), Controller::default().acceleration(14.0).air_acceleration(4.0).push_force(900.0));
        let character = BodyDef::character(0.4, 1.6)?.controller(nimble).key(avatar.key()).position(avatar.home());
        world.spawn(character.name(format!("player {player}")))?;
    }
    for index in 0..CRATES {
        let wood = ColliderDef::new(Shape::cuboid([1.0; 3])?).friction(0.2);
        world.spawn(body(BodyKind::Dynamic, Thing::Crate(index), wood).mass(20.0).name(format!("crate {index}")))?;
    }
    Ok(world)
}
