//! What surfaces and water are like, and which colliders meet.

use samestep::water::Water;
use samestep::{Combine, Filter, Material, PairTable};

use crate::prelude::*;

/// How two materials' coefficients make the pair's. If they ask for different ways, the later in this list wins.
#[repr(u32)]
pub enum SstCombine {
    /// It does not ask. Friction then takes the geometric mean, and restitution the larger.
    Default = 0,
    GeometricMean = 1,
    Average = 2,
    Min = 3,
    Multiply = 4,
    Max = 5,
    /// The smaller, as in glTF, where that wins over the two before it.
    OverridingMin = 6,
    /// The average, as in glTF, where that wins over all.
    OverridingAverage = 7,
}
choice!(SstCombine { Default, GeometricMean, Average, Min, Multiply, Max, OverridingMin, OverridingAverage });

const WAYS: [Option<Combine>; 8] = [
    None,
    Some(Combine::GeometricMean),
    Some(Combine::Average),
    Some(Combine::Min),
    Some(Combine::Multiply),
    Some(Combine::Max),
    Some(Combine::OverridingMin),
    Some(Combine::OverridingAverage),
];

impl Mirror for Tag<SstCombine> {
    type Engine = Option<Combine>;

    fn import(self) -> Outcome<Self::Engine> {
        Ok(WAYS[self.get()? as usize])
    }

    fn export(way: Self::Engine) -> Self {
        Self::from_number(WAYS.iter().position(|it| *it == way).expect("a test finds a way that is not listed") as u32)
    }
}

/// Another coefficient of friction along one direction, as a ski has.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstGrain {
    pub is_set: SstBool,
    /// In the collider's frame.
    pub direction: SstVec3,
    pub friction: f32,
}

impl Mirror for SstGrain {
    type Engine = Option<(samestep::math::Vec3, f32)>;

    fn import(self) -> Outcome<Self::Engine> {
        Ok(self.is_set.import()?.then(|| (self.direction.into(), self.friction)))
    }

    fn export(grain: Self::Engine) -> Self {
        let (direction, friction) = grain.unwrap_or_default();
        Self { is_set: grain.is_some().into(), direction: direction.into(), friction }
    }
}

/// What a collider's surface is like. The default has a friction of 0.5 and nothing else.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstMaterial {
    pub size: u32,
    pub friction: f32,
    /// The share of its speed that an impact gives back, from 0 to 1.
    pub restitution: f32,
    pub combine_friction: Tag<SstCombine>,
    pub combine_restitution: Tag<SstCombine>,
    /// The torque against rolling for each newton of load, in metres.
    pub rolling_resistance: f32,
    /// The same against spinning on the spot.
    pub spinning_resistance: f32,
    pub grain: SstGrain,
    /// In the collider's frame, in m/s, as a conveyor's belt has.
    pub surface_velocity: SstVec3,
}
mirror!(SstMaterial = Material {
    friction, restitution, combine_friction, combine_restitution, rolling_resistance, spinning_resistance, grain,
    surface_velocity
} from Material::default(), with size: 0);

/// Two colliders meet if each is on a layer in the other's mask, unless a group that both are in says otherwise.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstFilter {
    pub size: u32,
    /// Its number in its group, from 0 to 63.
    pub member: u32,
    /// The layers that it is on, as bits. The default is 1.
    pub layers: u64,
    /// The layers that it meets. The default is all.
    pub mask: u64,
    /// Its group, or by default `SST_NONE`.
    pub group: u64,
    /// The members of its group that it ignores, as bits. Say so on both sides. The default is all.
    pub ignored_members: u64,
}

impl Default for SstFilter {
    fn default() -> Self {
        let usual = Filter::default();
        Self { size: 0, member: 0, layers: usual.layers(), mask: usual.mask(), group: SST_NONE, ignored_members: !0 }
    }
}

impl SstFilter {
    pub fn read(filter: In<Self>) -> Outcome<Filter> {
        let Self { member, layers, mask, group, ignored_members, .. } = filter.record()?;
        if group == SST_NONE {
            return Ok(Filter::new(layers, mask));
        }
        let member = u8::try_from(member).unwrap_or(u8::MAX);
        let mut ignored = (0..64).filter(|other| ignored_members >> other & 1 == 1);
        let table = ignored.try_fold(PairTable::new(), |table, other| table.ignore(member, other))?;
        Ok(Filter::new(layers, mask).group(group, member, &table))
    }
}

/// A liquid.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstWater {
    pub size: u32,
    /// In kg/m^3. The default is 1,000.
    pub density: f32,
    /// Its velocity, in m/s.
    pub current: SstVec3,
    /// The drag coefficient, on the area that a body turns to the flow. The default is 1.
    pub linear_drag: f32,
    /// The same against turning.
    pub angular_drag: f32,
}
mirror!(SstWater = Water { density, current, linear_drag, angular_drag } from Water::default(), with size: 0);

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_material_init(material: Out<SstMaterial>, size: usize) -> SstStatus {
    material.init(size)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_filter_init(filter: Out<SstFilter>, size: usize) -> SstStatus {
    filter.init(size)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_water_init(water: Out<SstWater>, size: usize) -> SstStatus {
    water.init(size)
}
