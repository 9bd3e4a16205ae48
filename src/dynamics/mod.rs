//! Contacts between bodies, and the solver that moves them.

mod contact;
mod encounter;
mod event;
mod hook;
mod link;
mod pair;
mod search;
mod solver;
mod tuning;

pub(crate) use contact::{Contact, ContactKey};
pub(crate) use encounter::{Encounter, Mover};
pub use event::{Event, Touch};
pub use hook::{ContactRules, HookAnswer, HookedContact};
pub(crate) use link::Link;
pub(crate) use pair::{Found, Pair, Side};
pub(crate) use solver::{Load, Problem, Solver};
pub(crate) use tuning::Tuning;
