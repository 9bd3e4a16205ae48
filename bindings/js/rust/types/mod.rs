//! The engine's plain data, as JavaScript sees it.

pub mod bodies;
pub mod commands;
mod events;
mod joints;
pub mod numbers;
pub mod queries;
pub mod ragdolls;
pub mod shapes;
mod soft;
pub mod vehicles;

use crate::boundary::{Exception, Thrown};

/// The one that is given, of fields that exclude each other.
fn only<T, const N: usize>(names: &str, given: [Option<Result<T, samestep::Error>>; N]) -> Thrown<T> {
    let mut given = given.into_iter().flatten();
    match (given.next(), given.next()) {
        (Some(only), None) => Ok(only?),
        _ => Err(Exception::misfit(&format!("must have exactly one of {names}"))),
    }
}
