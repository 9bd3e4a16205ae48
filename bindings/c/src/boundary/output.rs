//! Copies to the caller's memory, and never past what the caller has said is there.

use std::ffi::{c_char, c_void};
use std::ptr;

use super::{In, SIZE_BYTES, call, check_list, check_size, null};
use crate::status::{Failure, Outcome, SstStatus};

/// A `T *`.
#[repr(transparent)]
pub struct Out<T>(*mut T);

pointer_traits!(Out);

impl<T> Out<T> {
    /// A pointer for a callback, which must return before `items` are gone.
    pub fn lend<R>(items: &mut [T], callback: impl FnOnce(Self) -> R) -> R {
        callback(Self(items.as_mut_ptr()))
    }

    /// What the header calls `void` is what its leading fields say.
    pub fn cast<U>(self) -> Out<U> {
        Out(self.0.cast())
    }

    pub fn as_input(self) -> In<T> {
        In(self.0)
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// Refuses null, for a function that must do so before it changes anything.
    pub fn required(self) -> Outcome<Self> {
        if self.is_null() { Err(null::<T>()) } else { Ok(self) }
    }

    /// Writes a value that cannot grow.
    pub fn put(self, value: impl Into<T>) -> Outcome {
        self.required().map(|out| out.put_if_wanted(value))
    }

    pub fn put_if_wanted(self, value: impl Into<T>) {
        if !self.is_null() {
            // SAFETY: contract 1.
            unsafe { self.0.write_unaligned(value.into()) }
        }
    }

    /// Writes the first `size` bytes of a growable struct, of which the first say so.
    fn put_start(self, record: &T, size: usize) {
        assert!(!self.is_null() && (SIZE_BYTES..=size_of::<T>()).contains(&size));
        // SAFETY: contract 1, since `size` is at most the caller's, and the assertion.
        unsafe { ptr::copy_nonoverlapping(ptr::from_ref(record).cast::<u8>(), self.0.cast(), size) };
        self.cast::<u32>().put_if_wanted(size as u32);
    }

    /// Writes a list of values that cannot grow, `stride` bytes apart.
    pub fn fill_strided<I: Into<T>>(
        self,
        stride: usize,
        capacity: usize,
        count: Out<usize>,
        items: impl IntoIterator<Item = I>,
    ) -> Outcome {
        check_list::<T>(self.is_null(), capacity, stride, size_of::<T>())?;
        self.each(stride, capacity, count, items, Self::put_if_wanted)
    }

    /// Writes an array of values that cannot grow.
    pub fn fill<I: Into<T>>(self, capacity: usize, count: Out<usize>, items: impl IntoIterator<Item = I>) -> Outcome {
        self.fill_strided(size_of::<T>(), capacity, count, items)
    }

    /// Writes an array of growable structs, whose size in the caller's version is `stride`.
    pub fn fill_records<I: Into<T>>(
        self,
        stride: usize,
        capacity: usize,
        count: Out<usize>,
        items: impl IntoIterator<Item = I>,
    ) -> Outcome {
        if capacity > 0 {
            check_list::<T>(self.is_null(), capacity, check_size::<T>(stride)?, 0)?;
        }
        self.each(stride, capacity, count, items, |out, item| out.put_start(&item.into(), stride))
    }

    /// Writes what fits, counts all, and fails unless all fitted or only the count was wanted.
    fn each<I>(
        self,
        stride: usize,
        capacity: usize,
        count: Out<usize>,
        items: impl IntoIterator<Item = I>,
        put: impl Fn(Self, I),
    ) -> Outcome {
        let (count, mut total) = (count.required()?, 0);
        items.into_iter().for_each(|item| {
            if total < capacity {
                put(Self(self.0.wrapping_byte_add(total * stride)), item);
            }
            total += 1;
        });
        count.put(total)?;
        if total > capacity && !self.is_null() {
            let message = format!("the buffer has room for {capacity}, and there are {total}");
            return Err(Failure::new(SstStatus::BufferTooSmall, message));
        }
        Ok(())
    }

    /// Writes exactly as many values as the caller has said there are.
    pub fn fill_exactly<I: Into<T>>(self, count: usize, items: impl ExactSizeIterator<Item = I>) -> Outcome {
        if items.len() != count {
            return Err(Failure::argument(format!("the count is {count}, and must be {}", items.len())));
        }
        Out::lend(&mut [0], |written| self.fill(count, written, items))
    }
}

impl<T: Copy + Default> Out<T> {
    /// Writes as much of a growable struct as the caller's version has.
    pub fn put_record(self, record: impl Into<T>) -> Outcome {
        self.as_input().size().map(|size| self.put_start(&record.into(), size))
    }

    /// The body of each init function.
    pub fn init(self, size: usize) -> SstStatus {
        call(|| {
            self.required()?.put_start(&T::default(), check_size::<T>(size)?);
            Ok(())
        })
    }
}

impl Out<c_char> {
    /// Writes text with its zero, which counts. Text that does not fit leaves an empty string.
    pub fn fill_text(self, capacity: usize, count: Out<usize>, text: &str) -> Outcome {
        let outcome = self.cast::<u8>().fill(capacity, count, text.bytes().chain([0]));
        outcome.inspect_err(|_| {
            if capacity > 0 {
                self.cast::<u8>().put_if_wanted(0);
            }
        })
    }
}

impl Out<c_void> {
    pub fn fill_bytes(self, capacity: usize, count: Out<usize>, bytes: &[u8]) -> Outcome {
        self.cast::<u8>().fill(capacity, count, bytes.iter().copied())
    }
}
