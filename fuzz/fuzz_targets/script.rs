//! The six promises and selective re-simulation hold for any script of sensible commands.
//!
//! The first byte chooses the promise, and each four after it an action.

#![no_main]

use libfuzzer_sys::fuzz_target;
use samestep::math::Random;
use samestep_fuzz::script::{Action, promises, soundness, twins};
use samestep_fuzz::seeds;

const PROMISES: u8 = 7;

fn first_input(promise: u8) -> Vec<u8> {
    let mut random = Random::new(promise.into());
    [promise].into_iter().chain((0..60 + promise).flat_map(|_| random.next_u32().to_le_bytes())).collect()
}

fuzz_target!(init: seeds::plant("script", (0..10 * PROMISES).map(first_input)), |bytes: &[u8]| {
    let Some((&promise, rest)) = bytes.split_first() else { return };
    let script: Vec<_> = rest.as_chunks().0.iter().map(|&seed| Action::from_seed(u32::from_le_bytes(seed))).collect();
    let (most, rest) = script.split_at(script.len() * 2 / 3);
    match promise % PROMISES {
        0 => promises::same_bits(&script),
        1 => promises::the_state_is_everything(most, most, rest),
        2 => promises::cost_follows_change(&script),
        3 => promises::locality(most, rest),
        4 => promises::no_origin(&script, [1.9e6, -7e5 * f64::from(promise % 3), 0.3].into()),
        5 => soundness::assert_usable(seeds::world_after(&script).state(), 2),
        _ => drop(twins::correct_at_random([most, rest], &script, promise.into())),
    }
});
