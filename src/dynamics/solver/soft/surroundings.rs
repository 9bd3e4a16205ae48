//! What a step knows about a soft body beyond what the state keeps.

use crate::BodyId;
use crate::dynamics::Bearer;
use crate::math::Vec3;
use crate::soft::{Batch, Plane, Touch};

/// A particle against a plane that it cannot move: the normal, the gap, how far the plane comes along the normal in the
/// tick, how far its surface goes, and the friction.
pub(super) type Rests = Batch<1, 9>;

#[derive(Default)]
pub(crate) struct Surroundings {
    pub slot: u32,
    /// The mass of the dynamic bodies that it touches, in kg.
    pub load: f32,
    /// The rigid bodies that it is solved with one by one, each once.
    pub partners: Vec<(BodyId, Option<Bearer>)>,
    /// One for each pin, unless its body is absent.
    pub holds: Vec<Option<Hold>>,
    /// Each with its partner's place.
    pub(super) touches: Vec<(Touch, u32)>,
    /// Each particle's first plane is in the first layer, and so on.
    pub(super) layers: Vec<Vec<Rests>>,
    depths: Vec<u32>,
    /// For each particle, the nearest of those planes.
    pub(super) backings: Vec<Option<Plane>>,
    /// What the solver leaves, for each particle.
    pub moves: Vec<Vec3>,
    pub velocities: Vec<Vec3>,
}

/// Where a pin is at the start of the tick, in the soft body's frame.
#[derive(Clone, Copy)]
pub(crate) struct Hold {
    pub particle: u32,
    pub point: Vec3,
    pub partner: u32,
}

impl Surroundings {
    /// The first partner is the world.
    pub fn reset(&mut self, slot: u32, particles: usize) {
        (self.slot, self.load) = (slot, 0.0);
        self.partners.clear();
        self.partners.push((BodyId::NONE, None));
        self.holds.clear();
        self.touches.clear();
        self.layers.iter_mut().for_each(Vec::clear);
        self.depths.clear();
        self.depths.resize(particles, 0);
        self.backings.clear();
        self.backings.resize(particles, None);
    }

    /// The place of a body among the partners, which it joins if need be.
    pub fn partner(&mut self, id: BodyId, bearer: Option<Bearer>) -> u32 {
        let known = self.partners.iter().rposition(|partner| partner.0 == id);
        known.unwrap_or_else(|| {
            self.partners.push((id, bearer));
            self.partners.len() - 1
        }) as u32
    }

    #[inline]
    pub fn add(&mut self, touch: Touch, id: BodyId, bearer: Option<Bearer>) {
        let (Touch { particles: [particle, other, _], plane, .. }, spare) = (touch, self.depths.len() as u32);
        if particle != other || bearer.is_some_and(|bearer| bearer.is_dynamic) {
            let partner = self.partner(id, bearer);
            return self.touches.push((touch, partner));
        }
        let backing = &mut self.backings[particle as usize];
        *backing = backing.filter(|known| known.gap <= plane.gap).or(Some(plane));
        let depth = &mut self.depths[particle as usize];
        self.layers.resize(self.layers.len().max(*depth as usize + 1), Vec::new());
        let (Plane { normal, gap, friction, carry, .. }, slide) = (plane, plane.carry + plane.belt);
        let numbers = [normal.x, normal.y, normal.z, gap, normal.dot(carry), slide.x, slide.y, slide.z, friction];
        Batch::push(&mut self.layers[*depth as usize], spare, [particle], numbers);
        *depth += 1;
    }

    /// The particles that are pinned to what they cannot move.
    pub fn firm_pins(&self) -> impl Iterator<Item = u32> {
        let is_firm = |hold: &&Hold| self.partners[hold.partner as usize].1.is_none_or(|bearer| !bearer.is_dynamic);
        self.holds.iter().flatten().filter(is_firm).map(|hold| hold.particle)
    }

    pub(super) fn is_touching(&self) -> bool {
        !self.touches.is_empty() || self.layers.first().is_some_and(|layer| !layer.is_empty())
    }

    pub(in crate::dynamics::solver) fn shares_a_body(&self) -> bool {
        self.partners.iter().any(|(_, bearer)| bearer.is_some_and(|bearer| bearer.is_dynamic))
    }
}
