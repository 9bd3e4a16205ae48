//! Copies from the caller's memory.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use super::{Mirror, check_list, check_size, null};
use crate::status::{Failure, Outcome};

/// A `const T *`.
#[repr(transparent)]
pub struct In<T>(pub(super) *const T);

/// A `const char *`, to UTF-8 that ends in a zero.
pub type Text = In<c_char>;

/// A `void *` that is only handed back.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct User(*mut c_void);

// SAFETY: it is never followed, and each callback's documentation says on which threads it is handed back.
unsafe impl Send for User {}
// SAFETY: as for `Send`.
unsafe impl Sync for User {}

pointer_traits!(In);

impl<T> In<T> {
    /// A pointer for a callback, which must return before `items` are gone.
    pub fn lend<R>(items: &[T], callback: impl FnOnce(Self) -> R) -> R {
        callback(Self(items.as_ptr()))
    }

    /// What the header calls `void` is what its leading fields say.
    pub fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }

    /// Reads what may be null.
    pub fn optional<R>(self, read: impl FnOnce(Self) -> Outcome<R>) -> Outcome<Option<R>> {
        (!self.0.is_null()).then(|| read(self)).transpose()
    }
}

impl<T: Copy> In<T> {
    /// A value that cannot grow.
    pub fn get(self) -> Outcome<T> {
        check_list::<T>(self.0.is_null(), 1, size_of::<T>(), 0)?;
        // SAFETY: contract 1.
        Ok(unsafe { self.0.read_unaligned() })
    }

    /// Values that cannot grow, `stride` bytes apart. They are read as they are asked for, so a list that is too long
    /// can be refused before it is copied.
    pub fn strided(self, stride: usize, count: usize) -> Outcome<impl ExactSizeIterator<Item = T>> {
        check_list::<T>(self.0.is_null(), count, stride, size_of::<T>())?;
        // SAFETY: contract 1, and the offset was checked not to overflow.
        Ok((0..count).map(move |index| unsafe { self.0.byte_add(index * stride).read_unaligned() }))
    }

    pub fn list(self, count: usize) -> Outcome<impl ExactSizeIterator<Item = T>> {
        self.strided(size_of::<T>(), count)
    }

    pub fn to_vec(self, count: usize) -> Outcome<Vec<T>> {
        let (items, mut copy) = (self.list(count)?, Vec::new());
        copy.try_reserve_exact(count).map_err(|_| Failure::argument(format!("no memory holds a list of {count}")))?;
        copy.extend(items);
        Ok(copy)
    }
}

impl<T: Copy + Default> In<T> {
    /// The `size` of a growable struct.
    pub(super) fn size(self) -> Outcome<usize> {
        check_size::<T>(self.cast::<u32>().get().map_err(|_| null::<T>())? as usize)
    }

    /// A growable struct, with defaults for the fields that the caller's version lacks.
    pub fn record(self) -> Outcome<T> {
        self.record_over(T::default())
    }

    /// The same, with those fields from another.
    pub fn record_over(self, mut record: T) -> Outcome<T> {
        let size = self.size()?;
        // SAFETY: contract 1, `size` is at most that of `T`, and any bytes make a `T`.
        unsafe { ptr::copy_nonoverlapping(self.0.cast::<u8>(), (&raw mut record).cast(), size) };
        Ok(record)
    }

    /// An array of growable structs. The `size` of the first is its stride.
    pub fn records<R>(self, count: usize, mut import: impl FnMut(T) -> Outcome<R>) -> Outcome<Vec<R>> {
        let stride = if count == 0 { 0 } else { self.size()? };
        check_list::<T>(false, count, stride, 0)?;
        let mut read = |item: Self| match item.size()? {
            size if size == stride => import(item.record()?),
            size => Err(Failure::argument(format!("its size is {size}, but the first one's is {stride}"))),
        };
        let item = |index| Self(self.0.wrapping_byte_add(index * stride));
        (0..count).map(|index| read(item(index)).map_err(|it| it.within(format_args!("item {index}")))).collect()
    }
}

impl<T: Copy + Default + Mirror> In<T> {
    /// A growable struct, as the engine's type.
    pub fn imported(self) -> Outcome<T::Engine> {
        self.record()?.import()
    }

    /// The same, where null stands for the defaults.
    pub fn imported_or_default(self) -> Outcome<T::Engine> {
        self.optional(Self::record)?.unwrap_or_default().import()
    }
}

impl Text {
    pub fn text(self) -> Outcome<String> {
        if self.0.is_null() {
            return Err(null::<String>());
        }
        // SAFETY: contract 1, by which text is valid up to its zero.
        let text = unsafe { CStr::from_ptr(self.0) }.to_str();
        text.map(str::to_owned).map_err(|error| Failure::argument(format!("a string is not UTF-8: {error}")))
    }

    /// Some strings for a callback, which must return before they are gone.
    pub fn lend_all<const N: usize, R>(texts: [&str; N], callback: impl FnOnce([Self; N]) -> R) -> R {
        let ended = texts.map(|text| format!("{text}\0"));
        callback(ended.each_ref().map(|text| Self(text.as_ptr().cast())))
    }
}

impl In<c_void> {
    pub fn bytes(self, count: usize) -> Outcome<Vec<u8>> {
        self.cast::<u8>().to_vec(count)
    }
}
