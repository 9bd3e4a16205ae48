//! Objects that C holds by pointer.
//!
//! Each is behind a lock that is only ever tried. So a callback that re-enters, or a second thread, gets an error where
//! it would have had a second `&mut`; and an object that was being changed in a panic stays refused.

use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};
use std::{mem, ptr};

use super::{Out, call, name_of, null};
use crate::status::{Failure, Outcome, SstStatus};

/// An opaque type of the header.
pub trait Object {
    type Value: Send + Sync;
    /// Tells its handles from all others.
    const TAG: u64;
}

/// Says what an opaque type stands for.
macro_rules! object {
    ($name:ty = $value:ty) => {
        impl $crate::boundary::Object for $name {
            type Value = $value;
            const TAG: u64 = $crate::boundary::tag_of(stringify!($name));
        }
    };
}

/// The FNV-1a hash of a name.
pub const fn tag_of(name: &str) -> u64 {
    let (mut hash, mut index) = (0xcbf2_9ce4_8422_2325_u64, 0);
    while index < name.len() {
        hash = (hash ^ name.as_bytes()[index] as u64).wrapping_mul(0x100_0000_01b3);
        index += 1;
    }
    hash
}

/// What a handle points to.
#[repr(C)]
pub struct Handle<T: Object> {
    tag: u64,
    /// Whether the library owns it, and only lends it to callbacks.
    is_loan: bool,
    is_open: AtomicBool,
    value: RwLock<T::Value>,
}

/// A `const T *` that is a handle.
#[repr(transparent)]
pub struct Ref<T>(*const T);

/// A `T *` that is a handle.
#[repr(transparent)]
pub struct Mut<T>(*const T);

/// A `T **`, which receives a new handle.
pub type New<T> = Out<Mut<T>>;

/// A handle of any type.
pub type AnyHandle = Ref<c_void>;

pointer_traits!(Ref, Mut);

const PANICKED: &str = "a call within the callback panicked";

impl<T: Object> Handle<T> {
    /// A handle for callbacks, which is refused outside [`Self::lend`].
    pub fn loan(value: T::Value) -> Self {
        Self { tag: T::TAG, is_loan: true, is_open: false.into(), value: value.into() }
    }

    /// Opens it to a callback.
    pub fn lend<R>(&self, callback: impl FnOnce(Mut<T>) -> R) -> R {
        self.is_open.store(true, Ordering::Release);
        let answer = callback(Mut(ptr::from_ref(self).cast()));
        self.is_open.store(false, Ordering::Release);
        answer
    }

    pub fn into_value(self) -> T::Value {
        self.value.into_inner().expect(PANICKED)
    }

    /// Exchanges its value. If a callback's call panicked with it, that panic goes on from here to poison the lender.
    pub fn swap(&self, value: &mut T::Value) {
        mem::swap(&mut *self.value.write().expect(PANICKED), value);
    }
}

fn refusal<T, Guard>(error: TryLockError<Guard>) -> Failure {
    let name = name_of::<T>();
    match error {
        TryLockError::WouldBlock => {
            Failure::new(SstStatus::Busy, format!("the {name} is in use, by another thread or by a call further up"))
        }
        TryLockError::Poisoned(_) => {
            Failure::new(SstStatus::Poisoned, format!("the {name} was being changed in a panic, and can only be freed"))
        }
    }
}

impl<T> Ref<T> {
    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    /// The same handle, if it is one of this type.
    pub fn downcast<U: Object>(&self) -> Option<Ref<U>> {
        // SAFETY: contract 2, and a handle of any type starts with its tag.
        let is_one = !self.is_null() && unsafe { self.0.cast::<u64>().read_unaligned() } == U::TAG;
        is_one.then_some(Ref(self.0.cast()))
    }
}

/// The handle at a pointer, for as long as the call has that pointer.
fn open<T: Object>(pointer: &*const T) -> Outcome<&Handle<T>> {
    if pointer.is_null() {
        return Err(null::<T>());
    }
    if Ref(*pointer).downcast::<T>().is_none() {
        return Err(Failure::argument(format!("a handle is not an {}", name_of::<T>())));
    }
    // SAFETY: contract 2, and the tag says that it is a `Handle<T>`. Freeing it is refused while its lock is held.
    let handle = unsafe { &*pointer.cast::<Handle<T>>() };
    if !handle.is_open.load(Ordering::Acquire) {
        return Err(Failure::argument(format!("the {} was lent to a callback that has returned", name_of::<T>())));
    }
    Ok(handle)
}

impl<T: Object> Ref<T> {
    pub fn read(&self) -> Outcome<RwLockReadGuard<'_, T::Value>> {
        open(&self.0)?.value.try_read().map_err(refusal::<T, _>)
    }

    pub fn cloned(&self) -> Outcome<T::Value>
    where
        T::Value: Clone,
    {
        Ok(self.read()?.clone())
    }
}

impl<T: Object> Mut<T> {
    pub fn write(&self) -> Outcome<RwLockWriteGuard<'_, T::Value>> {
        open(&self.0)?.value.try_write().map_err(refusal::<T, _>)
    }

    /// The body of each free function.
    pub fn free(self) -> SstStatus {
        call(|| {
            if self.0.is_null() {
                return Ok(());
            }
            let handle = open(&self.0)?;
            if handle.is_loan {
                return Err(Failure::argument(format!("the {} is only lent, and cannot be freed", name_of::<T>())));
            }
            if let Err(busy @ TryLockError::WouldBlock) = handle.value.try_write() {
                return Err(refusal::<T, _>(busy));
            }
            // SAFETY: a handle that is no loan came from `Box::into_raw`. No call further up holds its lock, and by
            // contract 2 none will come.
            drop(unsafe { Box::from_raw(self.0.cast::<Handle<T>>().cast_mut()) });
            Ok(())
        })
    }
}

impl<T: Object> New<T> {
    /// The body of each function that makes an object. A failure leaves null.
    pub fn create<E: Into<Failure>>(self, make: impl FnOnce() -> Result<T::Value, E>) -> SstStatus {
        call(|| {
            self.put(Mut::default()).map_err(|_| null::<T>().within("the place for the new handle"))?;
            let value = make().map_err(Into::into)?.into();
            let handle = Handle::<T> { tag: T::TAG, is_loan: false, is_open: true.into(), value };
            self.put(Mut(Box::into_raw(Box::new(handle)).cast_const().cast()))
        })
    }

    /// The same, for a `make` that uses `?`.
    pub fn build(self, make: impl FnOnce() -> Outcome<T::Value>) -> SstStatus {
        self.create(make)
    }
}
