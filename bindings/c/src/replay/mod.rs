//! Scene files and recordings.

mod playback;
mod recorder;
mod scene;

pub use playback::SstPlayback;
use samestep_replay::Options;

/// As for a world, nothing starts threads unless it is asked to.
fn unthreaded() -> Options {
    Options::default().threads(1)
}
