//! Options that several commands share.

use anyhow::Result;
use clap::{Args, value_parser};
use samestep::{Resimulation, Settings, SimdLevel, World};
use samestep_replay::PlayOptions;

#[derive(Args, Clone, Copy)]
pub struct Processor {
    /// Step on N threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The vector level: auto, scalar, sse2, avx2, avx512, neon or emulated16
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = simd_level)]
    simd: SimdLevel,
    /// How a rollback simulates its ticks again: selective, full, or checked, which does both and compares
    #[arg(long, value_name = "WAY", default_value = "selective", value_parser = resimulation)]
    resimulation: Resimulation,
}

impl Processor {
    /// On one thread, unless the user has chosen otherwise.
    pub fn alone(self) -> Self {
        Self { threads: self.threads.or(Some(1)), ..self }
    }

    /// The options, once the engine has accepted them.
    pub fn options(&self) -> Result<PlayOptions> {
        let options = PlayOptions::default().simd(self.simd).resimulation(self.resimulation);
        let options = self.threads.map_or(options, |threads| options.threads(threads.into()));
        options.empty_world(Settings::default())?;
        Ok(options)
    }
}

#[derive(Args)]
pub struct Rollback {
    /// Run N ticks ahead with wrong input, and roll back on every frame; no output changes
    #[arg(long = "rollback", value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=1000))]
    pub depth: u32,
}

fn simd_level(name: &str) -> Result<SimdLevel, String> {
    let name = name.to_ascii_lowercase();
    let available = || SimdLevel::ALL.iter().filter(|level| level.is_available());
    let choices = || available().map(|level| level.name()).collect::<Vec<_>>().join(", ");
    match name.parse::<SimdLevel>() {
        _ if name == "auto" => Ok(SimdLevel::widest()),
        Ok(level) if level.is_available() => Ok(level),
        Ok(level) => Err(format!("this processor lacks {level}; it has auto, {}", choices())),
        Err(_) => Err(format!("there is no such level; this processor has auto, {}", choices())),
    }
}

fn resimulation(name: &str) -> Result<Resimulation, &'static str> {
    match &*name.to_ascii_lowercase() {
        "selective" => Ok(Resimulation::Selective),
        "full" => Ok(Resimulation::Full),
        "checked" => Ok(Resimulation::Checked),
        _ => Err("the ways are selective, full and checked"),
    }
}

/// What a world really runs on.
pub fn describe(world: &World) -> String {
    format!("{}, {} threads", world.simd(), world.threads())
}
