//! All that lies between the physics and the network. `docs/rollback.md` is the guide.
//!
//! A [`Game`] says what one tick does. A [`Timeline`] runs it on inputs that may be guesses, goes back when a guess
//! was wrong, and delivers each event once as predicted and once as confirmed or cancelled. It does no I/O: transport
//! and the exchange of inputs belong to GGRS, behind the `ggrs` feature, or to the game.
//!
//! ```
//! use samestep::rollback::{Game, Options, Timeline, Turn};
//! use samestep::{Error, Tick, World};
//!
//! struct Tally;
//!
//! impl Game for Tally {
//!     type State = u32;
//!     type Input = u32;
//!     type Event = ();
//!
//!     fn advance(&self, world: &mut World, total: &mut u32, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
//!         *total += turn.inputs().iter().flatten().sum::<u32>();
//!         world.step()
//!     }
//! }
//!
//! let mut timeline = Timeline::new(Tally, World::new(), 0, Options::new(2))?;
//! timeline.confirm_input(0, Tick(0), 1)?;
//! timeline.advance()?; // on a guess at the other player's input
//! assert_eq!((*timeline.game_state(), timeline.confirmed_tick()), (1, Tick(0)));
//!
//! timeline.confirm_input(1, Tick(0), 5)?;
//! timeline.resimulate()?;
//! assert_eq!((*timeline.game_state(), timeline.confirmed_tick()), (6, Tick(1)));
//! # Ok::<(), samestep::rollback::RollbackError>(())
//! ```

mod drawing;
mod error;
mod event;
mod game;
mod inputs;
mod ledger;
mod moment;
mod options;
mod past;
mod timeline;
mod transfer;
mod window;

pub use drawing::{Clock, Smoother};
pub use error::{Mismatch, RollbackError};
pub use event::{Delivery, EventId, Happening, Status};
pub use game::{Game, Turn};
pub use moment::Moment;
pub use options::Options;
pub use past::Past;
#[cfg(feature = "ggrs")]
pub use timeline::{GgrsConfig, GgrsSession};
pub use timeline::{SyncFault, SyncTest, Timeline, TimelineStats};
