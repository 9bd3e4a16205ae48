//! The tuned numbers of the physics, each with its reason. Changing one raises the simulation version.
//!
//! An algorithm's guards against rounding and the bounds of its loops stand beside it.

/// Shapes closer than this, in metres, have a contact even at rest, so that resting contacts do not flicker.
pub const SPECULATIVE_DISTANCE: f32 = 0.02;

/// Shapes closer than this, in metres, count as touching before they press on each other.
pub const SLOP: f32 = 0.005;

/// A manifold is reused until its bodies have moved this far against each other, in metres. It is under
/// [`SPECULATIVE_DISTANCE`], so a point that was left out cannot have come to touch meanwhile.
pub const RECYCLE_DISTANCE: f32 = 0.015;

/// The same limit as a share of the smaller body's inner radius, so that small bodies keep true levers.
pub const RECYCLE_SHARE: f32 = 0.05;

/// Turning counts this many times towards that limit: it tilts a kept normal, down which a ball would roll.
pub const RECYCLE_TURN_WEIGHT: f32 = 3.0;

/// Counted as movement on every tick, in metres, so that rounding cannot pile up in a manifold for ever.
pub const RECYCLE_AGEING: f32 = 1e-5;

/// A second face must be this much shallower, in metres, to replace the first as the contact's reference. Without a
/// preference, rounding would swap the two on every tick.
pub const FACE_PREFERENCE: f32 = 2e-4;

/// Two crossing edges give one point where a face gives four, so they must be shallower by more, in metres.
pub const EDGE_PREFERENCE: f32 = 1e-3;

/// Edges whose angle has a sine under this are parallel: their cross product is mostly rounding.
pub const PARALLEL_SINE: f32 = 0.005;

/// A capsule within this sine of lying along a segment rests on two points, since it would rock on one.
pub const LYING_SINE: f32 = 0.05;

/// Normals whose cosine is over this, about 2.5°, belong to one flat patch.
pub const SAME_PATCH_COSINE: f32 = 0.999;

/// Manifold points closer than this, in metres, are one point.
pub const SAME_POINT_DISTANCE: f32 = 2e-4;

/// A mesh that rises towards a body by more than this slope, from the point of contact, hides that point.
pub const HIDDEN_SLOPE: f32 = 0.002;

/// Directions whose cosine is under this, 60°, are too far apart for one to stand in for the other's face.
pub const BEND_COSINE: f32 = 0.5;

/// Normals whose cosine is under this, about 155°, belong to the two faces of one sheet or thin wall.
pub const OPPOSED_COSINE: f32 = -0.9;

/// A triangle holds up a plate until the plate's underside is this far behind it, in metres. The centre of a thin one
/// can pass the triangle in a hard landing, and would otherwise count as coming from behind.
pub const SINKING_DEPTH: f32 = 0.04;

/// The most that a centre may sink, as a share of the body's size, so that small things can still pass from behind.
pub const SINKING_SHARE: f32 = 0.02;

/// A triangle reaches over a flat edge by this share of a round body's size. An edge that is convex by half a degree
/// leaves a wedge between its two faces, into which the body's line of contact would otherwise drop.
pub const FLAT_SEAM_SHARE: f32 = 0.0025;

/// From a corner further than this, in metres, the rounding of a triangle's normal would lift its plane by over 5 µm.
pub const FAR_CORNER: f64 = 64.0;

/// A cap that is tilted by a sine under this lies flat, and keeps the same points of its rim, which warm starts need.
pub const FLAT_CAP_SINE: f32 = 0.01;

/// A wide cap lies flat only while its rim drops by less than this, in metres. Its lowest point is then within
/// [`FACE_PREFERENCE`] of one of the eight that are kept.
pub const FLAT_CAP_DROP: f32 = 0.002;

/// A new manifold takes over the impulses of an old one if their normals have at least this cosine, about 25°.
pub const WARM_START_COSINE: f32 = 0.9;

/// A new point takes over the impulse of an old one within this share of the smaller body's reach.
pub const WARM_START_SHARE: f32 = 0.3;

/// The stiffness of a contact between dynamic bodies, in hertz. Against others it is twice this, so that a load does
/// not press a body into the ground.
pub const CONTACT_HERTZ: f32 = 30.0;

/// The most that [`CONTACT_HERTZ`] may be, in cycles per substep. Stiffer springs than this jitter.
pub const CONTACT_CYCLES_PER_SUBSTEP: f32 = 0.125;

/// Contacts are heavily overdamped, so that removing an overlap does not bounce.
pub const CONTACT_DAMPING_RATIO: f32 = 10.0;

/// Overlap is removed no faster than this, in m/s.
pub const PUSH_OUT_SPEED: f32 = 3.0;

/// However soft a contact is, an overlap deepens no faster than this, in m/s.
pub const SINKING_SPEED: f32 = 0.25;

/// A gap that is wider than this at the end of a tick, in metres, has not closed. It does not slow the body for the
/// next tick, whose own normal may show that it never will.
pub const CLOSED_GAP: f32 = 5e-4;

/// Along any direction a pair counts as at least this share as easy to move as along its freest axis.
pub const LEAST_MOBILITY: f32 = 0.01;

/// A grain is lost when it is this near to standing on the surface, as the sine of its angle to the normal.
pub const LOST_GRAIN_SINE: f32 = 0.05;

/// Impacts slower than this, in m/s, do not bounce, so that bouncy bodies come to rest.
pub const BOUNCE_SPEED: f32 = 1.0;

/// Sweeps over the points of a bounce, which has no later pass to even it out.
pub const BOUNCE_SWEEPS: usize = 6;

/// A body rests while none of its points is faster than this, in m/s.
pub const SLEEP_SPEED: f32 = 0.05;

/// An island sleeps when all of its bodies have rested this long, in seconds.
pub const SLEEP_TIME: f32 = 0.5;

/// Moments of inertia that differ by less than this share are equal but for rounding, and the body does not precess.
pub const EVEN_INERTIA_SHARE: f32 = 1e-4;

/// A sweep stops this far short of an impact, in metres, so that the next one starts clear. The least is above what
/// rounding a fraction of the fastest travel loses.
pub const IMPACT_GAP: std::ops::RangeInclusive<f64> = 2e-5..=2.5e-4;

/// Within [`IMPACT_GAP`], the gap is this share of the skin that the sweep took off the shapes.
pub const IMPACT_GAP_SHARE: f64 = 0.05;

/// A slow body whose speed grows faster than this, in m/s², is gaining speed. It is gravity on a slope of 0.01°.
pub const GAINING_ACCELERATION: f32 = 0.002;

/// Contacts stiffen as a body's inner radius falls under this, in metres, up to the stiffness against scenery. A soft
/// contact sags equally far at any size, and a die would notice what a crate does not.
pub const SMALL_BODY_RADIUS: f32 = 0.1;

/// A pair is swept if it moves by more than this share of its thinner dynamic collider's inner radius in a tick.
/// Under that, the normal at the start of the tick is close to the normal of the impact.
pub const FAST_SHARE: f32 = 0.5;

/// A body whose path strays from its free path by this share of its inner radius is swept again after the solve.
pub const STRAYING_SHARE: f32 = 0.25;

/// What has at least this share of a fast body's mass turns it aside, and so hides what lies beyond.
pub const BLOCKING_MASS_SHARE: f32 = 0.5;

/// A contact that closes slower than this, in m/s, is a resting or sliding one, and hides nothing.
pub const IMPACT_SPEED: f32 = 1.0;

/// A centroid is stopped this share of its collider's inner radius short of scenery, clear of any rounding.
pub const CENTROID_CLEARANCE_SHARE: f32 = 0.2;

/// How often paths that cross are cut short and swept again. The last round is against scenery alone.
pub const SWEEP_ROUNDS: usize = 4;

/// A point that is less than this above a neighbouring face, in metres, is on a seam and not on a step.
pub const SEAM_HEIGHT: f32 = 0.001;

/// A contact that closes slower than this, in m/s, cannot trip a body, and is not tested for being on a seam.
pub const SEAM_SPEED: f32 = 0.005;

/// Normals whose cosine is over this, about 0.08°, are the same.
pub const SAME_NORMAL_COSINE: f32 = 0.999_999;

/// A face that is within this cosine, 45°, of the one that a body is on is a ramp and not the side of a tile.
pub const RAMP_COSINE: f32 = 0.7;

/// A body with more face contacts than this is judged by as many of their planes. Each suspect is tried against each,
/// so a hull that lies on thousands of tiles would otherwise cost their square.
pub const MOST_SEAM_PLANES: usize = 64;

/// A one-way surface pushes along normals whose cosine with its direction is over this: within 60°.
pub const ONE_WAY_COSINE: f32 = 0.5;

/// What a sensor's sweep takes off the shapes, in metres, so that a body which slides along its face does not enter.
pub const SENSOR_SKIN: f32 = 0.001;

/// A lock or a hard limit takes back this share of its error in each substep. More rings in a long chain.
pub const JOINT_RETURN_SHARE: f32 = 0.3;

/// It is solved to this share in each substep, and gives way by the rest. That lets joints which disagree, as in a
/// loop, settle on a load in place of building it up for ever.
pub const JOINT_MASS_SCALE: f32 = 0.95;

/// An error of more than this, in metres or radians, is taken back no faster, so that a teleport is no catapult.
pub const WIDEST_JOINT_ERROR: f32 = 0.5;

/// A joint that is past a hard limit comes back at no more than this, in m/s or rad/s.
pub const LIMIT_RETURN_SPEED: f32 = 2.0;

/// That speed grows by this share of what the limit's load adds in a substep. A whirling rope needs a half, and at a
/// whole the push would feed itself.
pub const LIMIT_LOAD_SHARE: f32 = 0.75;

/// This share of a joint row's greatest possible response is added to its real one, which is otherwise lost in
/// rounding where rows say nearly the same.
pub const JOINT_REGULARITY: f32 = 5e-7;

/// A row with less than this share is one that the bodies' locks already hold, and is left out.
pub const IMMOBILE_SHARE: f32 = 1e-10;

/// The stiffest spring that sweeps keep stable beside other joints, as `h² k / m`: 47 Hz at 240 substeps a second.
pub const STIFFEST_LOOSE_SPRING: f32 = 1.5;

/// A tree of joints is braced if one of its bodies carries this many times its own mass. A free ragdoll's carry less.
pub const BRACED_BURDEN: f32 = 4.0;

/// A tree is also braced if some anchor moves this many times more easily by turning its body than by pushing it. Loose
/// joints at such levers gain energy. An anchor at the end of a rod has 6.
pub const LONG_LEVER: f32 = 50.0;

/// A position motor that gives all it can keeps its bodies awake as one of this speed would, in m/s or rad/s. So a weak
/// one does not sleep where it turns round, and one that is blocked does.
pub const STRAINING_SPEED: f32 = 0.002;

/// Behind a soft cone is a hard one of this half angle, since twist loses its meaning at half a turn of swing.
pub const WIDEST_SOFT_CONE: f32 = 2.6;

/// An axis that keeps within this, in radians, is the play of a universal joint, whose other two go round freely.
pub const UNIVERSAL_PLAY: f32 = 1.4;

/// A load counts this many times on a joint that resists bending, since its lever grows with it.
pub const BENDING_BURDEN: f32 = 3.0;

/// With more loops than this for each body, joints are a net. A tree through it would only stiffen some threads.
pub const BRACED_LOOP_SHARE: f32 = 0.25;

/// As [`JOINT_RETURN_SHARE`], in a braced tree, which cannot ring.
pub const BRACED_RETURN_SHARE: f32 = 0.8;

/// As [`JOINT_MASS_SCALE`], for the limits of a braced tree and the sweep that comes before its solve.
pub const BRACED_MASS_SCALE: f32 = 0.99999;

/// As [`STIFFEST_LOOSE_SPRING`], in a braced tree. It is then as stiff as a lock.
pub const STIFFEST_BRACED_SPRING: f32 = 1e6;

/// A braced lock gives way by this many times its [rounding](JOINT_REGULARITY), which elimination piles up.
pub const BRACED_GIVE: f32 = 2.0;

/// How often a braced tree is solved before its laws are within their bounds. The last round has only its locks.
pub const BRACED_ROUNDS: usize = 4;

/// The most that one joint's tension may swing its body back within a substep, as `h² k / I`. The sum over a body's
/// joints is unstable from 4.
pub const STEADY_TENSION: f32 = 0.1;

/// No bone of a ragdoll has more than this many times its neighbour's mass. Sweeps converge slowly beyond it.
pub const BONE_MASS_RATIO: f32 = 4.0;

/// By default a bone's torque is this many times what holds it out level, which is about what people have.
pub const BONE_TORQUE_MARGIN: f32 = 5.0;

/// A muscle pulls its hardest when it is this far from its target, in radians. A limb that is held out then sags 1°.
pub const MUSCLE_GIVE: f32 = 0.1;

/// The gap that a character keeps from all that it touches, in metres. It must be under the
/// [speculative distance](SPECULATIVE_DISTANCE), so that a character wakes what it leans on.
pub const CHARACTER_GAP: f32 = 0.01;

/// The gap of a small character, as a share of its radius.
pub const CHARACTER_GAP_SHARE: f32 = 1.0 / 30.0;

/// The share of its gap that a character may go into without a hit. A seam or a bump under that is not felt.
pub const CHARACTER_PLAY_SHARE: f64 = 0.05;

/// A character gets out of an overlap only by a way of at most this many times its depth. A sharper wedge would shoot
/// it out like a pip, and squeezes it instead.
pub const WEDGE_GAIN: f64 = 4.0;

/// A character whose up turns by less than this, as a cosine, stays on its ground.
pub const KEPT_UP_COSINE: f32 = 0.7;

/// A character steps onto a dynamic body that has at least this share of its own mass, and kicks a lighter one.
pub const TRODDEN_MASS_SHARE: f32 = 0.1;

/// The most that a character's weight presses on each kilogram of its ground, in N. At this a pebble sinks by 7 mm.
pub const HEAVIEST_TREAD: f64 = 1000.0;

/// A wheel's cast starts this many radii above the top of its travel, so that it still finds ground that has passed its
/// hard stop.
pub const WHEEL_HEADROOM: f32 = 0.5;

/// A surface whose normal has a cosine under this with the suspension, about 73°, is a wall to a wheel. A spring's
/// leverage grows without end towards a right angle.
pub const WHEEL_WALL_COSINE: f32 = 0.3;

/// A wheel that a face is to raise or lower by more than this share of its radius in a tick is cast again where it will
/// be, since the face may end before that.
pub const FACE_RISE_SHARE: f32 = 0.1;

/// The same for an edge, round which a wheel's way curves at once.
pub const EDGE_RISE_SHARE: f32 = 0.002;

/// A kerb strikes a damper or a hard stop no faster than this, in m/s. A real tyre squashes, and a real damper blows
/// off.
pub const KERB_SPEED: f32 = 0.5;

/// A light body that slides or rolls on its support faster than this, in m/s, is not pinned by a wheel, but pushed.
pub const PINNING_SPEED: f32 = 0.1;

/// A rider resists turning faster than the steering asks with this many times the weight, at the length of the
/// wheelbase, for each radian of slip. That is about what the rear tyre itself has.
pub const RIDER_STEADYING: f32 = 4.0;

/// Slip counts against at least this speed, in m/s, and a slower vehicle may change its direction.
pub const CRAWL_SPEED: f32 = 1.0;

/// Anti-lock brakes use this share of the tyre's grip.
pub const ANTI_LOCK_SHARE: f32 = 0.9;

/// A wheel's rolling resistance is at least that of its share of the chassis under this gravity, in m/s².
pub const BEARING_ACCELERATION: f32 = 2.0;

/// The clutch is fully in at this share of the way from idle to the greatest speed, where an engine has its torque.
pub const CLUTCH_BITE_SHARE: f32 = 0.25;

/// The limiter shuts the throttle over this last share of that way. A sharper one makes the wheels chatter.
pub const LIMITER_SHARE: f32 = 0.05;

/// A body with less than this share of a chassis's mass is light: its own contacts would sag under the wheels.
pub const LIGHT_GROUND_SHARE: f32 = 0.05;

/// A contact holds up a light body if its normal has a cosine over this with the load, about 75°.
pub const HOLDING_COSINE: f32 = 0.25;

/// The most that a wheel presses on each kilogram of a light body that it pins, in N. At this a plank sinks by 0.2 mm.
pub const HEAVIEST_WHEEL_TREAD: f32 = 25.0;

/// A pinned body that can give way, as a seesaw does, is pressed down at this speed, in m/s.
pub const TRODDEN_SPEED: f32 = 1.0;

/// A rider's aim follows the turn with a lag of this many periods of the balance. Leaning turns the vehicle, and with
/// less lag that would feed itself.
pub const LEAN_LAG: f32 = 0.3;

/// A rider gives up this far beyond the greatest lean, in radians.
pub const FALLEN_LEAN: f32 = 0.35;

/// Drag is that of this much more than the real speed, in m/s, so that what drifts comes to rest in the end.
pub const CREEPING_SPEED: f32 = 0.5;

/// Bobbing is damped by its stiffness times this many `√(size / g)`. A raft of half the water's density then has a
/// damping ratio of 0.3, and nothing light can be thrown out.
pub const WAVE_DAMPING: f32 = 0.2;

/// In kg/m³, and in Pa.
pub const AIR_DENSITY: f32 = 1.2;
pub const ATMOSPHERE: f32 = 101_325.0;

/// Air drags along a surface with this share of what it does across, so that a flag flies.
pub const SKIN_DRAG_SHARE: f32 = 0.03;

/// By default a particle would swing on one diagonal at this rate, in rad/s. A stiffer weave creases like paper.
pub const SHEAR_FREQUENCY: f32 = 100.0;

/// A particle leaves an overlap no faster than this, in m/s.
pub const PARTICLE_PUSH_OUT_SPEED: f32 = 1.0;

/// A plane is behind a particle if it faces a push to within this cosine, 60°.
pub const BACKING_COSINE: f32 = 0.5;

/// The share of its overlap by which a body rises in a tick, off particles that it has pressed against the ground.
pub const RISING_SHARE: f32 = 0.2;

/// A particle may go this much further in a tick than the fastest of its body was going to, in metres.
pub const PARTICLE_LEEWAY: f32 = 0.25;

/// Particles whose planes' normals have a cosine over this, about 25°, rest on one side of a body.
pub const SAME_SIDE_COSINE: f32 = 0.9;

/// A face whose sides have grown by this factor gives no more, nor one that is this much further from a pin.
pub const TAUT_STRETCH: f32 = 1.5;

/// A body carries the faces in its way while the stretch that this could add is under this share of its energy.
pub const CARRYING_SHARE: f32 = 0.1;

/// Of its way to the face that catches it, a body goes this share, so that it ends clear of that face.
pub const CATCHING_SHARE: f32 = 0.8;

/// The share of a tick that a soft body goes on, however early its catch. With none, it would never spring back.
pub const LEAST_PROGRESS: f32 = 0.125;

/// A soft body that touches more than this many times its own mass takes smaller steps, and so is stiffer in
/// proportion.
pub const EASY_LOAD: f32 = 2.0;

/// It takes at most this many times as many.
pub const MOST_HASTE: f32 = 3.0;

/// A soft body rests though a few particles tremble on a corner at up to this many times [`SLEEP_SPEED`], if the mean
/// of all their squared speeds is as many times under its square.
pub const TREMBLING: f32 = 4.0;

/// This share of a soft body's damping slows its spin while it touches something, as being kneaded slows a real ball.
pub const ROLLING_DAMPING_SHARE: f32 = 0.2;
