//! Commands that change how two bodies treat each other.

use std::sync::Arc;

use crate::error::check_range;
use crate::math::Real;
use crate::state::Rule;
use crate::{BodyId, Error, Snapshot, Tick, limits};

impl Snapshot {
    pub(super) fn ignore_pair(&mut self, a: BodyId, b: BodyId, ticks: u64) -> Result<(), Error> {
        let until = (ticks > 0).then(|| Tick(self.tick.0.saturating_add(ticks)));
        self.edit_rule(a, b, |rule| rule.ignored_until = until)
    }

    pub(super) fn set_pair_mass_scales(&mut self, a: BodyId, b: BodyId, scales: [f32; 2]) -> Result<(), Error> {
        scales.into_iter().try_for_each(|scale| check_range("mass scale", scale, limits::MASS_SCALE))?;
        self.edit_rule(a, b, |rule| rule.mass_scales = scales.map(Real::flushed))
    }

    fn edit_rule(&mut self, a: BodyId, b: BodyId, change: impl FnOnce(&mut Rule)) -> Result<(), Error> {
        self.body(a).and(self.body(b))?;
        if a == b {
            return Err(Error::SameBody { body: a });
        }
        let mut rule = self.relations.rule(a, b);
        change(&mut rule);
        self.set_rule(a, b, rule);
        Ok(())
    }

    fn set_rule(&mut self, a: BodyId, b: BodyId, rule: Rule) {
        if rule != self.relations.rule(a, b) {
            Arc::make_mut(&mut self.relations).set_rule(a, b, rule);
            self.stir(a);
            self.stir(b);
        }
    }

    pub(super) fn forget_rules(&mut self, body: BodyId) {
        for [a, b] in self.relations.rules().of(body).collect::<Vec<_>>() {
            Arc::make_mut(&mut self.relations).set_rule(a, b, Rule::NONE);
        }
    }

    /// Lets the pairs whose time is up meet again, as a command would.
    pub(in crate::world) fn expire_rules(&mut self) {
        while let Some([a, b]) = self.relations.expired(self.tick) {
            self.set_rule(a, b, Rule { ignored_until: None, ..self.relations.rule(a, b) });
        }
    }
}
