//! Going by a displacement: up, across and then down, each by casts that slide along what they meet.
//!
//! Across, it keeps its level speed on ground that it can walk, and takes all that is steeper for an upright wall. So
//! only a jump or a step ever takes it up anything steep.

use smallvec::SmallVec;

use super::Mover;
use super::mover::Ground;
use super::planes::{Plane, Planes, slid};
use super::surroundings::Touch;
use crate::math::{DVec3, Real};

/// A step up is taken only if it gains this share of the stride, and not for rounding.
const LEAST_GAIN: f64 = 1e-3;

/// A corner takes three, and a curved wall one for each facet.
const MOST_SLIDES: usize = 8;
/// A long move is made in strides of a radius, so that it follows the ground, but in no more than this many.
const MOST_STRIDES: f64 = 256.0;
/// The shares of the step height that it rises by to try a step. The lesser ones fit under a lintel.
const RISES: [f64; 3] = [1.0, 0.4, 0.15];

/// Where a slide ended, and what it met.
struct Slide {
    feet: DVec3,
    met: SmallVec<[Touch; MOST_SLIDES]>,
}

impl Mover<'_, '_> {
    pub(super) fn travel(&mut self, displacement: DVec3) {
        let strides = (displacement.length() / self.around.capsule.radius).lesser(MOST_STRIDES - 1.0) as u32 + 1;
        let stride = displacement / f64::from(strides);
        for count in 0..strides {
            let start = self.feet;
            if count > 0 {
                self.around.move_on();
                self.expect(stride);
            }
            self.stride(stride);
            if (self.feet - start).length() < self.around.capsule.play() {
                break;
            }
        }
    }

    fn stride(&mut self, displacement: DVec3) {
        let (across, play) = (self.around.capsule.level(displacement), self.around.capsule.play());
        let rise = if self.is_stuck { 0.0 } else { self.up.dot(displacement) };
        // What rounding leaves of a level displacement takes nothing off the ground.
        if rise > 0.01 * play {
            let slide = self.rise(rise);
            self.follow(&slide);
            self.ground = None;
        }
        let (start, base) = (self.feet, self.ground.filter(|ground| !ground.is_steep && !self.is_stuck));
        let slide = self.cross(start, across);
        let climbed = base.and_then(|base| self.climb(start, across, &slide, &base));
        self.follow(climbed.as_ref().map_or(&slide, |(slide, _)| slide));
        self.ground = climbed.map(|(_, ground)| ground).or_else(|| self.stick(start, across, &base?));
        if self.ground.is_none() {
            let (slide, ground) = self.fall(self.feet, (-rise).greater(0.0));
            self.follow(&slide);
            self.ground = ground;
        }
    }

    fn follow(&mut self, slide: &Slide) {
        self.feet = slide.feet;
        slide.met.iter().for_each(|touch| self.bump(touch));
    }

    fn cast(&mut self, from: DVec3, travel: DVec3) -> Option<(f64, Touch)> {
        let capsule = self.around.capsule;
        (travel != DVec3::splat(0.0)).then(|| self.around.cast(&capsule, from, travel)).flatten()
    }

    /// Slides along planes and their creases, for as long as `goes_on` after each.
    fn glide(&mut self, from: DVec3, mut wish: DVec3, mut goes_on: impl FnMut(&mut Self, DVec3) -> bool) -> Slide {
        let (mut slide, mut planes) = (Slide { feet: from, met: SmallVec::new() }, Planes::new());
        for _ in 0..MOST_SLIDES {
            let travel = slid(wish, &planes);
            let Some((fraction, touch)) = self.cast(slide.feet, travel) else {
                slide.feet += travel;
                break;
            };
            (slide.feet, wish) = (slide.feet + travel * fraction, wish * (1.0 - fraction));
            slide.met.push(touch);
            planes.push(Plane::through_origin(touch.normal));
            if !goes_on(self, slide.feet) {
                break;
            }
        }
        slide
    }

    fn rise(&mut self, height: f64) -> Slide {
        self.glide(self.feet, self.up * height, |_, _| true)
    }

    /// Goes down until it stands, sliding off all that is steep.
    fn fall(&mut self, from: DVec3, depth: f64) -> (Slide, Option<Ground>) {
        let mut landing = None;
        let slide = self.glide(from, self.up * -depth, |mover, feet| {
            landing = mover.find_ground(feet).filter(|ground| !ground.is_steep);
            landing.is_none()
        });
        let ground = landing.or_else(|| self.find_ground(slide.feet));
        (slide, ground)
    }

    fn cross(&mut self, from: DVec3, mut wish: DVec3) -> Slide {
        let (up, capsule) = (self.up, self.around.capsule);
        let (mut slide, mut walls) = (Slide { feet: from, met: SmallVec::new() }, Planes::new());
        // For each ramp, the direction and the rate of its climb.
        let mut ramps: SmallVec<[DVec3; MOST_SLIDES]> = SmallVec::new();
        for _ in 0..MOST_SLIDES {
            let across = slid(wish, &walls);
            let steeper = |best: DVec3, &next: &DVec3| if next.dot(across) > best.dot(across) { next } else { best };
            let ramp = ramps.iter().fold(DVec3::splat(0.0), steeper);
            let travel = across + up * ramp.dot(across);
            let Some((fraction, touch @ Touch { normal, .. })) = self.cast(slide.feet, travel) else {
                slide.feet += travel;
                break;
            };
            (slide.feet, wish) = (slide.feet + travel * fraction, wish * (1.0 - fraction));
            if self.is_walkable(normal) {
                ramps.push(capsule.level(normal) / -up.dot(normal));
            } else {
                // A ceiling over a ramp is a wall across the way up that ramp.
                let facing = capsule.level(normal) + ramp * up.dot(normal).lesser(0.0);
                walls.push(Plane::through_origin(facing.normalize_or_zero()));
                slide.met.push(touch);
            }
        }
        slide
    }

    /// How far the ground may drop away in a stride.
    fn most_drop(&self, across: DVec3) -> f64 {
        self.step + self.gradient * across.length() + 2.0 * self.around.capsule.play()
    }

    /// Comes down to ground that is no more than a step from its `base`, if there is any.
    fn settle(&mut self, start: DVec3, from: DVec3, across: DVec3, base: &Ground) -> Option<(DVec3, Ground)> {
        let (capsule, drop) = (self.around.capsule, self.most_drop(across));
        let (Slide { feet, .. }, ground) = self.fall(from, self.up.dot(from - start) + drop);
        let ground = ground.filter(|ground| !ground.is_steep)?;
        let is_near = capsule.level(feet - from).length() <= across.length() + capsule.gap;
        (is_near && (ground.is_tread || self.height_over(&ground, base) >= -drop)).then_some((feet, ground))
    }

    fn height_over(&self, ground: &Ground, base: &Ground) -> f64 {
        self.up.dot(ground.spot.offset.widen() - base.spot.offset.widen())
    }

    /// Keeps to the ground.
    fn stick(&mut self, start: DVec3, across: DVec3, base: &Ground) -> Option<Ground> {
        // On a level floor there is nothing to come down by.
        if base.spot.normal.widen() == self.up
            && let Some(ground) = self.find_ground(self.feet).filter(|ground| !ground.is_steep)
            && self.up.dot(ground.spot.offset.widen() - self.feet).abs() < 0.01 * self.around.capsule.play()
        {
            return Some(ground);
        }
        let (feet, ground) = self.settle(start, self.feet, across, base)?;
        self.feet = feet;
        Some(ground)
    }

    /// A way over what `blocked` it, if that goes further and ends on ground.
    fn climb(&mut self, start: DVec3, across: DVec3, blocked: &Slide, base: &Ground) -> Option<(Slide, Ground)> {
        if self.step == 0.0 || !blocked.met.iter().any(|touch| self.may_tread_on(touch)) {
            return None;
        }
        let goes_further = |feet: DVec3| (feet - blocked.feet).dot(across) > LEAST_GAIN * across.length_squared();
        let highest = self.step + 2.0 * self.around.capsule.play();
        for lift in RISES.map(|share| self.up * (share * highest)) {
            let raised = start + lift * self.cast(start, lift).map_or(1.0, |(fraction, _)| fraction);
            let slide = self.cross(raised, across);
            if goes_further(slide.feet) {
                let (feet, ground) = self.settle(start, slide.feet, across, base)?;
                let is_step = goes_further(feet) && (ground.is_tread || self.height_over(&ground, base) <= highest);
                return is_step.then_some((Slide { feet, ..slide }, ground));
            }
            let is_overhead = |touch: &Touch| self.up.dot(touch.normal) < -0.01;
            if !slide.met.iter().any(is_overhead) {
                break;
            }
        }
        None
    }
}
