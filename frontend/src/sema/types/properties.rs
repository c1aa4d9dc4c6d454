//! Questions about types that need more than the table of types.

use crate::sema::prelude::*;

impl Sema<'_> {
    /// Whether the type is complete without instantiating anything.
    pub(in crate::sema) fn is_complete_already(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Void
            | TypeKind::Dependent(_)
            | TypeKind::Array { bound: Bound::Unknown | Bound::Dependent(_), .. } => false,
            TypeKind::Array { element, .. } => self.is_complete_already(element),
            TypeKind::Class(class) => self.program[class].is_complete(),
            TypeKind::Enum(id) => !self.is_open_enum(id),
            _ => true,
        }
    }

    pub(in crate::sema) fn is_complete(&mut self, ty: Type, span: Span) -> bool {
        if let Some(class) = self.element_class(ty) {
            self.try_complete(class, span);
        }
        self.is_complete_already(ty)
    }

    pub(in crate::sema) fn require_complete(&mut self, ty: Type, span: Span) -> Result<()> {
        if self.is_complete(ty, span) || self.is_open(ty) {
            return Ok(());
        }
        let Some(class) = self.element_class(ty).filter(|&class| !self.program[class].is_complete()) else {
            fail!(self, span, "'{}' is an incomplete type: it has no size", self.show(ty));
        };
        // In a template, g++ lets an expression wait for the class.
        let is_lenient = self.context.is_lenient || (self.is_first_phase() && !self.context.is_evaluated);
        Err(self.with(|context| context.is_lenient = is_lenient, |sema| sema.reject_incomplete(class, span)))
    }

    pub(in crate::sema) fn reject_incomplete(&mut self, class: ClassId, span: Span) -> Failed {
        if self.classes[class].has_errors {
            return Failed;
        }
        self.reject(|sema| {
            let why = if sema.classes[class].is_being_defined {
                "it is complete only at its closing brace"
            } else {
                "it is only declared here"
            };
            let (Class { ty, span: declared_at, .. }, text) = (&sema.program[class], sema.show(class));
            let error = Diagnostic::error(span, format!("'{}' is an incomplete type here", sema.show(*ty)));
            let name = text
                .strip_prefix("std::")
                .and_then(|name| name.split('<').next())
                .map(|name| name.trim_start_matches("basic_"));
            match name.and_then(sema.options.header_providing) {
                Some(header) => error.help(format!("it needs '#include <{header}>'")),
                None => error.note(*declared_at, why).help(sema.advice_for_incomplete(class)),
            }
        })
    }

    /// Checks that an object can have this type.
    pub(in crate::sema) fn require_object_type(&mut self, ty: Type, span: Span) -> Result<()> {
        self.require_complete(ty, span)?;
        match self.element_class(ty) {
            Some(class) if self.program[class].is(ClassProperties::ABSTRACT) => {
                Err(self.reject(|sema| sema.abstract_class_error(class, span)))
            }
            _ => Ok(()),
        }
    }

    /// The class of an object, or of an array's innermost elements.
    pub(in crate::sema) fn element_class(&self, ty: Type) -> Option<ClassId> {
        self.class_of(self.program.types.innermost_element(ty))
    }

    pub(in crate::sema) fn is_unscoped_enum(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Enum(id) if !self.program[id].is_scoped)
    }

    /// Integral, or an unscoped enumeration.
    pub(in crate::sema) fn is_integer_like(&self, ty: Type) -> bool {
        self.program.types.is_integral(ty) || self.is_unscoped_enum(ty)
    }

    /// Arithmetic, or an unscoped enumeration.
    pub(in crate::sema) fn is_number(&self, ty: Type) -> bool {
        self.program.types.is_arithmetic(ty) || self.is_unscoped_enum(ty)
    }

    pub(in crate::sema) fn is_class_or_enum(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Class(_) | TypeKind::Enum(_))
    }

    /// Whether two function types cannot be told apart by overloading.
    pub(in crate::sema) fn has_same_parameters(&self, left: Type, right: Type) -> bool {
        let (Some(left), Some(right)) = (self.program.types.signature(left), self.program.types.signature(right))
        else {
            return false;
        };
        left.parameters == right.parameters
            && (left.is_variadic, left.qualifiers, left.ref_qualifier)
                == (right.is_variadic, right.qualifiers, right.ref_qualifier)
    }

    pub(in crate::sema) fn without_noexcept(&mut self, ty: Type) -> Type {
        let is_noexcept = self.program.types.signature(ty).is_some_and(|signature| signature.is_noexcept);
        if is_noexcept { self.with_signature(ty, |signature| signature.is_noexcept = false) } else { ty }
    }
}
