//! Scene files, [glTF](gltf), traces, [recordings](recording) and [diffs](diff) for [`samestep`]. Nothing here needs a terminal,
//! and only the functions that take a path need a file system.
//!
//! ```
//! use samestep_replay::{PlayOptions, ScenePlayer, Scene, trace};
//!
//! let scene = Scene::from_toml("steps = 30\n[[body]]\nname = 'ball'\nshape = { sphere = 0.5 }")?;
//! let mut player = ScenePlayer::new(&scene, &PlayOptions::default())?;
//! let mut writer = trace::Writer::new(Vec::new(), &scene)?;
//! writer.write(player.world())?;
//! while player.world().tick().0 < scene.steps() {
//!     player.advance()?;
//!     writer.write(player.world())?;
//! }
//! let bytes = writer.finish()?;
//!
//! // A peer that keeps mispredicting and rolling back arrives at the same bits.
//! let peer = PlayOptions::default().rollback(8);
//! assert_eq!(trace::verify(&scene, &peer, &bytes[..], |_| ())?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// A `Debug` that gives only the name, for types that hold files or the caller's own writers.
macro_rules! opaque_debug {
    ($name:ident $([$($parameter:tt)*] $($bound:tt)*)?) => {
        impl$(<$($bound)*>)? std::fmt::Debug for $name$(<$($parameter)*>)? {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

mod body_state;
pub mod diff;
mod mesh;
mod play;
pub mod recording;
mod scene;
mod table;
mod text;
pub mod trace;

pub use body_state::BodyState;
pub use mesh::ObjError;
pub use play::{Kick, PlayError, PlayOptions, RollbackStats, ScenePlayer};
pub use scene::{BuiltIn, Cause, MAX_FILE_BYTES, MAX_NESTING, Scene, SceneError, gltf};
pub use table::{EventsWriter, StatesWriter};
pub use text::is_hidden;

/// The examples in the manual are compiled and run with the others.
#[cfg(doctest)]
#[doc = include_str!("../../docs/recordings.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/gltf.md")]
struct GltfManual;
