//! A digest of each operation's results on fixed inputs. Two platforms that agree on every digest do their maths
//! alike, and where they disagree the name says what to look at.
//!
//! Inputs are made from the generator's integers, so that a fault in one operation changes few other digests.

use std::array;

use fixed::types::I16F16;

use super::root::float_root;
use super::{
    Angle, Fixed, Position, Quat, Random, Scalar, Stick, Vec3, acos, asin, atan2, cos, exp, ln, sin, sqrt, tan,
};

/// Seeded inputs to each operation.
const SAMPLES: usize = 256;

/// The bits of zero, the least and greatest subnormals, the least normal, one, the greatest finite number, infinity,
/// and a NaN with a payload. Each is tried with both signs.
const SPECIAL: [u32; 8] = [0, 1, 0x007f_ffff, 0x0080_0000, 0x3f80_0000, 0x7f7f_ffff, 0x7f80_0000, 0x7fc1_2345];

/// The name and digest of each operation.
pub(crate) fn fingerprints() -> Vec<(&'static str, u64)> {
    let mut table = Table::new();
    table.random();
    table.floats();
    table.fixed_point();
    table.vectors();
    table.quaternions();
    table.rotations();
    table.positions();
    table.player_input();
    table.rows
}

/// Enough numbers for any one operation.
#[derive(Clone, Copy)]
struct Input {
    floats: [f32; 8],
    integers: [i64; 6],
}

impl Input {
    fn seeded(random: &mut Random) -> Self {
        // Most floats are of everyday size, from 1/32 to 8. In one input of four they have any size.
        let wild = random.next_u32().is_multiple_of(4);
        let everyday = |bits: u32| (bits & 0x83ff_ffff) + (122 << 23);
        let floats = array::from_fn(|_| random.next_u32()).map(|bits| if wild { bits } else { everyday(bits) });
        let integers =
            array::from_fn(|_| random.next_u64().cast_signed() >> if wild { random.next_u32() % 64 } else { 29 });
        Self { floats: floats.map(f32::from_bits), integers }
    }

    /// The special values, each meeting itself and then others.
    fn special() -> impl Iterator<Item = Self> {
        const INTEGERS: [i64; 8] = [0, 1, -1, 1 << 32, -1 << 32, 1 << 16, i64::MAX, i64::MIN];
        let float = |index: usize| f32::from_bits(SPECIAL[index / 2 % 8] | (u32::from(index % 2 == 1) << 31));
        (0..4).flat_map(move |stride| {
            (0..16).map(move |first| Self {
                floats: array::from_fn(|index| float(first + stride * index)),
                integers: array::from_fn(|index| INTEGERS[(first + stride * index) % 8]),
            })
        })
    }

    fn vectors(self) -> (Vec3, Vec3, f32) {
        let [a, b, c, d, e, f, scalar, _] = self.floats;
        (Vec3::new(a, b, c), Vec3::new(d, e, f), scalar)
    }

    fn quaternions(self) -> (Quat, Quat) {
        let [a, b, c, d, e, f, g, h] = self.floats;
        (Quat::from_xyzw(a, b, c, d), Quat::from_xyzw(e, f, g, h))
    }

    fn positions(self) -> (Position, Position) {
        let [a, b, c, d, e, f] = self.integers;
        (Position::from_bits([a, b, c]), Position::from_bits([d, e, f]))
    }
}

struct Table {
    inputs: Vec<Input>,
    rows: Vec<(&'static str, u64)>,
}

impl Table {
    fn new() -> Self {
        let mut random = Random::new(0);
        let inputs = Input::special().chain((0..SAMPLES).map(|_| Input::seeded(&mut random))).collect();
        Self { inputs, rows: Vec::new() }
    }

    fn add<T: Output>(&mut self, name: &'static str, mut operation: impl FnMut(Input) -> T) {
        let mut bytes = Vec::with_capacity(self.inputs.len() * size_of::<T>());
        self.inputs.iter().for_each(|&input| operation(input).write(&mut bytes));
        let digest = blake3::hash(&bytes);
        self.rows.push((name, u64::from_le_bytes(array::from_fn(|index| digest.as_bytes()[index]))));
    }

    fn random(&mut self) {
        let mut random = Random::with_stream(1, 2);
        self.add("Random::next_u32", |_| random.next_u32());
        self.add("Random::next_u64", |_| random.next_u64());
        self.add("Random::next_f32", |_| random.next_f32());
        self.add("Random::next_fixed", |_| random.next_fixed());
        self.add("Random::unit_vector", |_| random.unit_vector());
        self.add("Random::range(i64)", |Input { integers: [a, b, ..], .. }| random.range(a..b));
        self.add("Random::range(u32)", |Input { integers: [a, b, ..], .. }| random.range(a as u32..b as u32));
        self.add("Random::range(f32)", |Input { floats: [a, b, ..], .. }| random.range(a..b));
    }

    fn elementary<T: Scalar + Output>(&mut self, names: [&'static str; 9], arguments: fn(Input) -> [T; 2]) {
        let functions: [fn([T; 2]) -> T; 9] = [
            |[x, _]| sin(x),
            |[x, _]| cos(x),
            |[x, _]| tan(x),
            |[x, _]| asin(x),
            |[x, _]| acos(x),
            |[y, x]| atan2(y, x),
            |[x, _]| exp(x),
            |[x, _]| ln(x),
            |[x, _]| sqrt(x),
        ];
        for (name, function) in names.into_iter().zip(functions) {
            self.add(name, |input| function(arguments(input)));
        }
    }

    fn floats(&mut self) {
        self.elementary(names!("f32"), |Input { floats: [a, b, ..], .. }| [a, b]);
        self.add("sqrt(f32) by definition", |input| float_root(input.floats[0]));
    }

    fn fixed_point(&mut self) {
        self.elementary(names!("Fixed"), |Input { integers: [a, b, ..], .. }| [a, b].map(Fixed::from_bits));
        self.elementary(names!("I16F16"), |Input { integers: [a, b, ..], .. }| {
            [a, b].map(|bits| I16F16::saturating_from_num(Fixed::from_bits(bits)))
        });
    }

    fn vectors(&mut self) {
        let mut add = |name, operation: fn((Vec3, Vec3, f32)) -> Vec3| {
            self.add(name, |input| operation(input.vectors()).to_array().map(AnyNan));
        };
        add("Vec3 + Vec3", |(a, b, _)| a + b);
        add("Vec3 - Vec3", |(a, b, _)| a - b);
        add("Vec3 * f32", |(a, _, scale)| a * scale);
        add("Vec3 / f32", |(a, _, scale)| a / scale);
        add("Vec3::dot", |(a, b, _)| Vec3::splat(a.dot(b)));
        add("Vec3::cross", |(a, b, _)| a.cross(b));
        add("Vec3::length", |(a, ..)| Vec3::splat(a.length()));
        add("Vec3::normalize_or_zero", |(a, ..)| a.normalize_or_zero());
        add("Vec3::clamp_length", |(a, _, limit)| a.clamp_length(limit));
        add("Vec3::lerp", |(a, b, t)| a.lerp(b, t));
        add("Vec3::abs", |(a, ..)| a.abs());
        add("Vec3::min", |(a, b, _)| a.min(b));
        add("Vec3::max", |(a, b, _)| a.max(b));
        add("Vec3 through glam", |(a, ..)| glam::Vec3::from(a).into());
        add("Vec3 through glam's Vec3A", |(a, ..)| glam::Vec3A::from_array(a.to_array()).into());
    }

    fn quaternions(&mut self) {
        let mut add = |name, operation: fn((Quat, Quat)) -> [f32; 4]| {
            self.add(name, |input| operation(input.quaternions()).map(AnyNan));
        };
        add("Quat * Quat", |(a, b)| (a * b).into());
        add("Quat * Vec3", |(a, b)| (a * b.vector()).extend(0.0));
        add("Quat::dot", |(a, b)| [a.dot(b); 4]);
        add("Quat::inverse", |(a, _)| a.inverse().into());
        add("Quat::normalize", |(a, _)| a.normalize().into());
        add("Quat through glam", |(a, _)| Quat::from(glam::Quat::from(a)).into());
    }

    fn rotations(&mut self) {
        let mut add =
            |name, operation: fn((Vec3, Vec3, f32)) -> Quat| self.add(name, |input| operation(input.vectors()));
        add("Quat::from_axis_angle", |(axis, _, angle)| Quat::from_axis_angle(axis, angle));
        add("Quat::from_scaled_axis", |(a, ..)| Quat::from_scaled_axis(a / 4.0));
        add("Quat::from_rotation_arc", |(a, b, _)| Quat::from_rotation_arc(a, b));
        add("Quat::looking_to", |(a, b, _)| Quat::looking_to(a, b));

        let mut add =
            |name, operation: fn((Quat, Quat)) -> Quat| self.add(name, |input| operation(input.quaternions()));
        add("Quat::slerp", |(a, b)| a.slerp(b, a.x));
        self.add("Quat::to_axis_angle", |input| input.quaternions().0.to_axis_angle());
        self.add("Quat::angle_between", |input| input.quaternions().0.angle_between(input.quaternions().1));
    }

    fn positions(&mut self) {
        self.add("Position - Position", |input| input.positions().0 - input.positions().1);
        self.add("Position + Vec3", |input| input.positions().0 + input.vectors().0);
        self.add("Position from f32", |input| Position::from(input.vectors().0.to_array()));
        self.add("Position through glam", |input| Position::from(glam::DVec3::from(input.positions().0)));
    }

    fn player_input(&mut self) {
        let angle = |input: Input| Angle::from_bits(input.integers[0] as u16);
        self.add("Angle::from_radians", |input| Angle::from_radians(input.floats[0]).to_bits());
        self.add("Angle::from_degrees", |input| Angle::from_degrees(input.floats[0]).to_bits());
        self.add("Angle::to_radians", |input| angle(input).to_radians());
        self.add("Angle::to_degrees", |input| angle(input).to_degrees());
        self.add("Angle::sin_cos", |input| angle(input).sin_cos());
        self.add("Stick::new", |Input { floats: [x, y, ..], .. }| Stick::new(x, y).to_bits());
        self.add("Stick::with_dead_zone", |Input { floats: [x, y, radius, ..], .. }| {
            Stick::with_dead_zone(x, y, radius).to_bits()
        });
        self.add("Stick::to_array", |Input { integers: [x, y, ..], .. }| {
            Stick::from_bits([x as i8, y as i8]).to_array()
        });
    }
}

/// The names of the elementary functions of one type, in the order of [`Table::elementary`].
macro_rules! names {
    ($type:literal) => {
        names!($type: sin cos tan asin acos atan2 exp ln sqrt)
    };
    ($type:literal: $($function:ident)*) => {
        [$(concat!(stringify!($function), "(", $type, ")")),*]
    };
}
use names;

/// A result, as little-endian bytes.
trait Output {
    fn write(self, bytes: &mut Vec<u8>);
}

/// A result of plain arithmetic, in which the processor chooses the bits of a NaN. All NaNs count as one here, and
/// only here: the other operations promise [`f32::NAN`].
struct AnyNan(f32);

impl Output for AnyNan {
    fn write(self, bytes: &mut Vec<u8>) {
        // The marker is not itself a NaN, or an optimiser could take one for the other and drop the test.
        (if self.0.is_nan() { u64::MAX } else { self.0.to_bits().into() }).write(bytes);
    }
}

macro_rules! output {
    (numbers: $($number:ty),*; arrays: $($array:ty => $method:ident),*) => {
        $(impl Output for $number {
            fn write(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        })*
        $(impl Output for $array {
            fn write(self, bytes: &mut Vec<u8>) {
                self.$method().write(bytes);
            }
        })*
    };
}
output! {
    numbers: i8, u16, u32, u64, i64, f32, Fixed, I16F16;
    arrays: Vec3 => to_array, Quat => to_array, Position => to_bits
}

impl<T: Output, const N: usize> Output for [T; N] {
    fn write(self, bytes: &mut Vec<u8>) {
        self.into_iter().for_each(|element| element.write(bytes));
    }
}

impl<A: Output, B: Output> Output for (A, B) {
    fn write(self, bytes: &mut Vec<u8>) {
        self.0.write(bytes);
        self.1.write(bytes);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::fingerprints;

    #[test]
    fn each_operation_has_a_name_and_a_digest_of_its_own() {
        let rows = fingerprints();
        let digests: BTreeMap<_, _> = rows.iter().copied().collect();
        assert_eq!(digests.len(), rows.len());
        // Two pairs are meant to agree.
        assert_eq!(digests["sqrt(f32)"], digests["sqrt(f32) by definition"]);
        assert_eq!(digests["Vec3 through glam"], digests["Vec3 through glam's Vec3A"]);
        assert_eq!(digests.values().collect::<BTreeSet<_>>().len(), rows.len() - 2);
    }

    /// The value is this code's own output. It is here to fail on a platform or compiler that gives another.
    #[test]
    fn this_platform_agrees_with_the_others() {
        let rows = fingerprints();
        let sum = rows.iter().fold(0_u64, |sum, (_, digest)| sum.wrapping_add(*digest));
        assert_eq!(sum, 0x89b7_5d64_5666_4816, "{rows:x?}");
    }
}
