//! All that trusts the caller, and so all of the crate's unsafe code.
//!
//! Each pointer type here has a private field, so a value that is not null comes from C, or from a loan that outlasts
//! it. The header's contract is then the argument for every block:
//!
//! 1. A pointer is null, or valid during the call for the count, stride or `size` that comes with it, and no other
//!    thread writes there meanwhile.
//! 2. A handle is null, or was made by this library and has not been freed.
//! 3. A callback returns, and may be called as its documentation says.
//!
//! The exported functions keep their side by giving each pointer the count that came with it. No type that C fills
//! in has an invalid bit pattern: an enum crosses as a [`Tag`], and a flag as an integer. The caller's memory is only
//! copied to and from, never borrowed, so arguments may overlap and need no alignment.

#[macro_use]
mod mirror;
#[macro_use]
mod handle;

mod call;
mod executor;
mod float_mode;
mod input;
mod output;
#[cfg(test)]
mod tests;

pub use call::{call, last_error, last_message};
pub use executor::{HostExecutor, SstRunFn};
pub use float_mode::FloatMode;
pub use handle::{AnyHandle, Handle, Mut, New, Object, Ref, tag_of};
pub use input::{In, Text, User};
pub use mirror::{Choice, Mirror, Tag};
pub use output::Out;

use crate::status::{Failure, Outcome, SstStatus};

/// The bytes of the `size` with which a growable struct starts.
const SIZE_BYTES: usize = size_of::<u32>();

/// The name that the header has for a type.
fn name_of<T>() -> &'static str {
    let path = std::any::type_name::<T>();
    path.split('<').next().and_then(|path| path.rsplit("::").next()).unwrap_or(path)
}

fn null<T>() -> Failure {
    Failure::new(SstStatus::NullPointer, format!("a pointer to {} is null", name_of::<T>()))
}

/// Admits the `size` of this version of a struct, or of an older one.
fn check_size<T>(size: usize) -> Outcome<usize> {
    let (name, ours) = (name_of::<T>(), size_of::<T>());
    if size < SIZE_BYTES || !size.is_multiple_of(SIZE_BYTES) {
        return Err(Failure::argument(format!("the size of an {name} is {size}: call its init function first")));
    }
    if size > ours {
        return Err(Failure::argument(format!(
            "the size of an {name} is {size}, but this library's is {ours}: it is uninitialised, or from a newer header"
        )));
    }
    Ok(size)
}

/// Admits a list that could exist, with items of `width` bytes.
fn check_list<T>(is_null: bool, count: usize, stride: usize, width: usize) -> Outcome {
    let name = name_of::<T>();
    match count {
        0 => Ok(()),
        _ if is_null => Err(null::<T>()),
        _ if stride < width => Err(Failure::argument(format!("a stride of {stride} is too small for {name}"))),
        _ if count.checked_mul(stride).is_none_or(|bytes| bytes > isize::MAX as usize) => {
            Err(Failure::argument(format!("no memory holds {count} of {name}")))
        }
        _ => Ok(()),
    }
}
