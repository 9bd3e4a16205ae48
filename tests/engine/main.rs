//! The engine, tested through its public interface. One program holds all the tests, to spare linking many.

mod bytes;
mod colliders;
mod commands;
mod contacts;
mod events;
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
mod shapes;
mod sleeping;
mod support;
mod threads;
mod tunnelling;
