//! A report as text. What comes from a file is quoted or escaped, so it cannot pass for a line of the report.

use std::fmt::{Display, Formatter, Result};

use samestep::inspect::Value;

use super::{Cause, Change, Difference, Drift, Fields, File, Gap, Kind, Object, Origin, Report};
use crate::is_hidden;
use crate::recording::Detail;

/// Of each list, unless the report is printed in full.
const LISTED: usize = 8;
const FIELDS_LISTED: usize = 16;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let ([a, b], [from, to]) = (&self.files, self.compared);
        writeln!(f, "A: {a}\nB: {b}")?;
        if a.simulation_version != b.simulation_version {
            writeln!(f, "the simulation versions differ, so the bits are expected to")?;
        }
        if let Some(tick) = self.idle_commands {
            writeln!(f, "the commands that lead to tick {tick} differ, but to no effect")?;
        }
        if self.ticks_skipped > 0 {
            let count = self.ticks_skipped;
            writeln!(
                f,
                "{count} ticks were skipped: a trace needs the other file's whole state, which is not known there"
            )?;
        }
        let Some(first) = &self.first else {
            if self.is_inconclusive() {
                return write!(f, "inconclusive: the other ticks agree; compare two recordings, or two traces");
            }
            let rest = if self.agrees() { "" } else { ", but that is not all of both" };
            return write!(f, "no difference from tick {from} to {to}{rest}");
        };
        write!(f, "\nfirst difference at tick {}: {}", first.tick, first.cause)?;
        self.write_details(first, f)?;
        if to > first.tick && !self.spread.is_empty() {
            write!(f, "\n\nhow it spread:")?;
            for sample in &self.spread {
                write!(f, "\n  tick {:<7} {}", sample.tick, bodies(sample.bodies))?;
                sample.furthest.iter().try_for_each(|gap| write!(f, "; {}", distance(gap)))?;
            }
        }
        self.rejoined.iter().try_for_each(|tick| write!(f, "\nthe worlds agree again from tick {tick} to {to}"))?;
        self.drift.iter().try_for_each(|drift| write!(f, "\n\n{drift}"))
    }
}

impl Report {
    fn write_details(&self, first: &Difference, f: &mut Formatter<'_>) -> Result {
        write_objects(&first.inputs, f)?;
        if !first.name_clashes.is_empty() {
            write!(f, "\n\nwarning: objects are paired by id, and the files give the same id different names:")?;
            write_some(&first.name_clashes, LISTED, "  ", f, |[a, b], f| write!(f, "\n  {a:?} in A is {b:?} in B"))?;
        }
        if !first.bodies.is_empty() {
            let shown = if f.alternate() { &first.bodies[..] } else { &first.bodies[..first.bodies.len().min(LISTED)] };
            let list = shown.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ");
            let more = if shown.len() < first.bodies.len() { ", …" } else { "" };
            write!(f, "\n\nat tick {} it is in {}: {list}{more}", first.tick, bodies(first.bodies.len()))?;
        }
        self.write_what_is_missing(first, f)?;
        first.fields.iter().try_for_each(|fields| write_fields(fields, fields.tick > first.tick, f))
    }

    /// Says why the fields of the first tick are not given, and how to get them.
    fn write_what_is_missing(&self, first: &Difference, f: &mut Formatter<'_>) -> Result {
        let tick = first.tick;
        let tells = |fields: &Fields| fields.tick == tick && (fields.is_whole_state || !fields.objects.is_empty());
        if self.files.iter().any(|file| file.kind == Kind::Trace) {
            return write!(f, "\na trace holds no fields: compare two recordings to see them");
        } else if first.cause == Cause::Game || first.fields.iter().any(tells) {
            return Ok(());
        }
        write!(f, "\n\nthis machine cannot reproduce both sides' bits at tick {tick}, and ")?;
        let detail = self.files.iter().filter_map(|file| file.detail).min();
        if detail >= Some(Detail::States) || detail >= Some(Detail::Bodies) && first.bodies.is_empty() {
            writeln!(f, "no body's pose or velocity differs there")?;
            write!(f, "record with `--keyframes 1` to have every field, those of joints and contacts too")?;
        } else {
            write!(f, "the fields there are not stored\nrecord with `--detail states` to have them")?;
        }
        if first.fields.iter().all(|fields| fields.tick == tick) {
            write!(f, "\nthere is no later keyframe at which both sides are known")?;
        }
        Ok(())
    }
}

fn write_fields(fields: &Fields, is_later: bool, f: &mut Formatter<'_>) -> Result {
    let ([a, b], tick) = (fields.origins, fields.tick);
    let what = if fields.is_whole_state { "fields" } else { "poses and velocities" };
    let when = if is_later { "the next keyframe, " } else { "" };
    write!(f, "\n\n{what} at {when}tick {tick} ")?;
    if a == b { write!(f, "(both {a}):") } else { write!(f, "(A {a}; B {b}):") }?;
    if fields.objects.is_empty() {
        write!(f, "\n  none differs")?;
    }
    write_objects(&fields.objects, f)
}

fn write_objects(objects: &[Object], f: &mut Formatter<'_>) -> Result {
    write_some(objects, LISTED, "  ", f, |object, f| {
        let only = match object.exists {
            [true, false] => ": only in A",
            [false, true] => ": only in B",
            _ => "",
        };
        write!(f, "\n  {}{only}", object.title)?;
        write_some(&object.fields, FIELDS_LISTED, "    ", f, |change, f| write!(f, "\n    {change}"))
    })
}

fn write_some<T>(
    items: &[T],
    most: usize,
    indent: &str,
    f: &mut Formatter<'_>,
    write: fn(&T, &mut Formatter<'_>) -> Result,
) -> Result {
    let (shown, rest) = items.split_at(if f.alternate() { items.len() } else { items.len().min(most) });
    shown.iter().try_for_each(|item| write(item, f))?;
    if rest.is_empty() { Ok(()) } else { write!(f, "\n{indent}and {} more", rest.len()) }
}

impl Display for Change {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let [a, b] = self.values.each_ref().map(|value| value.as_ref().map_or("-".to_owned(), Value::to_string));
        let line = format!("{:<24} A {a:<16} B {b:<16}", escaped(&self.path));
        match self.ulps {
            Some(1) => write!(f, "{line} 1 ulp"),
            Some(ulps) => write!(f, "{line} {ulps} ulps"),
            None => f.write_str(line.trim_end()),
        }
    }
}

impl Display for File {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{} is a {} of ", escaped(&self.name), self.kind.name())?;
        match self.ticks {
            [first, last] if first == last => write!(f, "tick {first}"),
            [first, last] => write!(f, "ticks {first} to {last}"),
        }?;
        self.detail.iter().try_for_each(|detail| write!(f, ", detail {}", detail.name()))?;
        write!(f, ", simulation version {}", self.simulation_version)?;
        self.flaw.iter().try_for_each(|flaw| write!(f, " ({flaw})"))
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Commands => "the commands that lead to it differ",
            Self::Hook => "the commands are equal, but the hook's answers differ",
            Self::Simulation => "the simulation differs, from equal states and equal commands",
            Self::Restore => "a world was restored to a state that it had not been through",
            Self::Game => "the worlds are equal, but the game's own data differs",
            Self::Start => "the worlds differ from the start",
            Self::Earlier => "the tick before cannot be compared, so the cause may lie earlier",
            Self::Unknown => "a trace does not tell whether the commands or the simulation differ",
        })
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Stored => "stored",
            Self::Reproduced => "simulated here, to the recorded checksum",
        })
    }
}

impl Display for Drift {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self { tolerance, ticks_measured, ticks_unknown, .. } = self;
        match &self.first_beyond {
            Some(gap) if gap.angle > gap.distance => {
                write!(f, "beyond the tolerance of {tolerance} from tick {}: {}", gap.tick, angle(gap))
            }
            Some(gap) => write!(f, "beyond the tolerance of {tolerance} from tick {}: {}", gap.tick, distance(gap)),
            None if *ticks_unknown > 0 => {
                write!(f, "inconclusive: the tolerance of {tolerance} could not be checked at {ticks_unknown} ticks")
            }
            None => write!(f, "within the tolerance of {tolerance}"),
        }?;
        self.furthest.iter().try_for_each(|gap| write!(f, "\n  furthest at tick {}: {}", gap.tick, distance(gap)))?;
        self.most_turned
            .iter()
            .try_for_each(|gap| write!(f, "\n  most turned at tick {}: {}", gap.tick, angle(gap)))?;
        write!(f, "\n  measured at {ticks_measured} of {} ticks", ticks_measured + ticks_unknown)?;
        if *ticks_unknown > 0 { write!(f, "; record with `--detail states` to have all") } else { Ok(()) }
    }
}

fn bodies(count: usize) -> String {
    format!("{count} {}", if count == 1 { "body" } else { "bodies" })
}

fn distance(Gap { body, distance, .. }: &Gap) -> String {
    let units = [(1.0, "m"), (1e-3, "mm"), (1e-6, "µm")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| distance >= scale).unwrap_or((1e-9, "nm"));
    if distance.is_finite() {
        format!("{body:?} is {:.2} {unit} apart", distance / scale)
    } else {
        format!("only one side has {body:?}")
    }
}

fn angle(Gap { body, angle, .. }: &Gap) -> String {
    format!("{body:?} is turned by {angle:.2e} rad")
}

fn escaped(text: &str) -> String {
    text.chars()
        .map(|letter| if is_hidden(letter) { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}
