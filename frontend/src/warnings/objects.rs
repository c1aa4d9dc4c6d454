//! The classic traps of the object model.

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::program::*;

impl<'p> Checker<'p> {
    /// The copy or move constructor or assignment that an expression calls, and its source.
    fn copy(&self, expr: &'p Expr) -> Option<(FunctionId, &'p Expr)> {
        let (function, source) = match &expr.kind {
            ExprKind::Construct(call) => (call.constructor, call.arguments.first()?),
            ExprKind::Call(call) => match call.callee {
                Callee::Method { function, .. } => (function, call.arguments.first()?),
                _ => return None,
            },
            _ => return None,
        };
        self.program[function]
            .special
            .filter(|&special| special != SpecialMember::DefaultConstructor)
            .map(|_| (function, source))
    }

    pub(super) fn slicing(&mut self, function: FunctionId, expr: &'p Expr) {
        let Some((_, Expr { kind: ExprKind::Convert(Conversion::ToBase(path), _), .. })) = self.copy(expr) else {
            return;
        };
        // A derived class copies its own base this way.
        let is_own_base = self.program[function].class() == Some(path.derived);
        if !is_own_base && self.program[path.base()].is(ClassProperties::POLYMORPHIC) {
            let (derived, base) = (self.program.class_text(path.derived), self.program.class_text(path.base()));
            let warning = Diagnostic::warning(
                "slicing",
                expr.span,
                format!("this copies only the '{base}' part of a '{derived}'"),
            );
            self.warn(warning.help(format!("the copy has the vptr of '{base}', so its virtual calls no longer reach '{derived}': use a reference or a pointer")));
        }
    }

    /// The implicit copy of a class whose destructor deletes a member leaves two owners.
    pub(super) fn shallow_copy(&mut self, expr: &'p Expr) {
        let program = self.program;
        let Some((copy, _)) = self.copy(expr).filter(|&(copy, _)| program[copy].is(FunctionProperties::IMPLICIT))
        else {
            return;
        };
        let Some(class) = program[copy].class() else { return };
        let mut owned = None;
        program[class].destructor.and_then(|destructor| program[destructor].body.as_deref()).into_iter().for_each(
            |body| {
                body.walk(&mut |node| {
                    if let Node::Expr(Expr { kind: ExprKind::Delete(delete), span, .. }) = node
                        && let ExprKind::Field { field, .. } = delete.pointer.unconverted().kind
                        && program[field].class == class
                    {
                        owned = Some((field, *span));
                    }
                });
            },
        );
        if let Some((field, deleted_at)) = owned {
            let (class, field) = (program.class_text(class), program.names.text(program[field].name));
            let warning = Diagnostic::warning(
                "shallow-copy",
                expr.span,
                format!("this copies the pointer '{field}', not what it points to, so two '{class}' objects own it"),
            );
            self.warn(
                warning
                    .note(deleted_at, "both will delete it here")
                    .help("write the copy constructor and assignment too, or hold it in a 'std::unique_ptr'"),
            );
        }
    }

    pub(super) fn delete_through_base(&mut self, expr: &Expr) {
        let (ExprKind::Delete(delete), program) = (&expr.kind, self.program) else { return };
        let Some(class) = program.types.pointee(delete.pointer.ty).and_then(|ty| program.types.class(ty)) else {
            return;
        };
        let entity = &program[class];
        let has_virtual_destructor =
            entity.destructor.is_some_and(|destructor| program[destructor].is(FunctionProperties::VIRTUAL));
        if delete.is_array
            || has_virtual_destructor
            || !entity.is(ClassProperties::POLYMORPHIC)
            || entity.is(ClassProperties::FINAL)
        {
            return;
        }
        // Only for an abstract class is it certain that the object is of another type.
        let flag = if entity.is(ClassProperties::ABSTRACT) {
            "delete-abstract-non-virtual-dtor"
        } else {
            "delete-non-virtual-dtor"
        };
        let name = program.class_text(class);
        let warning = Diagnostic::warning(
            flag,
            expr.span,
            format!("'{name}' has no virtual destructor, so this does not destroy the derived part of an object"),
        );
        self.warn(
            warning
                .note(entity.span, "the class is declared here")
                .help(format!("add 'virtual ~{}() = default;'", program.names.text(entity.name))),
        );
    }

    pub(super) fn virtual_call_while_building(&mut self, caller: FunctionId, expr: &Expr) {
        let (ExprKind::Call(call), program) = (&expr.kind, self.program) else { return };
        let (Callee::Method { object, function, is_virtual: true }, Some(class)) =
            (&call.callee, program[caller].class())
        else {
            return;
        };
        let stage = match program[caller].name {
            FunctionName::Constructor => "is not built yet",
            FunctionName::Destructor => "is already destroyed",
            _ => return,
        };
        let is_on_this = matches!(&object.unconverted().kind, ExprKind::Dereference(pointer) if matches!(pointer.kind, ExprKind::This));
        if !is_on_this || program[class].is(ClassProperties::FINAL) || program[*function].is(FunctionProperties::FINAL)
        {
            return;
        }
        let (flag, outcome) = match program[*function].is(FunctionProperties::PURE) {
            true => ("pure-virtual-call", "calls the pure virtual"),
            false => ("virtual-call-in-constructor", "always calls"),
        };
        let warning = Diagnostic::warning(
            flag,
            expr.span,
            format!("this {outcome} '{}', never an override", program.function_text(*function)),
        );
        self.warn(
            warning
                .help(format!("here the vptr is that of '{}', as the derived part {stage}", program.class_text(class))),
        );
    }

    /// The class with a vptr that a pointer pointed to before it was converted.
    fn dynamic_class_behind(&self, pointer: &Expr) -> Option<ClassId> {
        let mut pointer = pointer;
        while let ExprKind::Convert(Conversion::Reinterpret | Conversion::Qualify, inner) = &pointer.kind {
            pointer = inner;
        }
        let types = &self.program.types;
        types.class(types.pointee(pointer.ty)?).filter(|&class| self.program[class].is(ClassProperties::DYNAMIC))
    }

    pub(super) fn overwritten_vptr(&mut self, expr: &Expr) {
        let ExprKind::Call(call) = &expr.kind else { return };
        if let (&Callee::Function(function), Some(target)) = (&call.callee, call.arguments.first())
            && let FunctionName::Identifier(name) = self.program[function].name
            && self.program[function].is(FunctionProperties::EXTERN_C)
            && let name @ ("memset" | "bzero" | "memcpy" | "memmove") = self.program.names.text(name)
            && let Some(class) = self.dynamic_class_behind(target)
        {
            let warning = Diagnostic::warning(
                "class-memaccess",
                expr.span,
                format!("'{name}' also overwrites the vptr of this '{}'", self.program.class_text(class)),
            );
            self.warn(warning.help("the next virtual call would go through it: assign the members instead"));
        }
    }

    /// `*(int *)&object` is how books from the days of 32 bits read a vptr.
    pub(super) fn vptr_through_int(&mut self, expr: &Expr) {
        let ExprKind::Convert(Conversion::IntegerToPointer, integer) = &expr.kind else { return };
        if let ExprKind::Convert(Conversion::Load, place) = &integer.kind
            && let ExprKind::Dereference(pointer) = &place.kind
            && self.program.size_of(integer.ty) < self.program.size_of(expr.ty)
            && matches!(
                pointer.kind,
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

    pub(super) fn handler_by_value(&mut self, statement: &Stmt) {
        let (StmtKind::Try { handlers, .. }, program) = (&statement.kind, self.program) else { return };
        for variable in handlers.iter().filter_map(|handler| Some(&program[handler.parameter.as_ref()?.variable])) {
            if program.types.class(variable.ty).is_some_and(|class| program[class].is(ClassProperties::POLYMORPHIC)) {
                let message =
                    format!("catching '{}' by value slices a derived exception", program.type_text(variable.ty));
                self.warn(Diagnostic::warning("catch-value", variable.span, message).help("catch a const reference"));
            }
        }
    }
}
