//! Blesses what the folder of golden scenes holds beside their traces.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use samestep::Shape;
use samestep_replay::recording::{self, Detail, Frame, GameData};
use samestep_replay::{PlayOptions, ScenePlayer, trace};

use crate::load;
use crate::output::Output;
use crate::terminal::say;

pub fn bless(folder: &Path) -> Result<()> {
    bless_selftest(folder)?;
    bless_saved(folder)
}

/// Rewrites the file of hashes that the library compiles in, if `folder` is where it is kept.
fn bless_selftest(folder: &Path) -> Result<()> {
    let path = folder.join("selftest.hashes");
    if !path.is_file() {
        return Ok(());
    }
    let mut output = Output::create(&path)?;
    output.write_all(samestep::selftest_hashes()?.as_bytes())?;
    output.commit()?;
    say(format_args!("wrote    {}", path.display()))
}

/// Writes a file of each format from `saved/sample.toml`, if there is one. Each is named for its format's version and
/// is never written again, since every later version must open it.
fn bless_saved(folder: &Path) -> Result<()> {
    let folder = folder.join("saved");
    if !folder.join("sample.toml").is_file() {
        return Ok(());
    }
    let scene = load(&folder.join("sample.toml"))?;
    let mut player = ScenePlayer::new(&scene, &PlayOptions::default())?;
    player.keep_journal();
    let options = recording::Options::default().detail(Detail::States).keyframe_interval(20).names_of(&scene);
    let (mut recording, mut trace) =
        (recording::Writer::new(Vec::new(), &options)?, trace::Writer::new(Vec::new(), &scene)?);
    for tick in 0..=scene.steps() {
        if tick > 0 {
            player.advance()?;
        }
        let data = GameData::default().with_bytes(tick.to_le_bytes()).with_value("score", &[tick / 10, 0]);
        let frame = Frame::new(player.world().state()).game_data(data);
        recording.write(if tick == 10 { frame.mark("goal") } else { frame })?;
        trace.write(player.world())?;
    }
    let ramp = Shape::mesh([[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 1.0, 0.0]], [[0, 1, 2]])?;

    // Each format's version stands after its magic bytes.
    for (kind, bytes, magic_bytes) in [
        ("recording", recording.finish()?, 12),
        ("trace", trace.finish()?, 12),
        ("snapshot", player.world().state().to_bytes(), 8),
        ("shape", ramp.to_bytes(), 8),
    ] {
        let path = folder.join(format!("{kind}.v{}", bytes[magic_bytes]));
        if !path.exists() {
            let mut output = Output::create(&path)?;
            output.write_all(&bytes)?;
            output.commit()?;
            say(format_args!("wrote    {}", path.display()))?;
        }
    }
    Ok(())
}
