//! The package's classes, and its groups of functions.

mod drawing;
mod game;
mod maths;
mod parts;
mod presets;
mod ragdoll;
mod recording;
mod scene;
mod timeline;
mod view;
mod world;

/// Each class comes after the one that it extends.
#[cfg(test)]
pub const ALL: &[fn(&mut crate::boundary::Module)] = &[
    view::SpaceExports::declare,
    view::WorldViewExports::declare,
    world::WorldExports::declare,
    world::SnapshotExports::declare,
    world::ShapeExports::declare,
    parts::BodyViewExports::declare,
    parts::BodyExports::declare,
    parts::ColliderViewExports::declare,
    parts::ColliderExports::declare,
    parts::JointViewExports::declare,
    parts::JointExports::declare,
    presets::PresetsExports::declare,
    ragdoll::RagdollExports::declare,
    ragdoll::MappingExports::declare,
    scene::SceneExports::declare,
    timeline::TimelineExports::declare,
    timeline::SyncTestExports::declare,
    drawing::PastExports::declare,
    drawing::ClockExports::declare,
    drawing::SmootherExports::declare,
    recording::RecorderExports::declare,
    recording::MatchRecorderExports::declare,
    recording::PlaybackExports::declare,
    maths::MathExports::declare,
    maths::Vec3Exports::declare,
    maths::QuatExports::declare,
    maths::RandomExports::declare,
];
