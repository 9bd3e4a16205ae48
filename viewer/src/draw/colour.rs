//! Colours, and the ways in which a body can be painted.

use bytemuck::{Pod, Zeroable};
use samestep::BodyId;

/// Red, green and blue in sRGB, and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// An opaque colour, from `0xRRGGBB`.
    pub const fn hex(digits: u32) -> Self {
        Self((digits << 8 | 0xff).to_be_bytes())
    }

    pub(crate) const fn opacity(self, opacity: u8) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, opacity])
    }

    pub(crate) fn mixed(self, other: Self, share: f32) -> Self {
        let share = u16::from((share * 256.0) as u8);
        let mix =
            |channel: usize| (u16::from(self.0[channel]) * (256 - share) + u16::from(other.0[channel]) * share) >> 8;
        Self([mix(0) as u8, mix(1) as u8, mix(2) as u8, self.0[3]])
    }

    /// A little lighter or darker for each body, so that neighbours can be told apart.
    pub fn varied(self, body: BodyId) -> Self {
        let share = scatter(body) - 0.5;
        self.mixed(Self::hex(if share < 0.0 { 0x30_2020 } else { 0xff_f4e0 }), share.abs() * 0.5)
    }

    /// A hue of a body's own.
    pub(crate) fn of_id(body: BodyId) -> Self {
        let hue = scatter(body);
        let channel = |peak: f32| {
            let away = (hue - peak).abs().min(1.0 - (hue - peak).abs());
            (165.0 + 80.0 * (1.5 - 6.0 * away).clamp(-1.0, 1.0)) as u8
        };
        Self([channel(0.0), channel(1.0 / 3.0), channel(2.0 / 3.0), 0xff])
    }
}

/// From 0 to 1, and far apart for ids that are near: the multiples of the golden ratio.
fn scatter(body: BodyId) -> f32 {
    (body.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f32 / (1 << 24) as f32
}

/// How to draw a body. Its sensors and its water are see-through whatever this says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint {
    /// Lit, and casting a shadow.
    Solid(Colour),
    /// The same, with a bright outline.
    Outlined(Colour),
    /// See-through, and brightest at its edges.
    Ghost(Colour),
}
