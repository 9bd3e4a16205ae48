//! Rollback, tested through its public interface. The GGRS tests need `--features ggrs`.

mod brawl;
mod clock;
mod events;
#[cfg(feature = "ggrs")]
mod ggrs;
mod handshake;
mod memory;
mod network;
mod past;
mod peers;
mod saved;
mod scripted;
mod server;
mod smoothing;
mod sync_test;
mod timeline;
mod transfers;
mod witness;
