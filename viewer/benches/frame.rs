//! Times the preparing of a frame of 10,000 bodies: all that the window's thread does before the graphics card has it.
//!
//! The scene plays meanwhile, and the time is that thread's processor time, so the simulation's is left out. It
//! fails if a mean is over the budget.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use samestep_replay::Scene;
use samestep_viewer::egui::{Context, Pos2, RawInput, Rect, Shape, epaint::ClippedShape, vec2};
use samestep_viewer::{Camera, Canvas, Colour, Colouring, Options, Paint, Picture, Viewer};

const BODIES: u32 = 10_000;
const FRAMES: usize = 300;
const BUDGET: Duration = Duration::from_millis(4);
const SHAPES: [&str; 5] = [
    "box = [0.8, 0.8, 0.8]",
    "sphere = 0.4",
    "capsule = { radius = 0.25, height = 0.9 }",
    "cylinder = { radius = 0.35, height = 0.7 }",
    "hull = [[-0.4, -0.3, -0.4], [0.4, -0.3, -0.4], [0.4, -0.3, 0.4], [-0.4, -0.3, 0.4], [0, 0.4, 0]]",
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let mut worst = Duration::ZERO;
    for (state, gravity, colouring) in
        [("falling", -9.81, Colouring::Kind), ("falling", -9.81, Colouring::Island), ("asleep", 0.0, Colouring::Kind)]
    {
        let path = folder.path().join("heap.toml");
        std::fs::write(&path, scene(gravity))?;
        let mut options = Options::default();
        (options.colouring, options.selection) = (colouring, Some("#1".to_owned()));
        options.play = options.play.threads(1);
        let mut times = time_frames(&mut Viewer::open(&[path], &options)?);
        times.sort();
        let (mean, slow) = (times.iter().sum::<Duration>() / FRAMES as u32, times[FRAMES * 99 / 100]);
        println!(
            "{BODIES} bodies, {state}, coloured by {}: mean {mean:.2?}, 99th percentile {slow:.2?}",
            colouring.name()
        );
        worst = worst.max(mean);
    }
    println!("{BODIES} awake bodies, from a game's snapshot into a picture: mean {:.2?}", time_filling()?);
    if worst < BUDGET { Ok(()) } else { Err(format!("{worst:.2?} is over the budget of {BUDGET:?}").into()) }
}

fn scene(gravity: f32) -> String {
    let body = |index: u32| {
        let (place, shape) =
            ([index % 50, 1 + index / 2500, index / 50 % 50], SHAPES[(index + index / 2500) as usize % SHAPES.len()]);
        format!("[[body]]\nposition = {place:?}\nshape.{shape}\n")
    };
    let floor = "[[body]]\nkind = 'static'\nshape.box = [400, 1, 400]\n";
    format!("steps = 3000\ngravity = [0, {gravity}, 0]\n{floor}{}", String::from_iter((0..BODIES).map(body)))
}

fn time_frames(viewer: &mut Viewer) -> Vec<Duration> {
    let (context, mut canvas) = (Context::default(), Canvas::default());
    let input =
        RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 800.0))), ..RawInput::default() };
    let frame = || {
        std::thread::sleep(Duration::from_millis(16));
        let start = ThreadTime::now();
        let output = context.run_ui(input.clone(), |ui| viewer.show(ui, &mut canvas));
        let has_bodies = output.shapes.iter().any(counts_all_bodies);
        std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
        has_bodies.then(|| start.elapsed())
    };
    // The first frames give the bodies time to meet, or to fall asleep.
    std::iter::repeat_with(frame).flatten().skip(FRAMES).take(FRAMES).collect()
}

/// As a game draws, with a walk through the state in every frame.
fn time_filling() -> Result<Duration, Box<dyn Error>> {
    let scene = Scene::from_toml(&scene(-9.81))?;
    let (mut world, mut picture) = (scene.start(&Default::default())?, Picture::default());
    scene.advance(&mut world)?;
    let start = ThreadTime::now();
    for _ in 0..FRAMES {
        picture.begin(Camera::default());
        world.bodies().for_each(|body| picture.body(body, body.pose(), Paint::Solid(Colour::hex(0xf0_a04b))));
        std::hint::black_box(&picture);
    }
    Ok(start.elapsed() / FRAMES as u32)
}

/// Until the scene has loaded, a frame has nothing to prepare, and the list of bodies has no count.
fn counts_all_bodies(clipped: &ClippedShape) -> bool {
    let Shape::Text(text) = &clipped.shape else { return false };
    text.galley.text().strip_suffix(" bodies").is_some_and(|count| count.parse() == Ok(BODIES + 1))
}
