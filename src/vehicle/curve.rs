//! A function that is given by points.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::error::{admit, check_count_within};
use crate::math::Real;
use crate::{Error, limits};

/// Straight lines through some points, in rising order of their first numbers. Beyond either end it is level.
///
/// ```
/// use samestep::vehicle::Curve;
///
/// let torque = Curve::from([[1000.0, 200.0], [4000.0, 320.0], [6500.0, 250.0]]);
/// assert_eq!((torque.at(2500.0), torque.at(9000.0)), (260.0, 250.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve(Vec<[f32; 2]>);

impl<Points: IntoIterator<Item = [f32; 2]>> From<Points> for Curve {
    fn from(points: Points) -> Self {
        Self(points.into_iter().collect())
    }
}

impl Curve {
    /// The same value everywhere.
    pub fn flat(value: f32) -> Self {
        Self(vec![[0.0, value]])
    }

    /// The points that it goes through.
    pub fn points(&self) -> &[[f32; 2]] {
        &self.0
    }

    /// Its value at `x`, or zero if it has no points.
    pub fn at(&self, x: f32) -> f32 {
        self.in_lanes(x)
    }

    #[inline(always)]
    pub(crate) fn in_lanes<T: Real>(&self, x: T) -> T {
        let Some(&[first, value]) = self.0.first() else { return x.constant(0.0) };
        let (mut from, mut start, mut run, mut rise) =
            (x.constant(first), x.constant(value), x.constant(1.0), x.constant(0.0));
        for index in 0..self.0.len() {
            let ([x0, y0], next) = (self.0[index], self.0.get(index + 1));
            let [width, height] = next.map_or([1.0, 0.0], |[x1, y1]| [x1 - x0, y1 - y0]);
            let is_before = x.below(x.constant(x0));
            (from, start) = (T::select(is_before, from, x.constant(x0)), T::select(is_before, start, x.constant(y0)));
            (run, rise) =
                (T::select(is_before, run, x.constant(width)), T::select(is_before, rise, x.constant(height)));
        }
        start + rise * ((x - from) / run).within(x.constant(0.0), x.constant(1.0))
    }

    /// Where it first has its greatest value, and that value.
    pub(super) fn peak(&self) -> [f32; 2] {
        self.0.iter().fold([0.0, self.at(0.0)], |best, &point| if point[1] > best[1] { point } else { best })
    }

    pub(super) fn admit(&mut self, curve: &'static str, values: RangeInclusive<f64>) -> Result<(), Error> {
        check_count_within("points of a curve", self.0.len(), limits::CURVE_POINTS)?;
        if self.0.is_empty() {
            return Err(Error::EmptyCurve { curve });
        }
        for [x, y] in &mut self.0 {
            admit(curve, x, limits::RPM)?;
            admit(curve, y, values.clone())?;
        }
        let unsorted = self.0.windows(2).position(|pair| pair[0][0] >= pair[1][0]);
        unsorted.map_or(Ok(()), |before| Err(Error::UnsortedCurve { curve, point: before + 1 }))
    }
}
