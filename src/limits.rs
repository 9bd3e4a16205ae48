//! The bounds on a world's inputs. Within them the state stays finite; outside them a call is refused.

use std::ops::RangeInclusive;

/// Each coordinate of a body, in metres. Within it a position is exact in an `f64`.
pub const WORLD: f64 = 2e6;
/// Speed, in m/s: above any bullet, and slow enough that a tick's travel keeps micrometres in an `f32`.
pub const SPEED: f32 = 5e3;
/// Angular speed, in rad/s: about 19,000 rpm, above any wheel or rotor that touches things.
pub const ANGULAR_SPEED: f32 = 2e3;
/// Each component of an impulse, a force or a torque, in SI units: enough to reverse the heaviest body at full speed.
pub const IMPULSE: f64 = 1e20;
/// Each component of gravity, in m/s².
pub const GRAVITY: f64 = 1e4;
/// Each coordinate of a collider in its body, in metres.
pub const COLLIDER_OFFSET: f64 = 1e5;
/// Colliders on one body.
pub const COLLIDERS: RangeInclusive<f64> = 1.0..=65_536.0;
/// A dynamic body's mass, in kg. The solver multiplies two inverse masses, which must stay a normal `f32`.
pub const MASS: RangeInclusive<f64> = 1e-9..=1e15;
/// Density in kg/m³, unless it is zero: from far under air's to far over any metal's.
pub const DENSITY: RangeInclusive<f64> = 1e-3..=1e9;
/// The coefficient of friction.
pub const FRICTION: RangeInclusive<f64> = 0.0..=100.0;
/// The coefficient of restitution. More than 1 would add energy without end.
pub const RESTITUTION: RangeInclusive<f64> = 0.0..=1.0;
/// Ticks per second.
pub const RATE: RangeInclusive<f64> = 1.0..=10_000.0;
/// Solver substeps in a tick.
pub const SUBSTEPS: RangeInclusive<f64> = 1.0..=64.0;
/// Ticks that a world keeps for re-simulation: as many as a timeline may predict.
pub const PRECEDENTS: RangeInclusive<f64> = 0.0..=1024.0;
/// Threads that one world may use.
pub const THREADS: RangeInclusive<f64> = 1.0..=256.0;
/// The length of a quaternion or a direction, which is normalised. Its square must stay a normal `f32`.
pub const LENGTH: RangeInclusive<f64> = 1e-6..=1e6;
/// A principal moment of inertia, in kg·m²: those of the least and the greatest mass at the least and greatest size.
pub const INERTIA: RangeInclusive<f64> = 1e-16..=1e25;
/// Rolling and spinning resistance, in metres.
pub const RESISTANCE: RangeInclusive<f64> = 0.0..=1e3;
/// Damping, in 1/s. At the top a body stops within a substep.
pub const DAMPING: RangeInclusive<f64> = 0.0..=1e6;
/// A body's share of gravity.
pub const GRAVITY_SCALE: RangeInclusive<f64> = -1e3..=1e3;
/// A body's name, in bytes. Every snapshot and every edit of the body carries it.
pub const NAME: RangeInclusive<f64> = 0.0..=1024.0;
/// The materials of one collider's triangles, which name them by a `u16`.
pub const MATERIALS: RangeInclusive<f64> = 1.0..=65_536.0;
/// How many times as easy to move a pair's rules make a body.
pub const MASS_SCALE: RangeInclusive<f64> = 0.0..=1e3;
/// The speed over which an impact is an event, in m/s. No impact is as fast as the top, which so switches hits off.
pub const HIT_SPEED: RangeInclusive<f64> = 0.01..=1e9;
/// The radius of an explosion, in metres.
pub const BLAST_RADIUS: RangeInclusive<f64> = 1e-3..=1e5;
/// Each coordinate of a joint's anchor in its body, in metres: across the whole world, for a static one.
pub const LEVER: f64 = 4.0 * WORLD;
/// A joint's limits, targets and length, in metres or radians.
pub const COORDINATE: RangeInclusive<f64> = -1e7..=1e7;
/// A force or a torque at which a joint slips, stalls or breaks. Infinity means never.
pub const STRENGTH: RangeInclusive<f64> = 0.0..=f64::INFINITY;
/// A spring's frequency, in hertz. One that is too stiff for the substeps acts as the stiffest that they can hold.
pub const FREQUENCY: RangeInclusive<f64> = 0.0..=1e6;
/// A spring's damping ratio.
pub const DAMPING_RATIO: RangeInclusive<f64> = 0.0..=1e3;
/// In 1/s²: about what the highest frequency gives.
pub const STIFFNESS_PER_MASS: RangeInclusive<f64> = 0.0..=1e13;
/// In 1/s: about what that gives with the highest damping ratio.
pub const DAMPING_PER_MASS: RangeInclusive<f64> = 0.0..=1e10;
/// A spring's stiffness and damping, in SI units: enough to hold the heaviest body.
pub const STIFFNESS: RangeInclusive<f64> = 0.0..=1e20;
/// Half the opening of a cone, in radians. Beyond the top, 175°, swing and twist lose their meaning.
pub const CONE: RangeInclusive<f64> = 1e-3..=3.055;
/// The ratio of gears or of a pulley, and a pinion's radius in metres.
pub const RATIO: RangeInclusive<f64> = 1e-4..=1e4;
/// The bones of a ragdoll. Building one compares each with the others.
pub const BONES: RangeInclusive<f64> = 1.0..=256.0;
/// A bone's torque, in N·m. At the greatest strength, its muscle is within [`STIFFNESS`].
pub const BONE_TORQUE: RangeInclusive<f64> = 0.0..=1e16;
/// A muscle's share of its bone's torque.
pub const MUSCLE_STRENGTH: RangeInclusive<f64> = 0.0..=100.0;
/// The time between two poses, in seconds.
pub const INTERVAL: RangeInclusive<f64> = 1e-6..=1e6;
/// A humanoid's height, in metres. At the bottom its forearms have a radius of 2 mm.
pub const HUMANOID_HEIGHT: RangeInclusive<f64> = 0.1..=100.0;
/// The bones of an animation skeleton: far above any rig's.
pub const SKELETON_BONES: RangeInclusive<f64> = 1.0..=65_536.0;
/// A character's radius and height, in metres.
pub const CHARACTER_SIZE: RangeInclusive<f64> = 0.01..=100.0;
/// Its slope limit, in radians. Beyond 85° a stride could climb a dozen times its own length.
pub const SLOPE: RangeInclusive<f64> = 0.0..=1.4836;
/// Its step height, in metres.
pub const STEP_HEIGHT: RangeInclusive<f64> = 0.0..=100.0;
/// The force with which it pushes, in N.
pub const PUSH_FORCE: RangeInclusive<f64> = 0.0..=1e12;
/// The time by which its jump may be late or early, in seconds. At any rate its ticks fit in a `u16`.
pub const GRACE: RangeInclusive<f64> = 0.0..=5.0;
/// The length of one of its moves, in metres.
pub const MOVE: RangeInclusive<f64> = 0.0..=1e3;
/// The wheels of one vehicle, and its anti-roll bars and differentials: above any road train's.
pub const WHEELS: usize = 64;
/// The points of a curve, which is searched from its start.
pub const CURVE_POINTS: usize = 64;
/// A wheel's radius, in metres.
pub const WHEEL_SIZE: RangeInclusive<f64> = 5e-3..=100.0;
/// Its width, in metres.
pub const WHEEL_WIDTH: RangeInclusive<f64> = 1e-3..=100.0;
/// The inertia of a wheel or an engine, in kg·m².
pub const ROTOR_INERTIA: RangeInclusive<f64> = 1e-11..=1e13;
/// A wheel's steering angle, in radians. At a right angle its tangent would be infinite.
pub const STEERING: RangeInclusive<f64> = -1.5..=1.5;
/// A wheel's part of the torque, which only counts against the others'.
pub const DRIVE_SHARE: RangeInclusive<f64> = 0.0..=1e6;
/// A suspension's travel, in metres.
pub const TRAVEL: RangeInclusive<f64> = 0.0..=100.0;
/// The frequency of a suspension or a rider, in hertz.
pub const VEHICLE_FREQUENCY: RangeInclusive<f64> = 0.0..=1e3;
/// A vehicle's torques and forces, and its bars' stiffness, in SI units.
pub const TORQUE: RangeInclusive<f64> = 0.0..=1e12;
/// An engine's speed, in rpm, and the first number of each point of a curve.
pub const RPM: RangeInclusive<f64> = 0.0..=1e6;
/// A gearbox's forward gears.
pub const GEARS: RangeInclusive<f64> = 1.0..=32.0;
/// The time that steering or changing gear takes, in seconds.
pub const DELAY: RangeInclusive<f64> = 0.0..=60.0;
/// A differential's bias ratio, from open to as good as locked.
pub const BIAS_RATIO: RangeInclusive<f64> = 1.0..=1e6;
/// How far a rider leans, in radians. Beyond 70° the wheels would take the ground for a wall.
pub const LEAN: RangeInclusive<f64> = 0.0..=1.22;
/// Each edge of a preset's chassis in metres, and its mass in kg. Within these all that follows is within its limits.
pub const PRESET_SIZE: RangeInclusive<f64> = 0.1..=100.0;
pub const PRESET_MASS: RangeInclusive<f64> = 0.01..=1e7;
/// A drag coefficient.
pub const DRAG: RangeInclusive<f64> = 0.0..=1e3;
/// The particles of one soft body: a cloth of 256 by 256, which takes a whole frame to step.
pub const PARTICLES: usize = 65_536;
/// Each list of its edges, triangles or tetrahedra: enough for a solid block of so many particles.
pub const SOFT_ELEMENTS: usize = 8 * PARTICLES;
/// Each coordinate of a particle at rest, in metres. There an `f32` has steps of a tenth of a millimetre.
pub const PARTICLE_PLACE: f64 = 1e3;
/// How far a particle may get from its frame's origin along each axis, in metres.
pub const SPREAD: f32 = 1e4;
/// The shortest edge, in metres.
pub const LEAST_EDGE: f32 = 1e-4;
/// A particle's radius, in metres. With none it could not tell the sides of a triangle apart.
pub const PARTICLE_RADIUS: RangeInclusive<f64> = 1e-3..=10.0;
/// A compliance, in SI units. At the top it holds nothing.
pub const COMPLIANCE: RangeInclusive<f64> = 0.0..=1e9;
/// The pressure in a soft body over the atmosphere's, in Pa.
pub const PRESSURE: RangeInclusive<f64> = 0.0..=1e8;
