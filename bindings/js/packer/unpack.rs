//! A small module that unpacks the engine's. It has no glue, so all of its memory goes once it has been used.

#![allow(unsafe_code, reason = "exports have fixed names, and this module has no others that they could clash with")]

use std::cell::RefCell;
use std::io::Read;

use lzma_rust2::LzmaReader;

thread_local! {
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer this long, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BYTES.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// Unpacks the buffer into itself, and gives its new length, which is 0 if it was damaged.
#[unsafe(no_mangle)]
pub extern "C" fn unpack() -> usize {
    let packed = BYTES.take();
    let reader = LzmaReader::new_mem_limit(&packed[..], u32::MAX, None);
    BYTES.with_borrow_mut(|bytes| reader.and_then(|mut reader| reader.read_to_end(bytes)).unwrap_or(0))
}
