//! Drag and wind, `F = −½ ρ C A |v| v`: along a surface's normal, or from any side on a rope.

use crate::math::{Real, Vec3};
use crate::soft::SoftRecord;
use crate::tolerances::{AIR_DENSITY, CREEPING_SPEED, SKIN_DRAG_SHARE};

pub(super) struct Air {
    wind: Vec3,
    /// The rate of drag for each m² and m/s.
    drag: f32,
    /// The area of a particle that has no triangles.
    bare: f32,
    tick: f32,
}

impl Air {
    pub fn new(soft: &SoftRecord, inverse_mass: f32, tick: f32) -> Self {
        let (def, spacing) = (&soft.definition.def, soft.definition.spacing);
        // Only half of a closed surface faces the wind.
        let exposed = if def.pressure.is_some() || !def.tetrahedra.is_empty() { 0.5 } else { 1.0 };
        let bare = if def.triangles.is_empty() { 2.0 * def.radius * spacing.greater(def.radius) } else { 0.0 };
        Self { wind: soft.state.wind, drag: 0.5 * AIR_DENSITY * def.air_drag * exposed * inverse_mass, bare, tick }
    }

    /// It is implicit over the tick, so the lightest cloth gets no faster than the wind.
    #[inline]
    pub fn acceleration(&self, velocity: Vec3, area: Vec3) -> Vec3 {
        let (flow, size) = (self.wind - velocity, area.length());
        let rate = |area: f32| {
            let rate = self.drag * area * (flow.length() + CREEPING_SPEED);
            rate / (1.0 + rate * self.tick)
        };
        let across = area * (area.dot(flow) * (size * size).inverse_or_zero());
        across * rate(size) + (flow - across) * rate(self.bare + SKIN_DRAG_SHARE * size)
    }
}
