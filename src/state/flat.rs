//! The awake arrays as the bytes that are hashed. Laid out by hand, they take a fraction of the time that serde does.
//!
//! Each type is taken apart by a full pattern, so a new field does not compile until it is hashed.

use serde::{Serialize, Serializer};

use crate::Digest;
use crate::body::Motion;
use crate::collision::Point;
use crate::dynamics::{Contact, ContactKey};
use crate::joint::Strain;

/// One item's numbers, in little-endian order.
pub(super) struct Flat {
    bytes: [u8; 176],
    length: usize,
}

impl Flat {
    const EMPTY: Self = Self { bytes: [0; 176], length: 0 };

    #[inline(always)]
    pub fn body(definition: &Digest, motion: &Motion) -> Self {
        let Motion {
            id,
            position,
            rotation,
            velocity,
            angular_velocity,
            rest_ticks,
            gain_ticks,
            is_moved,
            is_new,
            is_frozen,
            glide,
        } = *motion;
        let mut flat = Self::named(id.to_bits(), definition);
        flat.put_each(position.to_bits(), i64::to_le_bytes);
        flat.put_floats(rotation.to_array());
        flat.put_floats(velocity.to_array());
        flat.put_floats(angular_velocity.to_array());
        flat.put_each([rest_ticks, gain_ticks], u16::to_le_bytes);
        flat.put(&[is_moved.into(), is_new.into(), is_frozen.into(), glide as u8]);
        flat
    }

    /// The unused points, which are all zeros, are left out.
    #[inline(always)]
    pub fn contact(contact: &Contact) -> Self {
        let Contact {
            key: ContactKey { bodies, colliders },
            normal,
            friction,
            friction_impulse,
            restitution,
            couple_impulse,
            drift,
            impulses,
            points,
            total_impulses,
            material,
            point_count,
            is_touching,
            is_face,
            is_passing,
        } = contact;
        let mut flat = Self::EMPTY;
        flat.put_each(*bodies, |body| body.to_bits().to_le_bytes());
        flat.put_each(*colliders, u32::to_le_bytes);
        flat.put_floats(normal.extend(*friction));
        flat.put_floats(friction_impulse.extend(*restitution));
        flat.put_floats(couple_impulse.extend(*drift));
        flat.put(&material.to_le_bytes());
        flat.put(&[*point_count, (*is_touching).into(), (*is_face).into(), (*is_passing).into(), 0, 0]);
        let used = flat.length + 6 * size_of::<f32>() * usize::from(*point_count);
        for (index, Point { position, separation }) in points.iter().enumerate() {
            flat.put_floats(position.extend(*separation));
            flat.put_floats([impulses[index], total_impulses[index]]);
        }
        flat.length = used;
        flat
    }

    #[inline(always)]
    pub fn joint(definition: &Digest, strain: &Strain) -> Self {
        let Strain { id, force, torque, angles, is_broken, impulses } = strain;
        let mut flat = Self::named(id.to_bits(), definition);
        flat.put_floats(force.to_array());
        flat.put_floats(torque.to_array());
        flat.put_floats(*angles);
        flat.put(&u32::from(*is_broken).to_le_bytes());
        let used = flat.length + size_of_val(&**impulses);
        impulses.rows().iter().for_each(|&row| flat.put_floats(row));
        flat.length = used;
        flat
    }

    /// Half of a definition's digest is enough to tell it from any other.
    #[inline(always)]
    fn named(id: u64, definition: &Digest) -> Self {
        let mut flat = Self::EMPTY;
        flat.put(&id.to_le_bytes());
        flat.put(&definition.as_bytes()[..16]);
        flat
    }

    #[inline(always)]
    fn put_floats<const N: usize>(&mut self, numbers: [f32; N]) {
        self.put_each(numbers, f32::to_le_bytes);
    }

    #[inline(always)]
    fn put_each<T, const N: usize, const SIZE: usize>(&mut self, numbers: [T; N], to_bytes: impl Fn(T) -> [u8; SIZE]) {
        self.put(numbers.map(to_bytes).as_flattened());
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }
}

impl Serialize for Flat {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.bytes[..self.length])
    }
}
