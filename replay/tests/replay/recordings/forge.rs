//! Alters recordings and makes their checksums fit, going only by the layout in `docs/formats.md`.

use std::ops::Range;

pub const HEAD: usize = 32;

/// Where each block is, with its head.
pub fn blocks(file: &[u8]) -> Vec<Range<usize>> {
    let block = |start: usize| {
        let length = file.get(start..start + HEAD)?[12..16].try_into().ok()?;
        Some(start..start + HEAD + u32::from_le_bytes(length) as usize)
    };
    std::iter::successors(block(16), |last| block(last.end)).collect()
}

pub fn forged(file: &[u8], block: &Range<usize>, change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut file = file.to_vec();
    let checksum = |bytes: &[u8]| *blake3::hash(&[bytes, &(block.start as u64).to_le_bytes()].concat()).as_bytes();
    change(&mut file[block.clone()]);
    let (head, packed) = file[block.clone()].split_at_mut(HEAD);
    head[20..28].copy_from_slice(&checksum(packed)[..8]);
    let of_head = checksum(&head[..28]);
    head[28..].copy_from_slice(&of_head[..4]);
    file
}

/// The file as a build of simulation version 127 would have written it.
pub fn of_another_version(file: &[u8]) -> Vec<u8> {
    forged(file, &blocks(file)[0], |block| {
        // LZ4 starts with a count of literal bytes, which takes a second byte from 15 on.
        let first_literal = HEAD + 1 + usize::from(block[HEAD] >= 0xf0);
        assert_eq!(u32::from(block[first_literal]), samestep::SIMULATION_VERSION);
        block[first_literal] = 127;
    })
}
