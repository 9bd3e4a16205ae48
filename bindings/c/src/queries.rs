//! Rays, casts, overlaps and closest points, on any view. A query changes nothing, and sees every command at once.

use samestep::{ColliderId, Hit, Probe, Query, Shape};

use crate::bodies::SstBodyKind;
use crate::prelude::*;
use crate::shapes::{SstShape, SstTriangleTag};

/// How a probe moves.
#[repr(u32)]
pub enum SstReach {
    /// It stands still, and finds what it overlaps.
    Here = 0,
    /// It moves along its `direction`, up to its `distance`.
    Along = 1,
    /// It moves in a straight line to its `end`.
    To = 2,
    /// It stands still, and finds the closest points of colliders within its `distance`.
    Within = 3,
}
choice!(SstReach { Here, Along, To, Within });

/// A ray, a shape cast, an overlap test or a search for closest points.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstProbe {
    pub size: u32,
    /// By default it moves along its direction.
    pub reach: Tag<SstReach>,
    /// A convex shape. Null, the default, is a point, which makes a ray when it moves.
    pub shape: Ref<SstShape>,
    /// Where it starts.
    pub position: SstPosition,
    pub rotation: SstQuat,
    /// Of any length but zero.
    pub direction: SstVec3,
    /// In metres. By default it is infinite.
    pub distance: f32,
    pub end: SstPosition,
}

impl Default for SstProbe {
    fn default() -> Self {
        let (position, rotation, direction, end) = Default::default();
        let (reach, shape) = (SstReach::Along.tag(), Ref::default());
        Self { size: 0, reach, shape, position, rotation, direction, distance: f32::INFINITY, end }
    }
}

/// A probe with its own hold on its shape.
struct Held(SstProbe, Option<Shape>);

impl Held {
    fn new(probe: SstProbe) -> Outcome<Self> {
        Ok(Self(probe, (!probe.shape.is_null()).then(|| probe.shape.cloned()).transpose()?))
    }

    fn probe(&self) -> Outcome<Probe<'_>> {
        let Self(it, shape) = self;
        let probe = match shape {
            Some(shape) => Probe::shape(shape, it.position).rotation(it.rotation),
            None => Probe::point(it.position),
        };
        Ok(match it.reach.get()? {
            SstReach::Here => probe,
            SstReach::Along => probe.along(it.direction, it.distance),
            SstReach::To => probe.to(it.end),
            SstReach::Within => probe.within(it.distance),
        })
    }
}

/// Says whether a query sees a collider: any value but 0 is a yes. Which it is asked about may differ between peers, so
/// it must do nothing but answer. It may read the view. `sst_closest_hits` calls it on any of the world's threads.
pub type SstPredicateFn = Option<extern "C" fn(user: User, collider: SstColliderId) -> u8>;

/// What a query sees. By default, and for null, that is every collider but sensors and those that are switched off.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstQueryFilter {
    pub size: u32,
    /// A bit, `1 << kind`, for each `SstBodyKind` that it sees.
    pub kinds: u32,
    /// It sees only colliders on one of these layers.
    pub layers: u64,
    /// A body that it does not see, or `SST_NONE`.
    pub ignored: SstBodyId,
    pub sees_sensors: SstBool,
    /// Whether the backs of triangles stop a probe that moves.
    pub back_faces: SstBool,
    /// It may be null.
    pub predicate: SstPredicateFn,
    pub user: User,
}

impl Default for SstQueryFilter {
    fn default() -> Self {
        let (sees_sensors, back_faces, predicate, user) = Default::default();
        Self { size: 0, kinds: !0, layers: !0, ignored: SstBodyId(SST_NONE), sees_sensors, back_faces, predicate, user }
    }
}

/// Where a probe meets a collider, or comes closest to it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstHit {
    pub size: u32,
    /// Whether there is one. Otherwise the rest means nothing.
    pub is_hit: SstBool,
    /// Whether `triangle` and `tag` mean something, as on a mesh, a heightfield or a soft body.
    pub has_triangle: SstBool,
    pub collider: SstColliderId,
    /// How far a probe that moves has gone, or how far one that stands still is from the collider.
    pub distance: f64,
    /// On the collider's surface.
    pub point: SstPosition,
    /// Out of the collider.
    pub normal: SstVec3,
    /// How far along the normal a probe that starts inside must move to get out.
    pub depth: f32,
    /// Its place in the list from which the mesh was made. A heightfield counts two to a cell.
    pub triangle: u32,
    pub tag: SstTriangleTag,
}

impl From<Option<Hit>> for SstHit {
    fn from(hit: Option<Hit>) -> Self {
        hit.map_or_else(Self::default, |hit| Self {
            size: 0,
            is_hit: true.into(),
            has_triangle: hit.triangle.is_some().into(),
            collider: hit.collider.into(),
            distance: hit.distance,
            point: hit.point.into(),
            normal: hit.normal.into(),
            depth: hit.depth,
            triangle: hit.triangle.map_or(0, |it| it.index),
            tag: Mirror::export(hit.triangle.map(|it| it.tag).unwrap_or_default()),
        })
    }
}

/// Asks a question through a filter.
fn ask(view: View, filter: In<SstQueryFilter>, question: impl FnOnce(Query<'_>) -> Outcome) -> SstStatus {
    call(|| {
        let filter = filter.optional(In::record)?.unwrap_or_default();
        let SstQueryFilter { kinds, layers, ignored, predicate, user, .. } = filter;
        let accepts = predicate.map(|accepts| move |collider: ColliderId| accepts(user, collider.into()) != 0);
        let bits = (0..u32::BITS).filter(|bit| kinds >> bit & 1 == 1);
        let seen = (kinds != !0).then(|| bits.filter_map(|bit| Tag::<SstBodyKind>::from_number(bit).import().ok()));
        view.with_query(|query| {
            let query = query.layers(layers).sensors(field!(filter.sees_sensors)).back_faces(field!(filter.back_faces));
            let query = apply(apply(query, seen, Query::kinds), ignored.optional(), Query::ignoring);
            question(apply(query, accepts.as_ref(), |query, accepts| query.matching(accepts)))
        })
    })
}

/// Fills in the defaults: a ray without end, which still needs a direction.
#[unsafe(no_mangle)]
pub extern "C" fn sst_probe_init(probe: Out<SstProbe>, size: usize) -> SstStatus {
    probe.init(size)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_query_filter_init(filter: Out<SstQueryFilter>, size: usize) -> SstStatus {
    filter.init(size)
}

/// The nearest hit. Among colliders that the probe starts in, that is the deepest.
#[unsafe(no_mangle)]
pub extern "C" fn sst_closest_hit(
    view: View,
    probe: In<SstProbe>,
    filter: In<SstQueryFilter>,
    hit: Out<SstHit>,
) -> SstStatus {
    ask(view, filter, |query| hit.put_record(query.closest(Held::new(probe.record()?)?.probe()?)?))
}

/// The nearest hit for each of `count` probes, into as many `hits`. A world shares them among its threads.
#[unsafe(no_mangle)]
pub extern "C" fn sst_closest_hits(
    view: View,
    probes: In<SstProbe>,
    count: usize,
    filter: In<SstQueryFilter>,
    hits: Out<SstHit>,
    stride: usize,
) -> SstStatus {
    ask(view, filter, |query| {
        let held = probes.records(count, Held::new)?;
        let found = query.closest_each(&held.iter().map(Held::probe).collect::<Outcome<Vec<_>>>()?)?;
        Out::lend(&mut [0], |written| hits.fill_records(stride, count, written, found))
    })
}

/// Whether there is a hit at all.
#[unsafe(no_mangle)]
pub extern "C" fn sst_any_hit(
    view: View,
    probe: In<SstProbe>,
    filter: In<SstQueryFilter>,
    is_hit: Out<SstBool>,
) -> SstStatus {
    ask(view, filter, |query| is_hit.put(query.any(Held::new(probe.record()?)?.probe()?)?))
}

/// The nearest hit on each collider, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn sst_all_hits(
    view: View,
    probe: In<SstProbe>,
    filter: In<SstQueryFilter>,
    hits: Out<SstHit>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    ask(view, filter, |query| {
        let found = query.all(Held::new(probe.record()?)?.probe()?)?;
        hits.fill_records(stride, capacity, count, found.into_iter().map(Some))
    })
}

/// The colliders whose bounding boxes touch the box between two opposite corners, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn sst_colliders_in(
    view: View,
    corner: SstPosition,
    opposite: SstPosition,
    filter: In<SstQueryFilter>,
    colliders: Out<SstColliderId>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    ask(view, filter, |query| colliders.fill(capacity, count, query.colliders_in(corner, opposite)?))
}
