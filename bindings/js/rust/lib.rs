//! The WebAssembly module of the npm package.
//!
//! Each type and each class is described once, in a macro that gives both its conversions and its TypeScript. A test in
//! `typescript` writes that to `src/generated.ts`, and fails when the file or a description has fallen behind the engine.
//!
//! An exception must not unwind through Rust, which would leave its borrows taken. So all that can throw is imported
//! with `catch`, and every export returns its error.

#![allow(missing_debug_implementations, reason = "no Rust program uses these types")]

#[macro_use]
mod boundary;
mod classes;
mod types;
#[cfg(test)]
mod typescript;
