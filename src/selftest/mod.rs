//! A check, quick enough for a game's start-up, that this device and this build give the same bits as every other.
//!
//! The known hashes are kept beside the golden traces, and `samestep verify golden --bless` rewrites both.

mod scenes;

use std::fmt;

use crate::math::fingerprint::fingerprints;
use crate::{Error, SimdLevel, float_mode};

/// A line for each part, as [`Part`] prints it.
const KNOWN: &str = include_str!("../../golden/selftest.hashes");

/// What a [`selftest`] that passed has checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SelftestReport {
    /// How many scenes were simulated.
    pub scenes: usize,
    /// How many operations of [`math`](crate::math) were tried.
    pub operations: usize,
    /// The vector level of the scenes, which is the one that a new world uses.
    pub simd: SimdLevel,
}

/// Why a [`selftest`] failed. Either way, a match played from this thread would desync.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SelftestError {
    /// Some results are not the known ones.
    #[error("this device or build gives other bits in: {}", [&scenes[..], operations].concat().join(", "))]
    #[non_exhaustive]
    Differs {
        /// The scenes that differ, such as `"stack"`.
        scenes: Vec<&'static str>,
        /// The operations that differ, such as `"Vec3::dot"`. If there are any, they are the likely cause.
        operations: Vec<&'static str>,
    },
    /// The engine refused to run, as it does with [`Error::FloatMode`].
    #[error(transparent)]
    Refused(#[from] Error),
}

/// Simulates a few built-in scenes, tries every operation of [`math`](crate::math), and compares the results with
/// their known hashes. It takes some milliseconds, on the calling thread alone, and needs no files.
///
/// ```
/// match samestep::selftest() {
///     Ok(report) => println!("{report}"),
///     Err(error) => eprintln!("online play is not available: {error}"),
/// }
/// ```
///
/// # Errors
/// [`SelftestError::Differs`], naming each part that differs, or [`SelftestError::Refused`] if another library has
/// changed this thread's floating-point mode.
pub fn selftest() -> Result<SelftestReport, SelftestError> {
    Results::compute()?.compare(KNOWN)
}

/// This build's results, in the form of the file of known hashes.
#[doc(hidden)]
pub fn selftest_hashes() -> Result<String, Error> {
    let Results { scenes, operations } = Results::compute()?;
    Ok(scenes.iter().chain(&operations).map(|part| format!("{part}\n")).collect())
}

/// The name and hash of a scene or an operation.
struct Part(&'static str, u64);

struct Results {
    scenes: Vec<Part>,
    operations: Vec<Part>,
}

impl Results {
    fn compute() -> Result<Self, Error> {
        float_mode::check()?;
        let played = scenes::ALL.iter().map(|&(_, scene)| scenes::play(scene)).collect::<Result<Vec<_>, _>>()?;
        debug_assert!(played.iter().any(|&(_, has_sleepers)| has_sleepers), "no scene tries sleep");
        Ok(Self {
            scenes: scenes::ALL.iter().zip(played).map(|(&(name, _), (hash, _))| Part(name, hash)).collect(),
            operations: fingerprints().into_iter().map(|(name, hash)| Part(name, hash)).collect(),
        })
    }

    fn compare(&self, known: &str) -> Result<SelftestReport, SelftestError> {
        let known: Vec<_> = known.lines().collect();
        let [scenes, operations] = [&self.scenes, &self.operations].map(|parts| {
            parts.iter().filter(|part| !known.contains(&&*part.to_string())).map(|part| part.0).collect::<Vec<_>>()
        });
        if !(scenes.is_empty() && operations.is_empty()) {
            return Err(SelftestError::Differs { scenes, operations });
        }
        Ok(SelftestReport { scenes: self.scenes.len(), operations: self.operations.len(), simd: SimdLevel::widest() })
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x} {}", self.1, self.0)
    }
}

impl fmt::Display for SelftestReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenes, operations, simd } = self;
        write!(formatter, "{scenes} scenes on {simd} and {operations} maths operations give the known bits")
    }
}

// No unit test may step a world, or the solver would be compiled a second time. `tests/engine/selftest.rs` runs it.
#[cfg(test)]
mod tests {
    use super::*;

    fn results(scene: u64, operation: u64) -> Results {
        Results { scenes: vec![Part("stack", scene), Part("pile", 7)], operations: vec![Part("Vec3::dot", operation)] }
    }

    const KNOWN: &str = "0000000000000001 stack\n0000000000000007 pile\n0000000000000002 Vec3::dot\n";

    #[test]
    fn each_part_that_differs_is_named() {
        assert!(results(1, 2).compare(KNOWN).is_ok());
        let error = results(0, 3).compare(KNOWN).unwrap_err();
        assert_eq!(error.to_string(), "this device or build gives other bits in: stack, Vec3::dot");
    }

    #[test]
    fn a_part_without_a_known_hash_differs() {
        assert!(results(1, 2).compare("").is_err());
    }
}
