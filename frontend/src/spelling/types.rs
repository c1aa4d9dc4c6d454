//! Types, in the inside-out syntax of declarators.

use super::{LENGTH_LIMIT, Speller};
use crate::program::{Bound, Dependent, FloatKind, IntegerKind, Qualifiers, RefQualifier, Signature, Type, TypeKind};

impl Speller<'_> {
    pub(super) fn ty(&mut self, ty: Type) {
        self.before_name(ty);
        if self.program.types.element(ty).is_some() && !self.text.ends_with(['*', '&']) {
            self.push(" ");
        }
        self.after_name(ty);
    }

    pub(super) fn declaration(&mut self, ty: Type, name: impl FnOnce(&mut Self)) {
        self.before_name(ty);
        let is_parenthesised = self.pointee(ty).is_some_and(|pointee| self.binds_tighter(pointee));
        self.push(if is_parenthesised && !self.is_literal && self.text.ends_with(['*', '&']) { "" } else { " " });
        name(self);
        self.after_name(ty);
    }

    fn pointee(&self, ty: Type) -> Option<Type> {
        match self.program.types.kind(ty) {
            TypeKind::Pointer(pointee)
            | TypeKind::LvalueReference(pointee)
            | TypeKind::RvalueReference(pointee)
            | TypeKind::MemberPointer { member: pointee, .. } => Some(pointee),
            _ => None,
        }
    }

    /// Whether a pointer to this type needs parentheses.
    fn binds_tighter(&self, ty: Type) -> bool {
        matches!(self.program.types.kind(ty), TypeKind::Array { .. } | TypeKind::Function(_))
    }

    pub(super) fn before_name(&mut self, ty: Type) {
        let kind = self.program.types.kind(ty);
        if let Some(pointee) = self.pointee(ty) {
            self.before_name(pointee);
            self.push(if self.binds_tighter(pointee) { " (" } else { "" });
            self.pointer_operator(kind);
            return self.trailing_qualifiers(ty.qualifiers());
        }
        match kind {
            TypeKind::Array { element, .. } => self.before_name(element),
            TypeKind::Function(id) => self.before_name(self.program.types[id].result),
            _ => {
                self.push(if ty.is_const() { "const " } else { "" });
                self.push(if ty.is_volatile() { "volatile " } else { "" });
                self.specifier(kind);
            }
        }
    }

    fn pointer_operator(&mut self, kind: TypeKind) {
        match kind {
            TypeKind::MemberPointer { class, .. } => {
                self.push(if self.text.ends_with('(') { "" } else { " " });
                self.ty(class);
                self.push("::*");
            }
            TypeKind::LvalueReference(_) => self.push("&"),
            TypeKind::RvalueReference(_) => self.push("&&"),
            _ => self.push("*"),
        }
    }

    pub(super) fn after_name(&mut self, ty: Type) {
        let types = &self.program.types;
        if let Some(pointee) = self.pointee(ty) {
            self.push(if self.binds_tighter(pointee) { ")" } else { "" });
            self.after_name(pointee);
        } else if let TypeKind::Array { element, bound } = types.kind(ty) {
            self.push("[");
            match bound {
                Bound::Fixed(length) => self.push(&length.to_string()),
                Bound::Dependent(length) => self.symbolic(length),
                Bound::Unknown | Bound::Variable(_) => {}
            }
            self.push("]");
            self.after_name(element);
        } else if let Some(signature) = types.signature(ty) {
            self.parameters(signature);
            self.function_qualifiers(signature);
            self.push(if signature.is_noexcept { " noexcept" } else { "" });
            self.after_name(signature.result);
        }
    }

    pub(super) fn parameters(&mut self, signature: &Signature) {
        if self.text.len() > LENGTH_LIMIT {
            return self.push("(...)");
        }
        self.push("(");
        self.list(", ", signature.parameters.iter().copied(), Self::ty);
        if signature.is_variadic {
            self.push(if signature.parameters.is_empty() { "..." } else { ", ..." });
        }
        self.push(")");
    }

    pub(super) fn function_qualifiers(&mut self, signature: &Signature) {
        self.trailing_qualifiers(signature.qualifiers);
        self.push(match signature.ref_qualifier {
            RefQualifier::None => "",
            RefQualifier::Lvalue => " &",
            RefQualifier::Rvalue => " &&",
        });
    }

    fn trailing_qualifiers(&mut self, qualifiers: Qualifiers) {
        self.push(if qualifiers.contains(Qualifiers::CONST) { " const" } else { "" });
        self.push(if qualifiers.contains(Qualifiers::VOLATILE) { " volatile" } else { "" });
    }

    fn specifier(&mut self, kind: TypeKind) {
        match kind {
            TypeKind::Nullptr => self.push("std::nullptr_t"),
            TypeKind::Integer(kind) => self.push(integer_spellings(kind)[usize::from(self.is_literal)]),
            TypeKind::Float(FloatKind::Float) => self.push("float"),
            TypeKind::Float(FloatKind::Double) => self.push("double"),
            TypeKind::Float(FloatKind::LongDouble) => self.push("long double"),
            TypeKind::Float(FloatKind::Quad) => self.push("__float128"),
            TypeKind::Complex(part) => {
                self.push("__complex__ ");
                self.before_name(part);
            }
            TypeKind::Vector { element, length } => {
                self.push(&format!("__vector({length}) "));
                self.before_name(element);
            }
            TypeKind::Class(class) => self.class(class),
            TypeKind::Enum(id) => self.enumeration(id),
            TypeKind::Dependent(dependent) => self.dependent(dependent),
            _ => self.push("void"),
        }
    }

    fn dependent(&mut self, dependent: Dependent) {
        match dependent {
            Dependent::Parameter(index) => self.template_parameter(index),
            Dependent::Auto => self.push("auto"),
            Dependent::DecltypeAuto => self.push("decltype(auto)"),
            Dependent::Unknown => self.push("auto"),
            Dependent::Specialization(template, arguments) => {
                self.template(template);
                self.arguments_of(template, arguments);
            }
            Dependent::ParameterSpecialization(index, arguments) => {
                self.template_parameter(index);
                self.arguments(&self.program.types[arguments]);
            }
            Dependent::Member { parent, name, arguments } => {
                self.push(if self.text.ends_with("typename ") { "" } else { "typename " });
                self.ty(parent);
                self.push("::");
                self.name(name);
                arguments.into_iter().for_each(|arguments| self.arguments(&self.program.types[arguments]));
            }
            Dependent::Decltype(expression) => {
                self.push("decltype (");
                self.symbolic(expression);
                self.push(")");
            }
            Dependent::Expansion(pattern) => {
                self.ty(pattern);
                self.push(" ...");
            }
        }
    }
}

/// As people write it, and as g++ does.
fn integer_spellings(kind: IntegerKind) -> [&'static str; 2] {
    match kind {
        IntegerKind::Bool => ["bool"; 2],
        IntegerKind::Char => ["char"; 2],
        IntegerKind::SignedChar => ["signed char"; 2],
        IntegerKind::UnsignedChar => ["unsigned char"; 2],
        IntegerKind::WChar => ["wchar_t"; 2],
        IntegerKind::Char8 => ["char8_t"; 2],
        IntegerKind::Char16 => ["char16_t"; 2],
        IntegerKind::Char32 => ["char32_t"; 2],
        IntegerKind::Short => ["short", "short int"],
        IntegerKind::UnsignedShort => ["unsigned short", "short unsigned int"],
        IntegerKind::Int => ["int"; 2],
        IntegerKind::Unsigned => ["unsigned int"; 2],
        IntegerKind::Long => ["long", "long int"],
        IntegerKind::UnsignedLong => ["unsigned long", "long unsigned int"],
        IntegerKind::LongLong => ["long long", "long long int"],
        IntegerKind::UnsignedLongLong => ["unsigned long long", "long long unsigned int"],
        IntegerKind::Int128 => ["__int128"; 2],
        IntegerKind::UnsignedInt128 => ["unsigned __int128", "__int128 unsigned"],
    }
}
