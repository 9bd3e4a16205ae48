//! Turns each outcome, and each panic, into a status and a message.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::status::{Failure, Outcome, SstStatus};

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function. A panic poisons the handles that it was changing, so nothing that it left
/// half done is seen again.
pub fn call(work: impl FnOnce() -> Outcome) -> SstStatus {
    match catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(describe(&*panic))) {
        Ok(()) => SstStatus::Ok,
        Err(failure) => report(failure),
    }
}

#[cold]
fn describe(panic: &(dyn Any + Send)) -> Failure {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Failure::new(SstStatus::Panicked, format!("a bug in samestep: {}", text.unwrap_or("a panic")))
}

#[cold]
fn report(Failure { status, message }: Failure) -> SstStatus {
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // A thread that is ending has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    status
}

/// This thread's last message, which lasts until its next.
pub fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// A copy of that message.
pub fn last_message() -> String {
    LAST_ERROR.try_with(|last| last.borrow().to_string_lossy().into_owned()).unwrap_or_default()
}
