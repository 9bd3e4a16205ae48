//! Pins, tethers and touches between particles and rigid bodies, one by one.
//!
//! Through a substep each rigid body has a *proxy* that takes the small steps with the particles, and then hands it the
//! sum of their impulses. The next substep starts from that sum, as a contact does, so the rigid solver sees a steady
//! load.

#![allow(unsafe_code, reason = "blocks of one stage share no dynamic body")]

use std::sync::Arc;

use super::particles::Swarm;
use super::{Clock, Hold, Surroundings};
use crate::dynamics::solver::bodies::{Bodies, Twist};
use crate::dynamics::solver::end::End;
use crate::math::{Real, Vec3};
use crate::settings::Timing;
use crate::soft::{Plane, SoftRecord, Tether, Touch};
use crate::tolerances::{BACKING_COSINE, RISING_SHARE};

#[derive(Default)]
pub(super) struct Couplings {
    /// One for each partner.
    proxies: Vec<Proxy>,
}

struct Proxy {
    end: End,
    velocity: Twist<f32>,
    /// Since the start of the tick.
    moved: Twist<f32>,
    /// The impulse of the last substep, and that of this one so far.
    last: Twist<f32>,
    impulse: Twist<f32>,
}

/// Each unsafe method needs that no other thread writes the partners meanwhile, nor reads those that are dynamic.
impl Couplings {
    pub unsafe fn prepare(&mut self, soft: &SoftRecord, around: &Surroundings, swarm: &mut Swarm, bodies: &Bodies<'_>) {
        let (known, zero) = (&soft.state.particles.impulses, Twist::splat(0.0));
        self.proxies.clear();
        self.proxies.extend(around.partners.iter().map(|&(id, bearer)| {
            let last = known.binary_search_by_key(&id, |known| known.0).map(|place| known[place].1);
            let [linear, angular] = last.unwrap_or_default();
            // SAFETY: passed on from the caller.
            let end = unsafe { End::new(bearer, bodies) };
            Proxy { end, velocity: zero, moved: zero, last: Twist { linear, angular }, impulse: zero }
        }));
        around.firm_pins().for_each(|particle| swarm.fix(particle));
    }

    /// Damps each load that bounces on the soft body, whose own damping would slow only its particles. Returns the
    /// impulse that these get in return. It is at most half of what presses on them.
    pub unsafe fn damp(&self, (soft, mass): (&SoftRecord, f32), bodies: &Bodies<'_>, timing: &Timing) -> Vec3 {
        let mut sum = Vec3::ZERO;
        for proxy in self.proxies.iter().filter(|proxy| proxy.end.is_pushed && proxy.last.linear != Vec3::ZERO) {
            let (way, most) =
                (proxy.last.linear.normalize_or_zero(), 0.5 * proxy.last.linear.length() * timing.substeps as f32);
            let (ease, loss) = (way.dot(way.times(proxy.end.mass.linear)), soft.definition.def.damping * timing.tick);
            // SAFETY: passed on from the caller.
            let speed = way.dot(unsafe { proxy.end.velocity(bodies) }.linear - soft.velocity() - sum / mass);
            let impulse =
                way * (speed * loss * (ease + loss * (ease + 1.0 / mass)).inverse_or_zero()).within(-most, most);
            // SAFETY: passed on from the caller.
            unsafe { proxy.end.strike(bodies, &Twist { linear: -impulse, angular: Vec3::ZERO }) };
            sum += impulse;
        }
        sum
    }

    pub unsafe fn warm_start(&self, bodies: &Bodies<'_>) {
        // SAFETY: passed on from the caller.
        self.proxies.iter().for_each(|proxy| unsafe { proxy.end.strike(bodies, &proxy.last) });
    }

    pub unsafe fn begin(&mut self, bodies: &Bodies<'_>) {
        for proxy in &mut self.proxies {
            // SAFETY: passed on from the caller.
            (proxy.velocity, proxy.moved) = unsafe { (proxy.end.velocity(bodies), proxy.end.displacement(bodies)) };
            proxy.impulse = Twist::splat(0.0);
        }
    }

    pub unsafe fn end(&mut self, bodies: &Bodies<'_>) {
        for proxy in &mut self.proxies {
            // SAFETY: passed on from the caller.
            unsafe { proxy.end.strike(bodies, &proxy.impulse.plus(&proxy.last, -1.0)) };
            proxy.last = proxy.impulse;
        }
    }

    pub fn store(&self, soft: &mut SoftRecord, around: &Surroundings) {
        let impulses = &mut Arc::make_mut(&mut soft.state.particles).impulses;
        let pushed = around.partners.iter().zip(&self.proxies).filter(|(_, proxy)| proxy.end.is_pushed);
        impulses.clear();
        impulses
            .extend(pushed.map(|(&(id, _), proxy)| (id, [proxy.last.linear, proxy.last.angular].map(Vec3::flushed))));
        impulses.sort_unstable_by_key(|&(id, _)| id);
    }

    /// Begins a step, which is this `share` of a substep. Each proxy gives back that much of its warm start.
    pub fn advance(&mut self, around: &Surroundings, swarm: &mut Swarm, clock: Clock, share: f32) {
        for proxy in &mut self.proxies {
            proxy.velocity = proxy.end.mass.pushed(&proxy.velocity, &Twist::splat(0.0).plus(&proxy.last, -share));
            proxy.moved = proxy.moved.plus(&proxy.velocity, clock.step);
        }
        for hold in around.holds.iter().flatten() {
            if swarm.inverse_mass(hold.particle) == 0.0 {
                swarm.put(hold.particle, self.aim(hold, swarm, clock));
            }
        }
    }

    /// The move that puts a particle on its pin. Whatever lay between them is closed evenly through the tick.
    fn aim(&self, hold: &Hold, swarm: &Swarm, clock: Clock) -> Vec3 {
        (hold.point - swarm.start(hold.particle)) * clock.done + self.proxies[hold.partner as usize].shift(hold.point)
    }

    pub fn solve(&mut self, soft: &SoftRecord, around: &Surroundings, swarm: &mut Swarm, clock: Clock) {
        for hold in around.holds.iter().flatten() {
            let (ease, lack) =
                (swarm.inverse_mass(hold.particle), self.aim(hold, swarm, clock) - swarm.moved(hold.particle));
            if ease > 0.0 {
                let proxy = &mut self.proxies[hold.partner as usize];
                let push = lack / (ease + proxy.ease(hold.point, lack.normalize_or_zero()));
                swarm.push(hold.particle, push);
                proxy.push(hold.point, -push, clock);
            }
        }
        soft.tethers.to_bodies.iter().for_each(|tether| self.keep_tether(tether, soft, around, swarm, clock));
        for (touch, partner) in &around.touches {
            self.proxies[*partner as usize].keep_out(touch, &around.backings, swarm, clock);
        }
    }

    fn keep_tether(
        &mut self,
        tether: &Tether,
        soft: &SoftRecord,
        around: &Surroundings,
        swarm: &mut Swarm,
        clock: Clock,
    ) {
        let Some(far) = &around.holds[tether.pin as usize] else { return };
        let own = soft.state.pins.binary_search_by_key(&tether.particle, |pin| pin.particle).ok();
        let near = own.and_then(|own| around.holds[own].as_ref());
        let moved = near.map_or_else(|| swarm.moved(tether.particle), |near| self.aim(near, swarm, clock));
        let between = swarm.start(tether.particle) - swarm.start(far.particle);
        let apart = between + (moved - self.aim(far, swarm, clock));
        if apart.length_squared() <= tether.length * tether.length {
            return;
        }
        // Rigid bodies that start too far apart come together at a walk.
        let slack =
            near.map_or(0.0, |_| clock.eased(tether.length - between.length()) - (tether.length - between.length()));
        let (excess, way) = ((apart.length() - tether.length - slack).greater(0.0), apart.normalize_or_zero());
        let ease = |hold: &Hold| self.proxies[hold.partner as usize].ease(hold.point, way);
        let push =
            way * (excess * (ease(far) + near.map_or(swarm.inverse_mass(tether.particle), ease)).inverse_or_zero());
        self.proxies[far.partner as usize].push(far.point, push, clock);
        match near {
            Some(near) => self.proxies[near.partner as usize].push(near.point, -push, clock),
            None => swarm.push(tether.particle, -push),
        }
    }
}

impl Proxy {
    /// How far a point of it has moved.
    #[inline(always)]
    fn shift(&self, point: Vec3) -> Vec3 {
        self.moved.at(self.end.lever(point))
    }

    /// Its inverse mass at a point, along a unit direction.
    #[inline(always)]
    fn ease(&self, point: Vec3, way: Vec3) -> f32 {
        let (arm, mass) = (self.end.lever(point).cross(way), &self.end.mass);
        way.dot(way.times(mass.linear)) + arm.dot(mass.angular * arm)
    }

    /// By an impulse times the step.
    #[inline(always)]
    fn push(&mut self, point: Vec3, push: Vec3, clock: Clock) {
        if self.end.is_pushed {
            let (push, per_step) =
                (Twist { linear: push, angular: self.end.lever(point).cross(push) }, 1.0 / clock.step);
            let shift = self.end.mass.pushed(&Twist::splat(0.0), &push);
            (self.moved, self.velocity) = (self.moved.plus(&shift, 1.0), self.velocity.plus(&shift, per_step));
            self.impulse = self.impulse.plus(&push, per_step);
        }
    }

    fn keep_out(
        &mut self,
        &Touch { particles, weights, plane }: &Touch,
        backings: &[Option<Plane>],
        swarm: &mut Swarm,
        clock: Clock,
    ) {
        let count = if particles[0] == particles[1] { 1 } else { 3 };
        let each = || particles.into_iter().zip(weights).take(count);
        let mean =
            |read: fn(&Swarm, u32) -> Vec3| each().fold(Vec3::ZERO, |sum, (at, weight)| sum + read(swarm, at) * weight);
        let (point, normal) = (plane.point, plane.normal);
        let depth = -(clock.eased(plane.gap) + normal.dot(mean(Swarm::moved) - self.shift(point)));
        if depth <= 0.0 {
            return;
        }
        let own = each().fold(0.0, |sum, (at, weight)| sum + swarm.inverse_mass(at) * weight * weight);
        // A particle that is pinned fast would be an immovable pebble, with the whole overlap in one blow.
        if own < 0.1 * swarm.inverse_mass {
            return;
        }
        let ease = self.ease(point, normal);
        let press = depth / (own + ease);

        // Particles with the ground behind them yield only as far as that. The rest of the push is the ground's, and so
        // is the grip.
        let backed = |(at, weight): (u32, f32)| {
            let back = backings[at as usize].filter(|back| back.normal.dot(normal) < -BACKING_COSINE)?;
            Some((
                weight
                    * (clock.eased(back.gap) + back.normal.dot(swarm.moved(at) - back.carry * clock.done)).greater(0.0),
                back,
            ))
        };
        let room =
            each().map(backed).try_fold((0.0, plane), |(sum, _), next| next.map(|(room, back)| (sum + room, back)));
        if let Some((room, back)) = room.filter(|&(room, _)| room < press * own && ease > 0.0) {
            let (ground, friction) = ((back.carry + back.belt) * clock.share, plane.friction.lesser(back.friction));
            // Nothing gives here, so an overlap that was closed in one step would throw the body off.
            let closing = normal.dot(self.velocity.at(self.end.lever(point)) * clock.step - ground);
            let stop = (closing + (depth - room) * RISING_SHARE * clock.share).within(0.0, depth - room);
            self.push(point, -self.grip(&Plane { friction, ..plane }, ground, [0.0, stop / ease], clock), clock);
            let stuck = ground - mean(Swarm::slip);
            let yielded = normal * room + (stuck - normal * normal.dot(stuck)) * friction.lesser(1.0);
            return each().for_each(|(at, weight)| swarm.push(at, yielded * (weight / own)));
        }
        let push = self.grip(&plane, mean(Swarm::slip), [own, press], clock);
        each().for_each(|(at, weight)| swarm.push(at, push * weight));
        self.push(point, -push, clock);
    }

    /// The whole push on what has moved by `slip` in this step and has an inverse mass of `own`: a press, and its
    /// friction.
    #[inline(always)]
    fn grip(&self, plane: &Plane, slip: Vec3, [own, press]: [f32; 2], clock: Clock) -> Vec3 {
        let slip = slip - self.velocity.at(self.end.lever(plane.point)) * clock.step - plane.belt * clock.share;
        let slip = slip - plane.normal * plane.normal.dot(slip);
        let way = slip.normalize_or_zero();
        let held = slip.length() * (own + self.ease(plane.point, way)).inverse_or_zero();
        plane.normal * press - way * held.lesser(plane.friction * press)
    }
}
