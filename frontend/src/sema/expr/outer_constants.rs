//! A lambda or a local class may read a constant of the enclosing function without capturing it [basic.def.odr].
//!
//! Whether a use is such a read shows only later. So the name first gives a local of the inner function's own, a read
//! trades that for a static copy, and what is left at the end of the body becomes a reference to a capture:
//!
//! ```text
//! [&] { f(limit); return &limit; }      auto operator()() const { auto &limit = this->limit; f(10); return &limit; }
//! ```

use crate::sema::prelude::*;

impl Sema<'_> {
    pub(super) fn outer_local(&mut self, variable: VariableId, span: Span) -> Result<Expr> {
        let Variable { ty, properties, .. } = self.program[variable];
        if !properties.contains(VariableProperties::USABLE_IN_CONSTANTS) {
            return self.captured_variable(variable, span);
        }
        let body = self.bodies.last().filter(|body| self.owner() == Owner::Function(body.function));
        let Some(body) = body.filter(|_| !self.program.types.is_reference(ty)) else {
            let copy = self.copy_of_constant(variable, Storage::Static, span);
            return self.variable_expr(copy, span);
        };
        let known = body.outer_constants.iter().find(|&&(outer, _)| outer == variable).map(|&(_, own)| own);
        let own = known.unwrap_or_else(|| {
            let own = self.copy_of_constant(variable, Storage::Automatic, span);
            self.bodies.last_mut().into_iter().for_each(|body| body.outer_constants.push((variable, own)));
            own
        });
        Ok(Expr::lvalue(ExprKind::Variable(own), ty, span))
    }

    fn copy_of_constant(&mut self, variable: VariableId, storage: Storage, span: Span) -> VariableId {
        let Variable { name, ty, properties, value, .. } = self.program[variable].clone();
        let copy = self.add_variable(name, ty, storage, span);
        (self.program[copy].properties, self.program[copy].value) = (properties, value);
        copy
    }

    pub(in crate::sema) fn is_uncaptured_constant(&self, value: &Expr) -> bool {
        let constants = self.bodies.last().map_or(&[][..], |body| &body.outer_constants);
        constants.iter().any(|&(_, own)| matches!(value.kind, ExprKind::Variable(named) if named == own))
    }

    /// For an operand that is about to be read, which may be a member or an element of such a constant.
    pub(in crate::sema) fn read_without_capture(&mut self, operand: &mut Expr) {
        if self.bodies.last().is_none_or(|body| body.outer_constants.is_empty()) {
            return;
        }
        let is_constant = self.is_uncaptured_constant(operand);
        match &mut operand.kind {
            ExprKind::Variable(own) if is_constant => *own = self.copy_of_constant(*own, Storage::Static, operand.span),
            ExprKind::Field { field, .. } if self.program[*field].is_mutable => {}
            ExprKind::Field { object, .. }
            | ExprKind::Member { object, .. }
            | ExprKind::Convert(Conversion::ToBase(_) | Conversion::Qualify, object) => {
                self.read_without_capture(object)
            }
            ExprKind::Dereference(element) => {
                if let ExprKind::Offset { pointer, .. } = &mut element.kind
                    && let ExprKind::Convert(Conversion::Decay, array) = &mut pointer.kind
                {
                    self.read_without_capture(array);
                }
            }
            _ => {}
        }
    }

    /// Captures the constants that a finished body does more with than read.
    pub(in crate::sema) fn capture_constants(&mut self, body: &mut Body) -> Result<()> {
        let constants = self.bodies.last_mut().map(|body| std::mem::take(&mut body.outer_constants));
        for (outer, own) in constants.unwrap_or_default() {
            let Some(span) = self.first_use(body, own) else { continue };
            let captured = self.captured_variable(outer, span)?;
            let ty = self.program.types.lvalue_reference(captured.ty);
            let entity = &mut self.program[own];
            (entity.ty, entity.value) = (ty, None);
            entity.properties = VariableProperties::DEFINED | VariableProperties::UNWRITTEN;
            let kind = StmtKind::Declare { variable: own, initializer: Some(captured) };
            body.statements.insert(0, Stmt { kind, span });
        }
        Ok(())
    }

    fn first_use(&self, body: &Body, variable: VariableId) -> Option<Span> {
        let (mut uses, mut statics) = (Vec::new(), Vec::new());
        let mut note = |node: Node<'_>| match node {
            Node::Expr(&Expr { kind: ExprKind::Variable(named), span, .. }) if named == variable => uses.push(span),
            _ => {}
        };
        body.walk(&mut |node| match node {
            Node::Stmt(Stmt { kind: StmtKind::Declare { variable, .. }, .. }) => {
                statics.extend(&self.program[*variable].initializer)
            }
            node => note(node),
        });
        statics.into_iter().for_each(|initializer: &std::sync::Arc<Expr>| initializer.walk(&mut note));
        uses.first().copied()
    }
}
