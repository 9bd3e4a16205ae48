//! Takes down a frame: all the hashing, and the choice of keyframes. It costs what is awake.

use samestep::{Body, BodyId, Command, Event, ShapeStore, Snapshot, Tick};

use super::{Frame, Options};
use crate::BodyState;
use crate::recording::format::body_checksum;
use crate::recording::{Detail, Entry};

/// An entry with all that a file must hold for it.
#[derive(Clone)]
pub struct Record {
    pub(crate) entry: Entry,
    /// Those that its commands name.
    pub(crate) shapes: ShapeStore,
    pub(crate) keyframe: Option<Snapshot>,
}

opaque_debug!(Record);

#[derive(Clone)]
pub(super) struct Scribe {
    detail: Detail,
    keyframe_interval: u64,
    /// The state of the last frame.
    pub last: Option<Snapshot>,
}

impl Scribe {
    pub fn new(options: &Options) -> Self {
        Self { detail: options.header.detail, keyframe_interval: options.keyframe_interval, last: None }
    }

    pub fn last_tick(&self) -> Option<Tick> {
        self.last.as_ref().map(Snapshot::tick)
    }

    /// The frame must be of a later tick than the last.
    pub fn take_down(&mut self, Frame { state, commands, game, markers, queries }: Frame) -> Record {
        let tick = state.tick();
        let last = self.last.replace(state.clone()).filter(|last| last.tick().0 + 1 == tick.0);
        let commands = last.as_ref().and_then(|last| match &commands {
            Some(given) => Some(given.each_ref().map(|list| list.iter().collect())),
            None => state.commands_since(last).map(|applied| [applied.before_step, applied.after_step]),
        });
        let mut entry = Entry { tick, checksum: state.checksum(), game, markers, queries, ..Entry::default() };
        let (mut shapes, mut changed) = (ShapeStore::default(), Vec::from_iter(state.moved_bodies()));
        let mut needs_keyframe = tick.0.is_multiple_of(self.keyframe_interval);
        if let (Some(last), Some(lists)) = (&last, &commands) {
            let encode = |list: &Vec<&Command>| list.iter().map(|command| command.to_bytes(&mut shapes)).collect();
            [entry.before_step, entry.after_step] = lists.each_ref().map(encode);
            entry.hook_answers = state.hook_answers().to_vec();
            let commands = lists.concat();
            add_shelved(last, &state, &commands, &mut changed);
            (entry.removed, entry.renamed) = (removed(&state, &commands), renamed(last, &changed, &commands));
            // That moves the bodies that rest too, which no entry lists.
            needs_keyframe |= commands.iter().any(|command| matches!(command, Command::ShiftOrigin { .. }));
        } else {
            (entry.is_restored, needs_keyframe) = (true, true);
        }
        if self.detail >= Detail::Bodies {
            (entry.moved, entry.checksums) = changed.iter().map(|body| (body.id(), body_checksum(body))).unzip();
        }
        if self.detail >= Detail::States {
            entry.states = changed.iter().map(BodyState::of).collect();
        }
        Record { entry, shapes, keyframe: needs_keyframe.then(|| state.clone()) }
    }
}

/// An edited body that is disabled or frozen goes to rest without being stepped, and so is not among those that moved.
fn add_shelved<'a>(last: &Snapshot, state: &'a Snapshot, commands: &[&Command], changed: &mut Vec<Body<'a>>) {
    let is_absent = |body: &Body<'_>| !body.is_enabled() || body.is_frozen();
    let spawned = |event: &Event| if let Event::Spawned { body, .. } = *event { Some(body) } else { None };
    let edited = (last.awake_bodies().filter(is_absent).map(|body| body.id()))
        .chain(commands.iter().flat_map(|command| command.bodies()))
        .chain(state.events().iter().filter_map(spawned));
    changed.extend(edited.filter_map(|id| state.body(id).ok()).filter(is_absent));
    changed.sort_by_key(Body::id);
    changed.dedup_by_key(|body| body.id());
}

fn removed(state: &Snapshot, commands: &[&Command]) -> Vec<BodyId> {
    let removed = |command: &&Command| if let Command::Remove { body } = **command { Some(body) } else { None };
    commands.iter().filter_map(removed).filter(|&body| state.body(body).is_err()).collect()
}

/// These let a reader name the bodies between keyframes, without simulating.
fn renamed(last: &Snapshot, changed: &[Body<'_>], commands: &[&Command]) -> Vec<(BodyId, String)> {
    if !commands.iter().any(|command| matches!(command, Command::Spawn(_) | Command::SetName { .. })) {
        return Vec::new();
    }
    let is_renamed = |body: &&Body<'_>| body.name() != last.body(body.id()).map_or("", |earlier| earlier.name());
    changed.iter().filter(is_renamed).map(|body| (body.id(), body.name().to_owned())).collect()
}
