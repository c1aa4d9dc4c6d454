//! Objects that are deleted as if they were one of their bases [expr.delete].

use super::Checker;
use super::origins::Origins;
use crate::diagnostic::Diagnostic;
use crate::program::*;
use crate::source::Span;

/// The warning for an object that is known to be of a derived class.
const CERTAIN: &str = "delete-through-base";

impl<'p> Checker<'p> {
    pub(super) fn delete_through_base(&mut self, expr: &'p Expr, origins: &Origins<'p>) {
        let (ExprKind::Delete(delete), program) = (&expr.kind, self.program) else { return };
        let Some(class) = self.class_behind(delete.pointer.ty) else { return };
        let is_derived = || is_new_derived(origins.trace(&delete.pointer));
        if delete.is_array && is_derived() {
            let message = format!(
                "the elements of this array are not of type '{}', so they are sought in the wrong places",
                program.class_text(class)
            );
            self.warn(
                Diagnostic::warning(CERTAIN, expr.span, message)
                    .help("keep the pointer's own type, or make an array of pointers"),
            );
        }
        if delete.is_array || self.has_virtual_destructor(class) || program[class].is(ClassProperties::FINAL) {
            return;
        }
        let flag = match program[class].properties {
            properties if properties.contains(ClassProperties::ABSTRACT) => "delete-abstract-non-virtual-dtor",
            _ if is_derived() => CERTAIN,
            properties if properties.contains(ClassProperties::POLYMORPHIC) => "delete-non-virtual-dtor",
            _ => return,
        };
        self.partly_destroyed(flag, class, "this does not", expr.span);
    }

    /// A `unique_ptr` to a base deletes through it, where a `shared_ptr` remembers the object's type.
    pub(super) fn owner_of_base(&mut self, expr: &Expr) {
        if let ExprKind::Construct(call) = &expr.kind
            && let ([source], Some(class)) = (&call.arguments[..], self.deleted_by(expr.ty))
            && (is_new_derived(source) || self.deleted_by(source.ty).is_some_and(|derived| derived != class))
            && self.program[class].is_complete()
            && !self.has_virtual_destructor(class)
        {
            self.partly_destroyed(CERTAIN, class, "this 'unique_ptr' will not", expr.span);
        }
    }

    /// The `T` of `std::unique_ptr<T>`.
    fn deleted_by(&self, owner: Type) -> Option<ClassId> {
        let types = &self.program.types;
        let owner = types.class(owner).filter(|_| self.library_name(owner) == Some("unique_ptr"))?;
        match *types[self.program[owner].instance?.arguments] {
            [TemplateArgument::Type(owned), TemplateArgument::Type(deleter)]
                if self.library_name(deleter) == Some("default_delete") =>
            {
                types.class(owned)
            }
            _ => None,
        }
    }

    fn partly_destroyed(&mut self, flag: &'static str, class: ClassId, culprit: &str, span: Span) {
        let (entity, name) = (&self.program[class], self.program.class_text(class));
        let message = format!("'{name}' has no virtual destructor, so {culprit} destroy the derived part of an object");
        let help = format!("add 'virtual ~{}() = default;'", self.program.names.text(entity.name));
        self.warn(Diagnostic::warning(flag, span, message).note(entity.span, "the class is declared here").help(help));
    }

    fn has_virtual_destructor(&self, class: ClassId) -> bool {
        self.program[class]
            .destructor
            .is_some_and(|destructor| self.program[destructor].is(FunctionProperties::VIRTUAL))
    }

    pub(super) fn class_behind(&self, pointer: Type) -> Option<ClassId> {
        let types = &self.program.types;
        types.class(types.innermost_element(types.pointee(pointer)?))
    }
}

/// Whether this is `new Derived`, converted to a pointer to a base.
fn is_new_derived(pointer: &Expr) -> bool {
    match &pointer.kind {
        ExprKind::Convert(Conversion::Qualify, inner) => is_new_derived(inner),
        ExprKind::Convert(Conversion::ToBase(_), inner) => matches!(inner.kind, ExprKind::New(_)),
        _ => false,
    }
}
