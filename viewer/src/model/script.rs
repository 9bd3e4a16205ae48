//! What a user has done to a scene, as commands at ticks. A scene and its script decide every tick, so the user's doings
//! can be scrubbed through, rolled back and recorded like the scene's own.

use std::collections::BTreeMap;
use std::io::Write;

use samestep::{Command, Tick, World};
use samestep_replay::recording::{self, Frame, NotedQuery, Writer};
use samestep_replay::{PlayError, PlayOptions, Scene};

use super::gesture::Grip;
use crate::Error;

#[derive(Clone, Default)]
pub struct Script(BTreeMap<Tick, Vec<Input>>);

/// It is given at a tick, before the scene's actions and the step.
#[derive(Clone, Default)]
pub struct Input {
    pub commands: Vec<Command>,
    pub marker: Option<String>,
    pub query: Option<NotedQuery>,
    /// What the user holds from then on.
    pub grip: Option<Grip>,
}

impl Script {
    /// What was done at later ticks belongs to a future that will not come now, and is dropped.
    pub fn add(&mut self, tick: Tick, input: Input) {
        self.0.split_off(&(tick + 1));
        self.0.entry(tick).or_default().push(input);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn grip_at(&self, tick: Tick) -> Option<Grip> {
        self.0.range(..=tick).next_back()?.1.last()?.grip
    }

    /// Each at the first tick that shows its effect.
    pub fn markers(&self) -> impl Iterator<Item = (Tick, &str)> {
        let inputs = self.0.iter().flat_map(|(tick, inputs)| inputs.iter().map(move |input| (*tick + 1, input)));
        inputs.filter_map(|(tick, input)| Some((tick, input.marker.as_deref()?)))
    }

    /// Those that were made on the way to a tick.
    pub fn queries(&self, tick: Tick) -> impl Iterator<Item = NotedQuery> {
        self.leading_to(tick).filter_map(|input| input.query.clone())
    }

    /// Takes a world on by one tick.
    pub fn advance(&self, scene: &Scene, world: &mut World) -> Result<(), PlayError> {
        for command in self.leading_to(world.tick() + 1).flat_map(|input| &input.commands) {
            // The scene may have removed the body since. A refusal changes nothing, and is not recorded.
            let _ = world.apply(command);
        }
        scene.advance(world)
    }

    /// Plays the scene from its start, and writes a recording up to `last`.
    pub fn record<W: Write>(&self, scene: &Scene, last: Tick, options: &PlayOptions, out: W) -> Result<W, Error> {
        let mut world = scene.start(options)?;
        world.keep_journal(true);
        let mut writer = Writer::new(out, &recording::Options::default().names_of(scene))?;
        writer.write(Frame::new(world.state()))?;
        while world.tick() < last {
            self.advance(scene, &mut world)?;
            let frame = Frame::new(world.state()).queries(self.queries(world.tick()));
            writer.write(self.leading_to(world.tick()).flat_map(|input| &input.marker).fold(frame, Frame::mark))?;
        }
        Ok(writer.finish()?)
    }

    fn leading_to(&self, tick: Tick) -> impl Iterator<Item = &Input> {
        tick.0.checked_sub(1).and_then(|before| self.0.get(&Tick(before))).into_iter().flatten()
    }
}
