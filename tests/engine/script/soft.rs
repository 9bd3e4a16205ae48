//! Random water and soft bodies. What needs a body of its own spawns it first, if its key is free.

use samestep::math::Vec3;
use samestep::soft::{Pin, SoftDef};
use samestep::water::Water;
use samestep::{BodyDef, ColliderDef, Command, World};

use super::Yard;
use crate::support::*;

pub const ACTIONS: u32 = 14;

impl Yard {
    pub(super) fn soft(self, world: &mut World, which: u32, [key, other]: [u64; 2], vector: Vec3) -> Command {
        let (place, water) =
            (self.origin + vector + Vec3::Y * 1.5, Water::default().density(2500.0).current(vector * 0.1));
        // Most keys name rigid bodies, so the first soft one from this key on stands in.
        let mut keys = (0..super::KEYS).map(|step| self.id((key + step) % super::KEYS));
        let (own, body) = (self.id(key), keys.find(|&id| world.soft_body(id).is_ok()).unwrap_or(self.id(key)));
        let mut fresh = |def: BodyDef, command: Command| {
            if world.body(own).is_err() {
                world.add(def.position(place).key(2 * key + self.parity));
            }
            command
        };
        let forms = [
            || SoftDef::cloth([1.5, 1.5], [5, 5]),
            || SoftDef::rope([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], 7),
            || SoftDef::ball(0.4, 0),
            || SoftDef::block([0.6; 3], [2; 3]),
        ];
        match which {
            0..4 => {
                let mut soft = forms[which as usize]().unwrap();
                (soft.bend, soft.rate) = ((vector.x > 0.0).then_some(0.1), 240.0);
                fresh(BodyDef::soft().mass(200.0), Command::SetSoftBody { body: own, soft })
            }
            4..6 => {
                let basin = kinematic(ColliderDef::new(cuboid(4.0, 2.0, 4.0)).sensor(true), place);
                fresh(basin, Command::SetWater { body: own, water: Some(water) })
            }
            6 => Command::SetWater { body: own, water: None },
            7 => Command::ApplyWave { body: own, water, point: place, normal: vector + Vec3::Y * 2.0 },
            8 => Command::Pin { body, particles: vec![0, 4], to: Pin::World },
            9..11 => Command::Pin { body, particles: vec![other as u32 % 7], to: Pin::Body(self.id(other)) },
            11 => Command::Pin { body, particles: vec![0, 1, 2], to: Pin::Free },
            12 => Command::MovePin { body, particle: 4, position: place },
            _ => Command::SetWind { body, wind: vector * 9.0 },
        }
    }
}
