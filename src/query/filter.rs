//! Which colliders a query sees. A collider must pass every test, and is tested before its shape is looked at.

use super::Query;
use crate::body::Part;
use crate::{Body, BodyId, BodyKind, ColliderId};

#[derive(Clone, Copy)]
pub(super) struct Selection<'a> {
    layers: u64,
    /// A bit for each kind of body.
    kinds: u8,
    sensors: bool,
    ignored: BodyId,
    predicate: Option<&'a (dyn Fn(ColliderId) -> bool + Sync)>,
}

impl Selection<'_> {
    pub const DEFAULT: Self =
        Self { layers: u64::MAX, kinds: u8::MAX, sensors: false, ignored: BodyId::NONE, predicate: None };

    #[inline]
    pub fn has_body(&self, body: &Body<'_>) -> bool {
        body.id() != self.ignored && self.kinds & bit(body.kind()) != 0
    }

    #[inline]
    pub fn has_collider(&self, id: ColliderId, Part { fitting, .. }: &Part) -> bool {
        // A collider on no layer meets nothing, but a query that asks for no layer in particular still finds it.
        fitting.is_enabled
            && (self.sensors || !fitting.is_sensor)
            && (self.layers == u64::MAX || self.layers & fitting.filter.layers() != 0)
            && self.predicate.is_none_or(|predicate| predicate(id))
    }
}

fn bit(kind: BodyKind) -> u8 {
    1 << kind as u8
}

impl<'a> Query<'a> {
    /// Sees only the colliders that are on one of the layers whose bits are set.
    pub fn layers(mut self, mask: u64) -> Self {
        self.selection.layers = mask;
        self
    }

    /// Sees only bodies of these kinds.
    pub fn kinds(mut self, kinds: impl IntoIterator<Item = BodyKind>) -> Self {
        self.selection.kinds = kinds.into_iter().fold(0, |bits, kind| bits | bit(kind));
        self
    }

    /// Whether it sees sensors too.
    pub fn sensors(mut self, included: bool) -> Self {
        self.selection.sensors = included;
        self
    }

    /// Does not see this one body, such as the shooter's. For more than one, use [`Self::matching`].
    pub fn ignoring(mut self, body: BodyId) -> Self {
        self.selection.ignored = body;
        self
    }

    /// Sees only the colliders that `predicate` accepts. Which it is asked about, and in what order, may differ between
    /// peers, so it must do nothing but answer.
    pub fn matching(mut self, predicate: &'a (dyn Fn(ColliderId) -> bool + Sync)) -> Self {
        self.selection.predicate = Some(predicate);
        self
    }
}
