//! Releases of one simulation version understand each other's handshakes and transfers.
//!
//! When that version rises: `SAMESTEP_BLESS=1 cargo test --test rollback saved`.

use std::fs;

use samestep::SIMULATION_VERSION;

use crate::brawl::{self, play_to};

/// The stored message of a kind, which is replaced only if it is of another simulation version.
fn stored(kind: &str, fresh: Vec<u8>) -> Vec<u8> {
    let path = format!("{}/golden/saved/{kind}", env!("CARGO_MANIFEST_DIR"));
    let read = || fs::read(&path).ok().filter(|bytes| bytes[12..16] == SIMULATION_VERSION.to_le_bytes());
    if read().is_none() && std::env::var_os("SAMESTEP_BLESS").is_some() {
        fs::write(&path, fresh).unwrap();
    }
    read().expect("the stored message is of another simulation version")
}

#[test]
fn a_stored_handshake_is_accepted_and_a_stored_transfer_gives_the_hosts_moment() {
    let [mut host, mut joiner] = [(); 2].map(|()| brawl::timeline(2, |options| options));
    play_to(&mut host, 60);
    joiner.check_handshake(&stored("handshake", host.handshake())).unwrap();
    joiner.join(&stored("transfer", host.export(host.tick()).unwrap())).unwrap();
    assert_eq!((joiner.world().hash(), joiner.game_state()), (host.world().hash(), host.game_state()));
}
