//! The random generator. Its state is plain data, so that a game can keep it in its own and roll it back.

use samestep::math::Random;

use super::scalars::SstFixed;
use crate::prelude::*;

/// A generator that draws the same numbers from the same seed on every platform. It is no good for secrets.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstRandom {
    pub state: [u8; 16],
}

impl From<Random> for SstRandom {
    fn from(random: Random) -> Self {
        let mut state = [0; 16];
        postcard::to_slice(&random, &mut state).expect("a generator has 16 bytes");
        Self { state }
    }
}

fn draw<T, V: Into<T>>(random: Out<SstRandom>, value: Out<T>, how: impl FnOnce(&mut Random) -> V) -> SstStatus {
    call(|| {
        let mut generator =
            postcard::from_bytes(&random.as_input().get()?.state).expect("any 16 bytes make a generator");
        value.put(how(&mut generator))?;
        random.put(generator)
    })
}

/// Seeds a generator. Each `stream` under 2^63 is another sequence, so each player or system can have its own.
#[unsafe(no_mangle)]
pub extern "C" fn sst_random_seed(random: Out<SstRandom>, seed: u64, stream: u64) -> SstStatus {
    call(|| random.put(Random::with_stream(seed, stream)))
}

/// Any `uint32_t`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_random_u32(random: Out<SstRandom>, value: Out<u32>) -> SstStatus {
    draw(random, value, Random::next_u32)
}

/// Any `uint64_t`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_random_u64(random: Out<SstRandom>, value: Out<u64>) -> SstStatus {
    draw(random, value, Random::next_u64)
}

/// An integer that is at least `start` and less than `end`, without bias.
#[unsafe(no_mangle)]
pub extern "C" fn sst_random_int(random: Out<SstRandom>, start: i64, end: i64, value: Out<i64>) -> SstStatus {
    draw(random, value, |it| it.range(start..end))
}

/// A float that is at least `start` and less than `end`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_random_float(random: Out<SstRandom>, start: f32, end: f32, value: Out<f32>) -> SstStatus {
    draw(random, value, |it| it.range(start..end))
}

/// A fixed-point number that is at least `start` and less than `end`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_random_fixed(
    random: Out<SstRandom>,
    start: SstFixed,
    end: SstFixed,
    value: Out<SstFixed>,
) -> SstStatus {
    draw(random, value, |it| it.range(start.get()..end.get()))
}

/// A direction, spread evenly over the sphere.
#[unsafe(no_mangle)]
pub extern "C" fn sst_random_direction(random: Out<SstRandom>, value: Out<SstVec3>) -> SstStatus {
    draw(random, value, Random::unit_vector)
}
