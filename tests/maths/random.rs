//! The generator is PCG32, its draws are even and stay in range, and saving it saves its future.

use samestep::math::{Fixed, Random};

use crate::special_floats;

/// Checks that each of `N` bins gets its share, to within five standard deviations.
fn assert_even<const N: usize>(mut bin: impl FnMut(&mut Random) -> usize) {
    const SHARE: usize = 10_000;
    let (mut random, mut counts) = (Random::new(1), [0_usize; N]);
    (0..N * SHARE).for_each(|_| counts[bin(&mut random)] += 1);
    assert!(counts.iter().all(|count| count.abs_diff(SHARE) < 5 * SHARE.isqrt()), "{counts:?}");
}

#[test]
fn the_sequence_is_that_of_the_reference_implementation() {
    // From test-high/expected/check-pcg32.out in https://github.com/imneme/pcg-c.
    let published = [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293, 0xbfa4_784b, 0xcbed_606e];
    let mut random = Random::with_stream(42, 54);
    assert_eq!(published.map(|_| random.next_u32()), published);
    assert_eq!(Random::with_stream(42, 54).next_u64(), 0x7b47_f409_a15c_02b7);
}

#[test]
fn a_saved_generator_is_sixteen_bytes_and_continues_alike() {
    let mut random = Random::new(3);
    let bytes = postcard::to_stdvec(&random).unwrap();
    let mut loaded: Random = postcard::from_bytes(&bytes).unwrap();
    assert_eq!((bytes.len(), loaded.next_u64()), (16, random.next_u64()));

    let mut zeroed: Random = postcard::from_bytes(&[0; 16]).unwrap();
    assert!((0..10).contains(&zeroed.range(0..10)));
}

#[test]
fn draws_are_even() {
    assert_even::<7>(|random| (random.range(-3..4) + 3) as usize);
    assert_even::<10>(|random| (random.next_f32() * 10.0) as usize);
    assert_even::<10>(|random| (random.next_fixed() * 10).to_num());
    assert_even::<10>(|random| (random.range(-4.0..6.0) + 4.0) as usize);
    assert_even::<5>(|random| random.range(Fixed::ZERO..Fixed::from_num(5)).to_num());
    assert_even::<2>(|random| usize::from(random.range(i64::MIN..i64::MAX) < 0));
    assert_even::<2>(|random| usize::from(random.range(i32::MIN..i32::MAX) < 0));
    // There are four floats in this range.
    assert_even::<4>(|random| (random.range(8_388_608.0..8_388_612.0) - 8_388_608.0) as usize);
}

#[test]
fn a_range_that_does_not_divide_the_draws_has_no_bias() {
    // Without rejection, multiplying would favour one remainder by two to one, and dividing would favour one third.
    assert_even::<3>(|random| (random.range(0..3_u64 << 62) % 3) as usize);
    assert_even::<3>(|random| (random.range(0..3_u64 << 62) >> 62) as usize);
}

#[test]
fn unit_vectors_cover_the_sphere_evenly() {
    for axis in 0..3 {
        assert_even::<8>(|random| {
            let direction = random.unit_vector();
            assert!((direction.length() - 1.0).abs() < 2e-7);
            ((direction[axis] + 1.0) * 3.999_999) as usize
        });
    }
}

#[test]
fn an_empty_range_gives_its_start_and_draws_nothing() {
    let mut random = Random::new(4);
    let (low, high) = (2, 5);
    assert_eq!((random.range(low..low), random.range(high..low), random.range(1.5..1.5)), (2, 5, 1.5));
    assert_eq!(random, Random::new(4));
}

#[test]
fn any_float_bounds_give_a_defined_result() {
    let mut random = Random::new(5);
    for (start, end) in special_floats().flat_map(|start| special_floats().map(move |end| (start, end))) {
        let [low, high] = [start, end].map(|bound| bound.clamp(f32::MIN, f32::MAX));
        for _ in 0..100 {
            let drawn = random.range(start..end);
            if start.is_nan() || end.is_nan() {
                assert_eq!(drawn.to_bits(), f32::NAN.to_bits());
            } else {
                assert!(drawn == low || (low..high).contains(&drawn), "{start:e}..{end:e} gave {drawn:e}");
            }
        }
    }
}
