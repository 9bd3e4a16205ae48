//! Scene files and recordings.

mod playback;
mod recorder;
mod scene;

pub use playback::SstPlayback;
use samestep_replay::PlayOptions;

/// As for a world, nothing starts threads unless it is asked to.
fn unthreaded() -> PlayOptions {
    PlayOptions::default().threads(1)
}
