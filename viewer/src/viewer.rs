//! The whole viewer: a gallery, or the files that are open.

use std::io::Write;
use std::path::Path;

use eframe::egui::{Key, Ui, ViewportCommand};
use samestep::Tick;

use crate::appearance::Appearance;
use crate::model::{Bell, Exhibit, Notice, Session, Source, Take};
use crate::ui::{Desk, Gallery};
use crate::{Canvas, Colouring, Error, Layer, screenshot, window};

/// A screenshot of a longer timeline than this does not wait for its events and plots.
const MOST_AWAITED_TICKS: u64 = 3600;

/// How a [`Viewer`] starts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The threads and the vector level to simulate with.
    pub play: samestep_replay::PlayOptions,
    /// Where to start, paused. Without it, one file plays from its first tick.
    pub tick: Option<Tick>,
    /// The name of a body to select.
    pub selection: Option<String>,
    /// What the colours tell.
    pub colouring: Colouring,
    /// The layers that are on.
    pub layers: Vec<Layer>,
    /// Whether a scene's rollback switch is on.
    pub rollback: bool,
}

/// What `samestep view` shows. It simulates on threads of its own, which end when it is dropped.
pub struct Viewer {
    options: Options,
    bell: Bell,
    pub(crate) desk: Option<Desk>,
    /// It is shown while there is no desk.
    gallery: Option<Gallery>,
    /// The first scene that was open, as the user left it.
    first_take: Option<Take>,
    title: String,
}

impl std::fmt::Debug for Viewer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Viewer").finish_non_exhaustive()
    }
}

impl Viewer {
    /// Opens a scene, a recording or a snapshot; or two of them, to compare; or, with no file, the gallery.
    ///
    /// # Errors
    /// A file cannot be read, two files share no tick, or the options do not suit the files.
    pub fn open(files: &[impl AsRef<Path>], options: &Options) -> Result<Self, Error> {
        let (bell, desk, gallery, title) = Default::default();
        let mut viewer = Self { options: options.clone(), bell, desk, gallery, first_take: None, title };
        if !files.is_empty() {
            let mut session = viewer.session(files)?;
            let (first, last) = (session.playhead.first, session.playhead.last);
            match options.tick {
                Some(tick) if tick < first || tick > last => return Err(Error::NoSuchTick { tick, first, last }),
                Some(tick) => session.playhead.seek(tick),
                None => session.playhead.is_playing = !session.is_pair(),
            }
            if options.rollback && !session.is_live() {
                return Err(Error::NeedsScene("rolling back"));
            }
            if let Some(name) = &options.selection {
                session.select_named(name);
            }
            viewer.sit_down(session);
        }
        Ok(viewer)
    }

    /// The mesh files that the open scenes have read.
    pub fn mesh_files(&self) -> impl Iterator<Item = &Path> {
        self.sources().filter_map(Source::scene).flat_map(|scene| scene.mesh_files()).map(AsRef::as_ref)
    }

    /// All that the open scenes warn of. The window shows only the first of each.
    pub fn warnings(&self) -> impl Iterator<Item = &samestep_replay::SceneError> {
        self.sources().filter_map(Source::scene).flat_map(|scene| scene.warnings())
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        self.desk.iter().flat_map(|desk| &desk.session.sources)
    }

    /// Whether one scene is open, which the user can act on and [record](Self::record).
    pub fn is_live(&self) -> bool {
        self.desk.as_ref().is_some_and(|desk| desk.session.is_live())
    }

    /// Shows it in a window of this size, in points, until that is closed.
    ///
    /// # Errors
    /// As for [`open_window`](crate::open_window).
    pub fn run(&mut self, size: [u32; 2]) -> Result<(), Error> {
        window::open_window("samestep", size, |ui, canvas| self.show(ui, canvas))
    }

    /// Shows its tick in a window just long enough to take a picture, and gives that as a PNG file.
    ///
    /// # Errors
    /// As for [`open_window`](crate::open_window); or the tick cannot be reached, or lacks the body to select.
    pub fn screenshot(&mut self, size: [u32; 2]) -> Result<Vec<u8>, Error> {
        if let Some(desk) = &mut self.desk {
            desk.session.playhead.is_playing = false;
        }
        let bytes = screenshot::photograph("samestep", size, |ui, canvas| {
            self.show(ui, canvas);
            self.is_settled()
        })?;
        let Some(Desk { session, .. }) = &self.desk else { return Ok(bytes) };
        match (&session.failure, &self.options.selection) {
            (Some(cause), _) => Err(Error::Unreachable(cause.clone())),
            (_, Some(name)) if session.selection.is_none() => {
                Err(Error::NoSuchBody { name: name.clone(), tick: session.playhead.tick })
            }
            _ => Ok(bytes),
        }
    }

    /// Writes a recording of the first scene that was open: its whole timeline, with all that the user did in it.
    ///
    /// # Errors
    /// [`Error::NeedsScene`] unless it has been [live](Self::is_live), and those of playing and writing.
    pub fn record<W: Write>(&self, out: W) -> Result<W, Error> {
        self.take().ok_or(Error::NeedsScene("recording"))?.record(out)
    }

    fn take(&self) -> Option<Take> {
        self.first_take.clone().or_else(|| self.desk.as_ref()?.session.take())
    }

    /// Whether what it showed last is complete, with nothing more to come from its threads.
    pub(crate) fn is_settled(&self) -> bool {
        let Some(Desk { session, .. }) = &self.desk else {
            return self.gallery.as_ref().is_some_and(Gallery::is_complete);
        };
        let is_long = session.playhead.last.0 - session.playhead.first.0 > MOST_AWAITED_TICKS;
        !session.is_seeking()
            && (is_long || session.chart().is_complete)
            && session.report.is_some() == session.is_pair()
    }

    /// What its window is called: the files, the tick if that stands still, and the selected body.
    pub fn title(&self) -> String {
        self.desk.as_ref().map_or_else(|| "Gallery".to_owned(), Desk::title) + " - samestep"
    }

    /// Draws one frame into an interface of the caller's. It never waits for the simulation.
    pub fn show(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        let context = ui.ctx().clone();
        self.bell.connect(move || context.request_repaint());
        if ui.input(|input| input.modifiers.command && input.key_pressed(Key::Q)) {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        let dropped =
            ui.input(|input| Vec::from_iter(input.raw.dropped_files.iter().filter_map(|file| file.path.clone())));
        if !dropped.is_empty() {
            self.switch_to(self.session(&dropped));
        }
        if let Some(desk) = &mut self.desk {
            desk.show(ui, canvas);
            if desk.wants_gallery {
                (self.first_take, self.desk) = (self.take(), None);
                ui.ctx().request_repaint();
            }
        } else {
            let gallery = self.gallery.get_or_insert_with(|| Gallery::new(self.options.play, &self.bell));
            if let Some(exhibit) = gallery.show(ui, canvas) {
                self.exhibit(exhibit);
                ui.ctx().request_repaint();
            }
        }
        let title = self.title();
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn session(&self, files: &[impl AsRef<Path>]) -> Result<Session, Error> {
        let sources = files.iter().map(|file| Source::open(file.as_ref())).collect::<Result<_, _>>()?;
        Session::new(sources, self.options.play, &self.bell)
    }

    fn exhibit(&mut self, exhibit: Exhibit) {
        self.switch_to(exhibit.source().and_then(|source| Session::new(vec![source], self.options.play, &self.bell)));
        let Some(desk) = &mut self.desk else { return };
        desk.appearance.layers.extend(exhibit.is_about_joints().then_some(Layer::Joints));
        // A vehicle would soon leave the picture.
        desk.session.selection = exhibit.first_vehicle();
        desk.rig.follows = desk.session.selection.is_some();
    }

    fn switch_to(&mut self, session: Result<Session, Error>) {
        match (session, &mut self.desk, &mut self.gallery) {
            (Ok(mut session), ..) => {
                session.playhead.is_playing = !session.is_pair();
                self.sit_down(session);
            }
            (Err(error), Some(desk), _) => desk.session.notice = Some(Notice::Problem(error.to_string())),
            (Err(error), None, Some(gallery)) => gallery.problem = Some(error.to_string()),
            (Err(_), None, None) => {}
        }
    }

    fn sit_down(&mut self, mut session: Session) {
        let Options { colouring, layers, rollback, .. } = &self.options;
        session.wants_rollback = *rollback;
        self.first_take = self.take();
        self.desk =
            Some(Desk::new(session, Appearance { colouring: *colouring, layers: layers.iter().copied().collect() }));
    }
}
