//! Probes, filters and hits.

use std::sync::Mutex;

use samestep::math::{Position, Quat, Vec3};
use samestep::{BodyId, BodyKind, ColliderId, Hit, HitTriangle, Probe, Query, Shape};
use wasm_bindgen::JsValue;

use crate::boundary::{Exception, Thrown, ToJs, host};

callbacks! { Predicate as "((collider: ColliderId) => boolean)" }

/// A probe that owns its shape.
pub struct OwnedProbe {
    position: Position,
    shape: Option<Shape>,
    rotation: Option<Quat>,
    reach: Reach,
}

enum Reach {
    Nowhere,
    Along(Vec3, f32),
    To(Position),
    Within(f32),
}

#[derive(Default)]
pub struct Selection {
    layers: Option<u64>,
    kinds: Option<Vec<BodyKind>>,
    sensors: bool,
    ignoring: Option<BodyId>,
    matching: Option<Predicate>,
    back_faces: bool,
}

inputs! {
    OwnedProbe as "Probe" (
        /// Where it starts.
        position: Position,
        /// A convex shape. Without one it is a point, which makes a ray when it moves.
        shape: Option<Shape>,
        /// Of the shape.
        rotation: Option<Quat>,
        /// Has it move this way. The length does not matter.
        direction: Option<Vec3>,
        /// With a `direction`, how far it goes, by default without end. Without one, how far it looks all round.
        distance: Option<f32>,
        /// Has it move to here, in place of a `direction` and a `distance`.
        to: Option<Position>,
    ) = {
        let reach = match (direction, distance, to) {
            (None, None, None) => Reach::Nowhere,
            (Some(direction), distance, None) => Reach::Along(direction, distance.unwrap_or(f32::INFINITY)),
            (None, Some(distance), None) => Reach::Within(distance),
            (None, None, Some(end)) => Reach::To(end),
            _ => return Err(Exception::misfit("has `to`, so it must have no direction or distance")),
        };
        Self { position, shape, rotation, reach }
    } => {}

    Selection as "QueryFilter" () = Self::default() => {
        /// Sees only colliders on one of these layers.
        layers,
        /// Sees only bodies of these kinds.
        kinds,
        /// Sees sensors too.
        sensors,
        /// Sees all but this body.
        ignoring,
        /// Sees only the colliders that this accepts. It must change nothing.
        matching,
        /// Has the backs of triangles stop rays and casts too.
        back_faces,
    }
}

outputs! {
    HitTriangle as "HitTriangle" |it| { index, tag }
    Hit as "Hit" |it| { collider, distance, depth, point, normal, triangle }
}

impl OwnedProbe {
    pub fn lend(&self) -> Probe<'_> {
        let probe = self.shape.as_ref().map_or(Probe::point(self.position), |shape| Probe::shape(shape, self.position));
        let probe = self.rotation.map_or(probe, |rotation| probe.rotation(rotation));
        match self.reach {
            Reach::Nowhere => probe,
            Reach::Along(direction, distance) => probe.along(direction, distance),
            Reach::To(end) => probe.to(end),
            Reach::Within(distance) => probe.within(distance),
        }
    }
}

/// Asks a question through a filter. What the filter's predicate throws takes the place of the answer.
pub fn ask<T>(
    query: Query<'_>,
    filter: Option<Selection>,
    question: impl FnOnce(Query<'_>) -> Result<T, samestep::Error>,
) -> Thrown<T> {
    let Selection { layers, kinds, sensors, ignoring, matching, back_faces } = filter.unwrap_or_default();
    let thrown = Mutex::new(None);
    let accepts = |Predicate(function): &Predicate, collider: ColliderId| {
        let answer = host::call(function, &collider.to_js(), &JsValue::UNDEFINED);
        answer
            .map_err(|error| thrown.lock().map(|mut thrown| thrown.replace(error)).is_ok())
            .is_ok_and(|it| it.is_truthy())
    };
    let predicate = matching.as_ref().map(|function| move |collider| accepts(function, collider));

    let mut query = query.sensors(sensors).back_faces(back_faces).layers(layers.unwrap_or(u64::MAX));
    if let Some(kinds) = kinds {
        query = query.kinds(kinds);
    }
    if let Some(body) = ignoring {
        query = query.ignoring(body);
    }
    if let Some(predicate) = &predicate {
        query = query.matching(predicate);
    }
    let answer = question(query);
    thrown.lock().ok().and_then(|mut thrown| thrown.take()).map_or(Ok(()), Err)?;
    Ok(answer?)
}
