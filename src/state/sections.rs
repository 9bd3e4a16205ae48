//! The parts into which hashes and bytes are divided.
//!
//! Each kind of object has a tag, and a section with nothing in it is left out. So a new kind of object changes no
//! older file and no older hash. A tag keeps its number for good.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Section {
    /// The tick, the id counter and the settings.
    World = 1,
    /// Only in bytes: a hash names a shape by its digest.
    Shapes = 2,
    AwakeBodies = 3,
    Contacts = 4,
    Events = 5,
    Resting = 6,
    Edits = 7,
    /// Forces, and all else that holds for the next step alone.
    Inputs = 8,
    Rules = 9,
    Overlaps = 10,
    HookAnswers = 11,
    Settled = 12,
    JointCounter = 13,
    AwakeJoints = 14,
    RestingJoints = 15,
    EditedJoints = 16,
    /// In a hash, only the awake ones: the others are part of their bodies.
    Characters = 17,
    /// Only in bytes: a hash names a vehicle's description by its digest.
    VehicleDefs = 18,
    /// As for characters.
    Vehicles = 19,
    Waters = 20,
    /// Only in bytes: a step uses them up.
    Waves = 21,
    /// As for vehicles.
    SoftDefs = 22,
    SoftBodies = 23,
}
