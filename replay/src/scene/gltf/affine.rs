//! Transforms in `f64`, with every sum in a written order, so that they are the same on every platform.

use std::array::from_fn;
use std::ops::Mul;

use samestep::math::{Quat, Vec3};

pub(super) type Triple = [f64; 3];

/// A part of a rotation under this is what is left of a zero.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Affine {
    pub columns: [Triple; 3],
    pub origin: Triple,
}

impl Affine {
    pub const IDENTITY: Self = Self::scale([1.0; 3]);

    pub const fn scale([x, y, z]: Triple) -> Self {
        Self { columns: [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]], origin: [0.0; 3] }
    }

    /// The quaternion may have any length but zero.
    pub fn rotation([x, y, z, w]: [f64; 4]) -> Self {
        let two = 2.0 / (x * x + y * y + z * z + w * w);
        let columns = [
            [1.0 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)],
            [two * (x * y - z * w), 1.0 - two * (x * x + z * z), two * (y * z + x * w)],
            [two * (x * z + y * w), two * (y * z - x * w), 1.0 - two * (x * x + y * y)],
        ];
        Self { columns, ..Self::IDENTITY }
    }

    /// The rotation that takes x to this axis, and the others along in their order.
    pub fn x_to(axis: usize) -> Self {
        Self { columns: from_fn(|column| Self::IDENTITY.columns[(axis + column) % 3]), ..Self::IDENTITY }
    }

    /// From a 4 × 4 matrix, column by column.
    pub fn from_matrix(elements: [f64; 16]) -> Self {
        let column = |index: usize| from_fn(|row| elements[4 * index + row]);
        Self { columns: from_fn(column), origin: column(3) }
    }

    pub const fn at(self, origin: Triple) -> Self {
        Self { origin, ..self }
    }

    pub fn vector(&self, vector: Triple) -> Triple {
        from_fn(|row| dot(self.columns.map(|column| column[row]), vector))
    }

    pub fn point(&self, point: Triple) -> Triple {
        plus(self.vector(point), self.origin, 1.0)
    }

    pub fn is_mirror(&self) -> bool {
        self.determinant() < 0.0
    }

    fn determinant(&self) -> f64 {
        dot(self.columns[0], cross(self.columns[1], self.columns[2]))
    }

    pub fn inverse(&self) -> Self {
        let rows: [Triple; 3] = from_fn(|row| cross(self.columns[(row + 1) % 3], self.columns[(row + 2) % 3]));
        let determinant = self.determinant();
        let linear = Self { columns: from_fn(|column| rows.map(|row| row[column] / determinant)), ..Self::IDENTITY };
        linear.at(linear.vector(self.origin).map(|part| -part))
    }

    /// Without scale, shear or mirror, by Gram and Schmidt. Its y keeps its direction, as round shapes stand along
    /// that, and a mirror is taken out of x. An axis that is squashed to nothing is put square to the others.
    pub fn rigid(&self) -> Self {
        let ([x, y, z], [unit_x, unit_y, unit_z]) = (self.columns, Self::IDENTITY.columns);
        let square_to = |axis: Triple, towards: Triple| {
            let towards = unit(towards)?;
            Some(plus(towards, axis, -dot(axis, towards))).filter(|rest| dot(*rest, *rest) > ROUNDING).and_then(unit)
        };
        let y = unit(y).or_else(|| unit(cross(z, x))).or_else(|| square_to(unit(x).or(unit(z))?, unit_y));
        let y = y.unwrap_or(unit_y);
        let z = [z, cross(x, y), unit_z].into_iter().find_map(|towards| square_to(y, towards)).unwrap_or(unit_x);
        Self { columns: [cross(y, z), y, z], ..*self }
    }

    /// The scale along each axis, unless it shears by more than this share.
    pub fn diagonal(&self, tolerance: f64) -> Option<Triple> {
        let is_straight = |(axis, column): (usize, &Triple)| {
            (1..3).all(|step| column[(axis + step) % 3].abs() <= tolerance * column[axis].abs())
        };
        self.columns.iter().enumerate().all(is_straight).then(|| from_fn(|axis| self.columns[axis][axis]))
    }

    /// The rotation of a rigid transform, by Shepperd's method.
    pub fn quat(&self) -> Quat {
        let [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = self.columns;
        let multiples = [
            [1.0 + xx - yy - zz, xy + yx, xz + zx, yz - zy],
            [xy + yx, 1.0 - xx + yy - zz, yz + zy, zx - xz],
            [xz + zx, yz + zy, 1.0 - xx - yy + zz, xy - yx],
            [yz - zy, zx - xz, xy - yx, 1.0 + xx + yy + zz],
        ];
        let best = (0..3).fold(3, |best, row| if multiples[row][row] > multiples[best][best] { row } else { best });
        let length = 2.0 * multiples[best][best].sqrt().copysign(multiples[best][3] + 0.0);
        Quat::from(multiples[best].map(|part| clean(part / length)))
    }
}

impl Mul for Affine {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self { columns: inner.columns.map(|column| self.vector(column)), origin: self.point(inner.origin) }
    }
}

pub(super) fn dot(a: Triple, b: Triple) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn cross(a: Triple, b: Triple) -> Triple {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// `a + b · times`.
pub(super) fn plus(a: Triple, b: Triple, times: f64) -> Triple {
    from_fn(|axis| a[axis] + b[axis] * times)
}

pub(super) fn unit(vector: Triple) -> Option<Triple> {
    let squared = dot(vector, vector);
    squared.is_normal().then(|| vector.map(|part| part / squared.sqrt()))
}

pub(super) fn narrow(vector: Triple) -> Vec3 {
    vector.map(clean).into()
}

pub(super) fn clean(number: f64) -> f32 {
    if number.abs() < ROUNDING { 0.0 } else { number as f32 }
}
