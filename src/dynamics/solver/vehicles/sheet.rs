//! Numbers on their way between vehicles, which are read and written one by one, and lanes.

use crate::lanes::{Lanes, MAX_WIDTH, Row};
use crate::math::Vector;

/// `N` rows for each lane.
pub(super) struct Sheet<const N: usize>([[Row; MAX_WIDTH]; N]);

impl<const N: usize> Sheet<N> {
    /// Lanes beyond the last of the rows repeat the first, and so write the same results to the same body.
    pub fn new(width: usize, each: impl Iterator<Item = [Row; N]>) -> Self {
        let (mut sheet, mut count) = (Self([[[0.0; 8]; MAX_WIDTH]; N]), 0);
        for rows in each {
            sheet.0.iter_mut().zip(rows).for_each(|(lanes, row)| lanes[count] = row);
            count += 1;
        }
        for lanes in &mut sheet.0 {
            let first = lanes[0];
            lanes[count..width].fill(first);
        }
        sheet
    }

    #[inline(always)]
    pub fn of<L: Lanes>(columns: [[L; 8]; N]) -> Self {
        let mut sheet = Self([[[0.0; 8]; MAX_WIDTH]; N]);
        for (columns, lanes) in columns.iter().zip(&mut sheet.0) {
            L::rows(columns, lanes);
        }
        sheet
    }

    #[inline(always)]
    pub fn columns<L: Lanes>(&self, zero: L, row: usize) -> [L; 8] {
        zero.columns(&self.0[row])
    }

    pub fn lane(&self, lane: usize) -> [Row; N] {
        self.0.each_ref().map(|lanes| lanes[lane])
    }
}

/// A row as two vectors, each with the number after it.
#[inline(always)]
pub(super) fn halves<L: Lanes>([a, b, c, d, e, f, g, h]: [L; 8]) -> [(Vector<L>, L); 2] {
    [Vector::split([a, b, c, d]), Vector::split([e, f, g, h])]
}
