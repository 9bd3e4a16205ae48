//! Why an input was refused. A call that returns one of these has changed nothing.

use std::ops::RangeInclusive;

use crate::math::{Real, Vec3};
use crate::vocabulary::Dof;
use crate::{BodyId, BodyKind, ColliderId, JointId, SimdLevel};

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or outside its limits.
    #[error("{field} is {}, but must be from {} to {}", shown(*value), shown(*min), shown(*max))]
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for, such as `"mass"`.
        field: &'static str,
        /// The number that was given.
        value: f64,
        /// The least that is accepted.
        min: f64,
        /// The most that is accepted.
        max: f64,
    },

    /// A list is longer than its limit.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What the list holds, such as `"hull points"`.
        what: &'static str,
        /// The most that are accepted.
        limit: u32,
    },
    /// A list is longer or shorter than the one that it goes with.
    #[error("there are {found} {what}, but there must be {expected}")]
    #[non_exhaustive]
    WrongCount {
        /// What the list holds, such as `"transforms"`.
        what: &'static str,
        /// How long it is.
        found: usize,
        /// How long it must be.
        expected: usize,
    },
    /// A capsule is too short to hold its two caps.
    #[error("capsule height is {height:?}, but includes both caps, so must be at least twice the radius of {radius:?}")]
    #[non_exhaustive]
    ShortCapsule {
        /// The radius that was given.
        radius: f32,
        /// The height that was given.
        height: f32,
    },
    /// The points of a hull enclose next to no volume.
    #[error("the hull is flat: it needs four or more points, and a thickness of at least {min_thickness:?} m")]
    #[non_exhaustive]
    FlatHull {
        /// The least thickness that is accepted, in metres.
        min_thickness: f32,
    },
    /// The faces of a stored hull do not make a convex polyhedron.
    #[error("the hull is malformed: {reason}")]
    #[non_exhaustive]
    MalformedHull {
        /// The first fault that was found.
        reason: &'static str,
    },
    /// A triangle names a vertex that its mesh does not have.
    #[error("triangle {triangle} has index {index}, but the mesh has {vertices} vertices")]
    #[non_exhaustive]
    IndexOutOfRange {
        /// The triangle's place in the input, from zero.
        triangle: u32,
        /// The index that is too large.
        index: u32,
        /// How many vertices were given.
        vertices: u32,
    },
    /// A mesh has no triangles, or only degenerate ones.
    #[error("the mesh has no usable triangle: it is empty, or all of its triangles are degenerate")]
    EmptyMesh,
    /// A list that runs row by row ends within a row.
    #[error("{count} {what} do not fill whole rows of {columns}")]
    #[non_exhaustive]
    RaggedRows {
        /// What the list holds, such as `"heights"`.
        what: &'static str,
        /// How long it is.
        count: u64,
        /// How long a row is.
        columns: u32,
    },
    /// An edit's rectangle runs off its heightfield.
    #[error("the edit runs off the heightfield, which has {columns} columns and {rows} rows of {what}")]
    #[non_exhaustive]
    EditOutsideField {
        /// The list that runs off, such as `"holes"`.
        what: &'static str,
        /// How many columns of those the field has.
        columns: u32,
        /// How many rows.
        rows: u32,
    },
    /// A mesh was given more or fewer tags than triangles.
    #[error("the mesh was made from {triangles} triangles, and needs one tag for each")]
    #[non_exhaustive]
    TagCount {
        /// How many triangles were given, dropped ones included.
        triangles: u32,
    },
    /// Only a shape of another kind can be changed in this way.
    #[error("only a {needs} can be {action}")]
    #[non_exhaustive]
    WrongShape {
        /// What was asked, such as `"edited"`.
        action: &'static str,
        /// The kind that allows it.
        needs: &'static str,
    },
    /// The scale would make the shape one of another kind, such as a sphere an ellipsoid.
    #[error("a {shape} takes only {needs}")]
    #[non_exhaustive]
    UnsupportedScale {
        /// The kind of shape.
        shape: &'static str,
        /// The scales that it takes.
        needs: &'static str,
    },
    /// A ray or a cast has a direction that is zero, NaN or infinite.
    #[error("a probe's direction must be finite and not zero")]
    NoDirection,
    /// A query was given a mesh, a heightfield, a plane or an empty shape to look with.
    #[error("a probe's shape must be a convex solid, not a mesh, heightfield, plane or empty shape")]
    ProbeNotConvex,

    /// A position is NaN, or outside the world's range.
    #[error("position is not a number or is outside the world: each coordinate must be within ±2,000 km")]
    OutsideWorld,
    /// A mesh has no inside, and so no mass.
    #[error("a dynamic body cannot have a mesh: make it static or kinematic, or build it from convex hulls")]
    DynamicMesh,
    /// The id names a body that was removed, or never spawned.
    #[error("{body} does not exist")]
    #[non_exhaustive]
    NoSuchBody {
        /// The id that was given.
        body: BodyId,
    },
    /// The id names a collider that was removed, or never added.
    #[error("{} has no collider {}", collider.body(), collider.index())]
    #[non_exhaustive]
    NoSuchCollider {
        /// The id that was given.
        collider: ColliderId,
    },
    /// A joint or a rule for a pair names one body twice.
    #[error("a pair needs two bodies, but both are {body}")]
    #[non_exhaustive]
    SameBody {
        /// The body.
        body: BodyId,
    },
    /// Another body, or another joint, has this key.
    #[error("key {key} is in use")]
    #[non_exhaustive]
    KeyInUse {
        /// The key that was given.
        key: u64,
    },
    /// A key is over [`BodyId::MAX_KEY`].
    #[error("key {key} is too large: keys must be under 2⁶³")]
    #[non_exhaustive]
    KeyTooLarge {
        /// The key that was given.
        key: u64,
    },
    /// A body of this kind cannot be moved in this way.
    #[error("a {kind} body takes no {refused}")]
    #[non_exhaustive]
    WrongKind {
        /// The body's kind.
        kind: BodyKind,
        /// What it was given, such as `"impulse"`.
        refused: &'static str,
    },
    /// The body has stopped at the edge of the world, and only a teleport moves it.
    #[error("{body} is frozen at the edge of the world: teleport it first")]
    #[non_exhaustive]
    Frozen {
        /// The body.
        body: BodyId,
    },

    /// Only a character takes this command.
    #[error("{body} is not a character")]
    #[non_exhaustive]
    NotACharacter {
        /// The body.
        body: BodyId,
    },
    /// A character that does not [walk](crate::character::Controller::walks) has no velocity of its own to change.
    #[error("{body} does not walk: move it, or turn on its controller's `walks`")]
    #[non_exhaustive]
    NoWalker {
        /// The character.
        body: BodyId,
    },
    /// A character would not fit at its new size.
    #[error("{body} has no room for that size: {} is in the way", collider.body())]
    #[non_exhaustive]
    NoRoom {
        /// The character.
        body: BodyId,
        /// The first collider that it would overlap.
        collider: ColliderId,
    },

    /// The id names a joint that was never added, or was removed, perhaps with one of its bodies.
    #[error("{joint} does not exist")]
    #[non_exhaustive]
    NoSuchJoint {
        /// The id that was given.
        joint: JointId,
    },
    /// A joint's lower limit is above its upper one.
    #[error("the limits are reversed: the lower, {min:?}, is above the upper, {max:?}")]
    #[non_exhaustive]
    ReversedLimits {
        /// The lower limit that was given.
        min: f32,
        /// The upper one.
        max: f32,
    },
    /// A joint of this kind has no such axis to limit or drive.
    #[error("a {kind} joint has no axis {dof:?} to limit or drive")]
    #[non_exhaustive]
    NoSuchAxis {
        /// The joint's [kind](crate::joint::JointKind::name).
        kind: &'static str,
        /// The axis that was named.
        dof: Dof,
    },
    /// A joint of this kind cannot be driven in this way.
    #[error("a {kind} joint takes no {refused}")]
    #[non_exhaustive]
    WrongJoint {
        /// The joint's [kind](crate::joint::JointKind::name).
        kind: &'static str,
        /// What it was given, such as `"target pose"`.
        refused: &'static str,
    },

    /// One of a ragdoll's bones is at fault.
    #[error("bone {index}, {bone:?}: {cause}")]
    #[non_exhaustive]
    Bone {
        /// Its place among the bones, from zero.
        index: usize,
        /// Its name.
        bone: String,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// The bones of a ragdoll or of a skeleton do not make a tree.
    #[error("{fault}")]
    #[non_exhaustive]
    NotATree {
        /// The first fault that was found.
        fault: &'static str,
    },

    /// The bytes do not start as they should.
    #[error("this is not a samestep {what}")]
    #[non_exhaustive]
    Foreign {
        /// What they were read as: `"snapshot"`, `"shape"`, `"handshake"`, `"transfer"` or `"hash"`.
        what: &'static str,
    },
    /// The bytes have a format that this version does not read.
    #[error("the {what} has format version {found}, but this samestep reads up to {supported}")]
    #[non_exhaustive]
    Newer {
        /// What they were read as.
        what: &'static str,
        /// Their format version.
        found: u32,
        /// The newest that this version reads.
        supported: u32,
    },
    /// The bytes are cut short, altered, or not of anything that a world can have.
    #[error("the {what} is damaged: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// What they were read as, which may also be `"command"`.
        what: &'static str,
        /// The first fault that was found.
        cause: &'static str,
    },
    /// The bytes name a shape that the [`ShapeStore`](crate::ShapeStore) lacks.
    #[error("the shape {digest:.16} is missing")]
    #[non_exhaustive]
    MissingShape {
        /// The shape's digest.
        digest: crate::Digest,
    },
    /// The bytes are of a command that this version does not have.
    #[error("this samestep has no command {name:?}")]
    #[non_exhaustive]
    UnknownCommand {
        /// The command's name.
        name: String,
    },

    /// The body has not been [given](crate::World::set_vehicle) wheels.
    #[error("{body} is not a vehicle")]
    #[non_exhaustive]
    NotAVehicle {
        /// The body.
        body: BodyId,
    },
    /// A vehicle, or a part of one that needs wheels, has none.
    #[error("{of} has no wheels")]
    #[non_exhaustive]
    NoWheels {
        /// What lacks them.
        of: &'static str,
    },
    /// An anti-roll bar or a differential names a wheel that its vehicle lacks.
    #[error("there is no wheel {wheel}: the vehicle has {count}, which count from 0")]
    #[non_exhaustive]
    NoSuchWheel {
        /// The place that was given.
        wheel: u32,
        /// How many wheels there are.
        count: usize,
    },
    /// An anti-roll bar or a differential joins a wheel to itself.
    #[error("an anti-roll bar or a differential names wheel {wheel} twice")]
    #[non_exhaustive]
    RepeatedWheel {
        /// The wheel's place.
        wheel: u32,
    },
    /// A [`Curve`](crate::vehicle::Curve) has no points.
    #[error("{curve} has no points")]
    #[non_exhaustive]
    EmptyCurve {
        /// What the curve gives.
        curve: &'static str,
    },
    /// The first numbers of a [`Curve`](crate::vehicle::Curve)'s points do not rise.
    #[error("{curve} is not sorted: the first number of point {point}, counting from 0, must be above the one before")]
    #[non_exhaustive]
    UnsortedCurve {
        /// What the curve gives.
        curve: &'static str,
        /// The place of the first point that is out of order.
        point: usize,
    },

    /// Water fills a body's sensors, and this one has none.
    #[error("{body} has no sensor for the water to fill")]
    #[non_exhaustive]
    NoSensor {
        /// The body.
        body: BodyId,
    },
    /// The body has not been [given](crate::World::set_soft_body) particles.
    #[error("{body} is not a soft body with particles")]
    #[non_exhaustive]
    NoParticles {
        /// The body.
        body: BodyId,
    },
    /// A soft body lacks this particle.
    #[error("there is no particle {particle}: the soft body has {count}, which count from 0")]
    #[non_exhaustive]
    NoSuchParticle {
        /// The place that was given.
        particle: u32,
        /// How many there are.
        count: usize,
    },
    /// Only a particle that is pinned has a pin to move.
    #[error("particle {particle} is not pinned")]
    #[non_exhaustive]
    NotPinned {
        /// Its place.
        particle: u32,
    },
    /// Two particles of one edge, triangle or tetrahedron are in one place.
    #[error("the edge between particles {} and {} has no length: it must be at least 0.1 mm", particles[0], particles[1])]
    #[non_exhaustive]
    ShortEdge {
        /// Their places.
        particles: [u32; 2],
    },
    /// A surface that is to hold a pressure has a hole, or a triangle that faces the other way.
    #[error("a pressure needs a closed surface, but {}", match edge {
        Some([a, b]) => format!("the edge between particles {a} and {b} is open, or its triangles face opposite ways"),
        None => "this one encloses nothing".to_owned(),
    })]
    #[non_exhaustive]
    NotClosed {
        /// The first such edge, by its particles.
        edge: Option<[u32; 2]>,
    },

    /// No vector level has this name.
    #[error("no vector level is named {name:?}")]
    #[non_exhaustive]
    UnknownSimdLevel {
        /// The name that was given.
        name: String,
    },
    /// This processor lacks the vector instructions.
    #[error("this processor has no {level}")]
    #[non_exhaustive]
    SimdUnavailable {
        /// The level that was asked for.
        level: SimdLevel,
    },
    /// The threads could not be started.
    #[error("cannot start {threads} threads: {cause}")]
    #[non_exhaustive]
    Threads {
        /// How many were asked for.
        threads: usize,
        /// The system's reason.
        cause: String,
    },
    /// Another library has changed the calling thread's floating-point mode, so results would differ from a peer's.
    #[error("this thread's floating-point mode {fault}: restore the default mode, or call from another thread")]
    #[non_exhaustive]
    FloatMode {
        /// What the mode does.
        fault: &'static str,
    },
    /// A [game](crate::rollback::Game) has failed for a reason of its own. See [`Error::game`].
    #[error("{message}")]
    #[non_exhaustive]
    Game {
        /// That reason.
        message: String,
    },
    /// [Checked](crate::Resimulation::Checked) re-simulation has caught a bug in samestep.
    #[error("at tick {tick}, selective re-simulation and a full step disagree about {subject:?}: please report this")]
    #[non_exhaustive]
    Resimulation {
        /// The tick that the step would have led to.
        tick: crate::Tick,
        /// The first object that differs.
        subject: crate::Subject,
    },
}

impl Error {
    /// For a game's tick to fail with, as in `rules.check().map_err(Error::game)?`.
    pub fn game(reason: impl std::fmt::Display) -> Self {
        Self::Game { message: reason.to_string() }
    }

    pub(crate) fn damaged_snapshot(cause: &'static str) -> Self {
        Self::Damaged { what: "snapshot", cause }
    }

    pub(crate) fn damaged_shape(cause: &'static str) -> Self {
        Self::Damaged { what: "shape", cause }
    }
}

/// The unit vector along `direction`. One that is already of unit length keeps its bits.
pub(crate) fn check_direction(field: &'static str, direction: Vec3) -> Result<Vec3, Error> {
    let length = direction.length();
    check_range(field, length, crate::limits::LENGTH)?;
    Ok(if (length - 1.0).abs() <= 4.0 * f32::EPSILON { direction } else { direction / length }.flushed())
}

pub(crate) fn check_count(what: &'static str, found: usize, expected: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::WrongCount { what, found, expected }) }
}

/// Checks a number of a description, and leaves it as the state holds it.
pub(crate) fn admit(field: &'static str, value: &mut f32, range: RangeInclusive<f64>) -> Result<(), Error> {
    check_range(field, *value, range)?;
    *value = value.flushed();
    Ok(())
}

pub(crate) fn check_count_within(what: &'static str, found: usize, limit: usize) -> Result<(), Error> {
    if found <= limit { Ok(()) } else { Err(Error::TooMany { what, limit: limit as _ }) }
}

/// Refuses a vector with a component that is NaN or beyond `±limit`.
pub(crate) fn check_vector(field: &'static str, vector: Vec3, limit: f64) -> Result<(), Error> {
    vector.to_array().into_iter().try_for_each(|component| check_range(field, component, -limit..=limit))
}

/// Refuses NaN and numbers outside `range`. The `f32` nearest to a limit counts as that limit.
#[inline]
pub(crate) fn check_range(field: &'static str, value: impl Into<f64>, range: RangeInclusive<f64>) -> Result<(), Error> {
    let value = value.into();
    if range.contains(&value) { Ok(()) } else { check_outlier(field, value, *range.start(), *range.end()) }
}

#[cold]
fn check_outlier(field: &'static str, value: f64, min: f64, max: f64) -> Result<(), Error> {
    // `0.01_f32` is a little under 0.01. Whole numbers get no such allowance: they may be counts.
    if value.fract().abs() > 0.0 && [min, max].iter().any(|&limit| f64::from(limit as f32) == value) {
        return Ok(());
    }
    Err(Error::OutOfRange { field, value: as_typed(value), min: as_typed(min), max: as_typed(max) })
}

/// Turns a widened `f32` back into the decimal that was written, so that -0.1 is not shown as -0.10000000149011612.
fn as_typed(value: f64) -> f64 {
    let narrow = value as f32;
    let may_be_count = value.fract() == 0.0 && value.abs() <= (1_u64 << 32) as f64;
    if f64::from(narrow) == value && !may_be_count { narrow.to_string().parse().unwrap_or(value) } else { value }
}

/// A number as a person would write it: a count has no decimal point, and a huge or tiny one has an exponent.
fn shown(value: f64) -> String {
    let text = format!("{value:?}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_f32_nearest_to_a_limit_is_accepted_and_the_next_is_not() {
        for limit in [1e-3, 5e-4, 0.01, 0.1, std::f64::consts::PI] {
            let nearest = limit as f32;
            assert_eq!(check_range("x", nearest, limit..=limit), Ok(()));
            assert!(check_range("x", nearest.next_down(), limit..=limit).is_err());
            assert!(check_range("x", nearest.next_up(), limit..=limit).is_err());
        }
    }

    #[test]
    fn rounding_a_limit_admits_no_zero_count_or_infinity() {
        for value in [0.0, f64::INFINITY, f64::NAN] {
            assert!(check_range("x", value, f64::MIN_POSITIVE..=f64::MAX).is_err());
        }
        assert!(check_range("x", 4_294_967_296.0, 0.0..=u32::MAX.into()).is_err());
    }

    #[test]
    fn messages_show_numbers_as_they_were_typed() {
        let message = |value: f32| check_range("radius", value, 1e-3..=10.0).unwrap_err().to_string();
        assert_eq!(message(-0.1), "radius is -0.1, but must be from 0.001 to 10");
        assert_eq!(message(1e30), "radius is 1e30, but must be from 0.001 to 10");
        assert_eq!(message(f32::NAN), "radius is NaN, but must be from 0.001 to 10");
    }
}
