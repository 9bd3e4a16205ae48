//! Turns bodies into instances and lines, with no window and no graphics card.
//!
//! Every place is taken from the camera's eye in fixed point before it becomes a float, so a picture has the same bits
//! wherever in the world its scene is.

mod camera;
mod colour;
mod extent;
mod figure;
mod mesh;
mod packet;
mod picture;
mod piece;

pub use camera::Camera;
pub use colour::{Colour, Paint};
pub(crate) use extent::{Ball, ball_of, subjects};
pub(crate) use mesh::{Mesh, MeshKey, Vertex};
pub(crate) use packet::{Draw, Globals, Instance, Line, Packet, SHADOW_TEXELS};
pub use picture::Picture;
pub(crate) use piece::Piece;
