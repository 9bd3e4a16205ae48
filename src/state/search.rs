//! Finding bodies by place, in whichever part of the state they are.
//!
//! The resting bodies always have their trees. The awake ones get theirs at the first search, from any thread, and all
//! snapshots of that tick share it. No index is hashed or saved, and none can change a result.

use std::sync::OnceLock;

use super::{Body, Snapshot};
use crate::body::Path;
use crate::broad_phase::{Bounds, PackedTree, Seeker};
use crate::soft::SoftRecord;

/// Up to this many edited bodies are all visited, which costs less than keeping their index true.
const FEW_EDITS: usize = 2;

/// A tree of the awake bodies' slots. A copy starts without one, since it is made in order to be changed.
#[derive(Default)]
pub(crate) struct AwakeIndex(OnceLock<PackedTree>);

impl AwakeIndex {
    /// For when the bodies are changed in place.
    pub fn forget(&mut self) {
        self.0.take();
    }
}

impl Clone for AwakeIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Body<'_> {
    /// Round the body as it stands.
    pub(super) fn bounds(&self) -> Bounds {
        let soft = self.definition.is_soft().then(|| self.attachment::<SoftRecord>()).flatten();
        soft.map_or_else(|| Path::still(self.motion).bounds(self.definition), |soft| soft.bounds(self.position()))
    }
}

impl Snapshot {
    /// Visits the bodies whose boxes overlap `bounds`, in id order. Frozen and disabled bodies are nowhere.
    pub(crate) fn bodies_near<'a>(&'a self, bounds: &Bounds, visit: impl FnMut(Body<'a>)) {
        let mut near = Vec::new();
        self.seek(&bounds.seeker(), &mut 0.0, |body, _| near.push(body));
        near.retain(|body| body.bounds().overlaps(bounds));
        near.sort_unstable_by_key(Body::id);
        near.into_iter().for_each(visit);
    }

    /// Visits at least the bodies within `limit` of a seeker, each once, in no promised order. A visit may lower the
    /// limit.
    #[inline]
    pub(crate) fn seek<'a>(&'a self, seeker: &Seeker, limit: &mut f64, mut visit: impl FnMut(Body<'a>, &mut f64)) {
        let mut offer = |body: Body<'a>, is_current: bool, limit: &mut f64| {
            if is_current && body.is_present() {
                visit(body, limit);
            }
        };
        for tree in [&self.resting.scenery, &self.resting.sleepers] {
            tree.seek(seeker, limit, |resident, limit| {
                let body = Body::resting(resident);
                offer(body, !self.is_edited(&body), limit);
            });
        }
        if !self.awake.bodies.is_empty() {
            self.awake_index().seek(seeker, limit, |slot, limit| {
                let body = self.awake_body(slot);
                offer(body, !self.is_edited(&body), limit);
            });
        }
        if self.edits.bodies.len() <= FEW_EDITS {
            self.edits.bodies.values().flatten().for_each(|record| offer(Body::of_record(record), true, limit));
        } else {
            self.edits.bodies.index().seek(seeker, limit, |id, limit| {
                if let Some(Some(record)) = self.edits.bodies.get(id) {
                    offer(Body::of_record(record), true, limit);
                }
            });
        }
    }

    fn awake_index(&self) -> &PackedTree {
        self.awake.index.0.get_or_init(|| {
            let boxes: Vec<_> =
                (0..self.awake.bodies.len()).map(|slot| self.awake_body(slot).bounds().coarse()).collect();
            let mut tree = PackedTree::default();
            tree.rebuild(&boxes);
            tree
        })
    }
}
