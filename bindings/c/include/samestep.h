/* The C interface of samestep, a deterministic 3D physics engine for rollback netcode. docs/c.md is its manual.
 *
 * - Units are metres, kilograms, seconds and radians. y is up, and the axes are right-handed.
 * - A call that can fail returns a status. A failure changes nothing, and `sst_last_error` names the cause.
 * - A struct that starts with `size` can grow. Pass it to its init function, or to `sst_output_init` if it has none.
 * - A list goes to the caller's buffer of `capacity` items. `count` receives how many there are, whether or not they
 *   fit, and a null buffer asks for only that. A `stride` is the `sizeof` of an item unless it says otherwise. The
 *   count of a text includes its zero.
 * - Nothing is kept of what a pointer points to, except a callback's `user`. Strings are UTF-8.
 * - Any number of threads may read an object, or one may change it. Any other call gets `SST_BUSY`.
 * - A callback must return: it must not throw or `longjmp`.
 *
 * This file is generated. Licensed under MIT or Apache-2.0, at your option. */

#ifndef SAMESTEP_H
#define SAMESTEP_H

#include <stddef.h>
#include <stdint.h>

// The version of this header. It rises whenever something is added, and nothing is ever changed or taken away.
#define SST_INTERFACE_VERSION 1

// The most bytes in a game's state, in an input or in an event.
#define SST_MAX_GAME_BYTES 67108864

// In place of an id or a key: there is none.
#define SST_NONE UINT64_MAX

// What came of a call. After any but `SST_OK`, `sst_last_error` says more. Later versions may add to these.
enum SstStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It was done.
    SST_OK = 0,
    // A pointer that is needed is null.
    SST_NULL_POINTER = 1,
    // An enum, a flag, a size, a stride, a string or a handle is not one.
    SST_BAD_ARGUMENT = 2,
    // The buffer is too small. The count says how much is needed.
    SST_BUFFER_TOO_SMALL = 3,
    // The object is in use, by another thread or by the call whose callback this is.
    SST_BUSY = 4,
    // The library has a bug. What the call was changing is now poisoned.
    SST_PANICKED = 5,
    // The object was being changed in a panic, and can only be freed.
    SST_POISONED = 6,
    // This thread flushes subnormal numbers or does not round to nearest. See `sst_float_mode_enter`.
    SST_FLOAT_MODE = 7,
    // The body was removed, or never spawned.
    SST_NO_SUCH_BODY = 8,
    // The collider was removed, or never added.
    SST_NO_SUCH_COLLIDER = 9,
    // The joint was removed, or never added.
    SST_NO_SUCH_JOINT = 10,
    // The tick is not in the timeline's window or in the recording, or is not confirmed.
    SST_NO_SUCH_TICK = 11,
    // Another body or joint has the key.
    SST_KEY_IN_USE = 12,
    // A number, a count or a position is outside its limits.
    SST_OUT_OF_RANGE = 13,
    // The body, shape or joint is of a kind for which this means nothing.
    SST_WRONG_KIND = 14,
    // The character has no room to grow.
    SST_NO_ROOM = 15,
    // The body has stopped at the edge of the world.
    SST_FROZEN = 16,
    // The engine refused for another reason.
    SST_REFUSED = 17,
    // A file or some bytes are damaged, of another kind, or from a newer version.
    SST_BAD_DATA = 18,
    // Reading or writing failed.
    SST_IO = 19,
    // A peer has another version, level or setting.
    SST_MISMATCH = 20,
    // Two runs that should have the same bits do not.
    SST_DESYNC = 21,
    // A callback failed, or a game's did not step exactly once.
    SST_CALLBACK_FAILED = 22,
    // This machine cannot do it.
    SST_UNSUPPORTED = 23,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstStatus SstStatus;
#else
typedef uint32_t SstStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What moves a body.
enum SstBodyKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing but a teleport.
    SST_BODY_KIND_STATIC = 0,
    // The velocity or the target that the game gives it.
    SST_BODY_KIND_KINEMATIC = 1,
    // Gravity, contacts, forces and impulses.
    SST_BODY_KIND_DYNAMIC = 2,
    // Its controller. Its first collider is its capsule, and its origin is at its feet.
    SST_BODY_KIND_CHARACTER = 3,
    // The particles that `sst_set_soft_body` gives it.
    SST_BODY_KIND_SOFT = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstBodyKind SstBodyKind;
#else
typedef uint32_t SstBodyKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How two materials' coefficients make the pair's. If they ask for different ways, the later in this list wins.
enum SstCombine
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It does not ask. Friction then takes the geometric mean, and restitution the larger.
    SST_COMBINE_DEFAULT = 0,
    SST_COMBINE_GEOMETRIC_MEAN = 1,
    SST_COMBINE_AVERAGE = 2,
    SST_COMBINE_MIN = 3,
    SST_COMBINE_MULTIPLY = 4,
    SST_COMBINE_MAX = 5,
    // The smaller, as in glTF, where that wins over the two before it.
    SST_COMBINE_OVERRIDING_MIN = 6,
    // The average, as in glTF, where that wins over all.
    SST_COMBINE_OVERRIDING_AVERAGE = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstCombine SstCombine;
#else
typedef uint32_t SstCombine;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of six degrees of freedom. For a joint, x is its axis and y its normal.
enum SstDof
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A slider's travel, or the stretch of a distance joint or a pulley.
    SST_DOF_X = 0,
    // A wheel's suspension.
    SST_DOF_Y = 1,
    SST_DOF_Z = 2,
    // A hinge's angle, a twist, or a wheel's spin.
    SST_DOF_ABOUT_X = 3,
    // A wheel's steering.
    SST_DOF_ABOUT_Y = 4,
    SST_DOF_ABOUT_Z = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstDof SstDof;
#else
typedef uint32_t SstDof;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a motor aims for.
enum SstMotorKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SST_MOTOR_KIND_NONE = 0,
    // Its speed.
    SST_MOTOR_KIND_VELOCITY = 1,
    // Its target, which moves at its speed.
    SST_MOTOR_KIND_POSITION = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstMotorKind SstMotorKind;
#else
typedef uint32_t SstMotorKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a spring is given.
enum SstSpringKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // There is none. A motor or a drive then has the default spring.
    SST_SPRING_KIND_NONE = 0,
    // In hertz and a damping ratio, whatever the bodies weigh.
    SST_SPRING_KIND_FREQUENCY = 1,
    // In force for each unit of displacement, and for each unit of speed.
    SST_SPRING_KIND_STIFFNESS = 2,
    // In acceleration for each of those units, whatever the bodies weigh.
    SST_SPRING_KIND_ACCELERATION = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstSpringKind SstSpringKind;
#else
typedef uint32_t SstSpringKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What holds a particle.
enum SstPinKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SST_PIN_KIND_FREE = 0,
    SST_PIN_KIND_WORLD = 1,
    // A rigid body or a character. A dynamic one feels the pull.
    SST_PIN_KIND_BODY = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstPinKind SstPinKind;
#else
typedef uint32_t SstPinKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a joint does.
enum SstJointKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SST_JOINT_KIND_BALL = 1,
    SST_JOINT_KIND_DISTANCE = 2,
    SST_JOINT_KIND_HINGE = 3,
    SST_JOINT_KIND_SLIDER = 4,
    SST_JOINT_KIND_FIXED = 5,
    SST_JOINT_KIND_CONE_TWIST = 6,
    SST_JOINT_KIND_POSE_MOTOR = 7,
    SST_JOINT_KIND_WHEEL = 8,
    SST_JOINT_KIND_PARALLEL = 9,
    SST_JOINT_KIND_SIX_DOF = 10,
    SST_JOINT_KIND_GEAR = 11,
    SST_JOINT_KIND_RACK_AND_PINION = 12,
    SST_JOINT_KIND_PULLEY = 13,
    SST_JOINT_KIND_GRAB = 14,
    SST_JOINT_KIND_NO_COLLISION = 15,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstJointKind SstJointKind;
#else
typedef uint32_t SstJointKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a probe moves.
enum SstReach
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It stands still, and finds what it overlaps.
    SST_REACH_HERE = 0,
    // It moves along its `direction`, up to its `distance`.
    SST_REACH_ALONG = 1,
    // It moves in a straight line to its `end`.
    SST_REACH_TO = 2,
    // It stands still, and finds the closest points of colliders within its `distance`.
    SST_REACH_WITHIN = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstReach SstReach;
#else
typedef uint32_t SstReach;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which bodies to list. They come in the order of their ids.
enum SstBodies
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SST_BODIES_ALL = 0,
    // Those whose poses may differ from those before the last step: what a renderer must update.
    SST_BODIES_MOVED = 1,
    // Those that are awake, or that a command has changed.
    SST_BODIES_AWAKE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstBodies SstBodies;
#else
typedef uint32_t SstBodies;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What is under a character.
enum SstFooting
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Ground within its slope limit, or the edge of a step.
    SST_FOOTING_GROUNDED = 0,
    // Only ground that is too steep, down which it slides.
    SST_FOOTING_STEEP = 1,
    SST_FOOTING_AIRBORNE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstFooting SstFooting;
#else
typedef uint32_t SstFooting;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A side on which a character touches something.
enum SstSide
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // What it stands on or slides down.
    SST_SIDE_GROUND = 0,
    // The last thing that it ran into.
    SST_SIDE_WALL = 1,
    // What it bumped its head on.
    SST_SIDE_CEILING = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstSide SstSide;
#else
typedef uint32_t SstSide;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What to draw.
enum SstDebugLayer
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The outline of each collider that is switched on.
    SST_DEBUG_LAYER_SHAPES = 0,
    // Each body's bounding box.
    SST_DEBUG_LAYER_BOXES = 1,
    // The normal at each point of the awake contacts.
    SST_DEBUG_LAYER_CONTACTS = 2,
    // The axes of each dynamic body, at its centre of mass.
    SST_DEBUG_LAYER_CENTRES = 3,
    // The frames and limits of each joint.
    SST_DEBUG_LAYER_JOINTS = 4,
    // The rim and the travel of each wheel.
    SST_DEBUG_LAYER_WHEELS = 5,
    // The edges of each soft body.
    SST_DEBUG_LAYER_SOFT_BODIES = 6,
    // The surface of the water in each sensor.
    SST_DEBUG_LAYER_WATER = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstDebugLayer SstDebugLayer;
#else
typedef uint32_t SstDebugLayer;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What has happened. Later versions may add kinds, so skip those that you do not know.
enum SstEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The body of `a` was removed before the step.
    SST_EVENT_KIND_REMOVED = 0,
    // It was spawned before the step.
    SST_EVENT_KIND_SPAWNED = 1,
    // It has woken.
    SST_EVENT_KIND_WAKE = 2,
    // `a` and `b` have parted, or one of them is gone.
    SST_EVENT_KIND_END = 3,
    // They have begun to touch.
    SST_EVENT_KIND_BEGIN = 4,
    // They have struck each other faster than the hit speed.
    SST_EVENT_KIND_HIT = 5,
    // `b` has left the sensor `a`, or one of them is gone.
    SST_EVENT_KIND_EXIT = 6,
    // `b` has entered the sensor `a`.
    SST_EVENT_KIND_ENTER = 7,
    // The body of `a` has fallen asleep.
    SST_EVENT_KIND_SLEEP = 8,
    // It has reached the edge of the world.
    SST_EVENT_KIND_FROZEN = 9,
    // The `joint` has broken.
    SST_EVENT_KIND_BROKEN = 10,
    // The game emitted it. See `sst_timeline_event_data`.
    SST_EVENT_KIND_GAME = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstEventKind SstEventKind;
#else
typedef uint32_t SstEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How sure an event is. A timeline delivers each once as predicted, and later once as confirmed or as cancelled.
enum SstCertainty
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It is from `sst_events`, which does not say.
    SST_CERTAINTY_UNKNOWN = 0,
    // It has just been seen for the first time: start its sound.
    SST_CERTAINTY_PREDICTED = 1,
    // It happened, on every peer: award the trophy.
    SST_CERTAINTY_CONFIRMED = 2,
    // It did not happen: fade its sound out.
    SST_CERTAINTY_CANCELLED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstCertainty SstCertainty;
#else
typedef uint32_t SstCertainty;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Something that each particle has.
enum SstParticleData
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // From the body's position, along the world's axes: ready to draw with that translation alone.
    SST_PARTICLE_DATA_OFFSETS = 0,
    // Of unit length, or zero for a particle that is in no triangle.
    SST_PARTICLE_DATA_NORMALS = 1,
    // In m/s.
    SST_PARTICLE_DATA_VELOCITIES = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstParticleData SstParticleData;
#else
typedef uint32_t SstParticleData;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How much a recording holds about each tick. Any level can be played, and a higher one tells more about a desync.
enum SstDetail
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Enough to tell the tick.
    SST_DETAIL_HASHES = 0,
    // Enough to tell the bodies.
    SST_DETAIL_BODIES = 1,
    // Enough to tell the fields.
    SST_DETAIL_STATES = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstDetail SstDetail;
#else
typedef uint32_t SstDetail;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a world simulates a tick that it has simulated before. Every way gives the same bits.
enum SstResimulation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Like any other tick.
    SST_RESIMULATION_FULL = 0,
    // Only the bodies that differ from the earlier run, and those that they reach.
    SST_RESIMULATION_SELECTIVE = 1,
    // Both ways, with `SST_DESYNC` unless they agree.
    SST_RESIMULATION_CHECKED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstResimulation SstResimulation;
#else
typedef uint32_t SstResimulation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a shape is, for drawing it.
enum SstShapeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SST_SHAPE_KIND_EMPTY = 0,
    SST_SHAPE_KIND_SPHERE = 1,
    SST_SHAPE_KIND_BOX = 2,
    // It may be tapered.
    SST_SHAPE_KIND_CAPSULE = 3,
    // It may be tapered, as far as a cone.
    SST_SHAPE_KIND_CYLINDER = 4,
    // A hull, a mesh or a heightfield. See `sst_shape_triangles`.
    SST_SHAPE_KIND_TRIANGLES = 5,
    SST_SHAPE_KIND_PLANE = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstShapeKind SstShapeKind;
#else
typedef uint32_t SstShapeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kind of object in which two states differ.
enum SstSubject
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The tick, the id counters and the settings.
    SST_SUBJECT_WORLD = 0,
    // The body of `a`, without its colliders.
    SST_SUBJECT_BODY = 1,
    // The collider `a`.
    SST_SUBJECT_COLLIDER = 2,
    // A manifold of `a` and `b`.
    SST_SUBJECT_CONTACT = 3,
    // The rule for the bodies of `a` and `b`.
    SST_SUBJECT_RULE = 4,
    // The sensor `a`, and `b` within it.
    SST_SUBJECT_OVERLAP = 5,
    // What the last step left to be read, such as its events.
    SST_SUBJECT_LAST_STEP = 6,
    // The `joint`.
    SST_SUBJECT_JOINT = 7,
    // What the body of `a` has as a character.
    SST_SUBJECT_CHARACTER = 8,
    // What it has as a vehicle.
    SST_SUBJECT_VEHICLE = 9,
    // The water that it holds, or the wave that it is in.
    SST_SUBJECT_WATER = 10,
    // Its particles and pins.
    SST_SUBJECT_SOFT_BODY = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstSubject SstSubject;
#else
typedef uint32_t SstSubject;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of a soft body's lists of particles, by their places.
enum SstSoftList
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Pairs that keep their distance.
    SST_SOFT_LIST_EDGES = 0,
    // Pairs that keep it more loosely, across a cloth's weave.
    SST_SOFT_LIST_DIAGONALS = 1,
    // Threes that make its surface, counter-clockwise as seen from outside.
    SST_SOFT_LIST_TRIANGLES = 2,
    // Fours that keep their volume.
    SST_SOFT_LIST_TETRAHEDRA = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstSoftList SstSoftList;
#else
typedef uint32_t SstSoftList;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of a vehicle's curves.
enum SstCurve
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The engine's at full throttle, in N m by rpm. It belongs to no wheel.
    SST_CURVE_TORQUE = 0,
    // A tyre's grip by slip ratio.
    SST_CURVE_ALONG = 1,
    // A tyre's grip by slip angle, in radians.
    SST_CURVE_ACROSS = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstCurve SstCurve;
#else
typedef uint32_t SstCurve;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a wheel finds the ground with.
enum SstWheelCast
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The cheapest. It drops into any crack.
    SST_WHEEL_CAST_RAY = 0,
    SST_WHEEL_CAST_SPHERE = 1,
    // Its own shape, which is the default.
    SST_WHEEL_CAST_CYLINDER = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstWheelCast SstWheelCast;
#else
typedef uint32_t SstWheelCast;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A vehicle that is ready to use.
enum SstVehiclePreset
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Four driven wheels, anti-roll bars and anti-lock brakes.
    SST_VEHICLE_PRESET_CAR = 0,
    // Two tracks of six wheels.
    SST_VEHICLE_PRESET_TANK = 1,
    // Two wheels. It balances by itself.
    SST_VEHICLE_PRESET_MOTORCYCLE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstVehiclePreset SstVehiclePreset;
#else
typedef uint32_t SstVehiclePreset;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which wheels the engine turns.
enum SstDrivenWheels
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SST_DRIVEN_WHEELS_FRONT = 0,
    SST_DRIVEN_WHEELS_REAR = 1,
    SST_DRIVEN_WHEELS_ALL = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SstDrivenWheels SstDrivenWheels;
#else
typedef uint32_t SstDrivenWheels;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Turns real time into ticks.
typedef struct SstClock SstClock;

// Carries poses between a ragdoll and a game's own skeleton. The two need not agree on their bones' axes.
typedef struct SstMapping SstMapping;

// The world at a past tick or between two, exactly as it was drawn. Queries take it as their view.
typedef struct SstPast SstPast;

// A recording, and its world at some tick. It is a view of that world, for one thread at a time.
typedef struct SstPlayback SstPlayback;

// The plan of a ragdoll, with the keys of its bodies and joints. It never changes, and its state is in the world.
typedef struct SstRagdoll SstRagdoll;

// Records all that happens to a world, or the confirmed ticks of a timeline.
typedef struct SstRecorder SstRecorder;

// Bodies and joints, and what happens to them at which tick. Body N of the file has the id N.
typedef struct SstScene SstScene;

// The form of a collider, in metres. It never changes. Colliders keep what they need of it, so it may be freed at any
// time.
typedef struct SstShape SstShape;

// Gives poses between a timeline's last two ticks, and eases corrections in.
typedef struct SstSmoother SstSmoother;

// The whole state of a world at one moment. It never changes, and any thread may read it while the world steps on.
typedef struct SstSnapshot SstSnapshot;

// Particles of equal mass, and what holds them together. It is checked when a body is given it.
typedef struct SstSoftDef SstSoftDef;

// Plays a game plainly, as a peer that mispredicts every input, and as one that joins at each tick.
typedef struct SstSyncTest SstSyncTest;

// A match: a world and a game's state, with a window of their past ticks. It goes back when a guess was wrong,
// simulates again only what that reaches, and sorts out the events.
typedef struct SstTimeline SstTimeline;

// The inputs of one tick, and the way out for its events.
typedef struct SstTurn SstTurn;

// Wheels, and what drives, steers and brakes them. Its numbers are checked when a body is given it.
typedef struct SstVehicleDef SstVehicleDef;

// A simulation. Equal states and equal commands give equal bits, on any platform and with any threads.
typedef struct SstWorld SstWorld;

// 0 or 1. Any other value is refused.
typedef uint8_t SstBool;

// An offset, a direction or a velocity.
typedef struct SstVec3 {
    float x;
    float y;
    float z;
} SstVec3;

// Another coefficient of friction along one direction, as a ski has.
typedef struct SstGrain {
    SstBool is_set;
    // In the collider's frame.
    SstVec3 direction;
    float friction;
} SstGrain;

// What a collider's surface is like. The default has a friction of 0.5 and nothing else.
typedef struct SstMaterial {
    uint32_t size;
    float friction;
    // The share of its speed that an impact gives back, from 0 to 1.
    float restitution;
    SstCombine combine_friction;
    SstCombine combine_restitution;
    // The torque against rolling for each newton of load, in metres.
    float rolling_resistance;
    // The same against spinning on the spot.
    float spinning_resistance;
    SstGrain grain;
    // In the collider's frame, in m/s, as a conveyor's belt has.
    SstVec3 surface_velocity;
} SstMaterial;

// Two colliders meet if each is on a layer in the other's mask, unless a group that both are in says otherwise.
typedef struct SstFilter {
    uint32_t size;
    // Its number in its group, from 0 to 63.
    uint32_t member;
    // The layers that it is on, as bits. The default is 1.
    uint64_t layers;
    // The layers that it meets. The default is all.
    uint64_t mask;
    // Its group, or by default `SST_NONE`.
    uint64_t group;
    // The members of its group that it ignores, as bits. Say so on both sides. The default is all.
    uint64_t ignored_members;
} SstFilter;

// A rotation. No rotation is {0, 0, 0, 1}.
typedef struct SstQuat {
    float x;
    float y;
    float z;
    float w;
} SstQuat;

// A vector that may be left out.
typedef struct SstOptionalVec3 {
    SstBool is_set;
    SstVec3 value;
} SstOptionalVec3;

// A shape with a material and a place on its body.
typedef struct SstColliderDef {
    uint32_t size;
    // In kg/m^3. The default is 1,000. It counts for a sensor too, so give a hitbox 0.
    float density;
    const SstShape *shape;
    // Null is the default.
    const SstMaterial *material;
    // Null is the default.
    const SstFilter *filter;
    // Those of a mesh's or heightfield's triangles, by the index in each one's tag.
    const SstMaterial *triangle_materials;
    size_t triangle_material_count;
    // Of the shape's origin in the body.
    SstVec3 position;
    SstQuat rotation;
    // Makes it push only within 60 degrees of this direction in its own frame.
    SstOptionalVec3 one_way;
    // Whether it only reports what enters and leaves it.
    SstBool is_sensor;
    // It is by default.
    SstBool is_enabled;
    // Whether `sst_step_with_hook` shows its contacts to the hook.
    SstBool is_hooked;
    // The game's own number. It is part of the state, so it must not be a pointer.
    uint64_t user_data;
} SstColliderDef;

// A place in the world, in metres. The engine holds multiples of 2^-32, each of which is exact as a double within the
// world's range. So a position that is read and given back has the same bits.
typedef struct SstPosition {
    double x;
    double y;
    double z;
} SstPosition;

// A number that may be left out.
typedef struct SstOptionalFloat {
    SstBool is_set;
    float value;
} SstOptionalFloat;

// A body's mass. Each part that is not set comes from its colliders.
typedef struct SstMassProperties {
    // In kg.
    SstOptionalFloat mass;
    // In the body.
    SstOptionalVec3 centre_of_mass;
    // The principal moments of inertia about the centre of mass, in kg m^2.
    SstOptionalVec3 moments;
    // How their axes are turned in the body.
    SstQuat moments_rotation;
} SstMassProperties;

// The axes of the world on which a body cannot move: a bit, `1 << dof`, for each `SstDof`.
typedef uint32_t SstLocks;

// How a character moves.
typedef struct SstController {
    uint32_t size;
    // The steepest ground that it stands on, in radians. The default is 45 degrees.
    float max_slope;
    // The highest step that it walks up, in metres. The default is 0.3.
    float step_height;
    // The most that it pushes any one body with, in N. The default is 400.
    float push_force;
    // How fast it comes to the wished velocity on the ground, in m/s^2. The default is infinite.
    float acceleration;
    // The same off the ground.
    float air_acceleration;
    // For how many seconds it can still jump after losing the ground, and a jump waits for it to land.
    float jump_grace;
    // Whether each step walks it and lets it fall, as by default. Otherwise use `sst_move_character`.
    SstBool walks;
} SstController;

// A body to spawn. Unless it is a character or soft, it needs a `shape` or some `colliders`.
typedef struct SstBodyDef {
    uint32_t size;
    // By default it is dynamic.
    SstBodyKind kind;
    // A number under 2^63 that becomes its id, whatever is mispredicted. By default it is `SST_NONE`, and the id comes
    // from a counter that is rolled back with the world.
    uint64_t key;
    // Short for a default collider of this shape, which comes before the `colliders`. It may be null.
    const SstShape *shape;
    const SstColliderDef *colliders;
    size_t collider_count;
    // Unless it is null, it replaces the filter of each collider, a character's and a soft body's own included.
    const SstFilter *filter;
    // Of its origin.
    SstPosition position;
    SstQuat rotation;
    // Of its centre of mass, in m/s.
    SstVec3 velocity;
    // About the world's axes, in rad/s.
    SstVec3 angular_velocity;
    SstMassProperties mass_properties;
    SstLocks locks;
    // In 1/s.
    float linear_damping;
    float angular_damping;
    // How many times the world's gravity it feels. The default is 1.
    float gravity_scale;
    // It can by default.
    SstBool can_sleep;
    // Whether it is spared sweeps. Fast debris costs less, and can pass through thin things.
    SstBool is_debris;
    // It is by default.
    SstBool is_enabled;
    // Of a character, in metres. The defaults are 0.3 and 1.8.
    float radius;
    float height;
    // Of a character. Null is the default.
    const SstController *controller;
    // For people to read, or null. It is part of the state.
    const char *name;
    // The game's own number. It is part of the state, so it must not be a pointer.
    uint64_t user_data;
} SstBodyDef;

// Names a body. If the body was given a key, this is that key.
typedef uint64_t SstBodyId;

// Names a collider.
typedef struct SstColliderId {
    SstBodyId body;
    // How many colliders the body was given before this one.
    uint32_t index;
} SstColliderId;

// What a game attaches to a triangle of a mesh, or to a cell of a heightfield.
typedef struct SstTriangleTag {
    // A place in the collider's `triangle_materials`.
    uint16_t material;
    uint32_t user_data;
} SstTriangleTag;

// A place at which a character touches a collider.
typedef struct SstSurface {
    uint32_t size;
    // Whether there is one. Otherwise the rest means nothing.
    SstBool is_touching;
    SstColliderId collider;
    SstPosition point;
    // Out of the collider.
    SstVec3 normal;
    // Of that point, with a conveyor's belt, in m/s.
    SstVec3 velocity;
    // Of the material there.
    float friction;
    float restitution;
    // Of the triangle, or zeros if the collider has none.
    SstTriangleTag tag;
} SstSurface;

// New heights, holes or tags for a rectangle of a heightfield. Each list runs row by row from the same corner, and may
// have any number of rows.
typedef struct SstHeightfieldEdit {
    uint32_t size;
    // The rectangle's least column and row, and its width.
    uint32_t column;
    uint32_t row;
    uint32_t columns;
    // Of samples, in metres.
    const float *heights;
    size_t height_count;
    // Whether each cell is to be open.
    const SstBool *holes;
    size_t hole_count;
    // Of cells.
    const SstTriangleTag *tags;
    size_t tag_count;
} SstHeightfieldEdit;

// Any struct whose name is that of an `SstJointKind` with `Joint` after it, once its init function has filled it in.
typedef void SstJointParams;

// Where a joint holds a body, in that body's own coordinates. The world counts as a body at the origin.
typedef struct SstFrame {
    // The anchor.
    SstPosition position;
    // Takes x to the joint's axis, and y to its normal.
    SstQuat rotation;
} SstFrame;

// A joint to add. Anchors and directions are given in the world, as the bodies stand then, and each may be null.
typedef struct SstJointDef {
    uint32_t size;
    // Whether its bodies collide with each other. By default they do not.
    SstBool collides;
    // It is by default.
    SstBool is_enabled;
    // What it does: an `SstHingeJoint`, say.
    const SstJointParams *params;
    // By default it is `SST_NONE`, for the world.
    SstBodyId first;
    // The joint governs the motion of this body, relative to the first.
    SstBodyId second;
    // A number under 2^63 that becomes its id, or by default `SST_NONE`.
    uint64_t key;
    // Where it holds the first body. The default is the second's origin, but distance joints, gears and pulleys hold
    // each body at its own.
    const SstPosition *anchor;
    // Where it holds the second, if that is not at `anchor` too.
    const SstPosition *second_anchor;
    // The x of the first frame. The default is the world's x, or its y for a parallel joint.
    const SstVec3 *axis;
    // The x of the second, if that is not `axis` too.
    const SstVec3 *second_axis;
    // The first frame's y is as near to this as its axis allows. The default is up.
    const SstVec3 *normal;
    // Two frames, in place of anchors and directions.
    const SstFrame *frames;
    // The loads past which it breaks, in N and N m. By default they are infinite.
    float break_force;
    float break_torque;
    // For people to read, or null. It is part of the state.
    const char *name;
    // The game's own number. It is part of the state, so it must not be a pointer.
    uint64_t user_data;
} SstJointDef;

// Names a joint. If the joint was given a key, this is that key.
typedef uint64_t SstJointId;

// A damped spring.
typedef struct SstSpring {
    SstSpringKind kind;
    // The frequency or the stiffness.
    float strength;
    // The damping ratio or the damping.
    float damping;
} SstSpring;

// Drives an axis at a speed, or to a target.
typedef struct SstMotor {
    SstMotorKind kind;
    float speed;
    // An angle counts whole turns.
    float target;
    // The most that it pulls. It may be infinite.
    float max_force;
    // How hard it pulls to the target.
    SstSpring spring;
} SstMotor;

// The range of an axis. Either end may be infinite.
typedef struct SstLimits {
    SstBool is_set;
    float lower;
    float upper;
    // What pushes back beyond the ends, unless they are hard.
    SstSpring spring;
} SstLimits;

// A liquid.
typedef struct SstWater {
    uint32_t size;
    // In kg/m^3. The default is 1,000.
    float density;
    // Its velocity, in m/s.
    SstVec3 current;
    // The drag coefficient, on the area that a body turns to the flow. The default is 1.
    float linear_drag;
    // The same against turning.
    float angular_drag;
} SstWater;

// The pedals and the steering wheel. The default has everything released.
typedef struct SstControls {
    uint32_t size;
    // From -1 to 1. With an automatic gearbox its sign is the way to go.
    float throttle;
    // From -1, full left, to 1.
    float steering;
    // These three go from 0 to 1.
    float brake;
    float handbrake;
    float clutch;
} SstControls;

// A contact of a hooked collider, just before it is solved.
typedef struct SstHookedContact {
    uint32_t size;
    // Which of the pair's manifolds this is, from 0. A pair with a mesh can have several.
    uint32_t patch;
    // The collider on the dynamic body, or on the one with the lower id if both are.
    SstColliderId a;
    SstColliderId b;
    // The deepest point, on `a`.
    SstPosition point;
    // From `b` to `a`.
    SstVec3 normal;
    // The gap at that point in metres, which is negative where they overlap.
    float separation;
    // How fast they are closing, in m/s.
    float speed;
} SstHookedContact;

// How one contact is solved in one tick. It comes with what the materials say.
typedef struct SstContactRules {
    uint32_t size;
    // Whether the colliders push each other at all.
    SstBool is_solid;
    float friction;
    float restitution;
    // The velocity of `a` against `b` that friction aims for, in m/s.
    SstVec3 surface_velocity;
    // How many times as easy to move each body is. At 0 the contact does not move it.
    float mass_scales[2];
} SstContactRules;

// May change the `rules` of a contact. It may use only what is rolled back with the world. The world is busy
// meanwhile, so to read it, save a snapshot before the step.
typedef void (*SstHookFn)(void *user, const SstHookedContact *contact, SstContactRules *rules);

// What pulls a joint to its target, along or about several axes.
typedef struct SstDrive {
    SstBool is_set;
    // The most that it pulls on each axis, in N or N m. It may be infinite.
    float max_force;
    SstSpring spring;
} SstDrive;

// Holds the anchors together, and lets the bodies turn.
typedef struct SstBallJoint {
    uint32_t size;
    SstJointKind kind;
    // The torque that it takes to turn it about each axis, in N m.
    float friction;
    // Turns it to the target.
    SstDrive drive;
    // The rotation of the second frame in the first.
    SstQuat target;
} SstBallJoint;

// What acts on one degree of freedom, in metres and newtons or in radians and newton-metres. All zeros leave it free.
typedef struct SstAxis {
    // Whether it is held at zero. All else is then idle.
    SstBool is_locked;
    SstLimits limits;
    // Pulls it to `rest`.
    SstSpring spring;
    float rest;
    SstMotor motor;
    // The force that it takes to move it at all.
    float friction;
} SstAxis;

// Governs the distance between the anchors. By default it is a rod.
typedef struct SstDistanceJoint {
    uint32_t size;
    SstJointKind kind;
    // In metres. By default it is the distance when the joint is made.
    SstOptionalFloat length;
    // The distance less the length. Unlock it for a spring, or for a rope with limits from -INFINITY to 0.
    SstAxis stretch;
} SstDistanceJoint;

// Holds the anchors together, and lets the bodies turn about the axis.
typedef struct SstHingeJoint {
    uint32_t size;
    SstJointKind kind;
    SstAxis angle;
} SstHingeJoint;

// Lets the second body slide along the axis, and nothing else.
typedef struct SstSliderJoint {
    uint32_t size;
    SstJointKind kind;
    SstAxis travel;
} SstSliderJoint;

// Holds the frames together.
typedef struct SstFixedJoint {
    uint32_t size;
    SstJointKind kind;
    // Lets the anchors part.
    SstSpring linear;
    // Lets it bend.
    SstSpring angular;
} SstFixedJoint;

// A ball whose axis stays within a cone, and whose twist about that axis has a rule of its own.
typedef struct SstConeTwistJoint {
    uint32_t size;
    SstJointKind kind;
    // How far the axis may swing about y and about z, in radians. The defaults are 0.8.
    float half_angles[2];
    // The middle of the cone, as a direction in the first frame.
    SstVec3 centre;
    // What pushes back outside the cone, unless it is hard.
    SstSpring cone_spring;
    SstAxis twist;
    // These three are as a ball's.
    float friction;
    SstDrive drive;
    SstQuat target;
} SstConeTwistJoint;

// Each of the six axes is free, locked, limited or driven. By default all are locked.
typedef struct SstSixDofJoint {
    uint32_t size;
    SstJointKind kind;
    // Along the first frame's x, y and z.
    SstAxis linear[3];
    // About them.
    SstAxis angular[3];
} SstSixDofJoint;

// Drives the second frame to a pose in the first, with limited force.
typedef struct SstPoseMotorJoint {
    uint32_t size;
    SstJointKind kind;
    // Moves it to the offset.
    SstDrive linear;
    // Turns it to the rotation.
    SstDrive angular;
    SstVec3 offset;
    SstQuat rotation;
} SstPoseMotorJoint;

// The second body spins about the axis, and slides along and steers about the normal. By default it only spins.
typedef struct SstWheelJoint {
    uint32_t size;
    SstJointKind kind;
    SstAxis suspension;
    SstAxis steering;
    SstAxis spin;
} SstWheelJoint;

// Keeps the two axes parallel. To the world, it keeps a body upright.
typedef struct SstParallelJoint {
    uint32_t size;
    SstJointKind kind;
    // Lets the axes part, and pulls them back.
    SstDrive drive;
} SstParallelJoint;

// Ties the turning of two bodies, each about its own axis. Each needs a hinge too.
typedef struct SstGearJoint {
    uint32_t size;
    SstJointKind kind;
    // The first body's turns for each turn of the second in the other direction. The default is 1.
    float ratio;
} SstGearJoint;

// Ties the travel of the first body to the turning of the second. They need a slider and a hinge too.
typedef struct SstRackAndPinionJoint {
    uint32_t size;
    SstJointKind kind;
    // How far the rack goes for each radian, in metres. The default is 1.
    float radius;
} SstRackAndPinionJoint;

// A rope that runs from the first anchor over two wheels, which are fixed in the world, to the second.
typedef struct SstPulleyJoint {
    uint32_t size;
    SstJointKind kind;
    // Where each fall leaves its wheel.
    SstPosition wheels[2];
    // How many times as hard the second body is pulled. The default is 1.
    float ratio;
    // These two are as a distance joint's. By default the rope is just taut, and can go slack.
    SstOptionalFloat length;
    SstAxis stretch;
} SstPulleyJoint;

// Pulls the second anchor after the first, which `sst_move_joint` moves.
typedef struct SstGrabJoint {
    uint32_t size;
    SstJointKind kind;
    // The most that it pulls along each axis, in N. By default it is infinite.
    float max_force;
    SstSpring spring;
    // Turns the body with the hand. Without it the body dangles.
    SstDrive hold;
    // The torque that calms a dangling body, in N m.
    float friction;
} SstGrabJoint;

// Only keeps its two bodies from colliding.
typedef struct SstNoCollisionJoint {
    uint32_t size;
    SstJointKind kind;
} SstNoCollisionJoint;

// A fixed-point number: a count of steps of 2^-32.
typedef int64_t SstFixed;

// A position as the engine holds it, for games whose own logic is in fixed point.
typedef struct SstFixedPosition {
    SstFixed x;
    SstFixed y;
    SstFixed z;
} SstFixedPosition;

// The deflection of a thumbstick, in steps of 1/127.
typedef struct SstStick {
    int8_t x;
    int8_t y;
} SstStick;

// A generator that draws the same numbers from the same seed on every platform. It is no good for secrets.
typedef struct SstRandom {
    uint8_t state[16];
} SstRandom;

// A ray, a shape cast, an overlap test or a search for closest points.
typedef struct SstProbe {
    uint32_t size;
    // By default it moves along its direction.
    SstReach reach;
    // A convex shape. Null, the default, is a point, which makes a ray when it moves.
    const SstShape *shape;
    // Where it starts.
    SstPosition position;
    SstQuat rotation;
    // Of any length but zero.
    SstVec3 direction;
    // In metres. By default it is infinite.
    float distance;
    SstPosition end;
} SstProbe;

// Says whether a query sees a collider: any value but 0 is a yes. Which it is asked about may differ between peers, so
// it must do nothing but answer. It may read the view. `sst_closest_hits` calls it on any of the world's threads.
typedef uint8_t (*SstPredicateFn)(void *user, SstColliderId collider);

// What a query sees. By default, and for null, that is every collider but sensors and those that are switched off.
typedef struct SstQueryFilter {
    uint32_t size;
    // A bit, `1 << kind`, for each `SstBodyKind` that it sees.
    uint32_t kinds;
    // It sees only colliders on one of these layers.
    uint64_t layers;
    // A body that it does not see, or `SST_NONE`.
    SstBodyId ignored;
    SstBool sees_sensors;
    // Whether the backs of triangles stop a probe that moves.
    SstBool back_faces;
    // It may be null.
    SstPredicateFn predicate;
    void *user;
} SstQueryFilter;

// Whatever has a state to read: an `SstWorld`, an `SstSnapshot`, an `SstTimeline` at its present tick, or an
// `SstPlayback`. Queries also take an `SstPast`. Any other handle is refused.
typedef void SstView;

// Where a probe meets a collider, or comes closest to it.
typedef struct SstHit {
    uint32_t size;
    // Whether there is one. Otherwise the rest means nothing.
    SstBool is_hit;
    // Whether `triangle` and `tag` mean something, as on a mesh, a heightfield or a soft body.
    SstBool has_triangle;
    SstColliderId collider;
    // How far a probe that moves has gone, or how far one that stands still is from the collider.
    double distance;
    // On the collider's surface.
    SstPosition point;
    // Out of the collider.
    SstVec3 normal;
    // How far along the normal a probe that starts inside must move to get out.
    float depth;
    // Its place in the list from which the mesh was made. A heightfield counts two to a cell.
    uint32_t triangle;
    SstTriangleTag tag;
} SstHit;

// One rigid part of a ragdoll. Its places and directions are those of the whole figure at rest.
typedef struct SstBone {
    uint32_t size;
    // Where it turns.
    SstVec3 pivot;
    const char *name;
    // The name of the bone that it hangs on. Only the first has null.
    const char *parent;
    // Its form. With null, it is a capsule of this `radius` with its tips at `pivot` and `end`.
    const SstColliderDef *collider;
    SstVec3 end;
    float radius;
    // What holds it to its parent. With null, that is a cone of 0.8 rad, with 0.5 rad of twist each way.
    const SstJointParams *joint;
    // The joint's. By default the axis points from the pivot to the centre of mass.
    SstOptionalVec3 axis;
    SstOptionalVec3 normal;
    // The most that its drive gives at a strength of 1, in N m.
    SstOptionalFloat torque;
    // Before the figure's masses are evened out and scaled, in kg. The default is its collider's.
    SstOptionalFloat mass;
} SstBone;

// How a ragdoll stands. The caller owns the rotations, also when the library fills them in.
typedef struct SstRagdollPose {
    // Of the root's pivot.
    SstPosition position;
    // For each bone, how it is turned from rest: the root in the world, and each other one in its parent.
    SstQuat *rotations;
    // It must be the number of bones.
    size_t rotation_count;
} SstRagdollPose;

// Where a skeleton's bone is in its parent, or in the model if it has none.
typedef struct SstTransform {
    SstVec3 translation;
    SstQuat rotation;
} SstTransform;

// A bone of an animation skeleton.
typedef struct SstSkeletonBone {
    // Its parent's place in the skeleton, or a negative number for none.
    int32_t parent;
    // In the bind pose.
    SstTransform bind;
} SstSkeletonBone;

// A bone's place in a ragdoll and in the world.
typedef struct SstBoneIds {
    SstBodyId body;
    // What holds it to its parent, or `SST_NONE` for the root.
    SstJointId joint;
    // Its parent's number, or -1 for the root.
    int32_t parent;
} SstBoneIds;

// Where a body is, and how it is turned.
typedef struct SstPose {
    SstBodyId body;
    // Of its origin.
    SstPosition position;
    SstQuat rotation;
} SstPose;

// A body, as it is now.
typedef struct SstBodyState {
    uint32_t size;
    SstBodyKind kind;
    SstBodyId id;
    // Of its origin.
    SstPosition position;
    SstQuat rotation;
    // Of its centre of mass, in m/s.
    SstVec3 velocity;
    // About the world's axes, in rad/s.
    SstVec3 angular_velocity;
    SstPosition centre_of_mass;
    // In kg, or zero for a static or kinematic body.
    float mass;
    SstLocks locks;
    SstBool is_enabled;
    SstBool is_asleep;
    // Whether it has stopped at the edge of the world.
    SstBool is_frozen;
    // Whether it is a character that stands on the ground.
    SstBool is_grounded;
    SstBool is_vehicle;
    SstBool has_water;
    uint64_t user_data;
} SstBodyState;

// A BLAKE3 hash. Any few of its bytes make a shorter one.
typedef struct SstHash {
    uint8_t bytes[32];
} SstHash;

// A character, as of its last step or move.
typedef struct SstCharacterState {
    uint32_t size;
    SstFooting footing;
    // From its feet to its head.
    SstVec3 up;
    // The velocity that it was last told to walk at.
    SstVec3 wish;
    float radius;
    // As it is now.
    float height;
    SstBool is_crouching;
    // Whether it overlaps something and has no way out.
    SstBool is_squeezed;
} SstCharacterState;

// A collider, as it is now.
typedef struct SstColliderState {
    uint32_t size;
    SstBool is_sensor;
    SstBool is_enabled;
    SstColliderId id;
    // In its body.
    SstVec3 position;
    SstQuat rotation;
    // Of its filter.
    uint64_t layers;
    uint64_t mask;
    uint64_t user_data;
} SstColliderState;

// One point of a contact.
typedef struct SstContactPoint {
    // On the first collider.
    SstPosition position;
    // The gap along the normal in metres, which is negative where they overlap.
    float separation;
    // On the first collider along the normal, over the whole tick, in N s.
    float impulse;
} SstContactPoint;

// A flat patch on which two colliders touch, as the last step left it.
typedef struct SstContact {
    uint32_t size;
    // From 1 to 4.
    uint32_t point_count;
    SstColliderId a;
    SstColliderId b;
    // From `b` to `a`.
    SstVec3 normal;
    // The sum of the points'.
    float impulse;
    SstContactPoint points[4];
} SstContact;

// A line to draw.
typedef struct SstDebugLine {
    SstPosition from;
    SstPosition to;
    // The body that it belongs to, by which to choose a colour.
    SstBodyId body;
} SstDebugLine;

// How much work the last step did. Unlike the state, this may differ between machines.
typedef struct SstStats {
    uint32_t size;
    // The most threads that a step uses, counting the caller's.
    uint32_t threads;
    // The bodies that the step moved or checked.
    uint64_t awake_bodies;
    // The further awake bodies whose results it took from an earlier run of the same tick.
    uint64_t reused_bodies;
    // The pairs of bodies that the broad phase proposed.
    uint64_t pairs;
    // The manifolds and the joints that the solver was given.
    uint64_t contacts;
    uint64_t joints;
    // The joints whose trees were solved exactly.
    uint64_t braced_joints;
    // The manifolds and joints that were solved one by one.
    uint64_t overflow;
    // The bodies whose paths were swept again after the solve.
    uint64_t swept_bodies;
    // How long it took.
    double seconds;
} SstStats;

// How long one stage of the last step took.
typedef struct SstStageTime {
    // Such as "narrow_phase", with a zero after it. The stages may change from one version to the next.
    char name[32];
    double seconds;
} SstStageTime;

// The bytes that a state holds. Other snapshots share most of them.
typedef struct SstMemory {
    uint32_t size;
    // The awake bodies, their contacts and joints, and the events: what keeping one more tick costs.
    uint64_t awake;
    // Sleeping and static bodies.
    uint64_t resting;
    // What commands have changed since the last step.
    uint64_t edits;
    // Masses, colliders, materials and descriptions.
    uint64_t definitions;
    // Hulls, meshes and heightfields.
    uint64_t geometry;
} SstMemory;

// A change that a step made. The ids that its kind lacks are `SST_NONE`, and the other fields zero.
typedef struct SstEvent {
    uint32_t size;
    SstEventKind kind;
    // The first tick whose state shows it.
    uint64_t tick;
    SstColliderId a;
    SstColliderId b;
    // Of a touch: the centre of pressure, on `a`.
    SstPosition point;
    // Of a touch, from `b` to `a`.
    SstVec3 normal;
    // Of a touch, on `a` along the normal, in N s.
    float impulse;
    // Of a touch: how fast they were closing, in m/s.
    float speed;
    // From a timeline: how sure the event is.
    SstCertainty certainty;
    // From a timeline: the same in both of an event's deliveries.
    uint64_t id;
    SstJointId joint;
    // What broke the joint, in N and N m.
    SstVec3 force;
    SstVec3 torque;
} SstEvent;

// A joint, as it is now.
typedef struct SstJointState {
    uint32_t size;
    SstJointKind kind;
    SstJointId id;
    // `SST_NONE` for the world.
    SstBodyId first;
    SstBodyId second;
    // Each in its body's own coordinates.
    SstFrame frames[2];
    // In the world.
    SstPosition anchors[2];
    // Of the second frame in the first.
    SstQuat rotation;
    // What it put on its second body in the last step, in N.
    SstVec3 force;
    // Likewise, about the second anchor, in N m.
    SstVec3 torque;
    float break_force;
    float break_torque;
    SstBool collides;
    SstBool is_enabled;
    SstBool is_broken;
    uint64_t user_data;
} SstJointState;

// The settings of a world. They are part of its state, so peers must agree on them.
typedef struct SstSettings {
    uint32_t size;
    // Ticks per second, from 1 to 10,000. The default is 60.
    float rate;
    // Solver substeps in a tick, from 1 to 64. The default is 4.
    uint32_t substeps;
    // In m/s^2. The default is 9.81 downwards.
    SstVec3 gravity;
    // Colliders that strike faster than this, in m/s, make a hit event. The default is 1.
    float hit_speed;
    // Whether bodies at rest fall asleep, as they do by default.
    SstBool sleep;
} SstSettings;

// A soft body, as it is now.
typedef struct SstSoftState {
    uint32_t size;
    uint32_t particle_count;
    // The velocity of the air round it, in m/s.
    SstVec3 wind;
    // What its triangles enclose, in m^3, if they are closed.
    float volume;
} SstSoftState;

// A particle that is pinned.
typedef struct SstPin {
    // What holds it, or `SST_NONE` for the world.
    SstBodyId holder;
    uint32_t particle;
} SstPin;

// A vehicle, as its last step left it.
typedef struct SstVehicleState {
    uint32_t size;
    // Forwards over what its wheels stand on, in m/s.
    float speed;
    float rpm;
    // The one that it is in or is changing to. Reverse is -1, and neutral 0.
    int32_t gear;
    SstBool is_shifting;
} SstVehicleState;

// A wheel, as its last step left it.
typedef struct SstWheelState {
    uint32_t size;
    // Whether it is on the ground. Otherwise `collider`, `point`, `normal` and `tag` mean nothing.
    SstBool is_touching;
    // Of its hub, in the world. Its axle is its own x axis.
    SstPosition position;
    SstQuat rotation;
    // The same in the chassis, for drawing it with a chassis that is interpolated.
    SstVec3 local_position;
    SstQuat local_rotation;
    // Of its spring, in metres.
    float compression;
    // To the right, in radians.
    float steering;
    // Forwards, in rad/s.
    float spin;
    // Along the ground's normal, in N.
    float load;
    // How much faster than the ground its tread goes, as a share of the ground's speed.
    float slip_ratio;
    // How far to the right of its own line it is going, in radians.
    float slip_angle;
    SstColliderId collider;
    SstPosition point;
    // Out of the ground.
    SstVec3 normal;
    // Of the triangle, or zeros if the collider has none.
    SstTriangleTag tag;
} SstWheelState;

// What a recording holds.
typedef struct SstRecordingInfo {
    uint32_t size;
    // Of the build that made it.
    uint32_t simulation_version;
    uint64_t first_tick;
    // Its last sound tick.
    uint64_t last_tick;
    SstDetail detail;
    // Whether it was cut short or is damaged at its end. It plays as far as it is sound.
    SstBool is_flawed;
} SstRecordingInfo;

// Tells of a mark in a recording. The text lasts until it returns.
typedef void (*SstMarkerFn)(void *user, uint64_t tick, const char *text);

// A file in memory.
typedef struct SstFile {
    const char *path;
    const void *bytes;
    size_t count;
} SstFile;

// How to record.
typedef struct SstRecordingOptions {
    uint32_t size;
    // By default it tells the bodies.
    SstDetail detail;
    // The whole state is stored at each tick that this divides. The default is 180.
    uint32_t keyframe_interval;
    // How many ticks the world may roll back. The default, `UINT32_MAX`, stands for half a second.
    uint32_t rollback_window;
    // A scene whose names the bodies and joints are to have, or null.
    const SstScene *names;
} SstRecordingOptions;

// Takes all of the next bytes of a recording, and returns any value but 0. With 0, it fails and the recording ends.
typedef uint8_t (*SstWriteFn)(void *user, const void *bytes, size_t count);

// Plays one tick: acts on the inputs, steps the `world` exactly once, and acts on what the step did. It runs again for
// a tick that was mispredicted, so it must change nothing but the world and the `state`, which is aligned as by
// `malloc`. Its arguments last until it returns. Any status but `SST_OK` takes the tick back.
typedef SstStatus (*SstAdvanceFn)(void *user, SstWorld *world, void *state, SstTurn *turn);

// Turns a player's last `input` into a guess at the next.
typedef void (*SstPredictFn)(void *user, void *input);

// Says whether an event from a corrected run is the one that was predicted: any value but 0 is a yes. It is asked only
// about two that differ and are both of `size` bytes. They may not be aligned.
typedef uint8_t (*SstSameEventFn)(void *user, const void *predicted, const void *corrected, size_t size);

// A game's rules. The callbacks run on the thread that calls the timeline. The state and the inputs are copied,
// compared and hashed as bytes, so they must hold no pointers, and any padding must be zero.
typedef struct SstGame {
    uint32_t size;
    // Raise it when the rules change. The handshake compares it.
    uint32_t version;
    // The bytes of the game's state: scores, timers and random generators.
    size_t state_size;
    // The state at the first tick, or null for zeros.
    const void *first_state;
    // The bytes of what one player does in one tick. Zeros are the guess for a player of whom nothing is known.
    size_t input_size;
    SstAdvanceFn advance;
    // With null, the last input is repeated.
    SstPredictFn predict;
    // With null, events must be equal.
    SstSameEventFn is_same_event;
    // Is handed to each callback. It is not rolled back, so it holds only what never changes in a match.
    void *user;
    // How many ticks `sst_turn_past` reaches back, up to 256.
    uint32_t lookback;
} SstGame;

// One of the engine's tasks. Give it the `context` that came with it.
typedef void (*SstTaskFn)(void *context, uint32_t index);

// Calls `task(context, index)` for each `index` under `count`, and returns when all have returned. They may run on any
// threads, in any order, together or one after another.
typedef void (*SstRunFn)(void *user, uint32_t count, SstTaskFn task, void *context);

// A host's job system.
typedef struct SstExecutor {
    uint32_t size;
    // How many tasks are worth running at once, from 1 to 256.
    uint32_t threads;
    // Is called on the thread that steps or queries, several times in a step.
    SstRunFn run;
    // Is handed to `run`, for as long as a world or a timeline has this executor.
    void *user;
} SstExecutor;

// How many players a timeline has, how far it predicts, and how much it keeps.
typedef struct SstTimelineOptions {
    uint32_t size;
    // From 1 to 1,024, counting those who may join later. The default is 2.
    uint32_t players;
    // How many ticks the present may be ahead of the confirmed tick. Zero is lockstep, and the default is 8.
    uint32_t prediction;
    // How many ticks before the confirmed one are kept. The default is 90.
    uint32_t history;
    // By how many ticks a correction may move an event and leave it the same event. The default is 2.
    uint32_t event_tolerance;
    // By default it is selective.
    SstResimulation resimulation;
    // As for `sst_world_set_threads`. The default is 1.
    uint32_t threads;
    // Unless it is null, as for `sst_world_set_executor`.
    const SstExecutor *executor;
} SstTimelineOptions;

// Where a timeline stands, and what rolling back has cost this peer.
typedef struct SstTimelineState {
    uint32_t size;
    uint32_t players;
    // The present, whose inputs the next advance takes.
    uint64_t tick;
    // The newest tick whose state rests on no guess, and so is the same on every peer.
    uint64_t confirmed_tick;
    uint64_t rollbacks;
    // How many ticks those undid in all.
    uint64_t undone_ticks;
    uint64_t deepest_rollback;
    // How often it was told to advance, and had to wait for inputs.
    uint64_t stalls;
    // Whether the next tick must wait for inputs, or lies beyond the end.
    SstBool is_stalled;
} SstTimelineState;

// A shape's kind and size. The fields that its kind lacks are zero.
typedef struct SstShapeInfo {
    uint32_t size;
    SstShapeKind kind;
    // At the bottom and at the top. A sphere has its own twice.
    float radii[2];
    float height;
    // The full lengths of a box's edges.
    SstVec3 edges;
    // Equal digests mean equal triangles.
    SstHash digest;
} SstShapeInfo;

// One field in which two states differ. Its strings last until the callback returns.
typedef struct SstDifference {
    uint32_t size;
    SstSubject subject;
    // As the subject says. An id that it does not use is `SST_NONE`.
    SstColliderId a;
    SstColliderId b;
    SstJointId joint;
    // Such as "velocity.y". It is "exists" for an object that only one state has.
    const char *field;
    // The value in the first state, or "" if that lacks the field.
    const char *first;
    const char *second;
} SstDifference;

// Is told of one difference.
typedef void (*SstDifferenceFn)(void *user, const SstDifference *difference);

// What a soft body is made of. Read it from a description, change it and set it again. Each compliance is the inverse
// of a stiffness, so 0 is as stiff as the solver can make it.
typedef struct SstSoftTuning {
    uint32_t size;
    // The compliance of each edge, in m/N.
    float stretch;
    // That of each diagonal. Unless it is set, it suits the mass.
    SstOptionalFloat shear;
    // That of each fold, in rad/(N m). Unless it is set, folds are limp.
    SstOptionalFloat bend;
    // That of each tetrahedron's volume, in 1/Pa.
    float volume;
    // Fills a closed surface with air, at this much over the atmosphere's pressure, in Pa.
    SstOptionalFloat pressure;
    // How far it keeps from rigid bodies, in metres.
    float radius;
    float friction;
    // The rate at which it loses all motion but that of a rigid body, in 1/s.
    float damping;
    // Its drag coefficient in air.
    float air_drag;
    // About how often it is solved, in hertz.
    float rate;
    // Whether each particle is kept within reach of its nearest pin.
    SstBool tethers;
} SstSoftTuning;

// A point of a curve. They come in rising order of x, and straight lines join them.
typedef struct SstCurvePoint {
    float x;
    float y;
} SstCurvePoint;

// A spring between two wheels, which resists one rising more than the other.
typedef struct SstAntiRollBar {
    // By their places in the vehicle's list.
    uint32_t wheels[2];
    // In N for each metre between their heights.
    float stiffness;
} SstAntiRollBar;

// Limits the slip between two groups of wheels.
typedef struct SstDifferential {
    // For each group, a bit for each of its wheels.
    uint64_t sides[2];
    // The most times the faster side's torque that the slower gets. 2.5 is usual.
    float bias_ratio;
    // The torque that it moves across even when none is put in, in N m.
    float preload;
} SstDifferential;

// A wheel. It moves along the chassis's y axis, and turns about its x axis.
typedef struct SstWheel {
    uint32_t size;
    // Of its hub in the chassis, at the top of its travel.
    SstVec3 position;
    // In metres. It has no default.
    float radius;
    // In metres. The default, 0, stands for what suits the radius.
    float width;
    // About its axle, in kg m^2. The default, 0, stands for what suits the radius.
    float inertia;
    SstWheelCast cast;
    // How far it turns at full steering, in radians.
    float steering;
    // Its part of the engine's torque, against the other wheels'.
    float drive;
    // Of its suspension, in metres. The default is 0.25.
    float travel;
    // Of its suspension, in hertz. The default is 1.5.
    float frequency;
    // Of its suspension. The default is 0.75.
    float damping_ratio;
    // Of its tyre. The default is 2, which gives 1 on the default ground.
    float friction;
    // The force against rolling, as a share of the load. The default is 0.015.
    float rolling_resistance;
} SstWheel;

// Joins the unsteered wheels of each side into a track.
typedef struct SstTracks {
    SstBool is_set;
    // How much faster the outer track goes at full steering, in m/s.
    float speed;
    // The most force with which each track is made to, in N.
    float force;
} SstTracks;

// A rider, who leans the vehicle into its turns and holds it there.
typedef struct SstBalance {
    SstBool is_set;
    // In radians.
    float max_lean;
    // How quickly the lean follows, in hertz.
    float frequency;
} SstBalance;

// All of a vehicle that is not a list. Read it from a description, change it and set it again. Torques are in N m.
typedef struct SstVehicleTuning {
    uint32_t size;
    // In kg m^2.
    float engine_inertia;
    float idle_rpm;
    float max_rpm;
    // The torque with which the engine brakes at `max_rpm` with the throttle shut.
    float engine_drag;
    // The most that the clutch passes on.
    float clutch_torque;
    // Without a sign.
    float reverse_ratio;
    float final_drive;
    // For how many seconds a change of gear interrupts the drive.
    float shift_time;
    // The shares of `max_rpm` at which an automatic gearbox changes up and down.
    float shift_up;
    float shift_down;
    // The seconds from straight ahead to full lock.
    float steering_time;
    // The most sideways acceleration that full steering asks for, in m/s^2.
    SstOptionalFloat cornering;
    // Of the foot brake, for all wheels together.
    float brake_torque;
    // The share of that on the front wheels.
    float front_bias;
    float handbrake_torque;
    SstBool anti_lock;
    SstBool is_automatic;
    SstTracks tracks;
    SstBalance balance;
} SstVehicleTuning;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Fills in the defaults: a dynamic body at rest at the origin.
SstStatus sst_body_def_init(SstBodyDef *body, size_t size);

// Fills in the defaults.
SstStatus sst_controller_init(SstController *controller, size_t size);

// Fills in the defaults. It still needs a shape.
SstStatus sst_collider_def_init(SstColliderDef *collider, size_t size);

// Adds a body. `id` may be null.
SstStatus sst_spawn(SstWorld *world, const SstBodyDef *body, SstBodyId *id);

// Removes a body with its joints and rules, and wakes all that rested on it.
SstStatus sst_remove(SstWorld *world, SstBodyId body);

// Puts a body somewhere else, without touching what lies between. It keeps its velocity, and its rotation if
// `rotation` is null.
SstStatus sst_teleport(SstWorld *world,
                       SstBodyId body,
                       SstPosition position,
                       const SstQuat *rotation);

// Gives a kinematic body the velocities that take it to a pose in the next step, where it stops.
SstStatus sst_move_to(SstWorld *world, SstBodyId body, SstPosition position, SstQuat rotation);

// Sets the velocity of a dynamic, kinematic or soft body, or throws a character, in m/s.
SstStatus sst_set_velocity(SstWorld *world, SstBodyId body, SstVec3 velocity);

// Sets the angular velocity of a dynamic or kinematic body, in rad/s.
SstStatus sst_set_angular_velocity(SstWorld *world, SstBodyId body, SstVec3 angular_velocity);

// Changes what moves a body. One that becomes static stops.
SstStatus sst_set_kind(SstWorld *world, SstBodyId body, SstBodyKind kind);

// Takes a body out of the simulation, or puts it back.
SstStatus sst_set_enabled(SstWorld *world, SstBodyId body, SstBool is_enabled);

// Wakes a dynamic body and its island.
SstStatus sst_wake(SstWorld *world, SstBodyId body);

// Stops a dynamic body, and puts it to sleep at the end of the next step unless it then touches one that stays awake.
SstStatus sst_sleep(SstWorld *world, SstBodyId body);

// Changes whether a body may fall asleep.
SstStatus sst_set_can_sleep(SstWorld *world, SstBodyId body, SstBool can_sleep);

// Changes whether a body is spared sweeps.
SstStatus sst_set_debris(SstWorld *world, SstBodyId body, SstBool is_debris);

// Changes the axes on which a body cannot move.
SstStatus sst_set_locks(SstWorld *world, SstBodyId body, SstLocks locks);

// Changes the rates at which a body loses velocity and angular velocity, in 1/s.
SstStatus sst_set_damping(SstWorld *world, SstBodyId body, float linear, float angular);

// Changes how many times the world's gravity a body feels.
SstStatus sst_set_gravity_scale(SstWorld *world, SstBodyId body, float scale);

// Changes a body's mass, centre of mass and inertia.
SstStatus sst_set_mass(SstWorld *world, SstBodyId body, const SstMassProperties *properties);

// Changes a body's name.
SstStatus sst_set_name(SstWorld *world, SstBodyId body, const char *name);

// Changes the game's own number on a body.
SstStatus sst_set_user_data(SstWorld *world, SstBodyId body, uint64_t user_data);

// Makes two bodies neither collide nor sense each other for some steps: 0 to meet again, or `UINT64_MAX` for good.
SstStatus sst_ignore_pair(SstWorld *world, SstBodyId a, SstBodyId b, uint64_t ticks);

// Scales two bodies' inverse masses, for each other only. At 0 a body is not moved at all, and 1 and 1 end the rule.
SstStatus sst_set_pair_mass_scales(SstWorld *world, SstBodyId a, SstBodyId b, float a_scale, float b_scale);

// Subtracts one position from all others, exactly, and changes nothing else.
SstStatus sst_shift_origin(SstWorld *world, SstPosition origin);

// Gives a character the velocity that it is to walk at from now on, relative to its ground, in m/s.
SstStatus sst_walk(SstWorld *world, SstBodyId body, SstVec3 velocity);

// Has a character jump at this speed in the next step, or when it lands within its grace.
SstStatus sst_jump(SstWorld *world, SstBodyId body, float speed);

// Has a character crouch to this height from the next step on. With null it stands up as soon as there is room.
SstStatus sst_crouch(SstWorld *world, SstBodyId body, const float *height);

// Moves a character at once, sliding along what it meets. `moved` receives how far it went, and the list what it hit.
// `moved`, `hits` and `count` may be null. If the hits do not fit, it stays where it was.
SstStatus sst_move_character(SstWorld *world,
                             SstBodyId body,
                             SstVec3 displacement,
                             SstVec3 *moved,
                             SstSurface *hits,
                             size_t stride,
                             size_t capacity,
                             size_t *count);

// Changes a character's size at once, with its feet where they are, or fails with `SST_NO_ROOM`.
SstStatus sst_resize_character(SstWorld *world, SstBodyId body, float radius, float height);

// Turns a character where it stands. Its up is then the rotation's y axis.
SstStatus sst_turn_character(SstWorld *world, SstBodyId body, SstQuat rotation);

// Turns a character by the least that gives it this up. It falls the other way.
SstStatus sst_set_character_up(SstWorld *world, SstBodyId body, SstVec3 up);

// Changes how a character moves.
SstStatus sst_set_controller(SstWorld *world, SstBodyId body, const SstController *controller);

// Gives a body another collider. `id` may be null.
SstStatus sst_add_collider(SstWorld *world,
                           SstBodyId body,
                           const SstColliderDef *collider,
                           SstColliderId *id);

// Removes a collider, unless it is its body's last.
SstStatus sst_remove_collider(SstWorld *world, SstColliderId collider);

// Replaces all of a collider but its id.
SstStatus sst_set_collider(SstWorld *world, SstColliderId collider, const SstColliderDef *to);

// Changes a collider's shape.
SstStatus sst_set_shape(SstWorld *world, SstColliderId collider, const SstShape *shape);

// Puts a collider somewhere else on its body.
SstStatus sst_move_collider(SstWorld *world,
                            SstColliderId collider,
                            SstVec3 position,
                            SstQuat rotation);

// Switches a collider on or off.
SstStatus sst_set_collider_enabled(SstWorld *world, SstColliderId collider, SstBool is_enabled);

// Changes a collider's material.
SstStatus sst_set_material(SstWorld *world, SstColliderId collider, const SstMaterial *material);

// Changes which colliders a collider meets.
SstStatus sst_set_filter(SstWorld *world, SstColliderId collider, const SstFilter *filter);

// Changes some cells of a heightfield. On a static body it costs, and wakes, only what is near them.
SstStatus sst_edit_heightfield(SstWorld *world,
                               SstColliderId collider,
                               const SstHeightfieldEdit *change);

// Changes the momentum of a dynamic body, a soft body or a character, in N s.
SstStatus sst_apply_impulse(SstWorld *world, SstBodyId body, SstVec3 impulse);

// Strikes a dynamic body at a point in the world, in N s.
SstStatus sst_apply_impulse_at(SstWorld *world,
                               SstBodyId body,
                               SstVec3 impulse,
                               SstPosition point);

// Changes the angular momentum of a dynamic body, in N m s.
SstStatus sst_apply_angular_impulse(SstWorld *world, SstBodyId body, SstVec3 impulse);

// Adds a force on a dynamic body, in N, which acts throughout the next step and no longer.
SstStatus sst_apply_force(SstWorld *world, SstBodyId body, SstVec3 force);

// Adds a force at a point in the world, for the next step.
SstStatus sst_apply_force_at(SstWorld *world, SstBodyId body, SstVec3 force, SstPosition point);

// Adds a torque on a dynamic body, in N m, for the next step.
SstStatus sst_apply_torque(SstWorld *world, SstBodyId body, SstVec3 torque);

// Pushes each dynamic body on the layers in `mask` away from a point. The impulse, in N s, falls evenly to nothing at
// the radius.
SstStatus sst_explode(SstWorld *world, SstPosition centre, float radius, float impulse, uint64_t mask);

// Changes gravity, in m/s^2, and wakes every sleeper.
SstStatus sst_set_gravity(SstWorld *world, SstVec3 gravity);

// Adds a joint. `id` may be null.
SstStatus sst_add_joint(SstWorld *world, const SstJointDef *joint, SstJointId *id);

// Removes a joint.
SstStatus sst_remove_joint(SstWorld *world, SstJointId joint);

// Switches a joint off or on, or mends one that is broken.
SstStatus sst_set_joint_enabled(SstWorld *world, SstJointId joint, SstBool is_enabled);

// Changes all that a joint does, and keeps its frames.
SstStatus sst_set_joint_kind(SstWorld *world, SstJointId joint, const SstJointParams *params);

// Changes the motor on one of a joint's axes. Null takes it away.
SstStatus sst_set_joint_motor(SstWorld *world, SstJointId joint, SstDof dof, const SstMotor *motor);

// Changes the limits of one of a joint's axes. Null takes them away.
SstStatus sst_set_joint_limits(SstWorld *world, SstJointId joint, SstDof dof, const SstLimits *limits);

// Changes the pose that a ball, a cone and twist, or a pose motor drives to: that of the second frame in the first.
// `offset` is a pose motor's, or null to keep it.
SstStatus sst_set_joint_target(SstWorld *world,
                               SstJointId joint,
                               SstQuat rotation,
                               const SstVec3 *offset);

// Puts a joint's first frame at a pose in the world, as to move a grab. It keeps its rotation if `rotation` is null.
SstStatus sst_move_joint(SstWorld *world,
                         SstJointId joint,
                         SstPosition position,
                         const SstQuat *rotation);

// Changes a joint's two frames, each in its body's own coordinates.
SstStatus sst_set_joint_frames(SstWorld *world, SstJointId joint, SstFrame first, SstFrame second);

// Changes whether a joint's bodies collide with each other.
SstStatus sst_set_joint_collides(SstWorld *world, SstJointId joint, SstBool collides);

// Changes the loads past which a joint breaks, in N and N m. Infinity means never.
SstStatus sst_set_joint_break_limits(SstWorld *world, SstJointId joint, float break_force, float break_torque);

// Fills the sensors of a static or kinematic body with water. Null drains them.
SstStatus sst_set_water(SstWorld *world, SstBodyId body, const SstWater *water);

// Puts a dynamic body in water under a plane for the next step, for a game's own waves. `normal` is out of the water.
SstStatus sst_apply_wave(SstWorld *world,
                         SstBodyId body,
                         const SstWater *water,
                         SstPosition point,
                         SstVec3 normal);

// Gives a soft body its particles, at rest about its position. Any that it had are gone.
SstStatus sst_set_soft_body(SstWorld *world, SstBodyId body, const SstSoftDef *soft);

// Pins some particles where they are, or frees them. `holder` counts only for `SST_PIN_KIND_BODY`.
SstStatus sst_pin(SstWorld *world,
                  SstBodyId body,
                  const uint32_t *particles,
                  size_t count,
                  SstPinKind kind,
                  SstBodyId holder);

// Moves a pin to a place in the world. Its particle goes there through the next step.
SstStatus sst_move_pin(SstWorld *world, SstBodyId body, uint32_t particle, SstPosition position);

// Sets the velocity of the air round a soft body, in m/s.
SstStatus sst_set_wind(SstWorld *world, SstBodyId body, SstVec3 wind);

// Makes a dynamic body a vehicle, or tunes one.
SstStatus sst_set_vehicle(SstWorld *world, SstBodyId body, const SstVehicleDef *vehicle);

// Takes a vehicle's wheels away, and leaves its chassis.
SstStatus sst_remove_vehicle(SstWorld *world, SstBodyId body);

// Gives a vehicle the controls that it is to hold from now on.
SstStatus sst_drive(SstWorld *world, SstBodyId body, const SstControls *controls);

// Changes a vehicle's gear. Reverse is -1, and neutral 0.
SstStatus sst_set_gear(SstWorld *world, SstBodyId body, int32_t gear);

// Advances by one tick, and shows `hook` each contact of a hooked collider: on this thread, in the order of their ids.
SstStatus sst_step_with_hook(SstWorld *world, SstHookFn hook, void *user);

// Fills in the defaults.
SstStatus sst_ball_joint_init(SstBallJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_distance_joint_init(SstDistanceJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_hinge_joint_init(SstHingeJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_slider_joint_init(SstSliderJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_fixed_joint_init(SstFixedJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_cone_twist_joint_init(SstConeTwistJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_six_dof_joint_init(SstSixDofJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_pose_motor_joint_init(SstPoseMotorJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_wheel_joint_init(SstWheelJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_parallel_joint_init(SstParallelJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_gear_joint_init(SstGearJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_rack_and_pinion_joint_init(SstRackAndPinionJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_pulley_joint_init(SstPulleyJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_grab_joint_init(SstGrabJoint *params, size_t size);

// Fills in the defaults.
SstStatus sst_no_collision_joint_init(SstNoCollisionJoint *params, size_t size);

// Fills in the defaults. It still needs `params` and a `second` body.
SstStatus sst_joint_def_init(SstJointDef *joint, size_t size);

// The `SST_INTERFACE_VERSION` of the library. It serves any program whose own is no higher.
uint32_t sst_interface_version(void);

// Rises whenever the same commands come to give other bits. Peers compare it before a match.
uint32_t sst_simulation_version(void);

// The release, such as "0.1.0". The text lasts for good.
const char *sst_version(void);

// Why the last call that failed on this thread did. It is never null, and lasts until the next one fails there.
const char *sst_last_error(void);

// Readies any struct that the library is to fill in: it sets the leading `size`, and zeroes the rest.
SstStatus sst_output_init(void *output, size_t size);

// Simulates a few built-in scenes and tries the strict maths, in some milliseconds. `SST_DESYNC` means that this
// device or build would desync.
SstStatus sst_selftest(void);

// Checks that this thread rounds to nearest and keeps subnormal numbers. The functions that return no status cannot
// refuse, so call this before a tick's game code.
SstStatus sst_float_mode_check(void);

// Makes this thread round to nearest and keep subnormal numbers, on x86-64 and 64-bit ARM. `saved` receives the mode
// that it had, for `sst_float_mode_leave`.
SstStatus sst_float_mode_enter(uint32_t *saved);

// Gives this thread back the mode that `sst_float_mode_enter` saved.
SstStatus sst_float_mode_leave(uint32_t saved);

// Fills in the defaults.
SstStatus sst_material_init(SstMaterial *material, size_t size);

// Fills in the defaults.
SstStatus sst_filter_init(SstFilter *filter, size_t size);

// Fills in the defaults.
SstStatus sst_water_init(SstWater *water, size_t size);

// The nearest position that the engine can hold.
SstFixedPosition sst_position_to_fixed(SstPosition position);

// The same position as doubles, which is exact within the world's range.
SstPosition sst_position_from_fixed(SstFixedPosition position);

// A position moved by an offset.
SstPosition sst_position_add(SstPosition position, SstVec3 offset);

// The offset from `b` to `a`.
SstVec3 sst_position_sub(SstPosition a, SstPosition b);

// A sum.
SstVec3 sst_vec3_add(SstVec3 a, SstVec3 b);

// A difference.
SstVec3 sst_vec3_sub(SstVec3 a, SstVec3 b);

// A multiple.
SstVec3 sst_vec3_scale(SstVec3 vector, float factor);

// The dot product.
float sst_vec3_dot(SstVec3 a, SstVec3 b);

// The right-handed cross product.
SstVec3 sst_vec3_cross(SstVec3 a, SstVec3 b);

// The length.
float sst_vec3_length(SstVec3 vector);

// The unit vector in this direction, or zero if it is too short to have one.
SstVec3 sst_vec3_normalize(SstVec3 vector);

// A vector, shortened to `limit` if it is longer.
SstVec3 sst_vec3_clamp_length(SstVec3 vector, float limit);

// The vector a fraction `t` of the way from `a` to `b`.
SstVec3 sst_vec3_lerp(SstVec3 a, SstVec3 b, float t);

// A right-handed turn about an axis of any length.
SstQuat sst_quat_from_axis_angle(SstVec3 axis, float radians);

// A right-handed turn about a vector, by its length in radians.
SstQuat sst_quat_from_scaled_axis(SstVec3 scaled_axis);

// The smallest turn that takes one direction to another.
SstQuat sst_quat_from_arc(SstVec3 from, SstVec3 to);

// The rotation whose -z axis points along `forward`, with its y axis as near to `up` as it can be.
SstQuat sst_quat_looking_to(SstVec3 forward, SstVec3 up);

// The rotation that turns by `b` and then by `a`.
SstQuat sst_quat_mul(SstQuat a, SstQuat b);

// A vector, turned.
SstVec3 sst_quat_rotate(SstQuat rotation, SstVec3 vector);

// The opposite rotation.
SstQuat sst_quat_inverse(SstQuat rotation);

// A quaternion at unit length, or no rotation if it is too short to be one.
SstQuat sst_quat_normalize(SstQuat rotation);

// The rotation a fraction `t` of the way from `a` to `b`, the short way round.
SstQuat sst_quat_slerp(SstQuat a, SstQuat b, float t);

// The angle of the smallest turn from one rotation to another, from 0 to pi.
float sst_quat_angle_between(SstQuat a, SstQuat b);

// Quantises two axes that run from -1 to 1, to within the unit disc. A deflection up to `dead_zone` gives the centre.
SstStick sst_stick_new(float x, float y, float dead_zone);

// The deflection along x, from -1 to 1.
float sst_stick_x(SstStick stick);

// The deflection along y.
float sst_stick_y(SstStick stick);

// Quantises an angle of any size to steps of 1/65,536 turn.
uint16_t sst_angle_from_radians(float radians);

// Such an angle in radians, from -pi to just under pi.
float sst_angle_to_radians(uint16_t steps);

// Seeds a generator. Each `stream` under 2^63 is another sequence, so each player or system can have its own.
SstStatus sst_random_seed(SstRandom *random, uint64_t seed, uint64_t stream);

// Any `uint32_t`.
SstStatus sst_random_u32(SstRandom *random, uint32_t *value);

// Any `uint64_t`.
SstStatus sst_random_u64(SstRandom *random, uint64_t *value);

// An integer that is at least `start` and less than `end`, without bias.
SstStatus sst_random_int(SstRandom *random, int64_t start, int64_t end, int64_t *value);

// A float that is at least `start` and less than `end`.
SstStatus sst_random_float(SstRandom *random, float start, float end, float *value);

// A fixed-point number that is at least `start` and less than `end`.
SstStatus sst_random_fixed(SstRandom *random, SstFixed start, SstFixed end, SstFixed *value);

// A direction, spread evenly over the sphere.
SstStatus sst_random_direction(SstRandom *random, SstVec3 *value);

// The sine of an angle in radians. Like all of the maths here, it has the same bits on every platform.
float sst_sin(float x);

// The cosine.
float sst_cos(float x);

// The tangent.
float sst_tan(float x);

// The angle from -pi/2 to pi/2 with this sine.
float sst_asin(float x);

// The angle from 0 to pi with this cosine.
float sst_acos(float x);

// e to this power.
float sst_exp(float x);

// The natural logarithm.
float sst_ln(float x);

// The square root.
float sst_sqrt(float x);

// The angle from the x axis to a point, from -pi to pi.
float sst_atan2(float y, float x);

// As `sst_sin`, in fixed point.
SstFixed sst_fixed_sin(SstFixed x);

// As `sst_cos`, in fixed point.
SstFixed sst_fixed_cos(SstFixed x);

// As `sst_tan`, in fixed point.
SstFixed sst_fixed_tan(SstFixed x);

// As `sst_asin`, in fixed point.
SstFixed sst_fixed_asin(SstFixed x);

// As `sst_acos`, in fixed point.
SstFixed sst_fixed_acos(SstFixed x);

// As `sst_exp`, in fixed point.
SstFixed sst_fixed_exp(SstFixed x);

// As `sst_ln`, in fixed point.
SstFixed sst_fixed_ln(SstFixed x);

// As `sst_sqrt`, in fixed point.
SstFixed sst_fixed_sqrt(SstFixed x);

// As `sst_atan2`, in fixed point.
SstFixed sst_fixed_atan2(SstFixed y, SstFixed x);

// A product, rounded down. One that is too large saturates.
SstFixed sst_fixed_mul(SstFixed a, SstFixed b);

// A quotient, rounded towards zero. One that is too large saturates, and dividing by zero gives zero.
SstFixed sst_fixed_div(SstFixed a, SstFixed b);

// Fills in the defaults: a ray without end, which still needs a direction.
SstStatus sst_probe_init(SstProbe *probe, size_t size);

// Fills in the defaults.
SstStatus sst_query_filter_init(SstQueryFilter *filter, size_t size);

// The nearest hit. Among colliders that the probe starts in, that is the deepest.
SstStatus sst_closest_hit(const SstView *view,
                          const SstProbe *probe,
                          const SstQueryFilter *filter,
                          SstHit *hit);

// The nearest hit for each of `count` probes, into as many `hits`. A world shares them among its threads.
SstStatus sst_closest_hits(const SstView *view,
                           const SstProbe *probes,
                           size_t count,
                           const SstQueryFilter *filter,
                           SstHit *hits,
                           size_t stride);

// Whether there is a hit at all.
SstStatus sst_any_hit(const SstView *view,
                      const SstProbe *probe,
                      const SstQueryFilter *filter,
                      SstBool *is_hit);

// The nearest hit on each collider, nearest first.
SstStatus sst_all_hits(const SstView *view,
                       const SstProbe *probe,
                       const SstQueryFilter *filter,
                       SstHit *hits,
                       size_t stride,
                       size_t capacity,
                       size_t *count);

// The colliders whose bounding boxes touch the box between two opposite corners, in the order of their ids.
SstStatus sst_colliders_in(const SstView *view,
                           SstPosition corner,
                           SstPosition opposite,
                           const SstQueryFilter *filter,
                           SstColliderId *colliders,
                           size_t capacity,
                           size_t *count);

// Zeroes it, and sets its size.
SstStatus sst_bone_init(SstBone *bone, size_t size);

// `bind` is the ragdoll's pose that fits the skeleton's bind pose, with the model at the origin. `matches` has a place
// in the skeleton for each bone of the ragdoll.
SstStatus sst_mapping_new(const SstRagdoll *ragdoll,
                          const SstRagdollPose *bind,
                          const SstSkeletonBone *skeleton,
                          size_t count,
                          const uint32_t *matches,
                          SstMapping **mapping);

// The ragdoll's pose for these transforms of the skeleton's bones, when the model has this place in the world.
SstStatus sst_mapping_read(const SstMapping *mapping,
                           SstPosition position,
                           SstQuat rotation,
                           const SstTransform *transforms,
                           size_t count,
                           SstRagdollPose *pose);

// Changes the skeleton's transforms to show a pose of the ragdoll. Bones such as fingers keep the ones that they have.
SstStatus sst_mapping_write(const SstMapping *mapping,
                            const SstRagdollPose *pose,
                            SstPosition position,
                            SstQuat rotation,
                            SstTransform *transforms,
                            size_t count);

// Frees a mapping.
SstStatus sst_mapping_free(SstMapping *mapping);

// A human figure of 14 bones, which stands on the origin with its arms out and faces +z. Its bodies' keys count up from
// `first_key`, and so do its joints'.
SstStatus sst_ragdoll_humanoid(float height, float mass, uint64_t first_key, SstRagdoll **ragdoll);

// A figure of `mass` kg, from bones of which each comes after its parent.
SstStatus sst_ragdoll_new(const SstBone *bones,
                          size_t count,
                          float mass,
                          uint64_t first_key,
                          SstRagdoll **ragdoll);

// The same figure under other keys.
SstStatus sst_ragdoll_with_keys(const SstRagdoll *original,
                                uint64_t first_body,
                                uint64_t first_joint,
                                SstRagdoll **ragdoll);

// Frees a plan, and leaves its bodies in their world.
SstStatus sst_ragdoll_free(SstRagdoll *ragdoll);

// Its bones, of which the first is the root.
SstStatus sst_ragdoll_bones(const SstRagdoll *ragdoll, SstBoneIds *bones, size_t capacity, size_t *count);

// A bone's name.
SstStatus sst_ragdoll_bone_name(const SstRagdoll *ragdoll,
                                size_t bone,
                                char *text,
                                size_t capacity,
                                size_t *count);

// The pose in which its bones were given, turned about the origin and then moved to `position`.
SstStatus sst_ragdoll_rest_pose(const SstRagdoll *ragdoll,
                                SstPosition position,
                                SstQuat rotation,
                                SstRagdollPose *pose);

// The pose that it has in a view.
SstStatus sst_ragdoll_pose(const SstRagdoll *ragdoll, const SstView *view, SstRagdollPose *pose);

// Adds its bodies and joints to a world, limp and still.
SstStatus sst_ragdoll_spawn(const SstRagdoll *ragdoll,
                            SstWorld *world,
                            const SstRagdollPose *pose);

// Puts it in another pose at once. Its bones keep their velocities.
SstStatus sst_ragdoll_teleport(const SstRagdoll *ragdoll,
                               SstWorld *world,
                               const SstRagdollPose *pose);

// Gives its bones the velocities with which they went from one pose to another in so many seconds.
SstStatus sst_ragdoll_launch(const SstRagdoll *ragdoll,
                             SstWorld *world,
                             const SstRagdollPose *from,
                             const SstRagdollPose *to,
                             float seconds);

// Makes each joint pull its bone to a pose, until it is driven again. `strengths` has a number from 0 to 100 for each
// bone, or is null for 1.
SstStatus sst_ragdoll_drive(const SstRagdoll *ragdoll,
                            SstWorld *world,
                            const SstRagdollPose *pose,
                            const float *strengths);

// Ends all driving.
SstStatus sst_ragdoll_relax(const SstRagdoll *ragdoll, SstWorld *world);

// Removes all of its bodies that are left, and so its joints.
SstStatus sst_ragdoll_remove(const SstRagdoll *ragdoll, SstWorld *world);

// The poses of many bodies. They are written `stride` bytes apart, and the bytes between are left alone.
SstStatus sst_poses(const SstView *view,
                    SstBodies which,
                    SstPose *poses,
                    size_t stride,
                    size_t capacity,
                    size_t *count);

// The states of many bodies.
SstStatus sst_body_states(const SstView *view,
                          SstBodies which,
                          SstBodyState *states,
                          size_t stride,
                          size_t capacity,
                          size_t *count);

// The state of one body.
SstStatus sst_body_state(const SstView *view, SstBodyId body, SstBodyState *output);

// The velocity of the point of a body that is at a place in the world, in m/s.
SstStatus sst_body_velocity_at(const SstView *view, SstBodyId body, SstPosition point, SstVec3 *velocity);

// A body's name, which is empty unless it was given one.
SstStatus sst_body_name(const SstView *view, SstBodyId body, char *text, size_t capacity, size_t *count);

// A hash of all of a body but its id and its contacts.
SstStatus sst_body_hash(const SstView *view, SstBodyId body, SstHash *hash);

// The water that fills a body's sensors, or `SST_WRONG_KIND` if it has none.
SstStatus sst_body_water(const SstView *view, SstBodyId body, SstWater *water);

// The state of a character. Its position and velocity are its body's.
SstStatus sst_character_state(const SstView *view, SstBodyId body, SstCharacterState *output);

// How a character moves.
SstStatus sst_character_controller(const SstView *view, SstBodyId body, SstController *controller);

// What a character touches on one side.
SstStatus sst_character_surface(const SstView *view, SstBodyId body, SstSide side, SstSurface *surface);

// A body's colliders, in the order of their ids.
SstStatus sst_body_colliders(const SstView *view,
                             SstBodyId body,
                             SstColliderState *colliders,
                             size_t stride,
                             size_t capacity,
                             size_t *count);

// The state of one collider.
SstStatus sst_collider_state(const SstView *view, SstColliderId collider, SstColliderState *output);

// A collider's own material.
SstStatus sst_collider_material(const SstView *view, SstColliderId collider, SstMaterial *material);

// A new handle to a collider's shape.
SstStatus sst_collider_shape(const SstView *view, SstColliderId collider, SstShape **shape);

// The colliders that were in a sensor at the end of the last step.
SstStatus sst_occupants(const SstView *view,
                        SstColliderId sensor,
                        SstColliderId *colliders,
                        size_t capacity,
                        size_t *count);

// The contacts of the awake bodies, in the order of their colliders' ids.
SstStatus sst_contacts(const SstView *view, SstContact *contacts, size_t stride, size_t capacity, size_t *count);

// The contacts of one body, awake or asleep. It looks through all awake contacts, so for many use `sst_contacts`.
SstStatus sst_body_contacts(const SstView *view,
                            SstBodyId body,
                            SstContact *contacts,
                            size_t stride,
                            size_t capacity,
                            size_t *count);

// Every line of a layer. They are written `stride` bytes apart.
SstStatus sst_debug_lines(const SstView *view,
                          SstDebugLayer layer,
                          SstDebugLine *lines,
                          size_t stride,
                          size_t capacity,
                          size_t *count);

// The counts of the last step. The view must not be a snapshot, which has none.
SstStatus sst_stats(const SstView *view, SstStats *stats);

// The stages of the last step, in their order. The view must not be a snapshot.
SstStatus sst_stage_times(const SstView *view, SstStageTime *times, size_t capacity, size_t *count);

// Counts a state's memory. This visits every body and collider.
SstStatus sst_memory(const SstView *view, SstMemory *memory);

// The events of the last step, in the order of their kinds and then of their ids. They are part of the state.
SstStatus sst_events(const SstView *view, SstEvent *events, size_t stride, size_t capacity, size_t *count);

// The ids of all joints, in order.
SstStatus sst_joints(const SstView *view, SstJointId *joints, size_t capacity, size_t *count);

// The ids of a body's joints, in order.
SstStatus sst_body_joints(const SstView *view, SstBodyId body, SstJointId *joints, size_t capacity, size_t *count);

// The state of one joint.
SstStatus sst_joint_state(const SstView *view, SstJointId joint, SstJointState *output);

// What a joint does. `params` must have been through the init function of the joint's kind.
SstStatus sst_joint_params(const SstView *view, SstJointId joint, SstJointParams *params);

// How far a joint has gone along an axis, in metres, or about one, in radians. A hinge's angle counts whole turns.
SstStatus sst_joint_coordinate(const SstView *view, SstJointId joint, SstDof dof, float *coordinate);

// A joint's name, which is empty unless it was given one.
SstStatus sst_joint_name(const SstView *view, SstJointId joint, char *text, size_t capacity, size_t *count);

// A hash of all of a joint.
SstStatus sst_joint_hash(const SstView *view, SstJointId joint, SstHash *hash);

// How many steps the world has taken.
SstStatus sst_tick(const SstView *view, uint64_t *tick);

// The world's settings.
SstStatus sst_settings(const SstView *view, SstSettings *settings);

// A hash of all of the state. Worlds with equal hashes have equal futures.
SstStatus sst_hash(const SstView *view, SstHash *hash);

// A 64-bit hash of all that `sst_hash` covers, in a fraction of the time.
SstStatus sst_checksum(const SstView *view, uint64_t *checksum);

// The state of a soft body.
SstStatus sst_soft_state(const SstView *view, SstBodyId body, SstSoftState *output);

// A vector for each particle. They are written `stride` bytes apart, so they can go straight into a vertex buffer.
SstStatus sst_soft_particles(const SstView *view,
                             SstBodyId body,
                             SstParticleData data,
                             SstVec3 *vectors,
                             size_t stride,
                             size_t capacity,
                             size_t *count);

// Where one particle is in the world.
SstStatus sst_soft_position(const SstView *view, SstBodyId body, uint32_t particle, SstPosition *position);

// The particles that are pinned, in order.
SstStatus sst_soft_pins(const SstView *view, SstBodyId body, SstPin *pins, size_t capacity, size_t *count);

// The state of a vehicle.
SstStatus sst_vehicle_state(const SstView *view, SstBodyId body, SstVehicleState *output);

// The controls that a vehicle holds.
SstStatus sst_vehicle_controls(const SstView *view, SstBodyId body, SstControls *controls);

// A vehicle's wheels, in the order of its description.
SstStatus sst_vehicle_wheels(const SstView *view,
                             SstBodyId body,
                             SstWheelState *wheels,
                             size_t stride,
                             size_t capacity,
                             size_t *count);

// Opens a recording's file, at its first tick.
SstStatus sst_playback_open(const char *path, SstPlayback **playback);

// Opens a copy of a recording in memory. The bytes need not be trusted.
SstStatus sst_playback_from_bytes(const void *bytes, size_t count, SstPlayback **playback);

// Frees a playback.
SstStatus sst_playback_free(SstPlayback *playback);

// Goes to any tick. Its state is the very one that was recorded.
SstStatus sst_playback_seek(SstPlayback *playback, uint64_t tick);

// What the recording holds.
SstStatus sst_playback_info(const SstPlayback *playback, SstRecordingInfo *info);

// Tells `visit` of each mark and bookmark, in order.
SstStatus sst_playback_markers(const SstPlayback *playback, SstMarkerFn visit, void *user);

// The bytes that the game gave a tick.
SstStatus sst_playback_game_data(const SstPlayback *playback,
                                 uint64_t tick,
                                 void *bytes,
                                 size_t capacity,
                                 size_t *count);

// Simulates all of it again. `SST_DESYNC` comes with the first difference.
SstStatus sst_playback_verify(const SstPlayback *playback);

// Compares two recordings, traces or snapshots. `agree` receives whether they are known to be the same, and `text` a
// report that names the first tick, body and field that differ.
SstStatus sst_diff(const SstFile *first,
                   const SstFile *second,
                   SstBool *agree,
                   char *text,
                   size_t capacity,
                   size_t *count);

// Fills in the defaults.
SstStatus sst_recording_options_init(SstRecordingOptions *options, size_t size);

// Records a world from now on, and leaves out whatever a restore undoes. `write` is called from within this, from
// within the world's steps, and last when the recorder finishes or is freed. `options` may be null.
SstStatus sst_recorder_new(SstWorld *world,
                           const SstRecordingOptions *options,
                           SstWriteFn write,
                           void *user,
                           SstRecorder **recorder);

// Keeps about the last `seconds` of a world in memory, for a kill cam or a bug report.
SstStatus sst_recorder_new_ring(SstWorld *world,
                                const SstRecordingOptions *options,
                                double seconds,
                                SstRecorder **recorder);

// Records what `sst_recorder_write_confirmed` gives it.
SstStatus sst_recorder_new_match(const SstRecordingOptions *options,
                                 SstWriteFn write,
                                 void *user,
                                 SstRecorder **recorder);

// Marks the world's tick with something that happened in the game. A rollback takes it back with the tick.
SstStatus sst_recorder_mark(SstRecorder *recorder, const char *text);

// Marks the world's tick for good.
SstStatus sst_recorder_bookmark(SstRecorder *recorder, const char *text);

// Gives the world's tick some bytes of the game's own. A tick that is simulated again needs them again.
SstStatus sst_recorder_set_game_data(SstRecorder *recorder, const void *bytes, size_t count);

// Says that the world will not go back before this tick.
SstStatus sst_recorder_confirm(SstRecorder *recorder, uint64_t tick);

// Counts the commands since the last step towards this tick, and not the next.
SstStatus sst_recorder_end_tick(SstRecorder *recorder, const SstWorld *world);

// Says whether a world's recording has failed so far. Nothing that befalls it reaches the world.
SstStatus sst_recorder_status(SstRecorder *recorder);

// Adds the ticks that a timeline has confirmed since the last call. Call it at least once in the timeline's history.
SstStatus sst_recorder_write_confirmed(SstRecorder *recorder, const SstTimeline *timeline);

// Writes what a ring holds as a recording, and goes on recording.
SstStatus sst_recorder_save(SstRecorder *recorder, SstWriteFn write, void *user);

// Ends the recording, and says whether all of it was written. The recorder must still be freed.
SstStatus sst_recorder_finish(SstRecorder *recorder);

// Frees a recorder.
SstStatus sst_recorder_free(SstRecorder *recorder);

// Writes a recording of the confirmed ticks that a timeline still keeps. `sst_diff` tells where two peers' part.
SstStatus sst_timeline_desync_report(const SstTimeline *timeline, SstWriteFn write, void *user);

// Reads a scene file, and the meshes that it names.
SstStatus sst_scene_read(const char *path, SstScene **scene);

// Reads a scene from memory, and never from the disk. The first file is the scene, whose path gives its format and
// the folder of its meshes. The others are those meshes.
SstStatus sst_scene_parse(const SstFile *files, size_t count, SstScene **scene);

// Frees a scene.
SstStatus sst_scene_free(SstScene *scene);

// The tick at which the scene ends.
SstStatus sst_scene_steps(const SstScene *scene, uint64_t *steps);

// The id of the body that has this name in the file.
SstStatus sst_scene_find(const SstScene *scene, const char *name, SstBodyId *body);

// The name that a body has in the file.
SstStatus sst_scene_name(const SstScene *scene, SstBodyId body, char *text, size_t capacity, size_t *count);

// What was put right in loading it, with a line for each.
SstStatus sst_scene_warnings(const SstScene *scene, char *text, size_t capacity, size_t *count);

// The scene's world at tick 0.
SstStatus sst_scene_start(const SstScene *scene, SstWorld **world);

// Applies the actions of the world's tick, steps, and spawns the bodies of the new tick.
SstStatus sst_scene_advance(const SstScene *scene, SstWorld *world);

// A clock with this many ticks a second. It gives at most `catch_up` in a frame, or for 0 enough for 15 frames a
// second, and drops the time beyond that.
SstStatus sst_clock_new(float rate, uint32_t catch_up, SstClock **clock);

// How many `ticks` to run for the seconds since the last call, and the `fraction` of the next that has passed. It runs
// slower while this peer is some ticks ahead of the others.
SstStatus sst_clock_advance(SstClock *clock,
                            double seconds,
                            int32_t ticks_ahead,
                            uint32_t *ticks,
                            float *fraction);

// Frees a clock.
SstStatus sst_clock_free(SstClock *clock);

// A smoother that shows half of what is left of a correction in `half_life` seconds, and one of over `snap_distance`
// metres at once. 0.04 and 2 suit most games.
SstStatus sst_smoother_new(double half_life, float snap_distance, SstSmoother **smoother);

// Call it once for each displayed frame, after advancing the timeline, with the clock's fraction and the seconds since
// the last frame.
SstStatus sst_smoother_update(SstSmoother *smoother,
                              const SstTimeline *timeline,
                              float fraction,
                              double seconds);

// Where to draw a body that existed at the last update.
SstStatus sst_smoother_pose(const SstSmoother *smoother, SstBodyId body, SstPose *pose);

// Where to draw every body, in the order of their ids. They are written `stride` bytes apart.
SstStatus sst_smoother_poses(const SstSmoother *smoother,
                             SstPose *poses,
                             size_t stride,
                             size_t capacity,
                             size_t *count);

// The time that is drawn. Send it with a shot, for `sst_turn_past`.
SstStatus sst_smoother_time(const SstSmoother *smoother, uint64_t *tick, float *fraction);

// Frees a smoother.
SstStatus sst_smoother_free(SstSmoother *smoother);

// Zeroes it, and sets its size.
SstStatus sst_game_init(SstGame *game, size_t size);

// The world as it was a `fraction` of the way from `tick` to the next, for a server that judges a shot.
SstStatus sst_timeline_past(const SstTimeline *timeline, uint64_t tick, float fraction, SstPast **past);

// Where a body was.
SstStatus sst_past_pose(const SstPast *past, SstBodyId body, SstPose *pose);

// Frees a past.
SstStatus sst_past_free(SstPast *past);

// Gives a player's true input for a tick, which may be in the past or the future. It has the game's `input_size`.
// Inputs may come in any order, and more than once.
SstStatus sst_timeline_confirm_input(SstTimeline *timeline, uint32_t player, uint64_t tick, const void *input);

// Gives or corrects a guess at a player's input, in place of the game's. A server's client gives its own this way.
SstStatus sst_timeline_predict_input(SstTimeline *timeline, uint32_t player, uint64_t tick, const void *input);

// From this tick on, nothing waits for the player. All peers must name the same tick.
SstStatus sst_timeline_disconnect(SstTimeline *timeline, uint32_t player, uint64_t from);

// From this tick on, the player's inputs count again. All peers must name the same tick.
SstStatus sst_timeline_connect(SstTimeline *timeline, uint32_t player, uint64_t from);

// The players who are connected at a tick of the window, or a later one.
SstStatus sst_timeline_connected_players(const SstTimeline *timeline,
                                         uint64_t tick,
                                         uint32_t *players,
                                         size_t capacity,
                                         size_t *count);

// It takes what `sst_timeline_new` does.
SstStatus sst_sync_test_new(const SstGame *game,
                            const SstView *level,
                            const SstTimelineOptions *options,
                            SstSyncTest **test);

// Plays one tick, with an array of each player's input. `SST_DESYNC` comes with the first tick that differs, and what
// differs there.
SstStatus sst_sync_test_advance(SstSyncTest *test, const void *inputs);

// Confirms and compares the ticks that are still predicted.
SstStatus sst_sync_test_finish(SstSyncTest *test);

// Frees a test.
SstStatus sst_sync_test_free(SstSyncTest *test);

// Fills in the defaults.
SstStatus sst_timeline_options_init(SstTimelineOptions *options, size_t size);

// Starts a match from a copy of the `level`, which all peers must have built alike. `options` may be null.
SstStatus sst_timeline_new(const SstGame *game,
                           const SstView *level,
                           const SstTimelineOptions *options,
                           SstTimeline **timeline);

// Frees a timeline.
SstStatus sst_timeline_free(SstTimeline *timeline);

// Simulates again whatever the new inputs have proved wrong, and goes on by one tick unless it is stalled. Then read
// `sst_timeline_events`.
SstStatus sst_timeline_advance(SstTimeline *timeline);

// The same, but it stays at the present tick.
SstStatus sst_timeline_resimulate(SstTimeline *timeline);

// The news of events that the last advance or resimulation brought. The next replaces it.
SstStatus sst_timeline_events(const SstTimeline *timeline,
                              SstEvent *events,
                              size_t stride,
                              size_t capacity,
                              size_t *count);

// What the game emitted, for the event at this index in that list. One of the world's has no bytes.
SstStatus sst_timeline_event_data(const SstTimeline *timeline,
                                  size_t index,
                                  void *data,
                                  size_t capacity,
                                  size_t *count);

// Where it stands.
SstStatus sst_timeline_state(const SstTimeline *timeline, SstTimelineState *output);

// Copies the game's state at a tick of the window. `size` must be the game's `state_size`.
SstStatus sst_timeline_game_state(const SstTimeline *timeline, uint64_t tick, void *state, size_t size);

// The world at a tick of the window.
SstStatus sst_timeline_snapshot(const SstTimeline *timeline, uint64_t tick, SstSnapshot **snapshot);

// A hash of the world and the game's state at a tick of the window. Peers compare those of confirmed ticks.
SstStatus sst_timeline_hash(const SstTimeline *timeline, uint64_t tick, SstHash *hash);

// Makes a tick of the window the present. Advancing then plays on with the same inputs.
SstStatus sst_timeline_restore(SstTimeline *timeline, uint64_t tick);

// Simulates nothing beyond this tick, so that all peers stop on one confirmed state.
SstStatus sst_timeline_end_at(SstTimeline *timeline, uint64_t tick);

// Starts afresh from a confirmed tick. It forgets all inputs and the end.
SstStatus sst_timeline_restart(SstTimeline *timeline, uint64_t tick);

// About a hundred bytes that say which match this is, to send to each peer before it starts.
SstStatus sst_timeline_handshake(const SstTimeline *timeline, void *bytes, size_t capacity, size_t *count);

// Compares a peer's handshake with this timeline's. `SST_MISMATCH` comes with the first thing that differs.
SstStatus sst_timeline_check_handshake(const SstTimeline *timeline, const void *bytes, size_t count);

// The world and the game's state at a confirmed tick, without what is still as the level had it.
SstStatus sst_timeline_export(const SstTimeline *timeline,
                              uint64_t tick,
                              void *bytes,
                              size_t capacity,
                              size_t *count);

// The same as a difference from an earlier tick that the other peer has too, with the events between the two.
SstStatus sst_timeline_export_since(const SstTimeline *timeline,
                                    uint64_t base,
                                    uint64_t tick,
                                    void *bytes,
                                    size_t capacity,
                                    size_t *count);

// Restarts from a peer's exported state: to join late, or to recover from a desync.
SstStatus sst_timeline_join(SstTimeline *timeline, const void *bytes, size_t count);

// Takes a server's exported state as confirmed, and simulates on from there if the prediction was wrong.
SstStatus sst_timeline_reconcile(SstTimeline *timeline, const void *bytes, size_t count);

// Copies a player's input for this tick, which has the game's `input_size`. A player who is not connected has zeros.
// `is_connected` may be null.
SstStatus sst_turn_input(const SstTurn *turn, uint32_t player, void *input, SstBool *is_connected);

// Sends an event of the game's own along the same path as the world's: predicted, and then confirmed or cancelled.
SstStatus sst_turn_emit(SstTurn *turn, const void *data, size_t size);

// The world as it was a `fraction` of the way from `tick` to the next, the same on every peer. The time is clamped to
// the game's `lookback`.
SstStatus sst_turn_past(const SstTurn *turn, uint64_t tick, float fraction, SstPast **past);

// A ball about the origin.
SstStatus sst_shape_sphere(float radius, SstShape **shape);

// A box about the origin, from the full lengths of its edges.
SstStatus sst_shape_box(SstVec3 edges, SstShape **shape);

// A capsule about the origin, along y. The height includes both caps.
SstStatus sst_shape_capsule(float radius, float height, SstShape **shape);

// A capsule whose ends have different radii.
SstStatus sst_shape_tapered_capsule(float bottom_radius, float top_radius, float height, SstShape **shape);

// A cylinder about the origin, along y.
SstStatus sst_shape_cylinder(float radius, float height, SstShape **shape);

// A cylinder whose ends have different radii.
SstStatus sst_shape_tapered_cylinder(float bottom_radius, float top_radius, float height, SstShape **shape);

// A cone along y, with its base half its height under the origin.
SstStatus sst_shape_cone(float radius, float height, SstShape **shape);

// Endless ground: all that is under y = 0 is solid.
SstStatus sst_shape_plane(SstShape **shape);

// The shape that touches nothing and weighs nothing.
SstStatus sst_shape_empty(SstShape **shape);

// The convex hull of some points, which are `stride` bytes apart.
SstStatus sst_shape_hull(const SstVec3 *points, size_t stride, size_t count, SstShape **shape);

// A surface of triangles, each of three `indices` that run counter-clockwise as seen from its front. The vertices are
// `stride` bytes apart. It has no mass.
SstStatus sst_shape_mesh(const SstVec3 *vertices,
                         size_t stride,
                         size_t vertex_count,
                         const uint32_t *indices,
                         size_t triangle_count,
                         SstShape **shape);

// Terrain from `count` heights, given row by row. A sample lies at x = column * cell and z = row * cell.
SstStatus sst_shape_heightfield(float cell,
                                uint32_t columns,
                                const float *heights,
                                size_t count,
                                SstShape **shape);

// A shape stretched along each axis. A negative factor mirrors it, and a round shape must stay round.
SstStatus sst_shape_scaled(const SstShape *original, SstVec3 scale, SstShape **shape);

// A mesh with a tag for each triangle that it was given.
SstStatus sst_shape_tagged(const SstShape *mesh,
                           const SstTriangleTag *tags,
                           size_t count,
                           SstShape **shape);

// Makes it an edit that changes nothing.
SstStatus sst_heightfield_edit_init(SstHeightfieldEdit *edit, size_t size);

// A heightfield after an edit. The two share every tile that it does not touch.
SstStatus sst_shape_edited(const SstShape *field,
                           const SstHeightfieldEdit *edit,
                           SstShape **shape);

// A shape as bytes. A mesh keeps its tree, so that it loads faster than it was built.
SstStatus sst_shape_to_bytes(const SstShape *shape, void *bytes, size_t capacity, size_t *count);

// Reads what `sst_shape_to_bytes` wrote. The bytes need not be trusted.
SstStatus sst_shape_from_bytes(const void *bytes, size_t count, SstShape **shape);

// Its kind and size.
SstStatus sst_shape_info(const SstShape *shape, SstShapeInfo *info);

// Three corners for each triangle of a hull, a mesh or a heightfield.
SstStatus sst_shape_triangles(const SstShape *shape,
                              SstVec3 *corners,
                              size_t stride,
                              size_t capacity,
                              size_t *count);

// The places of the triangles that a mesh left out, as too thin.
SstStatus sst_shape_dropped_triangles(const SstShape *shape, uint32_t *places, size_t capacity, size_t *count);

// Frees a shape.
SstStatus sst_shape_free(SstShape *shape);

// Keeps a view's state as it is now. This copies a few pointers, however large the world is.
SstStatus sst_save(const SstView *view, SstSnapshot **snapshot);

// Takes a world back, or forward, to the state of any view. This too copies a few pointers.
SstStatus sst_restore(SstWorld *world, const SstView *view);

// Frees a snapshot. It may outlive its world.
SstStatus sst_snapshot_free(SstSnapshot *snapshot);

// A view's whole state as bytes, geometry included. They are the same on every platform.
SstStatus sst_to_bytes(const SstView *view, void *bytes, size_t capacity, size_t *count);

// Reads what `sst_to_bytes` wrote. The bytes need not be trusted.
SstStatus sst_snapshot_from_bytes(const void *bytes, size_t count, SstSnapshot **snapshot);

// Tells `visit` of each field whose bits differ in two views.
SstStatus sst_compare(const SstView *first, const SstView *second, SstDifferenceFn visit, void *user);

// Particles that nothing joins yet, `stride` bytes apart.
SstStatus sst_soft_def_new(const SstVec3 *particles, size_t stride, size_t count, SstSoftDef **soft);

// A straight rope of so many particles.
SstStatus sst_soft_def_rope(SstVec3 from, SstVec3 to, uint32_t particles, SstSoftDef **soft);

// A level sheet along x and z, centred on the origin. Its particles go row by row from -z, and each row from -x.
SstStatus sst_soft_def_cloth(float width, float length, uint32_t columns, uint32_t rows, SstSoftDef **soft);

// A ball that is filled with air. It has 42 particles at a detail of 1, 162 at 2, and 642 at 3.
SstStatus sst_soft_def_ball(float radius, uint32_t detail, SstSoftDef **soft);

// A box of tetrahedra, centred on the origin, with so many particles along each axis.
SstStatus sst_soft_def_block(SstVec3 edges,
                             uint32_t along_x,
                             uint32_t along_y,
                             uint32_t along_z,
                             SstSoftDef **soft);

// A skin of triangles, each of three `indices`, with an edge along each of their sides.
SstStatus sst_soft_def_surface(const SstVec3 *vertices,
                               size_t stride,
                               size_t vertex_count,
                               const uint32_t *indices,
                               size_t triangle_count,
                               SstSoftDef **soft);

// A solid of tetrahedra, each of four `indices`. Its surface is the faces that no two share.
SstStatus sst_soft_def_solid(const SstVec3 *vertices,
                             size_t stride,
                             size_t vertex_count,
                             const uint32_t *indices,
                             size_t tetrahedron_count,
                             SstSoftDef **soft);

// A copy of what a soft body was made from, with the triangles to draw.
SstStatus sst_soft_def_of(const SstView *view, SstBodyId body, SstSoftDef **soft);

// Frees a description. Soft bodies keep what they need of it.
SstStatus sst_soft_def_free(SstSoftDef *soft);

// What it is made of.
SstStatus sst_soft_def_tuning(const SstSoftDef *soft, SstSoftTuning *tuning);

// Changes what it is made of.
SstStatus sst_soft_def_set_tuning(SstSoftDef *soft, const SstSoftTuning *tuning);

// Where each particle is at rest.
SstStatus sst_soft_def_particles(const SstSoftDef *soft,
                                 SstVec3 *particles,
                                 size_t stride,
                                 size_t capacity,
                                 size_t *count);

// One of its lists. The counts are of indices.
SstStatus sst_soft_def_list(const SstSoftDef *soft,
                            SstSoftList list,
                            uint32_t *indices,
                            size_t capacity,
                            size_t *count);

// Replaces one of its lists with `count` indices.
SstStatus sst_soft_def_set_list(SstSoftDef *soft, SstSoftList list, const uint32_t *indices, size_t count);

// The points of a curve.
SstStatus sst_vehicle_def_curve(const SstVehicleDef *vehicle,
                                SstCurve curve,
                                size_t wheel,
                                SstCurvePoint *points,
                                size_t capacity,
                                size_t *count);

// Replaces a curve.
SstStatus sst_vehicle_def_set_curve(SstVehicleDef *vehicle,
                                    SstCurve curve,
                                    size_t wheel,
                                    const SstCurvePoint *points,
                                    size_t count);

// The ratios of the forward gears, from the first.
SstStatus sst_vehicle_def_gears(const SstVehicleDef *vehicle, float *ratios, size_t capacity, size_t *count);

// Replaces the forward gears.
SstStatus sst_vehicle_def_set_gears(SstVehicleDef *vehicle, const float *ratios, size_t count);

// Its anti-roll bars.
SstStatus sst_vehicle_def_anti_roll_bars(const SstVehicleDef *vehicle,
                                         SstAntiRollBar *bars,
                                         size_t capacity,
                                         size_t *count);

// Replaces its anti-roll bars.
SstStatus sst_vehicle_def_set_anti_roll_bars(SstVehicleDef *vehicle,
                                             const SstAntiRollBar *bars,
                                             size_t count);

// Its differentials.
SstStatus sst_vehicle_def_differentials(const SstVehicleDef *vehicle,
                                        SstDifferential *differentials,
                                        size_t capacity,
                                        size_t *count);

// Replaces its differentials. Without one, wheels share the torque as an open differential does.
SstStatus sst_vehicle_def_set_differentials(SstVehicleDef *vehicle,
                                            const SstDifferential *differentials,
                                            size_t count);

// These wheels, with an engine and brakes that suit a car of 1,500 kg.
SstStatus sst_vehicle_def_new(const SstWheel *wheels, size_t count, SstVehicleDef **vehicle);

// What suits a chassis that is a box with these edges and this mass in kg. Spawn the chassis with that mass, and with
// what `centre_of_mass` receives, unless that is null.
SstStatus sst_vehicle_def_preset(SstVehiclePreset preset,
                                 SstVec3 edges,
                                 float mass,
                                 SstVec3 *centre_of_mass,
                                 SstVehicleDef **vehicle);

// A copy of what a vehicle was made from, to tune and set again.
SstStatus sst_vehicle_def_of(const SstView *view, SstBodyId body, SstVehicleDef **vehicle);

// Frees a description. Vehicles keep what they need of it.
SstStatus sst_vehicle_def_free(SstVehicleDef *vehicle);

// The numbers of its engine, gearbox, steering and brakes.
SstStatus sst_vehicle_def_tuning(const SstVehicleDef *vehicle, SstVehicleTuning *tuning);

// Changes those numbers.
SstStatus sst_vehicle_def_set_tuning(SstVehicleDef *vehicle, const SstVehicleTuning *tuning);

// Its wheels.
SstStatus sst_vehicle_def_wheels(const SstVehicleDef *vehicle,
                                 SstWheel *wheels,
                                 size_t stride,
                                 size_t capacity,
                                 size_t *count);

// Changes one wheel, and keeps its tyre's curves.
SstStatus sst_vehicle_def_set_wheel(SstVehicleDef *vehicle, size_t index, const SstWheel *wheel);

// Shares the torque equally among some of the wheels, with a differential at each driven end and one between the ends.
SstStatus sst_vehicle_def_set_driven(SstVehicleDef *vehicle, SstDrivenWheels wheels);

// Chooses which colliders the wheels stand on. With null, they are those that the chassis's first collider meets.
SstStatus sst_vehicle_def_set_filter(SstVehicleDef *vehicle, const SstFilter *filter);

// Fills in the defaults.
SstStatus sst_controls_init(SstControls *controls, size_t size);

// Fills in the defaults: a wheel that is neither steered nor driven. It still needs a radius.
SstStatus sst_wheel_init(SstWheel *wheel, size_t size);

// Fills in the defaults. Like each init function, it takes the `sizeof` of the struct.
SstStatus sst_settings_init(SstSettings *settings, size_t size);

// An empty world, which steps on the calling thread alone. `settings` may be null for the defaults.
SstStatus sst_world_new(const SstSettings *settings, SstWorld **world);

// Frees a world. Like each free function, it does nothing with null.
SstStatus sst_world_free(SstWorld *world);

// Advances by one tick.
SstStatus sst_step(SstWorld *world);

// Chooses how a step goes if it repeats one of the last `ticks` ticks, up to 1,024, which the world then keeps. A new
// world keeps none. A timeline does this itself.
SstStatus sst_world_set_resimulation(SstWorld *world, SstResimulation way, uint32_t ticks);

// Gives the world a pool of its own, so that a step uses from 1 to 256 threads, counting the caller's.
SstStatus sst_world_set_threads(SstWorld *world, uint32_t threads);

// Zeroes it, and sets its size.
SstStatus sst_executor_init(SstExecutor *executor, size_t size);

// Runs the world's parallel work on the host's job system, in place of any pool.
SstStatus sst_world_set_executor(SstWorld *world, const SstExecutor *executor);

// Chooses the vector instructions by name: "scalar", "sse2", "avx2", "avx512" or "neon". All give the same bits, and a
// new world has the widest.
SstStatus sst_world_set_simd(SstWorld *world, const char *level);

// The name of the vector instructions in use.
SstStatus sst_world_simd(const SstWorld *world, char *text, size_t capacity, size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SAMESTEP_H */
