//! Commands with any operands at all are refused with no trace, or lead to sound states that roll back.
//!
//! An input is a series of commands as bytes, each after a mark.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use samestep::{Command, ShapeStore};
use samestep_fuzz::script::soundness::assert_usable;
use samestep_fuzz::script::{Yard, promises};
use samestep_fuzz::seeds;

const MARK: &[u8] = b"\xf5--\xf5";

/// The geometry that the first inputs name.
static SHAPES: LazyLock<ShapeStore> = LazyLock::new(|| {
    let mut shapes = ShapeStore::default();
    let golden = seeds::from_scenes(|mut player| {
        player.keep_journal();
        let mut accepted = Vec::new();
        for _ in 0..player.scene().steps().min(150) {
            let before = player.world().save();
            player.advance().unwrap();
            let applied = player.world().state().commands_since(&before).unwrap();
            accepted.extend(applied.before_step.into_iter().chain(applied.after_step).cloned());
        }
        accepted
    });
    let scripted = (0..300).map(|seed| seeds::commands(&seeds::script(seed, 20 + seed as usize / 5)));
    let encode =
        |commands: Vec<Command>| commands.iter().map(|it| it.to_bytes(&mut shapes)).collect::<Vec<_>>().join(MARK);
    seeds::plant("commands", scripted.chain(golden).map(encode));
    shapes
});

fn split(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = bytes.windows(MARK.len()).position(|window| window == MARK).unwrap_or(bytes.len());
        let piece = bytes.split_off(..length)?;
        bytes.split_off(..MARK.len()).or((length > 0).then_some(piece)).map(|_| piece)
    })
}

fuzz_target!(init: LazyLock::force(&SHAPES), |bytes: &[u8]| {
    let commands: Vec<_> = split(bytes).flat_map(|bytes| Command::from_bytes(bytes, &SHAPES)).take(40).collect();
    let mut world = Yard::HOME.world();
    promises::refusal_changes_nothing(&mut world, &commands);
    assert_usable(world.state(), 4);
});
