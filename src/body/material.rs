//! What a surface is like to touch, and how two surfaces' numbers make one.

use serde::{Deserialize, Serialize};

use crate::error::{check_direction, check_range};
use crate::math::{Real, Vec3};
use crate::{Error, limits};

/// How two materials' coefficients make the pair's. If the two ask for different ways, the later in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Combine {
    /// `√(a·b)`, which friction uses unless a material asks otherwise.
    GeometricMean,
    /// `(a + b) / 2`.
    Average,
    /// The smaller.
    Min,
    /// `a·b`.
    Multiply,
    /// The larger, which restitution uses unless a material asks otherwise.
    Max,
    /// The smaller, even if the other material asks for `Multiply` or `Max`. This is glTF's "minimum".
    OverridingMin,
    /// `(a + b) / 2`, whatever the other material asks for. This is glTF's "average".
    OverridingAverage,
}

impl Combine {
    #[inline]
    fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::GeometricMean => (a * b).root(),
            Self::Average | Self::OverridingAverage => 0.5 * (a + b),
            Self::Min | Self::OverridingMin => a.lesser(b),
            Self::Multiply => a * b,
            Self::Max => a.greater(b),
        }
        .flushed()
    }
}

/// What a collider's surface is like. The default has a friction of 0.5 and nothing else.
///
/// ```
/// use samestep::{Combine, Material};
///
/// let ice = Material::default().friction(0.02).combine_friction(Combine::Min);
/// let ski = Material::default().friction(0.8).grain([0.0, 0.0, 1.0], 0.05);
/// let belt = Material::default().surface_velocity([2.0, 0.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
#[non_exhaustive]
pub struct Material {
    /// The coefficient of friction.
    pub friction: f32,
    /// The share of its speed that an impact gives back, from 0 to 1.
    pub restitution: f32,
    /// How this material's friction combines with another's.
    pub combine_friction: Option<Combine>,
    /// How this material's restitution combines with another's.
    pub combine_restitution: Option<Combine>,
    /// The torque against rolling for each newton of load, in metres. A pair uses the larger.
    pub rolling_resistance: f32,
    /// The torque against spinning on the spot for each newton of load, in metres. A pair uses the larger.
    pub spinning_resistance: f32,
    /// A direction in the collider's frame, and another coefficient of friction along it, as a ski has. If both of a
    /// pair have a grain, the first collider's counts.
    pub grain: Option<(Vec3, f32)>,
    /// The velocity of the surface in the collider's frame, in m/s, as a conveyor's belt has.
    pub surface_velocity: Vec3,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            friction: 0.5,
            restitution: 0.0,
            combine_friction: None,
            combine_restitution: None,
            rolling_resistance: 0.0,
            spinning_resistance: 0.0,
            grain: None,
            surface_velocity: Vec3::ZERO,
        }
    }
}

impl Material {
    /// Sets [`Self::friction`](#structfield.friction).
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets [`Self::restitution`](#structfield.restitution).
    pub fn restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// Sets [`Self::combine_friction`](#structfield.combine_friction).
    pub fn combine_friction(self, way: Combine) -> Self {
        Self { combine_friction: Some(way), ..self }
    }

    /// Sets [`Self::combine_restitution`](#structfield.combine_restitution).
    pub fn combine_restitution(self, way: Combine) -> Self {
        Self { combine_restitution: Some(way), ..self }
    }

    /// Sets [`Self::rolling_resistance`](#structfield.rolling_resistance).
    pub fn rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self { rolling_resistance, ..self }
    }

    /// Sets [`Self::spinning_resistance`](#structfield.spinning_resistance).
    pub fn spinning_resistance(self, spinning_resistance: f32) -> Self {
        Self { spinning_resistance, ..self }
    }

    /// Sets [`Self::grain`](#structfield.grain).
    pub fn grain(self, direction: impl Into<Vec3>, friction: f32) -> Self {
        Self { grain: Some((direction.into(), friction)), ..self }
    }

    /// Sets [`Self::surface_velocity`](#structfield.surface_velocity).
    pub fn surface_velocity(self, velocity: impl Into<Vec3>) -> Self {
        Self { surface_velocity: velocity.into(), ..self }
    }

    /// The material as the state holds it, if it is within the limits.
    pub(crate) fn checked(self) -> Result<Self, Error> {
        check_range("friction", self.friction, limits::FRICTION)?;
        check_range("restitution", self.restitution, limits::RESTITUTION)?;
        check_range("rolling_resistance", self.rolling_resistance, limits::RESISTANCE)?;
        check_range("spinning_resistance", self.spinning_resistance, limits::RESISTANCE)?;
        check_range("surface_velocity", self.surface_velocity.length(), 0.0..=limits::SPEED.into())?;
        let grain = self.grain.map(|(direction, friction)| {
            check_range("the friction of the grain", friction, limits::FRICTION)?;
            Ok((check_direction("the length of the grain", direction)?, friction))
        });
        Ok(Self { grain: grain.transpose()?, ..self })
    }

    /// The pair's friction, where this material's coefficient is `own` and the other's is `others`.
    #[inline]
    pub(crate) fn friction_with(&self, own: f32, other: &Self, others: f32) -> f32 {
        let way = self.combine_friction.max(other.combine_friction).unwrap_or(Combine::GeometricMean);
        way.apply(own, others).lesser(*limits::FRICTION.end() as f32)
    }

    #[inline]
    pub(crate) fn restitution_with(&self, other: &Self) -> f32 {
        let way = self.combine_restitution.max(other.combine_restitution).unwrap_or(Combine::Max);
        way.apply(self.restitution, other.restitution)
    }

    /// Whether friction and restitution say all that there is to say.
    pub(crate) fn is_plain(&self) -> bool {
        let resists = self.rolling_resistance > 0.0 || self.spinning_resistance > 0.0;
        !resists && self.grain.is_none() && self.surface_velocity == Vec3::ZERO
    }
}
