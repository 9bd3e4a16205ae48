//! Asking a state what is where: rays, shape casts, overlaps, closest points and boxes.
//!
//! A query changes nothing, and its answer depends only on the state. Trees propose colliders in any order; each is
//! measured by itself, relative to the probe, and ties go to the lower id.

mod candidates;
mod filter;
mod hit;
mod probe;

use std::fmt;

use candidates::Region;
use filter::Selection;
pub use hit::{Hit, HitTriangle};
pub use probe::{Probe, ProbeView};

use crate::body::check_position;
use crate::math::{DVec3, Position};
use crate::parallel::Crew;
use crate::proximity::Faces;
use crate::{ColliderId, Error, Snapshot, float_mode};

/// The fewest probes worth a task.
const LEAST_PIECE: usize = 64;
/// A limit that nothing is within, so that a search ends at once.
const DONE: f64 = -1.0;

/// A world or a snapshot, seen through a filter. It costs nothing to make, and any thread may use it.
///
/// At first it sees every collider but sensors and those that are switched off.
///
/// ```
/// use samestep::{BodyDef, BodyKind, Probe, Shape, World};
///
/// let mut world = World::new();
/// let player = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::capsule(0.3, 1.8)?))?;
/// let wall = world.spawn(BodyDef::new(BodyKind::Static, Shape::cuboid([1.0, 4.0, 4.0])?).position([8.0, 0.0, 0.0]))?;
///
/// let shot = Probe::ray([0.0, 0.5, 0.0], [1.0, 0.0, 0.0], 100.0);
/// let hit = world.query().ignoring(player).closest(shot)?.expect("the wall is in the way");
/// assert_eq!((hit.collider.body(), hit.distance), (wall, 7.5));
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Query<'a> {
    state: &'a Snapshot,
    crew: Option<&'a Crew>,
    selection: Selection<'a>,
    faces: Faces,
}

impl Snapshot {
    /// Asks what is where in this state. Any number of threads may do so at once, while the world steps on.
    #[inline]
    pub fn query(&self) -> Query<'_> {
        Query { state: self, crew: None, selection: Selection::DEFAULT, faces: Faces::Front }
    }
}

impl<'a> Query<'a> {
    pub(crate) fn with_crew(self, crew: &'a Crew) -> Self {
        Self { crew: Some(crew), ..self }
    }

    /// Whether the backs of triangles stop a probe that moves. At first they do not, as they stop no body.
    pub fn back_faces(self, stop: bool) -> Self {
        Self { faces: if stop { Faces::Both } else { Faces::Front }, ..self }
    }

    /// The nearest hit. Among colliders that the probe starts in, that is the deepest.
    ///
    /// # Errors
    /// [`Error::OutsideWorld`] for a position outside the world; [`Error::OutOfRange`] for a distance that is negative
    /// or NaN, or a rotation that is none; [`Error::NoDirection`]; [`Error::ProbeNotConvex`]; [`Error::FloatMode`].
    pub fn closest(&self, probe: Probe<'_>) -> Result<Option<Hit>, Error> {
        float_mode::check()?;
        self.find_closest(&probe)
    }

    /// Whether there is a hit at all. It stops at the first collider that it finds.
    ///
    /// # Errors
    /// As for [`Self::closest`].
    pub fn any(&self, probe: Probe<'_>) -> Result<bool, Error> {
        float_mode::check()?;
        self.find_any(&probe)
    }

    /// The nearest hit on each collider, in order of distance, then of depth from the deepest, then of id.
    ///
    /// # Errors
    /// As for [`Self::closest`].
    pub fn all(&self, probe: Probe<'_>) -> Result<Vec<Hit>, Error> {
        float_mode::check()?;
        self.find_all(&probe)
    }

    /// [`Self::closest`] for each probe: on the world's threads, or for a snapshot on the caller's.
    ///
    /// # Errors
    /// That of the first probe that is refused.
    pub fn closest_each(&self, probes: &[Probe<'_>]) -> Result<Vec<Option<Hit>>, Error> {
        self.batch(probes, Self::find_closest)
    }

    /// [`Self::any`] for each probe: on the world's threads, or for a snapshot on the caller's.
    ///
    /// # Errors
    /// That of the first probe that is refused.
    pub fn any_each(&self, probes: &[Probe<'_>]) -> Result<Vec<bool>, Error> {
        self.batch(probes, Self::find_any)
    }

    /// [`Self::all`] for each probe: on the world's threads, or for a snapshot on the caller's.
    ///
    /// # Errors
    /// That of the first probe that is refused.
    pub fn all_each(&self, probes: &[Probe<'_>]) -> Result<Vec<Vec<Hit>>, Error> {
        self.batch(probes, Self::find_all)
    }

    /// The colliders whose bounding boxes touch the box between two opposite corners, in id order.
    ///
    /// # Errors
    /// [`Error::OutsideWorld`] for a corner outside the world; [`Error::FloatMode`].
    pub fn colliders_in(
        &self,
        corner: impl Into<Position>,
        opposite: impl Into<Position>,
    ) -> Result<Vec<ColliderId>, Error> {
        float_mode::check()?;
        let origin = check_position(corner.into())?;
        let diagonal = check_position(opposite.into())?.offset_from(origin);
        let bounds = [diagonal.min(DVec3::splat(0.0)), diagonal.max(DVec3::splat(0.0))];
        let mut found = Vec::new();
        self.for_each_candidate(&Region::new(origin, bounds, None), 0.0, |id, collider, _| {
            found.extend(collider.bounds_touch(bounds).then_some(id));
        });
        found.sort_unstable();
        Ok(found)
    }

    fn find_closest(&self, probe: &Probe<'_>) -> Result<Option<Hit>, Error> {
        let mut best: Option<Hit> = None;
        self.for_each_hit(probe, |hit, limit| {
            if best.is_none_or(|best| hit.order(&best).is_lt()) {
                (best, *limit) = (Some(hit), hit.distance);
            }
        })?;
        Ok(best)
    }

    fn find_any(&self, probe: &Probe<'_>) -> Result<bool, Error> {
        let mut found = false;
        self.for_each_hit(probe, |_, limit| (found, *limit) = (true, DONE))?;
        Ok(found)
    }

    fn find_all(&self, probe: &Probe<'_>) -> Result<Vec<Hit>, Error> {
        let mut hits = Vec::new();
        self.for_each_hit(probe, |hit, _| hits.push(hit))?;
        hits.sort_unstable_by(Hit::order);
        Ok(hits)
    }

    /// In no promised order. A visit may lower the distance up to which hits are wanted.
    #[inline]
    fn for_each_hit(&self, probe: &Probe<'_>, mut visit: impl FnMut(Hit, &mut f64)) -> Result<(), Error> {
        let probe = probe.checked()?;
        let region = Region::new(probe.origin, probe.bounds(), probe.direction);
        self.for_each_candidate(&region, probe.limit, |id, collider, limit| {
            if let Some(closest) = probe.measure(collider, *limit, self.faces) {
                visit(Hit::new(id, collider, probe.origin, &closest), limit);
            }
        });
        Ok(())
    }

    fn batch<T: Clone + Default + Send>(
        &self,
        probes: &[Probe<'_>],
        find: impl Fn(&Self, &Probe<'_>) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        float_mode::check()?;
        let mut answers = vec![Ok(T::default()); probes.len()];
        let answer = |(probes, answers): (&[Probe<'_>], &mut [Result<T, Error>])| {
            probes.iter().zip(answers).for_each(|(probe, answer)| *answer = find(self, probe));
        };
        match self.crew {
            Some(crew) => {
                let size = crew.piece_size(probes.len(), LEAST_PIECE);
                crew.for_each(probes.chunks(size).zip(answers.chunks_mut(size)), answer);
            }
            None => answer((probes, &mut answers)),
        }
        answers.into_iter().collect()
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Query").field("tick", &self.state.tick()).finish_non_exhaustive()
    }
}
