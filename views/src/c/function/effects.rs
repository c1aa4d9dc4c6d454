//! What an expression reads and writes.

use glassc_lowering::ir::{Expr, ExprKind, LocalId, Place, Visitor};

use super::survey::Survey;

pub struct Effects<'a> {
    survey: &'a Survey,
    pub reads_memory: bool,
    pub writes_memory: bool,
    read: Vec<LocalId>,
    written: Vec<LocalId>,
}

impl<'a> Effects<'a> {
    pub fn of(survey: &'a Survey, visit: impl FnOnce(&mut Self)) -> Self {
        let mut effects =
            Self { survey, reads_memory: false, writes_memory: false, read: Vec::new(), written: Vec::new() };
        visit(&mut effects);
        effects
    }

    pub fn writes_locals(&self) -> bool {
        !self.written.is_empty()
    }

    /// Whether one writes a local that the other uses.
    pub fn share_locals(&self, other: &Self) -> bool {
        let disturbs = |writer: &Self, user: &Self| {
            writer.written.iter().any(|local| user.read.contains(local) || user.written.contains(local))
        };
        disturbs(self, other) || disturbs(other, self)
    }

    fn private_local(&self, place: &Place) -> Option<LocalId> {
        place.root_local().filter(|&local| !self.survey.escaped.contains(local))
    }

    fn write(&mut self, place: &Place) {
        self.written.extend(place.root_local());
        self.writes_memory |= self.private_local(place).is_none();
    }
}

impl Visitor for Effects<'_> {
    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Read(place) => {
                self.read.extend(place.root_local());
                self.reads_memory |= self.private_local(place).is_none();
            }
            ExprKind::Assign(place, _) => self.write(place),
            ExprKind::Update(update) => self.write(&update.place),
            ExprKind::Call(_) | ExprKind::Intrinsic(..) => (self.reads_memory, self.writes_memory) = (true, true),
            _ => {}
        }
        expr.walk(self);
    }
}
