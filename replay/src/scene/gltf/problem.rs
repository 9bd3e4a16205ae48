//! What only a glTF file can get wrong, and what the engine can only approximate.

use std::io;
use std::path::PathBuf;

use crate::Cause;

/// Why a glTF file is refused, as [`Cause::Gltf`].
#[derive(Debug, thiserror::Error)]
#[doc(hidden)]
pub enum Problem {
    /// A `.glb` file's header or chunks are wrong in this way.
    #[error("this is not a sound GLB file: {0}")]
    Container(&'static str),
    /// The file requires this extension.
    #[error("the file requires the extension {0}, which samestep lacks; export it without")]
    RequiredExtension(String),
    /// A buffer has this URI, which is neither data nor a relative path.
    #[error("\"{0}\" is not read: a buffer must be a relative path or a data URI")]
    ForeignUri(String),
    /// A data URI is not base64.
    #[error("the data URI is not sound base64")]
    DataUri,
    /// A buffer's file could not be read.
    #[error("cannot read the buffer {}: {}", .0.display(), .1)]
    BufferUnreadable(PathBuf, io::Error),
    /// A buffer, a view or an accessor claims more bytes than there are.
    #[error("needs {needed} bytes, but {holder} has {found}")]
    #[non_exhaustive]
    TooShort {
        /// What should hold them.
        holder: String,
        /// How many it claims.
        needed: u64,
        /// How many there are.
        found: u64,
    },
    /// An index is past the end of its list.
    #[error("there is no {list}[{index}]; there are {count}")]
    #[non_exhaustive]
    NoSuchItem {
        /// The list, such as `"nodes"`.
        list: &'static str,
        /// What was written.
        index: usize,
        /// The length of the list.
        count: usize,
    },
    /// These nodes are their own ancestors. A long cycle is cut short.
    #[error("the nodes make a cycle: {}", .0.join(" > "))]
    Cycle(Vec<String>),
    /// A node is a child of this one too.
    #[error("this node is already a child of \"{0}\"")]
    SecondParent(String),
    /// A compound trigger lists this node.
    #[error("\"{0}\" is not a descendant that has a trigger")]
    StrayTrigger(String),
    /// A vertex or a product of transforms is NaN, infinite or nearly so.
    #[error("a coordinate is not finite")]
    NotFinite,
    /// The file has more of these than this limit allows.
    #[error("more than {1} {0}")]
    TooMany(&'static str, u64),
}

/// What was approximated or left out in loading a glTF file, as [`Cause::GltfWarning`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[doc(hidden)]
pub enum Warning {
    /// A dynamic body has a mesh.
    #[error("a dynamic body cannot have a concave mesh, so it gets the mesh's convex hull")]
    DynamicMesh,
    /// A trigger has a mesh.
    #[error("a trigger needs a volume, so it gets the mesh's convex hull")]
    TriggerMesh,
    /// A sphere, capsule or cylinder is stretched or sheared out of round.
    #[error("the scale does not keep the shape round, so it becomes a convex hull")]
    Faceted,
    /// A solid is flat, or nearly.
    #[error("the shape is too thin for the engine, and is thickened to a millimetre or so")]
    Thickened,
    /// A capsule has a negative height, as Blender writes for a mesh that is wider than it is tall.
    #[error("the capsule's height is negative, and is taken as 0")]
    SquatCapsule,
    /// A plane is endless, and double-sided, on a dynamic body, or endless only one way.
    #[error("the engine has no such endless plane, so it is cut to 10 km")]
    BoundedPlane,
    /// A dynamic body has a single-sided plane.
    #[error("a plane on a dynamic body collides on both sides")]
    SolidPlane,
    /// Geometry has nothing to collide with.
    #[error("the geometry has no triangles, and is left out")]
    NoTriangles,
    /// Geometry comes from this other node, which has a transform.
    #[error("the mesh of \"{0}\" is taken without that node's own transform")]
    IgnoredTransform(String),
    /// A material has two coefficients of friction.
    #[error("the engine has one coefficient of friction, so staticFriction gives way to dynamicFriction")]
    StaticFriction,
    /// This value is lowered to the engine's limit.
    #[error("{0} is lowered to {1}")]
    Lowered(&'static str, f32),
    /// Some moments of inertia are infinite, in a way that no constraint matches.
    #[error("an infinite moment of inertia is taken as 10,000 times the least")]
    LargeInertia,
    /// A kinematic body spins about a centre of mass that is not its origin.
    #[error("a kinematic body turns about its origin, not its centerOfMass")]
    KinematicCentre,
    /// A joint has a limit that is approximated in this way.
    #[error("{0}")]
    RoughLimit(&'static str),
    /// A limit's `min` is above its `max`.
    #[error("a limit whose min is above its max is left out")]
    ReversedLimit,
    /// Both frames of a joint are mirror images.
    #[error("the joint is mirrored, so limits and drives along x, and about y and z, run the other way")]
    MirroredJoint,
    /// A joint's two frames cannot move against each other.
    #[error("both ends are fixed, or on one body, so the joint is left out")]
    IdleJoint,
    /// An animation moves a node that has physics.
    #[error("animations are not played, so the node starts from its rest pose")]
    Animated,
    /// A node has physics, but is not in the scene.
    #[error("the node is not in the file's scene, so its physics is left out")]
    OutsideScene,
    /// An object of the physics extensions has this key.
    #[error("the unknown key \"{0}\" is ignored")]
    UnknownKey(String),
    /// The file has physics in this other extension.
    #[error("the physics in {0} is ignored; export the file with KHR_physics_rigid_bodies")]
    ForeignPhysics(String),
    /// A scene's `mesh` names a file that has physics.
    #[error("only the file's visible meshes are used, and not its physics")]
    UnusedPhysics,
    /// The file's scene has neither physics nor meshes.
    #[error("the file's scene has no physics and no meshes")]
    NoBodies,
}

impl From<Problem> for Cause {
    fn from(problem: Problem) -> Self {
        Self::Gltf(problem)
    }
}
