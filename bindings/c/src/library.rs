//! Versions, errors, the floating-point mode and the self-test.

use std::ffi::{c_char, c_void};

use crate::prelude::*;

/// The version of this header. It rises whenever something is added, and nothing is ever changed or taken away.
pub const SST_INTERFACE_VERSION: u32 = 1;

/// The `SST_INTERFACE_VERSION` of the library. It serves any program whose own is no higher.
#[unsafe(no_mangle)]
pub extern "C" fn sst_interface_version() -> u32 {
    SST_INTERFACE_VERSION
}

/// Rises whenever the same commands come to give other bits. Peers compare it before a match.
#[unsafe(no_mangle)]
pub extern "C" fn sst_simulation_version() -> u32 {
    samestep::SIMULATION_VERSION
}

/// The release, such as "0.1.0". The text lasts for good.
#[unsafe(no_mangle)]
pub extern "C" fn sst_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why the last call that failed on this thread did. It is never null, and lasts until the next one fails there.
#[unsafe(no_mangle)]
pub extern "C" fn sst_last_error() -> *const c_char {
    last_error()
}

/// Readies any struct that the library is to fill in: it sets the leading `size`, and zeroes the rest.
#[unsafe(no_mangle)]
pub extern "C" fn sst_output_init(output: Out<c_void>, size: usize) -> SstStatus {
    call(|| {
        let fitting = u16::try_from(size).ok().filter(|_| size >= size_of::<u32>());
        let leading = fitting.ok_or_else(|| Failure::argument(format!("no struct has a size of {size}")))?;
        output.cast::<u8>().fill_exactly(size, (0..size).map(|_| 0))?;
        output.cast::<u32>().put(leading)
    })
}

/// Simulates a few built-in scenes and tries the strict maths, in some milliseconds. `SST_DESYNC` means that this
/// device or build would desync.
#[unsafe(no_mangle)]
pub extern "C" fn sst_selftest() -> SstStatus {
    call(|| Ok(samestep::selftest().map(drop)?))
}

/// Checks that this thread rounds to nearest and keeps subnormal numbers. The functions that return no status cannot
/// refuse, so call this before a tick's game code.
#[unsafe(no_mangle)]
pub extern "C" fn sst_float_mode_check() -> SstStatus {
    call(|| Ok(samestep::check_float_mode()?))
}

/// Makes this thread round to nearest and keep subnormal numbers, on x86-64 and 64-bit ARM. `saved` receives the mode
/// that it had, for `sst_float_mode_leave`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_float_mode_enter(saved: Out<u32>) -> SstStatus {
    call(|| saved.required()?.put(replace(FloatMode::STRICT)?.0))
}

/// Gives this thread back the mode that `sst_float_mode_enter` saved.
#[unsafe(no_mangle)]
pub extern "C" fn sst_float_mode_leave(saved: u32) -> SstStatus {
    call(|| replace(FloatMode(saved)).map(drop))
}

fn replace(mode: FloatMode) -> Outcome<FloatMode> {
    mode.replace().ok_or_else(|| Failure::new(SstStatus::Unsupported, "this processor's mode cannot be set from here"))
}
