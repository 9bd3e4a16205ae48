//! Several `f32`s in one register, with only the operations that give each lane the bits of plain `f32`.
//!
//! A kernel is written once over [`Lanes`]; `f32` itself is the form with one lane. Nothing here sums across lanes.
//! All of it must be inlined into [`Lanes::vectorize`], or it is compiled without the wider instructions and runs
//! several times slower: kernels use `#[inline(always)]` and `for` loops, not iterator adapters.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2;
mod level;
mod native;
mod overlap;
#[cfg(test)]
mod parity;
mod quad;
mod wide;

pub(crate) use level::WithLanes;
pub(crate) use native::{native, natively};
pub(crate) use overlap::{all_in_order, all_pairs_in_order, at_most};
pub(crate) use quad::{Quad, quad};

use crate::math::Real;

/// The most lanes that any level has.
pub(crate) const MAX_WIDTH: usize = 16;

/// Eight numbers about one body or contact: the unit in which lanes are loaded and stored.
pub(crate) type Row = [f32; 8];

/// A register of `f32` lanes.
pub(crate) trait Lanes: Real + Send + Sync + 'static {
    /// How many lanes there are.
    const WIDTH: usize;

    /// Runs `kernel` with this level's instructions enabled. Needed again on each thread.
    fn vectorize<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// Whether the mask is set in any lane. Only work that would change no bit may be skipped on that.
    fn any(mask: Self::Mask) -> bool;

    /// Reads a row for each lane, and turns them into a register for each column.
    fn gather(self, row: impl Fn(usize) -> Row) -> [Self; 8];

    /// The first numbers of a list, one in each lane.
    fn read(self, numbers: &[f32]) -> Self;

    /// The inverse of [`Self::gather`].
    fn scatter(columns: [Self; 8], write: impl FnMut(usize, Row));

    /// [`Self::gather`] from rows that lie side by side, compiled once. Work that is done once a tick uses this, since
    /// a dozen inlined copies for each level take minutes to build.
    #[inline(never)]
    fn columns(self, rows: &[Row; MAX_WIDTH]) -> [Self; 8] {
        self.vectorize(
            #[inline(always)]
            || {
                self.gather(
                    #[inline(always)]
                    |lane| rows[lane],
                )
            },
        )
    }

    /// The inverse of [`Self::columns`].
    #[inline(never)]
    fn rows(columns: &[Self; 8], rows: &mut [Row; MAX_WIDTH]) {
        columns[0].vectorize(
            #[inline(always)]
            || {
                Self::scatter(
                    *columns,
                    #[inline(always)]
                    |lane, row| rows[lane] = row,
                )
            },
        );
    }
}

impl Lanes for f32 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn vectorize<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn any(mask: bool) -> bool {
        mask
    }

    #[inline(always)]
    fn gather(self, row: impl Fn(usize) -> Row) -> [Self; 8] {
        row(0)
    }

    #[inline(always)]
    fn read(self, numbers: &[f32]) -> Self {
        numbers[0]
    }

    #[inline(always)]
    fn scatter(columns: [Self; 8], mut write: impl FnMut(usize, Row)) {
        write(0, columns);
    }
}
