//! Mass, centre of mass and inertia.
//!
//! They are kept in `f64`, because inertia grows with the fifth power of size. Inertia is always about the centre,
//! so that moving a part never subtracts one large tensor from another.

use crate::math::{DVec3, Matrix, Quat, Real, Symmetric, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MassProperties {
    /// In kg.
    pub mass: f64,
    /// In m.
    pub centre: DVec3,
    /// About `centre`, in kg·m².
    pub inertia: Symmetric<f64>,
}

impl MassProperties {
    /// Of a solid whose centre is the origin and whose principal axes are those of the frame.
    pub fn principal(mass: f64, moments: DVec3) -> Self {
        Self { mass, centre: DVec3::splat(0.0), inertia: Symmetric::from_diagonal(moments) }
    }

    /// Of the solid between two heights whose slices are discs about the y axis. If the square of their radius is a
    /// quadratic in the height, every integrand is of at most the fourth degree, and Gauss's three points are exact.
    pub(super) fn revolved(low: f64, high: f64, radius_squared: impl Fn(f64) -> f64) -> Self {
        let (middle, half, node) = (0.5 * (low + high), 0.5 * (high - low), 0.6_f64.root());
        Self::combined(&[(0.0, 8.0 / 9.0), (-node, 5.0 / 9.0), (node, 5.0 / 9.0)].map(|(place, weight)| {
            let y = middle + half * place;
            let mass = std::f64::consts::PI * radius_squared(y) * (half * weight);
            let moments = DVec3::new(0.25, 0.5, 0.25) * (mass * radius_squared(y));
            Self { centre: DVec3::new(0.0, y, 0.0), ..Self::principal(mass, moments) }
        }))
    }

    /// Of the same solid with its density multiplied by `factor`.
    pub fn scaled(self, factor: f64) -> Self {
        Self { mass: self.mass * factor, centre: self.centre, inertia: self.inertia.scaled(factor) }
    }

    /// Of the same solid, turned about the origin and then moved.
    pub fn transformed(self, position: Vec3, rotation: Quat) -> Self {
        let rotation = Matrix::from_rotation(rotation.widen());
        let centre = rotation * self.centre + position.widen();
        Self { mass: self.mass, centre, inertia: self.inertia.rotated(rotation) }
    }

    /// Of the parts as one solid, summed in the order given. No parts give all zeros.
    pub fn combined(parts: &[Self]) -> Self {
        // Measuring from the first part lets a single part, or parts with one centre, keep that centre exactly.
        let Some(origin) = parts.first().map(|first| first.centre) else { return Self::default() };
        let mass = parts.iter().fold(0.0, |sum, part| sum + part.mass);
        let moment = parts.iter().fold(DVec3::splat(0.0), |sum, part| sum + (part.centre - origin) * part.mass);
        let centre = origin + moment * mass.inverse_or_zero();
        let inertia = parts.iter().fold(Symmetric::default(), |sum, part| {
            sum + part.inertia + point_inertia(part.centre - centre).scaled(part.mass)
        });
        Self { mass, centre, inertia }
    }
}

/// `|r|² I - r rᵀ`: the inertia about the origin of a unit mass at `r`.
pub(super) fn point_inertia(DVec3 { x, y, z }: DVec3) -> Symmetric<f64> {
    Symmetric {
        diagonal: DVec3::new(y * y + z * z, z * z + x * x, x * x + y * y),
        mixed: -DVec3::new(y * z, z * x, x * y),
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::assert_same_mass;
    use super::super::{Cuboid, Form};
    use super::*;

    fn cuboid(size: [f32; 3]) -> MassProperties {
        Cuboid::new(size.into()).unwrap().mass_properties().unwrap()
    }

    #[test]
    fn two_unequal_pieces_make_the_whole() {
        let left = cuboid([1.0, 2.0, 3.0]).transformed(Vec3::X * -1.5, Quat::IDENTITY);
        let right = cuboid([3.0, 2.0, 3.0]).transformed(Vec3::X * 0.5, Quat::IDENTITY);
        assert_same_mass(MassProperties::combined(&[left, right]), cuboid([4.0, 2.0, 3.0]), 1e-14);
    }

    #[test]
    fn a_third_of_a_turn_about_the_diagonal_cycles_the_axes() {
        let turned = cuboid([1.0, 2.0, 3.0]).transformed(Vec3::ZERO, [0.5; 4].into());
        assert_same_mass(turned, cuboid([3.0, 1.0, 2.0]), 1e-14);
    }

    #[test]
    fn one_part_is_combined_into_itself() {
        let part = cuboid([0.3, 0.7, 1.1]).scaled(997.0).transformed([0.1, 0.2, 0.3].into(), Quat::IDENTITY);
        assert_eq!(MassProperties::combined(&[part]), part);
        assert_eq!(MassProperties::combined(&[]).mass, 0.0);
    }
}
