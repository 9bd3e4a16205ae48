//! The engine, tested through its public interface. One program holds all the tests, to spare linking many.

mod bytes;
mod catalogue;
mod colliders;
mod commands;
mod contacts;
mod events;
mod extremes;
mod forces;
mod insight;
mod inspect;
mod journal;
mod limits;
mod materials;
mod memory;
mod meshes;
mod motion;
mod promises;
mod queries;
mod queries_at_random;
mod readme;
mod resimulation;
mod script;
mod seams;
mod selftest;
mod shapes;
mod sleeping;
mod soak;
#[allow(dead_code, reason = "other test programs use the rest")]
mod support;
mod threads;
mod tunnelling;
