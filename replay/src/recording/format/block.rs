//! The frame round a block: a head that is checked on its own, so that a reader can skip from head to head, and the
//! content under LZ4.

use samestep::Tick;

use super::MAX_BLOCK_BYTES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::recording) enum Kind {
    Header = 1,
    Shape = 2,
    /// The entries of consecutive ticks.
    Ticks = 3,
    /// The whole state at the last tick of the entries before it.
    Keyframe = 4,
    /// The index.
    End = 5,
}

/// The head of a block.
#[derive(Clone, Copy, Debug)]
pub(in crate::recording) struct Block {
    pub offset: u64,
    pub kind: Kind,
    pub has_markers: bool,
    /// The block is about this tick and the `earlier_ticks` before it.
    pub last_tick: Tick,
    pub earlier_ticks: u16,
    packed_bytes: u32,
    unpacked_bytes: u32,
    checksum: [u8; 8],
}

impl Block {
    pub const HEAD_BYTES: usize = 32;
    /// No world gets this far, so counting on from a stored tick cannot overflow.
    const LAST_TICK: u64 = 1 << 63;
    /// The most that LZ4 can make of one byte.
    const MOST_GROWTH: u64 = 255;

    pub fn new(kind: Kind, last_tick: Tick) -> Self {
        let (packed_bytes, unpacked_bytes, checksum) = Default::default();
        Self {
            offset: 0,
            kind,
            has_markers: false,
            last_tick,
            earlier_ticks: 0,
            packed_bytes,
            unpacked_bytes,
            checksum,
        }
    }

    pub fn first_tick(&self) -> Tick {
        Tick(self.last_tick.0 - u64::from(self.earlier_ticks))
    }

    pub fn packed_bytes(&self) -> usize {
        self.packed_bytes as usize
    }

    /// The offset of the next block.
    pub fn end(&self) -> u64 {
        self.offset + Self::HEAD_BYTES as u64 + u64::from(self.packed_bytes)
    }

    /// The whole block as it is to stand at `offset`, unless the content is too large.
    pub fn pack(self, offset: u64, content: &[u8]) -> Option<Vec<u8>> {
        let packed = (content.len() <= MAX_BLOCK_BYTES).then(|| lz4_flex::block::compress(content))?;
        let mut bytes = vec![self.kind as u8, self.has_markers.into()];
        bytes.extend(self.earlier_ticks.to_le_bytes());
        bytes.extend(self.last_tick.0.to_le_bytes());
        bytes.extend([packed.len(), content.len()].map(|length| (length as u32).to_le_bytes()).as_flattened());
        bytes.extend(checksum::<8>(offset, &packed));
        bytes.extend(checksum::<4>(offset, &bytes));
        bytes.extend(packed);
        Some(bytes)
    }

    /// Reads the head that stands at `offset`, unless it is damaged or claims more than the limits allow.
    pub fn parse(offset: u64, head: &[u8; Self::HEAD_BYTES]) -> Option<Self> {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
            bytes.split_off(..N)?.try_into().ok()
        }
        let (mut fields, _) = head.split_last_chunk().filter(|(rest, sum)| fits::<4>(**sum, offset, rest))?;
        let [kind, has_markers] = take(&mut fields)?;
        let kinds = [Kind::Header, Kind::Shape, Kind::Ticks, Kind::Keyframe, Kind::End];
        let block = Self {
            offset,
            kind: kinds.into_iter().find(|&known| known as u8 == kind)?,
            has_markers: has_markers != 0,
            earlier_ticks: u16::from_le_bytes(take(&mut fields)?),
            last_tick: Tick(u64::from_le_bytes(take(&mut fields)?)),
            packed_bytes: u32::from_le_bytes(take(&mut fields)?),
            unpacked_bytes: u32::from_le_bytes(take(&mut fields)?),
            checksum: take(&mut fields)?,
        };
        let is_sound = (u64::from(block.earlier_ticks)..Self::LAST_TICK).contains(&block.last_tick.0)
            && block.unpacked_bytes as usize <= MAX_BLOCK_BYTES
            && u64::from(block.unpacked_bytes) <= Self::MOST_GROWTH * u64::from(block.packed_bytes)
            && block.packed_bytes() <= lz4_flex::block::get_maximum_output_size(block.unpacked_bytes as usize);
        is_sound.then_some(block)
    }

    pub fn is_intact(&self, packed: &[u8]) -> bool {
        fits(self.checksum, self.offset, packed)
    }

    pub fn unpack(&self, packed: &[u8]) -> Option<Vec<u8>> {
        let mut content = vec![0; self.unpacked_bytes as usize];
        (lz4_flex::block::decompress_into(packed, &mut content).ok()? == content.len()).then_some(content)
    }
}

/// Any checksum does for a fuzzer, which would never guess one.
fn fits<const N: usize>(sum: [u8; N], offset: u64, bytes: &[u8]) -> bool {
    cfg!(fuzzing) || checksum(offset, bytes) == sum
}

/// It covers the offset too, so a block that was dropped, repeated or moved is noticed.
fn checksum<const N: usize>(offset: u64, bytes: &[u8]) -> [u8; N] {
    let hash = blake3::Hasher::new().update(bytes).update(&offset.to_le_bytes()).finalize();
    std::array::from_fn(|index| hash.as_bytes()[index])
}
