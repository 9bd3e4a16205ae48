//! Reading one soft body, wherever in the state it is.

use std::fmt;

use super::{Body, Snapshot};
use crate::math::{Position, Vec3};
use crate::soft::{Pin, SoftDef, SoftRecord, area_vectors};
use crate::{BodyId, Error};

/// A view of one [soft body](crate::soft) in a world or a snapshot.
#[derive(Clone, Copy)]
pub struct SoftBody<'a> {
    body: Body<'a>,
    pub(crate) record: &'a SoftRecord,
}

impl Snapshot {
    /// The soft body with this id.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] if it was removed or never spawned, and [`Error::NoParticles`] for any other body.
    pub fn soft_body(&self, id: BodyId) -> Result<SoftBody<'_>, Error> {
        self.body(id)?.soft_body().ok_or(Error::NoParticles { body: id })
    }
}

impl<'a> Body<'a> {
    /// Its particles, if it has any.
    pub fn soft_body(&self) -> Option<SoftBody<'a>> {
        self.attachment().map(|record| SoftBody { body: *self, record })
    }
}

impl<'a> SoftBody<'a> {
    /// Its body, whose position and velocity are those of its centre of mass.
    pub fn body(&self) -> Body<'a> {
        self.body
    }

    /// What it was made from, with the triangles to draw.
    pub fn def(&self) -> &'a SoftDef {
        &self.record.definition.def
    }

    /// Each particle, from the body's position and along the world's axes: ready to draw with that translation alone.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec3> + use<'a> {
        let centre = self.record.state.centre;
        self.record.state.particles.positions.iter().map(move |&place| place - centre)
    }

    /// Replaces a list with the unit normal at each particle, which is zero at one that is in no triangle.
    pub fn normals(&self, normals: &mut Vec<Vec3>) {
        area_vectors(&self.def().triangles, &self.record.state.particles.positions, normals);
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    }

    /// Of each particle, in m/s.
    pub fn velocities(&self) -> &'a [Vec3] {
        &self.record.state.particles.velocities
    }

    /// Where one particle is.
    ///
    /// # Errors
    /// [`Error::NoSuchParticle`].
    pub fn position(&self, particle: u32) -> Result<Position, Error> {
        self.def().check_particle(particle)?;
        Ok(self.record.origin(self.body.position()) + self.record.state.particles.positions[particle as usize])
    }

    /// The particles that are pinned, ascending, each with what holds it.
    pub fn pins(&self) -> impl ExactSizeIterator<Item = (u32, Pin)> + use<'a> {
        self.record.state.pins.iter().map(|pin| (pin.particle, pin.body.map_or(Pin::World, Pin::Body)))
    }

    /// The velocity of the air round it, in m/s.
    pub fn wind(&self) -> Vec3 {
        self.record.state.wind
    }

    /// What its triangles enclose, in m³. It means nothing unless they are closed.
    pub fn volume(&self) -> f32 {
        let positions = &self.record.state.particles.positions;
        let sixfold = self.def().triangles.iter().fold(0.0, |sum, triangle| {
            let [a, b, c] = triangle.map(|corner| positions[corner as usize].widen());
            sum + a.dot(b.cross(c))
        });
        (sixfold / 6.0) as f32
    }

    /// Its edges, from the body's position.
    pub(super) fn lines(&self, line: &mut impl FnMut(Vec3, Vec3)) {
        let place = |particle: u32| self.record.state.particles.positions[particle as usize] - self.record.state.centre;
        self.def().edges.iter().for_each(|&[a, b]| line(place(a), place(b)));
    }
}

impl fmt::Debug for SoftBody<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("SoftBody");
        fields.field("body", &self.body).field("particles", &self.vertices().len()).finish_non_exhaustive()
    }
}
