//! All that a soft body has beyond its body. It is always finite.
//!
//! Particles lie in a *frame* with the world's axes, whose origin stays near them and moves only by whole metres. So
//! they are as precise anywhere in the world, and what rests or is pinned keeps its bits.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::SoftDefinition;
use super::tethers::Tethers;
use crate::body::{Motion, Path, capped};
use crate::broad_phase::Bounds;
use crate::geometry::Aabb;
use crate::math::{DVec3, Position, Quat, Real, Vec3, quick};
use crate::{BodyId, Digest, Error, limits};

/// The centre of mass is kept to this part of a metre, of which the body's position is then an exact sum.
const GRAIN: f64 = 1.0 / 65_536.0;

/// What holds a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pin {
    /// Nothing.
    Free,
    /// The world.
    World,
    /// A rigid body or a character. A dynamic one feels the pull.
    Body(BodyId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fastening {
    pub particle: u32,
    pub body: Option<BodyId>,
    /// In that body, or else in the frame.
    pub point: Vec3,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Particles {
    pub positions: Vec<Vec3>,
    pub velocities: Vec<Vec3>,
    /// The impulse and the couple that each dynamic body got from them in the last substep, sorted by id.
    pub impulses: Vec<(BodyId, [Vec3; 2])>,
}

/// The part that is stored and hashed. A command copies it without the lists.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Supple {
    /// From the frame's origin to the body's position.
    pub centre: Vec3,
    pub wind: Vec3,
    /// Sorted by particle.
    pub pins: Arc<Vec<Fastening>>,
    pub particles: Arc<Particles>,
}

#[derive(Debug)]
struct Outline {
    /// Round the particles, in the frame.
    bounds: Aabb,
    /// That of the fastest, in m/s.
    speed: f32,
}

pub(crate) struct SoftRecord {
    pub id: BodyId,
    pub definition: Arc<SoftDefinition>,
    pub state: Supple,
    /// These follow from the rest.
    pub tethers: Arc<Tethers>,
    outline: Outline,
}

impl SoftRecord {
    /// At rest shape, about a body's origin and moving with it. Returns how far the body must move to its centre of
    /// mass.
    pub fn new(definition: Arc<SoftDefinition>, motion: &Motion) -> (Self, Vec3) {
        let positions: Vec<_> = definition.def.particles.iter().map(|&place| motion.rotation * place).collect();
        let particles =
            Particles { velocities: vec![motion.velocity; positions.len()], positions, impulses: Vec::new() };
        let state =
            Supple { centre: Vec3::ZERO, wind: Vec3::ZERO, pins: Arc::default(), particles: Arc::new(particles) };
        let mut record = Self::assemble(motion.id, definition, state);
        let shift = record.settle();
        (record, shift)
    }

    /// Refuses what no command or step could have left.
    pub fn load(id: BodyId, definition: Arc<SoftDefinition>, state: Supple) -> Result<Self, Error> {
        let (Particles { positions, velocities, impulses }, count) =
            (&*state.particles, definition.def.particles.len());
        let is_within = |limit: f32| {
            move |vector: &Vec3| {
                vector.abs().max_element() <= limit
                    && vector.flushed().to_array().map(f32::to_bits) == vector.to_array().map(f32::to_bits)
            }
        };
        let is_sound = [positions.len(), velocities.len()] == [count; 2]
            && positions.iter().chain([&state.centre]).all(is_within(4.0 * limits::SPREAD))
            && velocities.iter().chain([&state.wind]).all(is_within(1.01 * limits::SPEED))
            && impulses
                .iter()
                .flat_map(|(_, both)| both)
                .chain(state.pins.iter().map(|pin| &pin.point))
                .all(is_within(f32::MAX))
            && impulses.is_sorted_by(|a, b| a.0 < b.0)
            && state.pins.is_sorted_by(|a, b| a.particle < b.particle)
            && state.pins.iter().all(|pin| (pin.particle as usize) < count && pin.body != Some(id));
        if is_sound {
            Ok(Self::assemble(id, definition, state))
        } else {
            Err(Error::damaged_snapshot("a soft body is not valid"))
        }
    }

    fn assemble(id: BodyId, definition: Arc<SoftDefinition>, state: Supple) -> Self {
        let tethers = Arc::new(Tethers::new(&definition.def, &state.pins));
        Self { id, outline: Outline::of(&state.particles), definition, state, tethers }
    }

    /// What a hash covers of it, beside its id.
    pub fn described(&self) -> (&Digest, &Supple) {
        (&self.definition.digest, &self.state)
    }

    /// The origin of its frame, for a body at this position.
    pub fn origin(&self, position: Position) -> Position {
        position - self.state.centre
    }

    /// Round all of it, for a body at this position.
    pub fn bounds(&self, position: Position) -> Bounds {
        let [min, max] = self.extent();
        Bounds::new(self.origin(position), min, max).padded()
    }

    /// The corners of its box in its frame.
    pub fn extent(&self) -> [Vec3; 2] {
        let Aabb { min, max } = self.outline.bounds.grown(Vec3::splat(self.definition.def.radius));
        [min, max]
    }

    /// Round where it goes in a tick if nothing strikes it.
    pub fn swept_bounds(&self, path: &Path, tick: f32) -> Bounds {
        self.bounds(path.position).grown(self.outline.speed * tick + path.shift.length())
    }

    pub fn stop(&mut self) {
        Arc::make_mut(&mut self.state.particles).velocities.fill(Vec3::ZERO);
        self.outline.speed = 0.0;
    }

    pub fn top_speed(&self) -> f32 {
        self.outline.speed
    }

    pub fn velocity(&self) -> Vec3 {
        capped(mean(&self.state.particles.velocities).narrow(), limits::SPEED)
    }

    pub fn is_pinned(&self, particle: u32) -> bool {
        self.state.pins.binary_search_by_key(&particle, |pin| pin.particle).is_ok()
    }

    /// The bodies that it is pinned to, with repeats.
    pub fn anchors(&self) -> impl Iterator<Item = BodyId> {
        self.state.pins.iter().filter_map(|pin| pin.body)
    }

    pub fn set_pins(&mut self, pins: Vec<Fastening>) {
        let hold = |pin: &Fastening| (pin.particle, pin.body);
        if !pins.iter().map(hold).eq(self.state.pins.iter().map(hold)) {
            self.tethers = Arc::new(Tethers::new(&self.definition.def, &pins));
        }
        self.state.pins = Arc::new(pins);
    }

    /// Turns it about its centre, with what is pinned to the world.
    pub fn turn(&mut self, rotation: Quat) {
        let centre = self.state.centre;
        self.move_frame(|place| centre + rotation * (place - centre));
        // The centre moves only by rounding.
        self.settle();
    }

    /// Makes the particles fit for the state after a change, and returns how far their centre of mass has moved.
    pub fn settle(&mut self) -> Vec3 {
        let (Particles { positions, velocities, .. }, spread) =
            (Arc::make_mut(&mut self.state.particles), Vec3::splat(limits::SPREAD));
        positions.iter_mut().for_each(|place| *place = place.flushed().max(-spread).min(spread));
        velocities.iter_mut().for_each(|velocity| *velocity = capped(*velocity, limits::SPEED));
        let grains = (mean(positions) / GRAIN).to_array().map(|grains| (grains.round_ties_even() * GRAIN) as f32);
        let centre = Vec3::from(grains).flushed();
        let (shift, whole) = (centre - self.state.centre, Vec3::from(centre.to_array().map(quick::nearest_whole)));
        self.state.centre = centre;
        if centre.abs().max_element() > 1.0 {
            self.move_frame(|place| place - whole);
            self.state.centre = (centre - whole).flushed();
        }
        self.outline = Outline::of(&self.state.particles);
        shift
    }

    fn move_frame(&mut self, change: impl Fn(Vec3) -> Vec3) {
        Arc::make_mut(&mut self.state.particles)
            .positions
            .iter_mut()
            .for_each(|place| *place = change(*place).flushed());
        if self.state.pins.iter().any(|pin| pin.body.is_none()) {
            let pins = Arc::make_mut(&mut self.state.pins).iter_mut().filter(|pin| pin.body.is_none());
            pins.for_each(|pin| pin.point = change(pin.point).flushed());
        }
    }

    pub fn heap_bytes(&self) -> usize {
        let Particles { positions, velocities, impulses } = &*self.state.particles;
        size_of_val(&**positions) + size_of_val(&**velocities) + size_of_val(&**impulses)
    }
}

fn mean(vectors: &[Vec3]) -> DVec3 {
    vectors.iter().fold(DVec3::splat(0.0), |sum, vector| sum + vector.widen()) / vectors.len() as f64
}

impl Outline {
    fn of(particles: &Particles) -> Self {
        let fastest = particles.velocities.iter().fold(0.0, |most, velocity| velocity.length_squared().greater(most));
        Self { bounds: Aabb::around(particles.positions.iter().copied()), speed: fastest.root() }
    }
}

impl PartialEq for SoftRecord {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.described()) == (other.id, other.described())
    }
}

impl Clone for SoftRecord {
    fn clone(&self) -> Self {
        let (definition, tethers) = (Arc::clone(&self.definition), Arc::clone(&self.tethers));
        Self { id: self.id, definition, state: self.state.clone(), tethers, outline: Outline { ..self.outline } }
    }

    /// It copies into its own lists if nothing shares them, so that a steady step allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        let mut particles = std::mem::replace(self, source.clone()).state.particles;
        if let Some(own) = Arc::get_mut(&mut particles) {
            own.clone_from(&source.state.particles);
            self.state.particles = particles;
        }
    }
}

impl Clone for Particles {
    fn clone(&self) -> Self {
        Self { positions: self.positions.clone(), velocities: self.velocities.clone(), impulses: self.impulses.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.positions.clone_from(&source.positions);
        self.velocities.clone_from(&source.velocities);
        self.impulses.clone_from(&source.impulses);
    }
}
