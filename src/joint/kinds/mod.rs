//! The list of all kinds of joint. A new one is a file that implements [`Kind`], and a line at the end of the list.

use serde::{Deserialize, Serialize};

use super::recipe::Recipe;
use super::{Axis, Dof, Pose};
use crate::Error;
use crate::math::{Position, Quat, Vec3};

pub(crate) trait Kind {
    /// Checks the numbers, and says which measures the joint locks and rules.
    fn build(&self, recipe: &mut Recipe) -> Result<(), Error>;

    /// The axis that commands edit under this name.
    fn axis_mut(&mut self, _dof: Dof) -> Option<&mut Axis> {
        None
    }

    /// The rotation that it drives to, and the offset if it drives to one.
    fn target_mut(&mut self) -> Option<(&mut Quat, Option<&mut Vec3>)> {
        None
    }

    /// Places in the world from which it hangs.
    fn wheels_mut(&mut self) -> Option<&mut [Position; 2]> {
        None
    }

    /// Fills in what it was to take from the bodies' poses.
    fn fit(&mut self, _pose: &Pose<f32>) {}

    /// Whether its anchors are apart unless they are given.
    fn spans(&self) -> bool {
        false
    }

    fn usual_axis(&self) -> Vec3 {
        Vec3::X
    }
}

macro_rules! kinds {
    ($($module:ident $kind:ident $name:literal,)*) => {
        $(mod $module; pub use $module::$kind;)*

        /// What a joint does. Each kind converts into this.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum JointKind {
            $(#[doc = concat!("See [`", stringify!($kind), "`].")] $kind(Box<$kind>),)*
        }

        $(impl From<$kind> for JointKind {
            fn from(kind: $kind) -> Self {
                Self::$kind(Box::new(kind))
            }
        })*

        impl JointKind {
            /// The kind's name in scene files and messages.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$kind(_) => $name,)*
                }
            }

            pub(crate) fn as_kind(&self) -> &dyn Kind {
                match self {
                    $(Self::$kind(kind) => &**kind,)*
                }
            }

            pub(crate) fn as_kind_mut(&mut self) -> &mut dyn Kind {
                match self {
                    $(Self::$kind(kind) => &mut **kind,)*
                }
            }
        }
    };
}

kinds! {
    ball Ball "ball",
    distance Distance "distance",
    hinge Hinge "hinge",
    slider Slider "slider",
    fixed Fixed "fixed",
    cone_twist ConeTwist "cone_twist",
    pose_motor PoseMotor "motor",
    wheel Wheel "wheel",
    parallel Parallel "parallel",
    six_dof SixDof "six_dof",
    gear Gear "gear",
    rack_and_pinion RackAndPinion "rack_and_pinion",
    pulley Pulley "pulley",
    grab Grab "grab",
    no_collision NoCollision "no_collision",
}
