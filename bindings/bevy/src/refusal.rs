//! Tells the game what was refused. What goes on being refused is told once.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::Error;

/// How many steps must pass without a refusal before the same one is news again.
const QUIET_STEPS: u64 = 60;

/// What an entity's components ask for was refused. It is also logged as a warning.
///
/// The body or joint stays as it was, or unmade, and each tick tries again. A bad pose or velocity is put back instead.
/// The same refusal is told again only after 60 steps without it, so this is for tools and logs, not for game logic.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The entity whose components are at fault, unless the step itself was refused.
    pub entity: Option<Entity>,
    /// Why.
    pub error: Error,
}

/// The step in which each recent refusal was last made. An error goes by its text, since it may hold a NaN.
#[derive(Resource, Default)]
pub(crate) struct Told {
    last: HashMap<(Option<Entity>, String), u64>,
    steps: u64,
}

#[derive(SystemParam)]
pub(crate) struct Refusals<'w, 's> {
    told: ResMut<'w, Told>,
    messages: MessageWriter<'w, Refused>,
    names: Query<'w, 's, NameOrEntity>,
}

impl Refusals<'_, '_> {
    pub fn report(&mut self, entity: impl Into<Option<Entity>>, error: impl Into<Error>) {
        let (entity, error, steps) = (entity.into(), error.into(), self.told.steps);
        if self.told.last.insert((entity, error.to_string()), steps).is_none() {
            match entity.map(|entity| self.names.get(entity).map_or(entity.to_string(), |name| name.to_string())) {
                Some(name) => warn!("physics refused {name}: {error}"),
                None => warn!("physics refused to step: {error}"),
            }
            self.messages.write(Refused { entity, error });
        }
    }

    pub fn count_step(&mut self) {
        let Told { last, steps } = &mut *self.told;
        *steps += 1;
        last.retain(|_, step| *steps - *step <= QUIET_STEPS);
    }
}
