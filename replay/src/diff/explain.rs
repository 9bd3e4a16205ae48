//! Says all that can be known about the first tick that differs.

use samestep::{Subject, Tick, inspect};

use super::names::Names;
use super::source::{Moment, Pair, side_by_side};
use super::{Cause, Difference, Error, Fields, inputs};
use crate::BodyState;

/// Each try at a keyframe may cost a seek, and files that fail this many have none in common.
const MOST_KEYFRAMES_TRIED: usize = 8;

/// The difference at this tick, if there is one. It `follows` the last tick that was compared, or comes after a gap.
pub(super) fn difference(pair: &mut Pair, moments: &[Moment; 2], follows: bool) -> Result<Option<Difference>, Error> {
    let (game, worlds_differ) = (inputs::game(moments), moments[0].hash != moments[1].hash);
    if !worlds_differ && game.is_empty() {
        return Ok(None);
    }
    let (tick, hook) = (moments[0].tick, inputs::hook(moments));
    let cause = match moments.each_ref().map(|moment| moment.entry.as_deref()) {
        _ if !worlds_differ => Cause::Game,
        _ if moments.iter().all(|moment| moment.tick == Tick(0)) => Cause::Start,
        _ if !follows => Cause::Earlier,
        [Some(a), Some(b)] if a.is_restored || b.is_restored => Cause::Restore,
        _ if inputs::commands_differ(moments) => Cause::Commands,
        _ if !hook.is_empty() => Cause::Hook,
        [Some(_), Some(_)] => Cause::Simulation,
        _ => Cause::Unknown,
    };

    let names = Names::with_joints_at(pair, tick)?;
    let mut inputs = inputs::commands(pair, moments, &names)?;
    for (kind, title, fields) in [("hook", "the hook's answers", hook), ("game", "the game's data", game)] {
        inputs.extend((!fields.is_empty()).then(|| names.other(kind, title, fields)));
    }
    let bodies = pair.differing_bodies(moments)?.into_iter().flatten().map(|id| names.body(id)).collect();
    let fields =
        if worlds_differ { fields(pair, moments.each_ref().map(|moment| moment.tick), &names)? } else { Vec::new() };
    Ok(Some(Difference { tick, cause, inputs, bodies, fields, name_clashes: names.clashes() }))
}

/// The whole states if they are known; or else the bodies' stored states; and the next keyframe if those show nothing.
fn fields(pair: &mut Pair, ticks: [Tick; 2], names: &Names) -> Result<Vec<Fields>, Error> {
    if let Some(whole) = whole_states(pair, ticks)? {
        return Ok(vec![whole]);
    }
    let mut found = Vec::from_iter(body_states(pair, ticks[0], names)?);
    if found.iter().all(|fields| fields.objects.is_empty()) {
        found.extend(next_keyframe(pair, ticks[0])?);
    }
    Ok(found)
}

fn whole_states(pair: &mut Pair, ticks: [Tick; 2]) -> Result<Option<Fields>, Error> {
    let Some([(a, a_origin), (b, b_origin)]) = pair.both(|source, side| source.state(ticks[side]))? else {
        return Ok(None);
    };
    let names = Names::with_joints_at(pair, ticks[0])?;
    let objects = a.compare(&b).into_iter().map(|object| names.object(object.subject, object.exists, object.fields));
    Ok(Some(Fields { tick: ticks[0], origins: [a_origin, b_origin], is_whole_state: true, objects: objects.collect() }))
}

fn body_states(pair: &mut Pair, tick: Tick, names: &Names) -> Result<Option<Fields>, Error> {
    let Some([(a, a_origin), (b, b_origin)]) = pair.both(|source, _| source.states(tick))? else { return Ok(None) };
    let object = |(id, both): (_, [Option<&BodyState>; 2])| {
        let fields = match both {
            [Some(a), Some(b)] => inspect::compare(&inspect::fields("", a), &inspect::fields("", b)),
            _ => Vec::new(),
        };
        names.object(Subject::Body(id), both.map(|state| state.is_some()), fields)
    };
    let objects = side_by_side([&a, &b]).filter(|(_, [a, b])| a != b).map(object).collect();
    Ok(Some(Fields { tick, origins: [a_origin, b_origin], is_whole_state: false, objects }))
}

/// The first keyframe of either side at which the other's state is known too.
fn next_keyframe(pair: &mut Pair, mut tick: Tick) -> Result<Option<Fields>, Error> {
    for _ in 0..MOST_KEYFRAMES_TRIED {
        let from = tick + 1;
        let keyframes = pair.both(|source, _| {
            Ok(source
                .playback()
                .map(|playback| playback.recording_mut().keyframe_tick_at_or_after(from))
                .transpose()?)
        })?;
        let Some(next) = keyframes.into_iter().flatten().flatten().min() else { break };
        if let Some(fields) = whole_states(pair, [next; 2])? {
            return Ok(Some(fields));
        }
        tick = next;
    }
    Ok(None)
}
