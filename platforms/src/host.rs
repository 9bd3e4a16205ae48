//! The little that the program needs from outside. The browsers' wasm target has no files and no console, so there
//! they are imports, which `.ci/platforms` provides from Node.js.

pub use system::{arguments, read, say, write};

#[cfg(not(target_family = "wasm"))]
mod system {
    pub use std::fs::{read, write};

    pub fn arguments() -> Vec<String> {
        std::env::args().skip(1).collect()
    }

    pub fn say(line: &str) {
        println!("{line}");
    }
}

#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "imports are foreign functions")]
mod system {
    use std::io;
    use std::path::Path;

    /// Those that give bytes copy as many as there is room for, and return how many there are. A failure throws.
    mod import {
        #[link(wasm_import_module = "host")]
        unsafe extern "C" {
            pub fn arguments(buffer: *mut u8, room: usize) -> usize;
            pub fn read_file(path: *const u8, path_length: usize, buffer: *mut u8, room: usize) -> usize;
            pub fn write_file(path: *const u8, path_length: usize, bytes: *const u8, length: usize);
            pub fn say(line: *const u8, length: usize);
        }
    }

    /// Asks once for the length, and again for the bytes.
    fn fetch(fill: impl Fn(&mut [u8]) -> usize) -> Vec<u8> {
        let mut bytes = vec![0; fill(&mut [])];
        fill(&mut bytes);
        bytes
    }

    pub fn arguments() -> Vec<String> {
        // SAFETY: the host writes only within the buffer.
        let bytes = fetch(|buffer| unsafe { import::arguments(buffer.as_mut_ptr(), buffer.len()) });
        String::from_utf8_lossy(&bytes).split('\0').map(str::to_owned).collect()
    }

    pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
        let path = path.as_ref().as_os_str().as_encoded_bytes();
        // SAFETY: the host reads only within the path, and writes only within the buffer.
        Ok(fetch(|buffer| unsafe { import::read_file(path.as_ptr(), path.len(), buffer.as_mut_ptr(), buffer.len()) }))
    }

    pub fn write(path: impl AsRef<Path>, bytes: Vec<u8>) -> io::Result<()> {
        let path = path.as_ref().as_os_str().as_encoded_bytes();
        // SAFETY: the host reads only within the two slices.
        unsafe { import::write_file(path.as_ptr(), path.len(), bytes.as_ptr(), bytes.len()) };
        Ok(())
    }

    pub fn say(line: &str) {
        // SAFETY: the host reads only within the line.
        unsafe { import::say(line.as_ptr(), line.len()) }
    }
}
