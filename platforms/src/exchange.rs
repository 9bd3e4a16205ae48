//! Snapshots and traces that one target writes and the others read.

use std::path::{Path, PathBuf};

use samestep::Snapshot;
use samestep_replay::trace::{self, Difference};
use samestep_replay::{PlayOptions, Scene};

use crate::{Result, for_each_scene, host};

/// What a target writes for one scene.
#[derive(PartialEq)]
struct Files {
    /// From halfway, when there are contacts, warm starts and sleepers to carry over.
    snapshot: Vec<u8>,
    trace: Vec<u8>,
}

pub fn write(folder: &Path, scenes: &[&str]) -> Result<String> {
    for_each_scene(scenes, |path, scene| Files::record(scene)?.save(folder, path))?;
    Ok(format!("a snapshot and a trace of {} scenes", scenes.len()))
}

/// Both formats are canonical, so all writers must agree to the byte, and playing on from one stands for them all.
pub fn read(folder: &Path, writers: &str, scenes: &[&str]) -> Result<String> {
    let writers: Vec<_> = writers.split(',').collect();
    for_each_scene(scenes, |path, scene| {
        let first = Files::load(&folder.join(writers[0]), path)?;
        first.play_on(scene).map_err(|error| format!("from {}: {error}", writers[0]))?;
        for writer in &writers[1..] {
            let files = Files::load(&folder.join(writer), path)?;
            if files != first {
                files.play_on(scene).map_err(|error| format!("from {writer}: {error}"))?;
                return Err(format!("{writer} wrote other bytes than {}", writers[0]).into());
            }
        }
        Ok(())
    })?;
    Ok(format!("{} scenes from each of {} builds go on to the same hashes", scenes.len(), writers.len()))
}

impl Files {
    fn record(scene: &Scene) -> Result<Self> {
        let mut world = scene.start(&PlayOptions::default().threads(1))?;
        let (mut snapshot, mut trace) = (world.save(), trace::Writer::new(Vec::new(), scene)?);
        trace.write(&world)?;
        for tick in 1..=scene.steps() {
            scene.advance(&mut world)?;
            trace.write(&world)?;
            if tick == scene.steps() / 2 {
                snapshot = world.save();
            }
        }
        Ok(Self { snapshot: snapshot.to_bytes(), trace: trace.finish()? })
    }

    /// Steps the snapshot to the scene's end, comparing every tick with the trace.
    fn play_on(&self, scene: &Scene) -> Result<()> {
        let mut world = PlayOptions::default().threads(1).empty_world(*scene.settings())?;
        world.restore(&Snapshot::from_bytes(&self.snapshot)?);
        let mut trace = trace::Reader::new(&self.trace[..])?;
        for _ in 0..world.tick().0 {
            trace.next_tick()?;
        }
        loop {
            if let Some(difference) = Difference::find(&world, scene, trace.next_tick()?) {
                return Err(difference.to_string().into());
            }
            if world.tick().0 >= scene.steps() {
                return Ok(());
            }
            scene.advance(&mut world)?;
        }
    }

    fn save(self, folder: &Path, scene: &Path) -> Result<()> {
        let [snapshot, trace] = Self::paths(folder, scene);
        host::write(snapshot, self.snapshot)?;
        Ok(host::write(trace, self.trace)?)
    }

    fn load(folder: &Path, scene: &Path) -> Result<Self> {
        let [snapshot, trace] = Self::paths(folder, scene)
            .map(|path| host::read(&path).map_err(|error| format!("{}: {error}", path.display())));
        Ok(Self { snapshot: snapshot?, trace: trace? })
    }

    fn paths(folder: &Path, scene: &Path) -> [PathBuf; 2] {
        let name = scene.file_name().unwrap_or_default();
        ["snapshot", "trace"].map(|extension| folder.join(name).with_extension(extension))
    }
}
