//! A file that has been opened and found sound, in a form that any thread can play.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use samestep::{BodyId, Subject, Tick};
use samestep_replay::diff::{Kind, record_snapshot};
use samestep_replay::recording::{self, Recording};
use samestep_replay::{BuiltIn, Scene};

use super::watch::Stamp;
use crate::Error;

#[derive(Clone)]
pub struct Source {
    /// As the user wrote it.
    pub name: String,
    pub content: Content,
    pub first: Tick,
    pub last: Tick,
    /// Ticks a second.
    pub rate: f32,
    /// Those that are no part of the state.
    pub names: Arc<BTreeMap<BodyId, String>>,
    /// A scene's file and then its meshes, as they were when they were read.
    pub files: Vec<Stamp>,
    pub warning: Option<String>,
}

#[derive(Clone)]
pub enum Content {
    Scene(Arc<Scene>),
    Recorded(Recorded),
}

#[derive(Clone)]
pub enum Recorded {
    File(PathBuf),
    /// A snapshot, as a recording of one tick.
    Bytes(Arc<[u8]>),
}

impl Recorded {
    pub fn open(&self) -> Result<Recording, recording::Error> {
        match self {
            Self::File(path) => Recording::open(path),
            Self::Bytes(bytes) => Recording::from_bytes(Arc::clone(bytes)),
        }
    }
}

impl Source {
    /// Scenes are known by their names, and all else by its contents.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        if let Some(scene) = BuiltIn::named_by(path) {
            return Ok(Self::of_scene(name, scene.load()?));
        }
        if Scene::has_extension(path) {
            let (stamp, scene) = (Stamp::of(path), Scene::read(path)?);
            let files = [stamp].into_iter().chain(scene.mesh_files().iter().map(|mesh| Stamp::of(mesh))).collect();
            return Ok(Self { files, ..Self::of_scene(name, scene) });
        }
        let kind = File::open(path).and_then(|mut file| Kind::of(&mut file));
        let recorded = match kind.map_err(|cause| Error::of_file(&name, format_args!("cannot read it: {cause}")))? {
            Some(Kind::Recording) => Recorded::File(path.to_owned()),
            Some(Kind::Snapshot) => {
                let bytes = File::open(path).map_err(Into::into).and_then(record_snapshot);
                Recorded::Bytes(bytes.map_err(|cause| Error::of_file(&name, cause))?.into())
            }
            Some(Kind::Trace) => {
                return Err(Error::of_file(&name, "a trace holds only hashes: view its scene instead"));
            }
            _ => {
                return Err(Error::of_file(
                    &name,
                    "this is not a recording, a snapshot, or a scene in .toml, .json or glTF",
                ));
            }
        };
        Self::of_recording(name.clone(), recorded).map_err(|cause| Error::of_file(&name, cause))
    }

    pub fn of_scene(name: String, scene: Scene) -> Self {
        Self {
            name,
            first: Tick(0),
            last: Tick(scene.steps()),
            rate: scene.settings().rate,
            names: Arc::new((0..).map(BodyId::from_key).zip(scene.names().iter().cloned()).collect()),
            files: Vec::new(),
            warning: scene.warnings().first().map(ToString::to_string),
            content: Content::Scene(Arc::new(scene)),
        }
    }

    fn of_recording(name: String, recorded: Recorded) -> Result<Self, recording::Error> {
        let mut recording = recorded.open()?;
        let (start, last) = (recording.first_sound_keyframe()?, recording.last_tick());
        let of_body = |(subject, name): (&Subject, &String)| match subject {
            Subject::Body(body) => Some((*body, name.clone())),
            _ => None,
        };
        Ok(Self {
            warning: recording.flaw().map(|flaw| format!("{name}: {flaw}; it is sound up to tick {last}")),
            name,
            content: Content::Recorded(recorded),
            first: start.tick(),
            last,
            rate: start.settings().rate,
            names: Arc::new(recording.names().iter().filter_map(of_body).collect()),
            files: Vec::new(),
        })
    }

    pub fn scene(&self) -> Option<&Arc<Scene>> {
        if let Content::Scene(scene) = &self.content { Some(scene) } else { None }
    }

    /// Its name without the folders.
    pub fn short_name(&self) -> String {
        super::printable(&Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy())
    }
}

/// The first and last of the ticks that all the sources have.
pub fn shared_ticks(sources: &[Source]) -> Result<[Tick; 2], Error> {
    match sources {
        [only] => Ok([only.first, only.last]),
        [a, b] if a.first <= b.last && b.first <= a.last => Ok([a.first.max(b.first), a.last.min(b.last)]),
        [a, b] => Err(Error::NothingShared {
            names: [a.name.clone(), b.name.clone()],
            first: [a.first, b.first],
            last: [a.last, b.last],
        }),
        _ => Err(Error::TooManyFiles),
    }
}
