//! A snapshot that decodes is safe to read and to step.

#![no_main]

use libfuzzer_sys::fuzz_target;
use samestep::Snapshot;
use samestep_fuzz::script::soundness::assert_usable;
use samestep_fuzz::seeds;

fn first_inputs() -> impl Iterator<Item = Vec<u8>> {
    let played = seeds::from_scenes(|mut player| {
        (0..40).for_each(|_| player.advance().unwrap());
        player.world().save()
    });
    let scripted = (0..200).map(|seed| seeds::world_after(&seeds::script(seed, 10 + seed as usize / 3)).save());
    played.into_iter().chain(scripted).map(|state| state.to_bytes())
}

fuzz_target!(init: seeds::plant("snapshot", first_inputs()), |bytes: &[u8]| {
    if let Ok(state) = Snapshot::from_bytes(bytes) {
        assert_usable(&state, 2);
    }
});
