//! Which files to verify. The list depends only on their names, so machines with the same files agree on the shards.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs, io};

use anyhow::{Result, ensure};
use samestep_replay::Scene;

use crate::terminal::note;

/// The file at `path`; or the scenes directly in that folder and, if they are wanted, the recordings at any depth.
pub fn at(path: &Path, with_recordings: bool) -> Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        ensure!(!has_extension(path, "trace"), "this is a trace; name its scene file, or the folder that holds both");
        ensure!(
            with_recordings || Scene::has_extension(path),
            "only a .toml or .json scene or a glTF file can be blessed"
        );
        return Ok(vec![path.to_owned()]);
    }
    let files = entries(path)?.into_iter().filter(|file| !file.is_dir());
    let (mut found, others): (Vec<_>, Vec<_>) = files.partition(|file| Scene::has_extension(file));
    drop_meshes(&mut found);
    let used: BTreeSet<_> = found.iter().map(|scene| trace_of(scene)).collect();
    if with_recordings {
        add_recordings(path, &mut found)?;
    }
    ensure!(
        !found.is_empty(),
        "this folder holds no .toml or .json scene, no glTF file{}",
        if with_recordings { " and no .replay file" } else { "" }
    );
    for orphan in others.iter().filter(|file| has_extension(file, "trace") && !used.contains(*file)) {
        note(format_args!("warning: {} has no scene beside it, and is not checked", orphan.display()));
    }
    Ok(found)
}

/// Beside scene files, a glTF file is taken for one of their meshes unless it has a trace to itself.
fn drop_meshes(scenes: &mut Vec<PathBuf>) {
    let is_gltf = |file: &Path| has_extension(file, "gltf") || has_extension(file, "glb");
    let taken: BTreeSet<_> = scenes.iter().filter(|file| !is_gltf(file)).map(|file| trace_of(file)).collect();
    let stands_alone = |trace: PathBuf| taken.is_empty() || (trace.exists() && !taken.contains(&trace));
    scenes.retain(|file| !is_gltf(file) || stands_alone(trace_of(file)));
}

pub fn trace_of(scene: &Path) -> PathBuf {
    scene.with_extension("trace")
}

fn add_recordings(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for path in entries(folder)? {
        match (path.is_dir(), path.is_symlink()) {
            (true, false) => add_recordings(&path, found)?,
            // It could lead round in a circle.
            (true, true) => {
                note(format_args!("warning: {} is a link to a folder, and is not followed", path.display()))
            }
            (false, _) => found.extend(has_extension(&path, "replay").then_some(path)),
        }
    }
    Ok(())
}

/// By name. Editors and archivers leave hidden files with the extension of the real one, so those are left out.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    paths.sort();
    Ok(paths)
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// One machine's share of the files.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl Shard {
    /// The files are dealt out like cards, so neighbours, which tend to be alike in length, go to different machines.
    pub fn of(self, mut files: Vec<PathBuf>) -> Vec<PathBuf> {
        if self.count > 1 {
            files.sort();
        }
        files.into_iter().skip(self.number - 1).step_by(self.count).collect()
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(number, count): (&str, &str)| Some(Self { number: number.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse).filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("write it as I/N, with I from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}
