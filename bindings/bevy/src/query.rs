//! Rays, shape casts and overlaps, answered in entities.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use samestep::{BodyId, BodyKind, ColliderId, HitTriangle, Probe};

use crate::{Collider, Error, Part, Physics, ToBevy, ToEngine};

/// Asks what is where, as of the last tick. Any number of systems may do so at once.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_samestep::prelude::*;
/// fn aim(spatial: SpatialQuery, hero: Single<(Entity, &Transform), With<Character>>) -> Result {
///     let (hero, place) = *hero;
///     if let Some(hit) = spatial.search().ignoring(hero).cast_ray(place.translation, Vec3::NEG_Z, 100.0)? {
///         info!("{:?} is {} m ahead", hit.entity(), hit.distance);
///     }
///     Ok(())
/// }
/// ```
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    physics: Res<'w, Physics>,
}

impl SpatialQuery<'_> {
    /// A search of every collider but the sensors. A system that holds [`Physics`] has [`Physics::search`] instead.
    pub fn search(&self) -> Search<'_> {
        self.physics.search()
    }
}

impl Physics {
    /// A search of every collider but the sensors.
    pub fn search(&self) -> Search<'_> {
        Search { physics: self, query: self.world.query(), ignored: Vec::new(), predicate: None }
    }
}

/// Which colliders to look among, and the questions to ask of them. Each fails as [`samestep::Query`]'s do.
#[derive(Clone)]
#[must_use]
pub struct Search<'a> {
    physics: &'a Physics,
    query: samestep::Query<'a>,
    ignored: Vec<BodyId>,
    predicate: Option<&'a (dyn Fn(Part) -> bool + Sync)>,
}

/// Where a probe meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Its entities, unless its body was spawned straight into the world.
    pub part: Option<Part>,
    /// Its id in the engine.
    pub id: ColliderId,
    /// How far the probe went, or lies from it, in metres.
    pub distance: f32,
    /// How deep in it the probe starts, in metres.
    pub depth: f32,
    /// On its surface.
    pub point: Vec3,
    /// Out of its surface.
    pub normal: Vec3,
    /// The triangle, on a mesh or heightfield.
    pub triangle: Option<HitTriangle>,
}

impl Hit {
    /// The entity of the body that was hit, if it has one.
    pub fn entity(&self) -> Option<Entity> {
        self.part.map(|part| part.body)
    }
}

impl<'a> Search<'a> {
    /// Sees only colliders on one of these layers.
    pub fn layers(self, mask: u64) -> Self {
        Self { query: self.query.layers(mask), ..self }
    }

    /// Sees only bodies of these kinds.
    pub fn kinds(self, kinds: impl IntoIterator<Item = BodyKind>) -> Self {
        Self { query: self.query.kinds(kinds), ..self }
    }

    /// Whether it sees sensors too.
    pub fn sensors(self, included: bool) -> Self {
        Self { query: self.query.sensors(included), ..self }
    }

    /// Whether the backs of triangles stop rays and casts.
    pub fn back_faces(self, stop: bool) -> Self {
        Self { query: self.query.back_faces(stop), ..self }
    }

    /// Leaves out an entity's body, as well as any that are left out already.
    pub fn ignoring(mut self, body: Entity) -> Self {
        self.ignored.extend(self.physics.body_id(body));
        self
    }

    /// Sees only colliders that have entities which the predicate accepts.
    pub fn matching(self, predicate: &'a (dyn Fn(Part) -> bool + Sync)) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    /// The first thing on a ray. The direction may have any length.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, max_distance: f32) -> Result<Option<Hit>, Error> {
        self.closest(Probe::ray(origin.to_array(), direction.to_engine(), max_distance))
    }

    /// The first thing that a convex shape meets on its way.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        start: impl Into<Isometry3d>,
        direction: Vec3,
        max_distance: f32,
    ) -> Result<Option<Hit>, Error> {
        self.closest(probe(shape, start.into())?.along(direction.to_engine(), max_distance))
    }

    /// All that a convex shape overlaps, deepest first.
    pub fn overlapping(&self, shape: &Collider, place: impl Into<Isometry3d>) -> Result<Vec<Hit>, Error> {
        self.all(probe(shape, place.into())?)
    }

    /// The nearest surface to a point.
    pub fn nearest(&self, point: Vec3, max_distance: f32) -> Result<Option<Hit>, Error> {
        self.closest(Probe::point(point.to_array()).within(max_distance))
    }

    /// The nearest hit of any of the engine's probes.
    pub fn closest(&self, probe: Probe<'_>) -> Result<Option<Hit>, Error> {
        Ok(self.ask(|query| query.closest(probe))?.map(|hit| self.named(hit)))
    }

    /// Whether a probe hits anything.
    pub fn any(&self, probe: Probe<'_>) -> Result<bool, Error> {
        Ok(self.ask(|query| query.any(probe))?)
    }

    /// A probe's nearest hit on each collider, nearest first.
    pub fn all(&self, probe: Probe<'_>) -> Result<Vec<Hit>, Error> {
        Ok(self.ask(|query| query.all(probe))?.into_iter().map(|hit| self.named(hit)).collect())
    }

    fn ask<T>(&self, question: impl FnOnce(samestep::Query<'_>) -> T) -> T {
        let is_seen = |collider: ColliderId| {
            !self.ignored.contains(&collider.body())
                && self.predicate.is_none_or(|accepts| self.physics.part_of(collider).is_some_and(accepts))
        };
        question(self.query.matching(&is_seen))
    }

    fn named(&self, hit: samestep::Hit) -> Hit {
        Hit {
            part: self.physics.part_of(hit.collider),
            id: hit.collider,
            distance: hit.distance as f32,
            depth: hit.depth,
            point: hit.point.to_bevy(),
            normal: hit.normal.to_bevy(),
            triangle: hit.triangle,
        }
    }
}

fn probe(shape: &Collider, place: Isometry3d) -> Result<Probe<'_>, Error> {
    Ok(Probe::shape(shape.shape()?, place.translation.to_array()).rotation(place.rotation.to_engine()))
}
