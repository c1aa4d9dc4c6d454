//! The encodings of types [ABI 5.1.5].

use glassc_frontend::program::{
    Bound, Constraints, Dependent, FloatKind, IntegerKind, Owner, Qualifiers, RefQualifier, Signature, SymbolicId,
    Type, TypeKind,
};

use super::names::Entity;
use super::{Mangler, PieceKind, Role, Subject, Substitutable};

impl Mangler<'_> {
    pub(super) fn subject(&mut self, subject: Subject) {
        match self.program.types.signature(subject.ty).filter(|_| subject.is_stripped) {
            Some(signature) => self.function_type(&Signature {
                is_variadic: signature.is_variadic,
                ..Signature::new(signature.result, &signature.parameters)
            }),
            None => self.ty(subject.ty),
        }
    }

    pub(super) fn ty(&mut self, ty: Type) {
        let candidate = Substitutable::Type(ty);
        match self.program.types.kind(ty) {
            TypeKind::Array { element, bound } => self.substitute_or(candidate, |it| it.array(element, bound)),
            _ if ty != ty.unqualified() => self.substitute_or(candidate, |mangler| {
                mangler.qualifiers(ty.qualifiers());
                mangler.ty(ty.unqualified());
            }),
            TypeKind::Void => self.fundamental(ty, "v"),
            TypeKind::Nullptr => self.fundamental(ty, "Dn"),
            TypeKind::Integer(kind) => self.fundamental(ty, integer_code(kind)),
            TypeKind::Float(FloatKind::Float) => self.fundamental(ty, "f"),
            TypeKind::Float(FloatKind::Double) => self.fundamental(ty, "d"),
            TypeKind::Float(FloatKind::LongDouble) => self.fundamental(ty, "e"),
            TypeKind::Float(FloatKind::Quad) => self.fundamental(ty, "g"),
            TypeKind::Complex(part) => self.derived_type(ty, "C", "complex", part),
            TypeKind::Vector { element, length } => {
                self.derived_type(ty, &format!("Dv{length}_"), "vector of", element)
            }
            TypeKind::Pointer(pointee) => self.derived_type(ty, "P", "pointer to", pointee),
            TypeKind::LvalueReference(referent) => self.derived_type(ty, "R", "reference to", referent),
            TypeKind::RvalueReference(referent) => self.derived_type(ty, "O", "rvalue reference to", referent),
            TypeKind::MemberPointer { class, member } => {
                self.substitute_or(candidate, |it| it.member_pointer(class, member))
            }
            TypeKind::Function(id) => self.substitute_or(candidate, |it| it.function_type(&it.program.types[id])),
            TypeKind::Class(class) => self.class_or(class, |mangler| mangler.name(Entity::Class(class))),
            TypeKind::Enum(id) => self.substitute_or(candidate, |mangler| mangler.name(Entity::Enum(id))),
            TypeKind::Dependent(dependent) => self.dependent(ty, dependent),
        }
    }

    fn fundamental(&mut self, ty: Type, code: &str) {
        self.begin(PieceKind::Type, |mangler| mangler.type_text(ty));
        self.push(code);
    }

    fn derived_type(&mut self, ty: Type, code: &str, meaning: &str, inner: Type) {
        self.substitute_or(Substitutable::Type(ty), |mangler| {
            mangler.code(PieceKind::Type, code, meaning);
            mangler.ty(inner);
        });
    }

    fn array(&mut self, element: Type, bound: Bound) {
        self.begin(PieceKind::Type, |_| match bound {
            Bound::Fixed(length) => format!("array of {length}"),
            Bound::Dependent(_) => "array of length".to_owned(),
            Bound::Unknown | Bound::Variable(_) => "array of".to_owned(),
        });
        self.push("A");
        match bound {
            Bound::Fixed(length) => self.number(length.into()),
            Bound::Dependent(length) => {
                self.symbolic(length);
                self.mark("", "of");
            }
            Bound::Unknown | Bound::Variable(_) => {}
        }
        self.push("_");
        self.ty(element);
    }

    fn member_pointer(&mut self, class: Type, member: Type) {
        self.code(PieceKind::Type, "M", "pointer to member of");
        self.ty(class);
        match self.program.types.signature(member) {
            Some(signature) => {
                self.substitute_or(Substitutable::Method { class, ty: member }, |it| it.function_type(signature))
            }
            None => self.ty(member),
        }
    }

    fn function_type(&mut self, signature: &Signature) {
        self.qualifiers(signature.qualifiers);
        if let Some(condition) = signature.noexcept_if {
            self.code(PieceKind::Type, "DO", "noexcept if");
            self.symbolic(condition);
            self.end();
        }
        self.mark_if(signature.is_noexcept, "Do", "noexcept");
        self.code(PieceKind::Type, "F", "function returning");
        self.ty(signature.result);
        self.parameters(signature);
        self.ref_qualifier(signature.ref_qualifier);
        self.end();
    }

    pub(super) fn parameters(&mut self, signature: &Signature) {
        self.depth += 1;
        for (index, &parameter) in signature.parameters.iter().enumerate() {
            self.as_role(Role::Parameter(index), |it| it.ty(parameter));
        }
        self.depth -= 1;
        if signature.is_variadic {
            self.as_role(Role::Parameter(signature.parameters.len()), |it| it.code(PieceKind::Type, "z", "..."));
        } else if signature.parameters.is_empty() {
            self.as_role(Role::NoParameters, |it| it.fundamental(Type::VOID, "v"));
        }
    }

    /// The bit of the template parameter that a type such as `const T&...` is made from, or 0.
    pub(super) fn parameter_bit(&self, ty: Type) -> u64 {
        match self.program.types.kind(ty) {
            TypeKind::Dependent(Dependent::Parameter(index)) => 1_u64.checked_shl(index).unwrap_or(0),
            TypeKind::Pointer(inner)
            | TypeKind::LvalueReference(inner)
            | TypeKind::RvalueReference(inner)
            | TypeKind::Dependent(Dependent::Expansion(inner)) => self.parameter_bit(inner),
            _ => 0,
        }
    }

    /// The bits of the `auto...` parameters of a generic lambda.
    pub(super) fn expanded_parameters(&self, signature: &Signature) -> u64 {
        let is_expansion =
            |&&ty: &&Type| matches!(self.program.types.kind(ty), TypeKind::Dependent(Dependent::Expansion(_)));
        signature.parameters.iter().filter(is_expansion).fold(0, |bits, &ty| bits | self.parameter_bit(ty))
    }

    pub(super) fn qualifiers(&mut self, qualifiers: Qualifiers) {
        self.mark_if(qualifiers.contains(Qualifiers::VOLATILE), "V", "volatile");
        self.mark_if(qualifiers.contains(Qualifiers::CONST), "K", "const");
    }

    pub(super) fn ref_qualifier(&mut self, qualifier: RefQualifier) {
        match qualifier {
            RefQualifier::None => {}
            RefQualifier::Lvalue => self.mark("R", "for lvalues"),
            RefQualifier::Rvalue => self.mark("O", "for rvalues"),
        }
    }

    fn dependent(&mut self, ty: Type, dependent: Dependent) {
        let is_nested = match dependent {
            Dependent::Auto => return self.fundamental(ty, "Da"),
            Dependent::DecltypeAuto | Dependent::Unknown => return self.code(PieceKind::Type, "Dc", "decltype(auto)"),
            Dependent::Expansion(pattern) => return self.derived_type(ty, "Dp", "pack of", pattern),
            Dependent::Specialization(template, _) => self.is_nested(self.program[template].owner),
            Dependent::Member { .. } => true,
            Dependent::Parameter(_) | Dependent::ParameterSpecialization(..) | Dependent::Decltype(_) => false,
        };
        self.substitute_or(Substitutable::Type(ty), |mangler| {
            mangler.mark_if(is_nested, "N", "nested name");
            mangler.dependent_components(dependent);
            mangler.mark_if(is_nested, "E", "end");
        });
    }

    fn dependent_components(&mut self, dependent: Dependent) {
        match dependent {
            Dependent::Parameter(index) => self.template_parameter(index),
            Dependent::Specialization(template, arguments) => {
                self.template_prefix(template, Entity::Template(template));
                self.template_arguments(arguments);
            }
            Dependent::ParameterSpecialization(index, arguments) => {
                self.substitute_or(Substitutable::TemplateParameter(index), |it| it.template_parameter(index));
                self.template_arguments(arguments);
            }
            Dependent::Member { parent, name, arguments: None } => {
                self.type_prefix(parent);
                self.identifier(name);
            }
            Dependent::Member { parent, name, arguments: Some(arguments) } => {
                self.substitute_or(Substitutable::MemberTemplate(parent, name), |mangler| {
                    mangler.type_prefix(parent);
                    mangler.identifier(name);
                });
                self.template_arguments(arguments);
            }
            Dependent::Decltype(expression) => self.decltype(expression),
            // These are never scopes.
            Dependent::Auto | Dependent::DecltypeAuto | Dependent::Expansion(_) | Dependent::Unknown => {}
        }
    }

    fn type_prefix(&mut self, ty: Type) {
        match self.program.types.kind(ty) {
            TypeKind::Class(class) => self.prefix(Owner::Class(class)),
            TypeKind::Dependent(dependent) => {
                self.substitute_or(Substitutable::Type(ty.unqualified()), |it| it.dependent_components(dependent));
            }
            _ => self.ty(ty),
        }
    }

    pub(super) fn template_parameter(&mut self, index: u32) {
        self.begin(PieceKind::Type, |mangler| mangler.template_parameter_text(index));
        self.push("T");
        if let Some(level) = (index / Constraints::LEVEL).checked_sub(1) {
            self.push("L");
            self.number(level.into());
            self.push("_");
        }
        self.index(index % Constraints::LEVEL);
    }

    /// `Dt` is for the declared type of a name or a member, `DT` for the type of any other expression.
    fn decltype(&mut self, expression: SymbolicId) {
        self.code(PieceKind::Type, if self.program.types[expression].is_name() { "Dt" } else { "DT" }, "decltype of");
        self.symbolic(expression);
        self.end();
    }
}

fn integer_code(kind: IntegerKind) -> &'static str {
    match kind {
        IntegerKind::Bool => "b",
        IntegerKind::Char => "c",
        IntegerKind::SignedChar => "a",
        IntegerKind::UnsignedChar => "h",
        IntegerKind::WChar => "w",
        IntegerKind::Char8 => "Du",
        IntegerKind::Char16 => "Ds",
        IntegerKind::Char32 => "Di",
        IntegerKind::Short => "s",
        IntegerKind::UnsignedShort => "t",
        IntegerKind::Int => "i",
        IntegerKind::Unsigned => "j",
        IntegerKind::Long => "l",
        IntegerKind::UnsignedLong => "m",
        IntegerKind::LongLong => "x",
        IntegerKind::UnsignedLongLong => "y",
        IntegerKind::Int128 => "n",
        IntegerKind::UnsignedInt128 => "o",
    }
}
