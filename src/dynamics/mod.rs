//! Contacts between bodies, and the solver that moves bodies as their contacts and joints demand.

mod contact;
mod encounter;
mod event;
mod forest;
mod hook;
mod link;
mod pair;
mod search;
mod solver;
mod tie;
mod tuning;

pub(crate) use contact::{Contact, ContactKey};
pub(crate) use encounter::Encounter;
pub use event::{Event, Touch};
pub(crate) use forest::Forest;
pub use hook::{ContactRules, HookAnswer, HookedContact};
pub(crate) use link::Link;
pub(crate) use pair::{Found, Pair, Side};
pub(crate) use solver::{
    Bearer, FixtureProblem, Float, Hold, JointProblem, Load, Problem, Solver, Surroundings, Tread, Undercarriage,
};
pub(crate) use tie::{Tie, Ties};
pub(crate) use tuning::Tuning;
