//! What a step reports: events, contacts and counts.

use samestep::math::Vec3;
use samestep::{
    BodyId, ColliderId, ContactPoint, ContactRules, ContactView, DebugLayer, Event, HookedContact, JointId,
    Resimulation, Stats, Touch,
};

words! {
    DebugLayer { Shapes, Boxes, Contacts, Centres, Joints, Wheels, SoftBodies, Water }
    Resimulation { Full, Selective, Checked }
}

variants! {
    Event as "PhysicsEvent" {
        Self::Removed { body, .. } => Removed { body: BodyId },
        Self::Spawned { body, .. } => Spawned { body: BodyId },
        Self::Wake { body, .. } => Wake { body: BodyId },
        Self::End { a, b, touch, .. } => End { a: ColliderId, b: ColliderId, touch: Touch },
        Self::Begin { a, b, touch, .. } => Begin { a: ColliderId, b: ColliderId, touch: Touch },
        Self::Hit { a, b, touch, .. } => Hit { a: ColliderId, b: ColliderId, touch: Touch },
        Self::Exit { sensor, other, .. } => Exit { sensor: ColliderId, other: ColliderId },
        Self::Enter { sensor, other, .. } => Enter { sensor: ColliderId, other: ColliderId },
        Self::Sleep { body, .. } => Sleep { body: BodyId },
        Self::Frozen { body, .. } => Frozen { body: BodyId },
        Self::Broken { joint, force, torque, .. } => Broken { joint: JointId, force: Vec3, torque: Vec3 },
    }
}

outputs! {
    Touch as "Touch" |it| { point, normal, impulse, speed }
    ContactPoint as "ContactPoint" |it| { position, separation, impulse }
    ContactView<'_> as "Contact" |it| {
        colliders: [ColliderId; 2], normal: Vec3, impulse: f32, points: Vec<ContactPoint> = it.points().collect()
    }
    HookedContact as "HookedContact" |it| { a, b, patch, point, normal, separation, speed }
    ContactRules as "ContactRules" |it| { is_solid, friction, restitution, surface_velocity, mass_scales }
    Stats as "Stats" |it| {
        awake_bodies, reused_bodies, pairs, contacts, joints, braced_joints, overflow, swept_bodies
    }
}
