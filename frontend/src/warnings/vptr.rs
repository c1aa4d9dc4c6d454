//! Code that forgets the vptr: when it changes, that it is there, and how large it is.

use super::origins::Origins;
use super::{Checker, is_this_object};
use crate::diagnostic::Diagnostic;
use crate::program::*;

impl<'p> Checker<'p> {
    pub(super) fn virtual_call_while_building(&mut self, caller: FunctionId, expr: &Expr) {
        let program = self.program;
        let stage = match program[caller].name {
            FunctionName::Constructor => "is not built yet",
            FunctionName::Destructor => "is already destroyed",
            _ => return,
        };
        let (Some((callee, is_virtual)), Some(class)) = (call_on_this(expr), program[caller].class()) else { return };
        let Some(function) = (if is_virtual { Some(callee) } else { self.pure_call_in(callee, class) }) else { return };
        if program[class].is(ClassProperties::FINAL) || program[function].is(FunctionProperties::FINAL) {
            return;
        }
        let (flag, outcome) = match program[function].is(FunctionProperties::PURE) {
            true if is_virtual => ("pure-virtual-call", "calls the pure virtual"),
            true => ("virtual-call-in-constructor", "goes on to call the pure virtual"),
            false => ("virtual-call-in-constructor", "always calls"),
        };
        let message = format!("this {outcome} '{}', never an override", program.function_text(function));
        let help = format!("here the vptr is that of '{}', as the derived part {stage}", program.class_text(class));
        self.warn(Diagnostic::warning(flag, expr.span, message).help(help));
    }

    /// A pure virtual function that a member of the class, such as `init`, calls before it can branch.
    fn pure_call_in(&self, member: FunctionId, class: ClassId) -> Option<FunctionId> {
        let body = self.program[member].body.as_deref().filter(|_| self.program[member].class() == Some(class))?;
        let effects = body.statements.iter().map_while(|statement| {
            if let StmtKind::Expression(effect) = &statement.kind { Some(effect) } else { None }
        });
        let mut calls = effects.filter_map(call_on_this);
        calls
            .find(|&(function, is_virtual)| is_virtual && self.program[function].is(FunctionProperties::PURE))
            .map(|(function, _)| function)
    }

    /// As in g++, a cast of the pointer says that the bytes are meant.
    pub(super) fn overwritten_vptr(&mut self, expr: &Expr) {
        let ExprKind::Call(call) = &expr.kind else { return };
        if let (&Callee::Function(function), Some(target)) = (&call.callee, call.arguments.first())
            && self.program[function].is(FunctionProperties::EXTERN_C)
            && let name @ ("memset" | "bzero" | "memcpy" | "memmove") = self.name_of(function)
            && let ExprKind::Convert(Conversion::Reinterpret | Conversion::Qualify, pointer) = &target.kind
            && pointer.span == target.span
            && let Some(class) = self.class_behind(pointer.ty).and_then(|class| self.part_with_vptr(class))
        {
            let message = format!("'{name}' also overwrites the vptr of this '{}'", self.program.class_text(class));
            self.warn(
                Diagnostic::warning("class-memaccess", expr.span, message)
                    .help("the next virtual call would go through it: assign the members instead"),
            );
        }
    }

    /// The class itself, or that of one of its members.
    fn part_with_vptr(&self, class: ClassId) -> Option<ClassId> {
        let (program, types) = (self.program, &self.program.types);
        let members =
            program[class].fields.iter().filter_map(|&field| types.class(types.innermost_element(program[field].ty)));
        std::iter::once(class).chain(members).find(|&part| program[part].is(ClassProperties::DYNAMIC))
    }

    /// `*(int *)&object` is how books from the days of 32 bits read a vptr.
    pub(super) fn vptr_through_int(&mut self, expr: &'p Expr, origins: &Origins<'p>) {
        let ExprKind::Convert(Conversion::IntegerToPointer, integer) = &expr.kind else { return };
        if self.program.size_of(integer.ty) < self.program.size_of(expr.ty)
            && let ExprKind::Convert(Conversion::Load, place) = &origins.trace(integer).kind
            && let ExprKind::Dereference(pointer) = &place.kind
            && matches!(
                origins.trace(pointer).kind,
                ExprKind::Convert(Conversion::Reinterpret | Conversion::IntegerToPointer, _) | ExprKind::Offset { .. }
            )
        {
            let message = format!(
                "this reads a pointer through '{}', which holds only half of it",
                self.program.type_text(integer.ty)
            );
            self.warn(
                Diagnostic::warning("int-to-pointer-cast", place.span, message)
                    .help("a pointer has 8 bytes here: read it as 'long' or 'void *'"),
            );
        }
    }
}

/// The member function that is called on `*this`, and whether through the vtable.
fn call_on_this(expr: &Expr) -> Option<(FunctionId, bool)> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    let Callee::Method { object, function, is_virtual } = &call.callee else { return None };
    is_this_object(object).then_some((*function, *is_virtual))
}
