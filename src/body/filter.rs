//! Which colliders meet which.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::check_range;

const MEMBERS: usize = u64::BITS as usize;

/// Two colliders meet if each is on a layer in the other's mask, unless a group that both are in says otherwise.
///
/// The default is on layer 0, and meets all layers.
///
/// ```
/// use samestep::{Filter, PairTable};
///
/// const WORLD: u64 = 1 << 0;
/// const DEBRIS: u64 = 1 << 1;
/// let debris = Filter::new(DEBRIS, WORLD);
/// assert!(debris.meets(&Filter::default()) && !debris.meets(&debris));
///
/// let arm = PairTable::new().ignore(0, 1)?.ignore(1, 2)?;
/// let [upper, lower, hand] = [0, 1, 2].map(|member| Filter::default().group(7, member, &arm));
/// assert!(upper.meets(&hand) && !upper.meets(&lower));
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[must_use]
pub struct Filter {
    layers: u64,
    mask: u64,
    group: Option<Membership>,
}

/// Each collider holds its own row of the table, so the state has no tables to share or to look up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Membership {
    group: u64,
    member: u8,
    ignored: u64,
}

impl Default for Filter {
    fn default() -> Self {
        Self::new(1, u64::MAX)
    }
}

impl Filter {
    /// A filter that is on the `layers` whose bits are set, and meets those in `mask`.
    pub const fn new(layers: u64, mask: u64) -> Self {
        Self { layers, mask, group: None }
    }

    /// Makes this `member`, from 0 to 63, of a `group`, whose members ignore each other as `table` says.
    pub fn group(self, group: u64, member: u8, table: &PairTable) -> Self {
        let ignored = table.0.get(usize::from(member)).copied().unwrap_or(0);
        Self { group: Some(Membership { group, member, ignored }), ..self }
    }

    /// The layers that the collider is on, as bits.
    pub const fn layers(&self) -> u64 {
        self.layers
    }

    /// The layers that the collider meets, as bits.
    pub const fn mask(&self) -> u64 {
        self.mask
    }

    /// Whether colliders with these filters collide, or sense each other.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let ignores =
            |a: &Membership, b: &Membership| a.ignored.checked_shr(b.member.into()).is_some_and(|bits| bits & 1 == 1);
        let is_ignored = matches!((&self.group, &other.group), (Some(a), Some(b)) if a.group == b.group && (ignores(a, b) || ignores(b, a)));
        self.layers & other.mask != 0 && other.layers & self.mask != 0 && !is_ignored
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.group.map_or(Ok(()), |membership| check_member(membership.member))
    }
}

/// Which pairs of a [group](Filter::group)'s members ignore each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct PairTable([u64; MEMBERS]);

impl PairTable {
    /// A table in which every pair meets.
    pub const fn new() -> Self {
        Self([0; MEMBERS])
    }

    /// A table in which no pair meets.
    pub const fn ignoring_all() -> Self {
        Self([u64::MAX; MEMBERS])
    }

    /// Makes two members ignore each other.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a member over 63.
    pub fn ignore(mut self, a: u8, b: u8) -> Result<Self, Error> {
        check_member(a.max(b))?;
        self.0[usize::from(a)] |= 1 << b;
        self.0[usize::from(b)] |= 1 << a;
        Ok(self)
    }
}

impl Default for PairTable {
    fn default() -> Self {
        Self::new()
    }
}

fn check_member(member: u8) -> Result<(), Error> {
    check_range("the member of a group", member, 0.0..=(MEMBERS - 1) as f64)
}
