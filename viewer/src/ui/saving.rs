//! Saves a scene's timeline as a recording in the working folder, on a thread of its own.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::thread::{self, JoinHandle};

use eframe::egui::Context;

use crate::model::{Notice, Session};

#[derive(Default)]
pub struct Saving(Option<(JoinHandle<Notice>, Context)>);

impl Saving {
    pub fn start(&mut self, session: &mut Session, context: &Context) {
        let (Some(take), None) = (session.take(), &self.0) else { return };
        let stem = Path::new(&session.sources[0].name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let save = move || {
            let (name, file) = create(&stem);
            match file
                .map_err(|error| error.to_string())
                .and_then(|file| take.record(file).map_err(|error| error.to_string()))
            {
                Ok(_) => Notice::News(format!("Saved {name}")),
                Err(cause) => Notice::Problem(format!("cannot save {name}: {cause}")),
            }
        };
        (self.0, session.notice) =
            (Some((thread::spawn(save), context.clone())), Some(Notice::News("Saving…".to_owned())));
    }

    pub fn poll(&mut self, session: &mut Session) {
        if let Some((thread, _)) = self.0.take_if(|(thread, _)| thread.is_finished()) {
            session.notice = thread.join().ok();
        }
        if let Some((_, context)) = &self.0 {
            context.request_repaint_after_secs(0.1);
        }
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        // Closing the window must not cut the file short.
        let _ = self.0.take().map(|(thread, _)| thread.join());
    }
}

/// Under the first number that no file has.
fn create(stem: &str) -> (String, std::io::Result<File>) {
    let names = (1_u64..).map(|number| format!("{stem}-{number}.replay"));
    let mut attempts = names.map(|name| (name.clone(), File::create_new(name)));
    attempts
        .find(|(_, file)| !file.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists))
        .expect("it is endless")
}
