//! Whatever a peer sends is refused with no trace, or leaves a timeline that can go on.

#![no_main]

use libfuzzer_sys::fuzz_target;
use samestep::Tick;
use samestep::rollback::Timeline;
use samestep_fuzz::brawl::{self, Brawl};
use samestep_fuzz::script::soundness::assert_usable;
use samestep_fuzz::seeds;

fn peer(ticks: u64) -> Timeline<Brawl> {
    let mut timeline = brawl::timeline(2, |options| options);
    brawl::play_to(&mut timeline, ticks);
    timeline
}

fn first_inputs() -> impl Iterator<Item = Vec<u8>> {
    let host = peer(60);
    let handshake = host.handshake();
    let states = [4, 9, 30, 60].map(Tick).map(|tick| [host.export(tick), host.export_since(Tick(3), tick)]);
    states.into_iter().flatten().map(Result::unwrap).chain([handshake])
}

fuzz_target!(init: seeds::plant("transfer", first_inputs()), |bytes: &[u8]| {
    for take in [Timeline::join, Timeline::reconcile] {
        let mut timeline = peer(6);
        let before = timeline.world().hash();
        drop(timeline.check_handshake(bytes));
        match take(&mut timeline, bytes) {
            Ok(()) => assert_usable(timeline.world().state(), 1),
            // The game may fail on what was adopted, if that lacks its bodies.
            Err(_) if timeline.world().hash() != before => assert_ne!(timeline.confirmed_tick(), Tick(6)),
            Err(_) => {}
        }
    }
});
