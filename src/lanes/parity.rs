//! Each lane operation gives the bits of plain `f32`, at every level that this processor has.

use super::{Lanes, MAX_WIDTH, WithLanes};
use crate::SimdLevel;
use crate::math::Real;

const MAGNITUDES: [f32; 12] =
    [0.0, 1e-45, 1e-40, f32::MIN_POSITIVE, 1e-12, 0.1, 1.0, 3.0, 1e30, f32::MAX, f32::INFINITY, f32::NAN];

#[inline(always)]
fn operations<T: Real>(a: T, b: T) -> [[T; 8]; 2] {
    let (one, two) = (a.constant(1.0), a.constant(2.0));
    let (less, more) = (a.below(b), b.below(a));
    let masks = T::select(less | more, one, two) + T::select(less & !more, two + two, one);
    [
        [a + b, a - b, a * b, a / b, -a, a.root(), a.magnitude(), T::select(less, a, b)],
        [
            a.lesser(b),
            a.greater(b),
            a.within(-one, b),
            a.inverse_or_zero(),
            a.flushed(),
            masks,
            a * b + a,
            b.constant(-0.0),
        ],
    ]
}

struct Operations;

impl WithLanes for Operations {
    type Output = ();

    fn call<L: Lanes>(self, zero: L) {
        let values: Vec<f32> = MAGNITUDES.into_iter().flat_map(|size| [size, -size]).collect();
        let pairs: Vec<(f32, f32)> = values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b))).collect();
        for pairs in pairs.chunks_exact(L::WIDTH) {
            let [a, b, ..] = zero.gather(|lane| [pairs[lane].0, pairs[lane].1, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
            for (half, columns) in zero.vectorize(|| operations(a, b)).into_iter().enumerate() {
                L::scatter(columns, |lane, got| {
                    let (a, b) = pairs[lane];
                    let bits = |value: f32| (!value.is_nan()).then(|| value.to_bits());
                    assert_eq!(got.map(bits), operations(a, b)[half].map(bits), "{a:e} and {b:e}, {} lanes", L::WIDTH);
                });
            }
        }
    }
}

struct Transposes;

impl WithLanes for Transposes {
    type Output = ();

    fn call<L: Lanes>(self, zero: L) {
        let row = |lane: usize| std::array::from_fn(|column| (8 * lane + column) as f32);
        let mut columns = zero.gather(row);
        columns.reverse();
        let mut written = [false; MAX_WIDTH];
        L::scatter(columns, |lane, mut got| {
            got.reverse();
            assert_eq!(got, row(lane));
            written[lane] = true;
        });
        assert_eq!(written.iter().filter(|&&lane| lane).count(), L::WIDTH);
    }
}

#[test]
fn every_operation_matches_scalar_on_zeros_subnormals_and_infinities() {
    assert!(SimdLevel::ALL.iter().filter_map(|level| level.dispatch(Operations)).count() >= 2);
}

#[test]
fn gathering_puts_each_column_in_its_own_register() {
    assert!(SimdLevel::ALL.iter().filter_map(|level| level.dispatch(Transposes)).count() >= 2);
}
