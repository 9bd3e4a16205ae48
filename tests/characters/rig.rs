//! A character of 1.8 m with a radius of 0.3 m, and the things that it meets.

use samestep::character::Footing;
use samestep::math::{Position, Vec3};
use samestep::{BodyDef, BodyId, Character, Shape, World};

pub use crate::support::*;

/// From its axis to a wall that it touches: its radius and its gap.
pub const REACH: f32 = 0.31;

pub fn hero(position: impl Into<Position>) -> BodyDef {
    BodyDef::character(0.3, 1.8).unwrap().position(position)
}

pub struct Rig {
    pub world: World,
    pub hero: BodyId,
}

/// A character at the end of one tick.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub place: Vec3,
    pub footing: Footing,
    pub is_squeezed: bool,
}

impl Rig {
    pub fn new(hero: BodyDef, bodies: impl IntoIterator<Item = BodyDef>) -> Self {
        let mut world = World::new();
        world.set_threads(1).unwrap();
        (1..).zip(bodies).for_each(|(key, body)| _ = world.add(body.key(key)));
        Self { hero: world.add(hero), world }
    }

    /// At the origin, on a floor. The bodies have the keys from 1.
    pub fn on_a_floor(bodies: impl IntoIterator<Item = BodyDef>) -> Self {
        Self::new(hero([0.0; 3]), bodies.into_iter().chain([floor()]))
    }

    pub fn walk(&mut self, velocity: impl Into<Vec3>, ticks: u32) -> Vec<Frame> {
        self.world.walk(self.hero, velocity).unwrap();
        (0..ticks).map(|_| self.tick()).collect()
    }

    pub fn stand(&mut self, ticks: u32) -> Vec<Frame> {
        self.walk(Vec3::ZERO, ticks)
    }

    pub fn tick(&mut self) -> Frame {
        self.world.run(1);
        Frame { place: self.place(), footing: self.view().footing(), is_squeezed: self.view().is_squeezed() }
    }

    pub fn place(&self) -> Vec3 {
        self.world.place(self.hero)
    }

    pub fn view(&self) -> Character<'_> {
        self.world.character(self.hero).unwrap()
    }
}

pub fn highest(frames: &[Frame]) -> f32 {
    frames.iter().map(|frame| frame.place.y).max_by(f32::total_cmp).unwrap()
}

#[track_caller]
pub fn assert_grounded(frames: &[Frame]) {
    let first = frames.iter().position(|frame| frame.footing != Footing::Grounded);
    assert!(first.is_none(), "tick {first:?}: {:?}", first.map(|tick| frames[tick]));
}

#[track_caller]
pub fn assert_at(got: Vec3, want: impl Into<Vec3>, within: f32) {
    let want = want.into();
    assert!((got - want).length() <= within, "got {got:?}, want {want:?} ± {within}");
}

/// The same box as a closed mesh.
pub fn mesh_box(x: f32, y: f32, z: f32) -> Shape {
    let side = |corner: u32, bit: u32, size: f32| if corner >> bit & 1 == 0 { -size / 2.0 } else { size / 2.0 };
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corners = (0..8).map(|corner| [side(corner, 0, x), side(corner, 1, y), side(corner, 2, z)]);
    Shape::mesh(corners, faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])).unwrap()
}

/// The three ways to make a box.
pub const BOXES: [fn(f32, f32, f32) -> Shape; 3] = [cuboid, hull_box, mesh_box];

/// Rises along x from x = 2.
pub fn ramp(angle: f32, make: fn(f32, f32, f32) -> Shape) -> BodyDef {
    let tilt = degrees(Vec3::Z, angle);
    fixed(make(20.0, 1.0, 40.0), Position::from([2.0, 0.0, 0.0]) + tilt * Vec3::new(10.0, -0.5, 0.0)).rotation(tilt)
}

/// Eight steps along x from x = 2.
pub fn stairs(rise: f32, tread: f32, make: fn(f32, f32, f32) -> Shape) -> Vec<BodyDef> {
    let step = |index: f32| fixed(make(20.0, rise, 40.0), [12.0 + tread * index, rise * (index + 0.5), 0.0]);
    (0..8).map(|index| step(index as f32)).collect()
}

/// Its near face is at this x.
pub fn wall(x: f32) -> BodyDef {
    fixed(cuboid(0.1, 6.0, 60.0), [x + 0.05 * x.signum(), 3.0, 0.0])
}
