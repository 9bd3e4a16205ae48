//! What to record.

use std::collections::BTreeMap;

use samestep::{BodyId, JointId, SIMULATION_VERSION, Subject};

use crate::Scene;
use crate::recording::Detail;
use crate::recording::format::Header;

/// How to record. The default is [`Detail::Bodies`], with a keyframe every 180 ticks.
///
/// ```
/// use samestep::{BodyId, Subject};
/// use samestep_replay::recording::{Detail, Options};
///
/// let options = Options::default().detail(Detail::States).name(Subject::Body(BodyId::from_key(1)), "ball");
/// ```
#[derive(Clone)]
#[must_use]
pub struct Options {
    pub(super) header: Header,
    pub(super) keyframe_interval: u64,
    pub(super) rollback_window: Option<u64>,
}

opaque_debug!(Options);

impl Default for Options {
    fn default() -> Self {
        let header =
            Header { simulation_version: SIMULATION_VERSION, detail: Detail::default(), names: BTreeMap::new() };
        Self { header, keyframe_interval: 180, rollback_window: None }
    }
}

impl Options {
    /// How much to hold about each tick.
    pub fn detail(mut self, detail: Detail) -> Self {
        self.header.detail = detail;
        self
    }

    /// Stores the whole state at each tick that this divides. A seek costs fewer steps than this. At 1, a diff names
    /// every field at once, contacts' too; at 0, only the ticks that must have a keyframe get one.
    pub fn keyframe_interval(self, ticks: u32) -> Self {
        Self { keyframe_interval: ticks.into(), ..self }
    }

    /// How far the world may roll back. A [`Recorder`](super::Recorder) takes an older tick as confirmed, and writes
    /// it. The default is half a second.
    pub fn rollback_window(self, ticks: u32) -> Self {
        Self { rollback_window: Some(ticks.into()), ..self }
    }

    /// Names an object in diffs and tables. Unlike a body's [own name](samestep::BodyDef::name), which is used
    /// otherwise, this one is no part of the state.
    pub fn name(mut self, subject: Subject, name: impl Into<String>) -> Self {
        self.header.names.insert(subject, name.into());
        self
    }

    /// For a state that another build made.
    pub(crate) fn simulation_version(mut self, version: u32) -> Self {
        self.header.simulation_version = version;
        self
    }

    /// Names the bodies and joints of a scene as its file does.
    pub fn names_of(self, scene: &Scene) -> Self {
        let bodies = (0..).map(|key| Subject::Body(BodyId::from_key(key))).zip(scene.names());
        let joints = (0..).map(|key| Subject::Joint(JointId::from_key(key))).zip(scene.joint_names());
        bodies.chain(joints).fold(self, |options, (subject, name)| options.name(subject, name))
    }
}
