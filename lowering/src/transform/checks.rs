//! What the check must be told while a body is written, because the lowered form does not show it. The module `check`
//! does the rest.

use cranelift_entity::EntityRef;
use glassc_frontend::program::{self as cpp, BasePath, ExprKind as Kind, FunctionName, FunctionProperties};

use super::builder::{Action, Builder, Lifetime, Pending};
use super::shorthand::{boolean, int, size};
use crate::check::{self, null, parts};
use crate::ir::{Expr, LocalId, Span};
use crate::unit::Runtime;

impl Builder<'_, '_> {
    fn has_checked_frame(&self) -> bool {
        self.checks(parts::ALL) && check::has_frame(self.unit, self.function)
    }

    /// A temporary is declared in a block that outlasts it.
    pub fn end_with(&mut self, temporary: LocalId, lifetime: Lifetime) {
        if lifetime == Lifetime::FullExpression && self.has_checked_frame() && self.frame.coroutine.is_none() {
            self.push_pending(Pending { action: Action::End(temporary), lifetime, flag: None, reason: None });
        }
    }

    /// `check/variables.rs` completes the call, or drops it if nothing can point at the local.
    pub fn mark_end(&mut self, local: LocalId) {
        self.run_runtime(Runtime::End, vec![null(), size(local.index() as u64), null()]);
    }

    fn checks(&self, parts: u8) -> bool {
        self.unit.options.checks & parts != 0
    }

    fn hook_at(&mut self, span: Span, hook: Runtime, arguments: Vec<Expr>) -> Expr {
        let outer = std::mem::replace(&mut self.span, span);
        let call = self.call_runtime(hook, arguments);
        self.span = outer;
        call
    }

    /// Tells the record what `new` is about to build in this storage.
    pub fn note_storage(&mut self, storage: Expr, new: &cpp::New, bytes: Expr, cookie: u64, span: Span) -> Expr {
        if !self.checks(parts::ALL) {
            return storage;
        }
        let (program, allocator, ty) = (self.program, &self.program[new.allocator], self.unit.ty(new.allocated));
        let class = program.types.class(program.types.innermost_element(new.allocated));
        let is_users = class.is_some_and(|class| program[class].span.is_users());
        let is_left_to_constructor = match new.initializer.as_ref().map(|initializer| &initializer.kind) {
            Some(Kind::Construct(construct)) => {
                is_users && (construct.arguments.is_empty() || program[construct.constructor].special.is_none())
            }
            Some(Kind::Array { .. }) => is_users,
            other => other.is_none(),
        };
        let is_unset = is_left_to_constructor && check::starts_unset(self.unit, ty);
        let is_in_place = self.is_standard_placement(new.allocator);
        if allocator.class().is_none() && !is_in_place && (new.placement.is_empty() || !allocator.span.is_users()) {
            let ty = self.description_of(new.allocated);
            let arguments = vec![storage, bytes, ty, int(cookie), boolean(new.count.is_some()), boolean(is_unset)];
            return self.hook_at(span, Runtime::New, arguments);
        }
        // The tail padding may be another object's, and what the user's own storage holds may be meant to stay.
        let is_own = self.has_checked_frame();
        let Some(bytes) = (match class.map(|class| program.layout(class)) {
            Some(layout) if layout.is_empty => None,
            Some(layout) if new.count.is_none() => Some(size(layout.data_size)),
            _ => (class.is_some() || is_own).then_some(bytes),
        }) else {
            return storage;
        };
        let ty = if is_users || is_own { self.description_of(new.allocated) } else { null() };
        self.hook_at(
            span,
            Runtime::Place,
            vec![storage, bytes, ty, boolean(is_unset && is_users && is_in_place && !is_own)],
        )
    }

    /// A class's own `operator delete` may take anything.
    pub fn check_delete(&mut self, delete: &cpp::Delete, pointer: &Expr, ty: cpp::Type, span: Span) {
        if self.checks(parts::MEMORY) && self.program[delete.deallocator].class().is_none() {
            let is_virtual =
                self.program.destructor_of(ty).is_some_and(|it| self.program[it].is(FunctionProperties::VIRTUAL));
            let ty = if ty.is_void() { null() } else { self.description_of(ty) };
            let call = self.hook_at(
                span,
                Runtime::Delete,
                vec![pointer.clone(), ty, boolean(delete.is_array), boolean(is_virtual)],
            );
            self.run(call);
        }
    }

    pub fn check_downcast(&mut self, base: Expr, path: &BasePath, span: Span) -> Expr {
        let is_users = self.program[path.derived].span.is_users();
        if !self.checks(parts::UNDEFINED) || !is_users || path.steps.is_empty() || base.as_int().is_some() {
            return base;
        }
        let [from, to] = [path.base(), path.derived].map(|class| self.description_of(self.program[class].ty));
        let (ty, offset) = (base.ty, size(self.program.non_virtual_offset(path)));
        self.hook_at(span, Runtime::Downcast, vec![base, from, to, offset]).cast(ty)
    }

    /// Where control runs off the end of a function.
    pub fn check_end(&mut self, id: cpp::FunctionId, body: &cpp::Body) {
        if !self.has_checked_frame() || !self.is_reachable(&self.block) || body.coroutine.is_some() {
            return;
        }
        let function = &self.program[id];
        if let (FunctionName::Constructor, Some(class), true) =
            (function.name, function.class(), self.checks(parts::UNSET))
        {
            let arguments =
                vec![self.this(), self.description_of(self.program[class].ty), self.unit.site(function.span)];
            self.run_runtime(Runtime::Constructed, arguments);
        } else if !self.program.signature(id).result.is_void() && self.checks(parts::UNDEFINED) {
            let end = Span { start: body.span.end.saturating_sub(1), ..body.span };
            let arguments = vec![self.unit.site(function.span), self.unit.site(end)];
            self.run_runtime(Runtime::MissingReturn, arguments);
        }
    }
}
