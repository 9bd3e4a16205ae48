//! A body's colliders, in tiles that its versions share, so that editing one collider of thousands costs one tile.
//!
//! A collider's tile follows from its index, so equal colliders give equal tiles, and so equal sums, however they
//! came to be there.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Part;
use crate::broad_phase::{Bounds, PersistentTree};
use crate::error::check_range;
use crate::geometry::{Aabb, MassProperties};
use crate::math::{DVec3, Position, Real, Vec3};
use crate::{Digest, Error, limits};

/// Indices to a tile.
const TILE: u32 = 64;
/// With more colliders than this a body has a tree of them.
const FEW: usize = 8;

#[derive(Clone)]
pub(crate) struct Parts {
    /// Sorted, and none is empty.
    tiles: SmallVec<[Arc<Tile>; 1]>,
    /// The indices, by their boxes in the body's frame.
    tree: Option<PersistentTree<u32>>,
    count: usize,
    /// The index of the next collider. None is ever used twice.
    pub next_index: u32,
}

#[repr(C)]
struct Tile {
    /// Sorted by index.
    parts: SmallVec<[Part; 1]>,
    summary: Summary,
    digest: Digest,
}

/// What a body needs to know of some of its colliders together.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    /// None if any has no inside.
    pub mass: Option<MassProperties>,
    /// Round the cores.
    pub bounds: Aabb,
    pub rounding: f32,
    /// Of the thinnest solid collider that has an inside.
    pub inner_radius: f32,
    pub has_sensor: bool,
}

impl Summary {
    fn of(part: &Part) -> Self {
        Self {
            mass: part.mass_properties(),
            bounds: part.core_box(),
            rounding: part.shape.form().rounding(),
            inner_radius: if part.is_solid() && part.inner_radius > 0.0 { part.inner_radius } else { f32::MAX },
            has_sensor: part.fitting.is_sensor && part.fitting.is_enabled,
        }
    }

    fn sum(summaries: impl Iterator<Item = Self>) -> Self {
        let mut sum =
            Self { mass: None, bounds: Aabb::EMPTY, rounding: 0.0, inner_radius: f32::MAX, has_sensor: false };
        let mut masses: Option<SmallVec<[MassProperties; 4]>> = Some(SmallVec::new());
        for summary in summaries {
            match (&mut masses, summary.mass) {
                (Some(masses), Some(mass)) => masses.extend((mass.mass > 0.0).then_some(mass)),
                _ => masses = None,
            }
            sum.bounds = sum.bounds.union(&summary.bounds);
            sum.rounding = summary.rounding.greater(sum.rounding);
            sum.inner_radius = summary.inner_radius.lesser(sum.inner_radius);
            sum.has_sensor |= summary.has_sensor;
        }
        let combine = |masses: &[MassProperties]| match masses {
            [] => MassProperties::default(),
            [only] => *only,
            several => MassProperties::combined(several),
        };
        Self { mass: masses.as_deref().map(combine), ..sum }
    }
}

impl Tile {
    fn new(parts: SmallVec<[Part; 1]>) -> Arc<Self> {
        let described: SmallVec<[_; 4]> =
            parts.iter().map(|part| (part.index, part.shape.digest(), &part.fitting)).collect();
        let digest = Digest::of(&described[..]);
        drop(described);
        Arc::new(Self { summary: Summary::sum(parts.iter().map(Summary::of)), digest, parts })
    }

    fn number(&self) -> u32 {
        self.parts[0].index / TILE
    }
}

impl Parts {
    /// From parts in the order of their indices, which are all under `next_index`.
    pub fn new(parts: &[Part], next_index: u32) -> Result<Self, Error> {
        let tiles = parts.chunk_by(|a, b| a.index / TILE == b.index / TILE).map(|parts| Tile::new(parts.into()));
        Self { tiles: tiles.collect(), tree: None, count: parts.len(), next_index }.finished()
    }

    /// These parts with the one at `index` added, replaced or removed.
    pub fn with(&self, index: u32, part: Option<Part>) -> Result<Self, Error> {
        let mut next = self.clone();
        let place = self.tiles.binary_search_by_key(&(index / TILE), |tile| tile.number());
        let mut parts = place.map(|place| next.tiles.remove(place).parts.clone()).unwrap_or_default();
        let found = parts.binary_search_by_key(&index, |part| part.index);
        if let Ok(old) = found.map(|found| parts.remove(found)) {
            next.count -= 1;
            next.tree.iter_mut().for_each(|tree| tree.remove(&old.local_bounds().coarse(), |&other| other == index));
        }
        if let Some(part) = part {
            next.count += 1;
            next.next_index = next.next_index.max(index.saturating_add(1));
            next.tree.iter_mut().for_each(|tree| tree.insert(part.local_bounds().coarse(), index));
            parts.insert(found.unwrap_or_else(|place| place), part);
        }
        if !parts.is_empty() {
            next.tiles.insert(place.unwrap_or_else(|place| place), Tile::new(parts));
        }
        next.finished()
    }

    fn finished(mut self) -> Result<Self, Error> {
        check_range("the number of colliders", self.count as f64, limits::COLLIDERS)?;
        check_range("the number of colliders ever added", self.next_index, 0.0..=f64::from(u32::MAX - 1))?;
        self.tree = (self.count > FEW).then(|| {
            self.tree.take().unwrap_or_else(|| {
                let mut tree = PersistentTree::default();
                self.iter().for_each(|part| tree.insert(part.local_bounds().coarse(), part.index));
                tree
            })
        });
        Ok(self)
    }

    /// In the order of their indices.
    pub fn iter(&self) -> impl Iterator<Item = &Part> {
        self.tiles.iter().flat_map(|tile| &tile.parts)
    }

    /// The part of a body that has only one.
    #[inline(always)]
    pub fn only(&self) -> Option<&Part> {
        (self.count == 1).then(|| &self.tiles[0].parts[0])
    }

    pub fn get(&self, index: u32) -> Option<&Part> {
        let tile = &self.tiles[self.tiles.binary_search_by_key(&(index / TILE), |tile| tile.number()).ok()?];
        tile.parts.binary_search_by_key(&index, |part| part.index).ok().map(|place| &tile.parts[place])
    }

    /// The parts that may be within `radius` of a point in the body's frame, in the order of their indices. Which
    /// they are depends on each part's own box, and not on the shape of the tree.
    pub fn near(&self, point: DVec3, radius: f32) -> SmallVec<[&Part; FEW]> {
        let Some(tree) = &self.tree else { return self.iter().collect() };
        let bounds = Bounds::new(Position::from(point.to_array()), Vec3::splat(-radius), Vec3::splat(radius));
        let mut parts: SmallVec<[&Part; FEW]> = SmallVec::new();
        tree.for_each_overlap(&bounds.coarse(), |&index| parts.extend(self.get(index)));
        parts.sort_unstable_by_key(|part| part.index);
        parts
    }

    /// The indices by their boxes in the body's frame, if there are more than a few.
    pub fn tree(&self) -> Option<&PersistentTree<u32>> {
        self.tree.as_ref()
    }

    pub(super) fn summary(&self) -> Summary {
        Summary::sum(self.tiles.iter().map(|tile| tile.summary))
    }

    pub fn digests(&self) -> SmallVec<[Digest; 1]> {
        self.tiles.iter().map(|tile| tile.digest).collect()
    }

    /// How far the cores, and the whole shapes, reach from a point. Of many parts, only their box is asked.
    pub(super) fn reach(&self, from: Vec3, summary: &Summary) -> (f32, f32) {
        if self.tree.is_some() {
            return (summary.bounds.reach(from), summary.bounds.reach(from) + summary.rounding);
        }
        self.iter().fold((0.0, 0.0), |(cores, shapes), Part { shape, fitting, .. }| {
            let core = shape.form().core_reach(fitting.rotation.inverse() * (from - fitting.position));
            (core.greater(cores), (core + shape.form().rounding()).greater(shapes))
        })
    }

    pub fn heap_bytes(&self) -> usize {
        let tree = self.tree.as_ref().map_or(0, PersistentTree::heap_bytes);
        self.tiles.len() * size_of::<Tile>() + (self.count - self.tiles.len()) * size_of::<Part>() + tree
    }
}
