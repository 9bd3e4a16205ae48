//! The queries that a game wants to see again. They change nothing, so playing needs none of them.

use samestep::math::{Position, Quat, Vec3};
use samestep::{ColliderId, Hit, Probe, Shape};
use serde::{Deserialize, Serialize};

/// A probe that a game [noted](super::Recorder::note_query), and what it found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NotedQuery {
    shape: Option<Vec<u8>>,
    /// Where the probe started.
    pub position: Position,
    /// How its shape was turned.
    pub rotation: Quat,
    /// The way that it moved, of unit length, or zero if it stood still.
    pub direction: Vec3,
    /// How far it could move or look, in metres. It may be infinite.
    pub range: f32,
    /// What it found.
    pub hit: Option<NotedHit>,
}

/// What a recording keeps of a [`Hit`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NotedHit {
    /// The collider.
    pub collider: ColliderId,
    /// As [`Hit::distance`].
    pub distance: f64,
    /// On the collider's surface.
    pub point: Position,
    /// Out of the collider.
    pub normal: Vec3,
}

impl NotedQuery {
    /// A note of a probe, and of the hit that the game took from it.
    pub fn new(probe: Probe<'_>, hit: Option<Hit>) -> Self {
        let view = probe.view();
        Self {
            shape: view.shape.map(Shape::to_bytes),
            position: view.position,
            rotation: view.rotation,
            direction: view.direction,
            range: view.range,
            hit: hit.map(|Hit { collider, distance, point, normal, .. }| NotedHit {
                collider,
                distance,
                point,
                normal,
            }),
        }
    }

    /// The probe's shape, unless it was a point.
    ///
    /// # Errors
    /// Those of [`Shape::from_bytes`].
    pub fn shape(&self) -> Result<Option<Shape>, samestep::Error> {
        self.shape.as_deref().map(Shape::from_bytes).transpose()
    }
}
