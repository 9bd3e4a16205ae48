//! The engine, tested through its public interface. One program holds all the tests, to spare linking many.

mod bytes;
mod commands;
mod contacts;
mod events;
mod limits;
mod memory;
mod meshes;
mod motion;
mod promises;
mod script;
mod shapes;
mod sleeping;
mod support;
mod threads;
