//! A run of contacts that one thread takes at a time, and the traffic between its batches and the shared arrays.

#![allow(unsafe_code, reason = "blocks of one colour share no contact and no dynamic body")]

use super::batch::Batch;
use super::bodies::{Bodies, InverseMass, Slots, Twist};
use crate::collision::MAX_POINTS;
use crate::dynamics::{Contact, Link, Tuning};
use crate::lanes::{Lanes, MAX_WIDTH};
use crate::parallel::Shared;
use crate::runs::counts_to_starts;
use crate::settings::Timing;

/// A pass over contacts.
#[derive(Clone, Copy)]
pub(super) enum ContactJob {
    Prepare,
    WarmStart,
    Solve,
    /// Gaps wider than the horizon, in metres, are left alone.
    Relax {
        horizon: f32,
    },
    Bounce,
    Store,
}

/// What all blocks work on.
pub(super) struct Context<'a> {
    pub timing: &'a Timing,
    pub bodies: Bodies<'a>,
    pub contacts: Shared<'a, Contact>,
    pub links: &'a [Link],
    pub tunings: &'a [Tuning],
}

pub(super) struct Block<L> {
    zero: L,
    /// The index of each lane's contact, batch after batch.
    members: Vec<u32>,
    /// Longer than it need be, if it has been before.
    batches: Vec<(Wiring, Batch<L>)>,
    /// The contacts that began to touch, or hit.
    pub eventful: Vec<u32>,
}

/// Where a batch reads and writes its bodies. Lanes past the last contact use the sink.
#[derive(Clone, Copy, Default)]
struct Wiring {
    a: Slots,
    read_b: Slots,
    /// The sink, unless the body is dynamic.
    write_b: Slots,
    bounces: bool,
}

impl<L: Lanes> Block<L> {
    pub fn new(zero: L) -> Self {
        Self { zero, members: Vec::new(), batches: Vec::new(), eventful: Vec::new() }
    }

    /// Takes contacts that must be solved in this order, which needs a single lane.
    pub fn assign_in_order(&mut self, contacts: &[u32]) {
        self.members.clear();
        self.members.extend(contacts);
    }

    /// Takes contacts of one colour, and puts those with equally many points side by side.
    pub fn assign(&mut self, contacts: &[u32], links: &[Link]) {
        let class = |contact: u32| MAX_POINTS - usize::from(links[contact as usize].point_count);
        let mut starts = [0; MAX_POINTS];
        contacts.iter().for_each(|&contact| starts[class(contact)] += 1);
        counts_to_starts(&mut starts);
        self.members.resize(contacts.len(), 0);
        for &contact in contacts {
            self.members[starts[class(contact)]] = contact;
            starts[class(contact)] += 1;
        }
    }

    /// # Safety
    /// Meanwhile no body job may run, and no other thread may use `sink`, or this block's contacts or dynamic bodies.
    pub unsafe fn run(&mut self, job: ContactJob, context: &Context<'_>, sink: u32) {
        let (zero, timing, bodies) = (self.zero, context.timing, &context.bodies);
        let count = self.members.len().div_ceil(L::WIDTH);
        if self.batches.len() < count {
            self.batches.resize(count, (Wiring::default(), Batch::new(zero)));
        }
        let (batches, members, eventful) = (&mut self.batches[..count], &self.members, &mut self.eventful);
        // Each pass is a function of its own, which keeps its registers to itself.
        macro_rules! each_batch {
            (|$wiring:ident, $batch:ident, $members:pat_param| $pass:expr) => {
                zero.vectorize(
                    #[inline(always)]
                    || {
                        for (($wiring, $batch), $members) in batches.iter_mut().zip(members.chunks(L::WIDTH)) {
                            $pass
                        }
                    },
                )
            };
        }
        macro_rules! with_velocities {
            ($wiring:ident, $batch:ident, |$velocities:ident| $pass:expr) => {{
                let mut $velocities = $wiring.read(zero, bodies, $batch.frame.b_moves);
                $pass;
                $wiring.write(zero, bodies, $batch.frame.b_moves, $velocities);
            }};
        }
        // SAFETY: the wiring writes only this block's dynamic bodies and its sink. Besides those it reads kinematic
        // bodies and the resting slot, which only body jobs write.
        unsafe {
            match job {
                ContactJob::Prepare => {
                    each_batch!(|wiring, batch, members| wiring.prepare(zero, batch, members, context, sink))
                }
                ContactJob::WarmStart => {
                    each_batch!(|wiring, batch, _| with_velocities!(wiring, batch, |velocities| batch
                        .warm_start(&mut velocities)))
                }
                ContactJob::Solve => {
                    each_batch!(|wiring, batch, _| with_velocities!(wiring, batch, |velocities| batch
                        .solve(&mut velocities, timing)))
                }
                ContactJob::Relax { horizon } => each_batch!(|wiring, batch, _| {
                    let [(a, _), (b, _)] = wiring.displacements(zero, bodies, batch.frame.b_moves);
                    with_velocities!(wiring, batch, |velocities| batch.relax(
                        &mut velocities,
                        &[a, b],
                        horizon,
                        timing
                    ));
                }),
                ContactJob::Bounce => each_batch!(|wiring, batch, _| if wiring.bounces {
                    with_velocities!(wiring, batch, |velocities| batch.bounce(&mut velocities, timing));
                }),
                ContactJob::Store => each_batch!(|wiring, batch, members| {
                    batch.finish(
                        zero,
                        wiring.displacements(zero, bodies, batch.frame.b_moves),
                        #[inline(always)]
                        |lane, outcome| {
                            if let Some(&index) = members.get(lane) {
                                let contact = context.contacts.get_mut(index as usize);
                                if outcome.store(contact, &context.links[index as usize], timing) {
                                    eventful.push(index);
                                }
                            }
                        },
                    );
                }),
            }
        }
    }
}

/// Each of these has the same safety contract as [`Block::run`].
impl Wiring {
    #[inline(always)]
    unsafe fn prepare<L: Lanes>(
        &mut self,
        zero: L,
        batch: &mut Batch<L>,
        members: &[u32],
        context: &Context<'_>,
        sink: u32,
    ) {
        let (bodies, resting) = (&context.bodies, context.bodies.resting_slot());
        // SAFETY: the contact is this block's own.
        let member = |index: u32| (unsafe { context.contacts.get(index as usize) }, &context.links[index as usize]);
        let mut lanes = [member(members[0]); MAX_WIDTH];
        let (mut count, mut b_moves, mut is_tuned) = (0, false, false);
        *self = Self { a: [sink; MAX_WIDTH], read_b: [resting; MAX_WIDTH], write_b: [sink; MAX_WIDTH], bounces: false };
        for (lane, &index) in members.iter().enumerate().take(L::WIDTH) {
            lanes[lane] = member(index);
            let link = lanes[lane].1;
            (self.a[lane], self.read_b[lane]) = (link.a, link.b.unwrap_or(resting));
            self.write_b[lane] = if link.b_is_dynamic { self.read_b[lane] } else { sink };
            count = count.max(usize::from(link.point_count));
            b_moves |= link.b.is_some();
            is_tuned |= link.tuning.is_some();
            self.bounces |= link.bounces;
        }
        batch.frame.b_moves = b_moves;
        // SAFETY: passed on from the caller.
        unsafe {
            let b = if b_moves { bodies.inverse_masses(zero, &self.read_b) } else { (InverseMass::splat(zero), zero) };
            let (masses, tunings) = ([bodies.inverse_masses(zero, &self.a), b], is_tuned.then_some(context.tunings));
            batch.prepare(zero, &lanes, count, masses, tunings, context.timing);
            if self.bounces {
                batch.note_approach(&self.read(zero, bodies, b_moves));
            }
        }
    }

    #[inline(always)]
    unsafe fn read<L: Lanes>(&self, zero: L, bodies: &Bodies<'_>, b_moves: bool) -> [Twist<L>; 2] {
        // SAFETY: passed on from the caller.
        unsafe {
            [
                bodies.velocities(zero, &self.a),
                if b_moves { bodies.velocities(zero, &self.read_b) } else { Twist::splat(zero) },
            ]
        }
    }

    #[inline(always)]
    unsafe fn write<L: Lanes>(&self, zero: L, bodies: &Bodies<'_>, b_moves: bool, [a, b]: [Twist<L>; 2]) {
        // SAFETY: passed on from the caller.
        unsafe {
            bodies.set_velocities(zero, &self.a, a);
            if b_moves {
                bodies.set_velocities(zero, &self.write_b, b);
            }
        }
    }

    #[inline(always)]
    unsafe fn displacements<L: Lanes>(&self, zero: L, bodies: &Bodies<'_>, b_moves: bool) -> [(Twist<L>, L); 2] {
        // SAFETY: passed on from the caller.
        unsafe {
            let b = if b_moves { bodies.displacements(zero, &self.read_b) } else { (Twist::splat(zero), zero) };
            [bodies.displacements(zero, &self.a), b]
        }
    }
}
