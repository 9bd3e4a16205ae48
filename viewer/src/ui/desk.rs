//! The panels round the picture, and all that they remember between frames.

use eframe::egui::{self, CentralPanel, Frame, Panel, ScrollArea, Ui};
use samestep::BodyId;
use samestep::math::Vec3;
use samestep::vehicle::Controls;

use super::bodies::BodyList;
use super::saving::Saving;
use super::summary::Summary;
use super::{inspector, keys, timeline, toolbar, viewport};
use crate::appearance::Appearance;
use crate::model::{Gesture, Notice, Rig, Session};
use crate::{Canvas, Colouring, Picture};

pub struct Desk {
    pub session: Session,
    pub appearance: Appearance,
    pub rig: Rig,
    pub wants_gallery: bool,
    /// The character or vehicle that the keys steer.
    pub(super) steered: Option<BodyId>,
    /// While a body is dragged: how far in front of the eye it is held, in metres.
    pub(super) drag_depth: Option<f32>,
    pub(super) is_scrubbing: bool,
    /// Whether the last frame left the keys to a text field.
    pub(super) is_typing: bool,
    pub(super) shows_help: bool,
    pub(super) picture: Picture,
    pub(super) list: BodyList,
    pub(super) summary: Summary,
    pub(super) saving: Saving,
}

impl Desk {
    pub fn new(session: Session, appearance: Appearance) -> Self {
        let (rig, picture, list, summary, saving) = Default::default();
        Self {
            session,
            appearance,
            rig,
            wants_gallery: false,
            steered: None,
            drag_depth: None,
            is_scrubbing: false,
            is_typing: false,
            shows_help: false,
            picture,
            list,
            summary,
            saving,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        self.session.receive();
        self.saving.poll(&mut self.session);
        keys::obey(self, ui);

        Panel::top("toolbar")
            .frame(Frame::side_top_panel(ui.style()).inner_margin(6))
            .show(ui, |ui| toolbar::show(self, ui));
        Panel::bottom("timeline").resizable(false).show(ui, |ui| timeline::show(self, ui));
        Panel::left("bodies")
            .default_size(170.0)
            .size_range(100.0..=400.0)
            .show(ui, |ui| self.list.show(ui, &mut self.session, &mut self.rig));
        let width = if self.session.is_pair() { 370.0 } else { 280.0 };
        Panel::right(egui::Id::new(("inspector", self.session.is_pair())))
            .default_size(width)
            .size_range(240.0..=700.0)
            .show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.add_space(4.0);
                    ui.spacing_mut().item_spacing.y = 2.0;
                    self.summary.show_difference(ui, &mut self.session);
                    inspector::show(self, ui);
                    self.summary.show(ui, &mut self.session);
                });
            });
        CentralPanel::no_frame().show(ui, |ui| viewport::show(self, ui, canvas));
        keys::help(ui, &mut self.shows_help);
        self.is_typing = ui.ctx().text_edit_focused();

        self.session.wants_islands = self.appearance.colouring == Colouring::Island;
        self.session.advance(ui.input(|input| input.stable_dt));
        if self.session.playhead.is_playing {
            ui.ctx().request_repaint();
        }
    }

    /// The files, the tick if it stands still, and the selection.
    pub fn title(&self) -> String {
        let Session { sources, still, playhead, selection, .. } = &self.session;
        let mut parts = vec![Vec::from_iter(sources.iter().map(|source| source.short_name())).join(" and ")];
        if let Some(still) = still {
            parts.push(if playhead.is_playing { "playing".to_owned() } else { format!("tick {}", still.tick) });
            parts.extend(selection.map(|body| still.roster.name(body)));
        }
        parts.join(" - ")
    }

    /// Starts steering the selected body, or else the first that can be steered; or stops, and lets go of the controls.
    pub(super) fn toggle_steering(&mut self) {
        if let Some(body) = self.steered.take() {
            // Whichever does not suit the body comes to nothing.
            self.session.act(Gesture::Walk { body, velocity: Vec3::ZERO, jumps: false });
            return self.session.act(Gesture::Drive(body, Controls::default()));
        }
        let Some(still) = self.session.still.clone().filter(|_| self.session.is_live()) else { return };
        let mut candidates = self.session.selection.into_iter().chain(still.roster.0.iter().map(|member| member.id));
        self.steered = candidates.find(|&id| still.state().character(id).is_ok() || still.state().vehicle(id).is_ok());
        if self.steered.is_some() {
            (self.session.selection, self.rig.follows) = (self.steered, true);
            (self.session.playhead.is_playing, self.session.playhead.is_endless) = (true, true);
        } else {
            self.session.notice = Some(Notice::News("There is no character or vehicle to steer.".to_owned()));
        }
    }
}
