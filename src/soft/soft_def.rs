//! The description of a soft body's particles, and of what holds them together.

use serde::{Deserialize, Serialize};

use crate::error::{admit, check_count_within, check_range, check_vector};
use crate::math::Vec3;
use crate::{Error, limits};

/// Particles of equal mass, and what holds them together. It is checked when a body is
/// [given](crate::World::set_soft_body) it. Each *compliance* is the inverse of a stiffness, so 0 is as stiff as the
/// solver can make it.
///
/// ```
/// use samestep::soft::SoftDef;
///
/// let mut bungee = SoftDef::rope([0.0, 0.0, 0.0], [0.0, -10.0, 0.0], 21)?;
/// bungee.stretch = 1.0 / (20.0 * 150.0); // twenty edges make a spring of 150 N/m
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
#[non_exhaustive]
pub struct SoftDef {
    /// Where each is at rest, in the body's frame, in metres. All the other lists name them by their places here.
    pub particles: Vec<Vec3>,
    /// The pairs that keep their distance.
    pub edges: Vec<[u32; 2]>,
    /// The pairs that keep it more loosely, across a cloth's weave.
    pub diagonals: Vec<[u32; 2]>,
    /// Its surface, counter-clockwise as seen from outside. It is what wind, pressure and queries act on.
    pub triangles: Vec<[u32; 3]>,
    /// The groups that keep their volume.
    pub tetrahedra: Vec<[u32; 4]>,
    /// The compliance of each edge, in m/N. The default is 0.
    pub stretch: f32,
    /// That of each diagonal. By default it suits the mass, so that a cloth drapes.
    pub shear: Option<f32>,
    /// That of each fold between two triangles, or of each joint of a rope, in rad/(N·m). By default they are limp.
    pub bend: Option<f32>,
    /// That of each tetrahedron's volume, in 1/Pa: the inverse of its bulk modulus. The default is 0.
    pub volume: f32,
    /// Fills a closed surface with air, at this much over the atmosphere's pressure, in Pa.
    pub pressure: Option<f32>,
    /// Whether each particle is kept within reach of its nearest pin, so that nothing stretches far. It is on by
    /// default, and counts only while [`Self::stretch`] is 0.
    pub tethers: bool,
    /// How far it keeps from rigid bodies, in metres. The default is 0.01.
    pub radius: f32,
    /// It combines with a collider's as a [`Material`](crate::Material)'s does. The default is 0.5.
    pub friction: f32,
    /// The rate at which it loses all motion but that of a rigid body, in 1/s. The default is 3.
    pub damping: f32,
    /// Its drag coefficient in air. The default is 1.
    pub air_drag: f32,
    /// About how often it is solved, in hertz. Its cost grows with this, and its stiffness with the square. The default
    /// is 960.
    pub rate: f32,
}

impl SoftDef {
    /// Particles that nothing joins yet.
    pub fn new(particles: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self {
            particles: particles.into_iter().map(Into::into).collect(),
            edges: Vec::new(),
            diagonals: Vec::new(),
            triangles: Vec::new(),
            tetrahedra: Vec::new(),
            stretch: 0.0,
            shear: None,
            bend: None,
            volume: 0.0,
            pressure: None,
            tethers: true,
            radius: 0.01,
            friction: 0.5,
            damping: 3.0,
            air_drag: 1.0,
            rate: 960.0,
        }
    }

    /// The description as the state holds it, if it is within the limits.
    pub(super) fn checked(mut self) -> Result<Self, Error> {
        let count = self.particles.len();
        check_count_within("particles", count, limits::PARTICLES)?;
        check_range("the number of particles", count as f64, 1.0..=limits::PARTICLES as f64)?;
        for particle in &mut self.particles {
            check_vector("a particle's place", *particle, limits::PARTICLE_PLACE)?;
            *particle = particle.flushed();
        }
        self.check_elements("edges", &self.edges)?;
        self.check_elements("diagonals", &self.diagonals)?;
        self.check_elements("triangles", &self.triangles)?;
        self.check_elements("tetrahedra", &self.tetrahedra)?;
        admit("stretch", &mut self.stretch, limits::COMPLIANCE)?;
        admit("volume", &mut self.volume, limits::COMPLIANCE)?;
        self.shear.iter_mut().try_for_each(|shear| admit("shear", shear, limits::COMPLIANCE))?;
        self.bend.iter_mut().try_for_each(|bend| admit("bend", bend, limits::COMPLIANCE))?;
        self.pressure.iter_mut().try_for_each(|pressure| admit("pressure", pressure, limits::PRESSURE))?;
        admit("radius", &mut self.radius, limits::PARTICLE_RADIUS)?;
        admit("friction", &mut self.friction, limits::FRICTION)?;
        admit("damping", &mut self.damping, limits::DAMPING)?;
        admit("air_drag", &mut self.air_drag, limits::DRAG)?;
        admit("rate", &mut self.rate, limits::RATE)?;
        Ok(self)
    }

    fn check_elements<const N: usize>(&self, what: &'static str, elements: &[[u32; N]]) -> Result<(), Error> {
        check_count_within(what, elements.len(), limits::SOFT_ELEMENTS)?;
        elements.as_flattened().iter().try_for_each(|&particle| self.check_particle(particle))?;
        let length = |[a, b]: [u32; 2]| (self.particles[a as usize] - self.particles[b as usize]).length();
        let short = elements.iter().flat_map(pairs).find(|&pair| length(pair) < limits::LEAST_EDGE);
        short.map_or(Ok(()), |particles| Err(Error::ShortEdge { particles }))
    }

    pub(crate) fn check_particle(&self, particle: u32) -> Result<(), Error> {
        let count = self.particles.len();
        if (particle as usize) < count { Ok(()) } else { Err(Error::NoSuchParticle { particle, count }) }
    }
}

/// Each pair of an element's particles, the lower first.
pub(super) fn pairs<const N: usize>(element: &[u32; N]) -> impl Iterator<Item = [u32; 2]> {
    (0..N).flat_map(move |first| {
        element[first + 1..].iter().map(move |&b| [element[first].min(b), element[first].max(b)])
    })
}
