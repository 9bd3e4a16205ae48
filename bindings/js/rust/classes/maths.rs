//! The strict maths, for game code. Each rounds its arguments to 32 bits first, as a native game has them.

use samestep::math::{self, Angle, Quat, Random, Stick, Vec3};
use wasm_bindgen::JsValue;

use crate::boundary::objects::nothing;
use crate::boundary::{Exception, Thrown, ToJs, host};

class! {
    /// Functions with the same bits everywhere, which those of `Math` do not have. They work in 32-bit floats.
    MathExports: "const math" like "fn";
    via nothing |(), _| {
        static sin(radians: f32) -> f32 = math::sin(radians);
        static cos(radians: f32) -> f32 = math::cos(radians);
        static tan(radians: f32) -> f32 = math::tan(radians);
        static asin(x: f32) -> f32 = math::asin(x);
        static acos(x: f32) -> f32 = math::acos(x);
        static atan2(y: f32, x: f32) -> f32 = math::atan2(y, x);
        static exp(x: f32) -> f32 = math::exp(x);
        static ln(x: f32) -> f32 = math::ln(x);
        static sqrt(x: f32) -> f32 = math::sqrt(x);
        /// A stick's position as two signed bytes, to send as an input.
        static pack_stick(x: f32, y: f32, dead_zone: Option<f32>) -> [i8; 2] =
            dead_zone.map_or(Stick::new(x, y), |radius| Stick::with_dead_zone(x, y, radius)).to_bits();
        /// The position that `packStick` packed.
        static unpack_stick(steps: [i8; 2]) -> [f32; 2] = Stick::from_bits(steps).to_array();
        /// An angle in 65,536ths of a turn, to send as an input.
        static pack_angle(radians: f32) -> u16 = Angle::from_radians(radians).to_bits();
        /// The radians that `packAngle` packed.
        static unpack_angle(steps: u16) -> f32 = Angle::from_bits(steps).to_radians();
    }
}

class! {
    /// Vectors, with the bits that a native game gets.
    Vec3Exports: "const vec3" like "Vector";
    via nothing |(), _| {
        /// The sum.
        static add(a: Vec3, b: Vec3) -> Vec3 = a + b;
        /// The first less the second.
        static subtract(a: Vec3, b: Vec3) -> Vec3 = a - b;
        /// The vector times a number.
        static scale(vector: Vec3, factor: f32) -> Vec3 = vector * factor;
        static dot(a: Vec3, b: Vec3) -> f32 = a.dot(b);
        static cross(a: Vec3, b: Vec3) -> Vec3 = a.cross(b);
        static length(vector: Vec3) -> f32 = vector.length();
        static normalize_or_zero(vector: Vec3) -> Vec3 = vector.normalize_or_zero();
        static clamp_length(vector: Vec3, limit: f32) -> Vec3 = vector.clamp_length(limit);
        static lerp(a: Vec3, b: Vec3, t: f32) -> Vec3 = a.lerp(b, t);
    }
}

class! {
    /// Rotations, with the bits that a native game gets.
    QuatExports: "const quat" like "Quat Quaternion";
    via nothing |(), _| {
        /// The rotation by `b`, and then by `a`.
        static multiply(a: Quat, b: Quat) -> Quat = a * b;
        /// The vector, turned.
        static rotate(rotation: Quat, vector: Vec3) -> Vec3 = rotation * vector;
        static inverse(rotation: Quat) -> Quat = rotation.inverse();
        static normalize(rotation: Quat) -> Quat = rotation.normalize();
        static from_axis_angle(axis: Vec3, radians: f32) -> Quat = Quat::from_axis_angle(axis, radians);
        static from_scaled_axis(scaled_axis: Vec3) -> Quat = Quat::from_scaled_axis(scaled_axis);
        static from_rotation_arc(from: Vec3, to: Vec3) -> Quat = Quat::from_rotation_arc(from, to);
        static looking_to(forward: Vec3, up: Vec3) -> Quat = Quat::looking_to(forward, up);
        static slerp(start: Quat, end: Quat, t: f32) -> Quat = start.slerp(end, t);
        static to_axis_angle(rotation: Quat) -> (Vec3, f32) = rotation.to_axis_angle();
        static angle_between(a: Quat, b: Quat) -> f32 = a.angle_between(b);
    }
}

/// A generator, and the array that it came from.
struct Generator(Random, JsValue);

from_js! {
    Generator as "RandomState": |array| {
        let bytes = <[u32; 4]>::from_js(array)?.map(u32::to_le_bytes);
        let random = postcard::from_bytes(bytes.as_flattened()).map_err(|_| Exception::misfit("is no generator"))?;
        Self(random, array.clone())
    }
}

fn words(random: &Random) -> [u32; 4] {
    let mut bytes = [[0; 4]; 4];
    postcard::to_slice(random, bytes.as_flattened_mut()).expect("a generator is 16 bytes");
    bytes.map(u32::from_le_bytes)
}

impl Generator {
    fn draw<T: ToJs>(mut self, draw: impl FnOnce(&mut Random) -> T) -> Thrown<T> {
        let drawn = draw(&mut self.0);
        host::keep_state(&self.1, &words(&self.0))?;
        Ok(drawn)
    }
}

class! {
    /// A seeded generator. Its state is an array that each draw changes, so keep it in the game's state.
    RandomExports: "const random" like "Random";
    via nothing |(), _| {
        /// A new state. Each stream of a seed gives other numbers.
        static seed(seed: u64, stream: Option<u64>) -> [u32; 4] =
            words(&stream.map_or(Random::new(seed), |stream| Random::with_stream(seed, stream)));
        static next_u32(state: Generator) -> u32 = state.draw(Random::next_u32)?;
        static next_f32(state: Generator) -> f32 = state.draw(Random::next_f32)?;
        /// A whole number from `start` up to, but not including, `end`.
        static integer(state: Generator, start: i32, end: i32) -> i32 = state.draw(|it| it.range(start..end))?;
        /// A number from `start` up to, but not including, `end`.
        static float(state: Generator, start: f32, end: f32) -> f32 = state.draw(|it| it.range(start..end))?;
        static unit_vector(state: Generator) -> Vec3 = state.draw(Random::unit_vector)?;
    }
}
