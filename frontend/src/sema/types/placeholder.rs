//! Types that an initialiser completes: `auto`, `decltype(auto)` and class templates without arguments [dcl.spec.auto].

use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn class_placeholder(&self, ty: Type) -> Option<TemplateId> {
        if let TypeKind::Dependent(Dependent::Specialization(template, Arguments::EMPTY)) = self.kind(ty) {
            Some(template)
        } else {
            None
        }
    }

    pub(in crate::sema) fn has_placeholder(&self, ty: Type) -> bool {
        self.program.types.is_dependent(ty)
            && match self.kind(ty) {
                TypeKind::Dependent(Dependent::Auto | Dependent::DecltypeAuto) => true,
                TypeKind::Pointer(inner)
                | TypeKind::LvalueReference(inner)
                | TypeKind::RvalueReference(inner)
                | TypeKind::MemberPointer { member: inner, .. }
                | TypeKind::Array { element: inner, .. } => self.has_placeholder(inner),
                TypeKind::Function(id) => self.has_placeholder(self.program.types[id].result),
                _ => self.class_placeholder(ty).is_some(),
            }
    }

    pub(in crate::sema) fn refuse_placeholder(&mut self, ty: Type, span: Span) -> Result<()> {
        if !self.has_placeholder(ty) {
            return Ok(());
        }
        let types = &self.program.types;
        let inner = types.without_reference(ty);
        if let Some(template) = self.class_placeholder(types.pointee(inner).unwrap_or(inner)) {
            let error = Diagnostic::error(
                span,
                format!("'{}' is a template, so it needs template arguments here", self.show(template)),
            );
            let advice = format!("say which instance is meant, in the form '{}'", self.with_parameter_names(template));
            return Err(self.report(error.note(self.program[template].span, "it is declared here").help(advice)));
        }
        fail!(self, span, "'auto' cannot stand here: nothing tells its type")
    }

    /// The type that `declared` becomes for an initialiser, which `written` holds if it is a lone expression.
    pub(in crate::sema) fn deduce_placeholder(
        &mut self,
        declared: Type,
        init: &Init,
        written: Option<&tree::Expr<'a>>,
        span: Span,
    ) -> Result<Type> {
        let is_of_pattern =
            self.class_placeholder(declared).is_some_and(|template| self.is_member_of_pattern(template));
        if self.is_first_phase() && (is_of_pattern || self.dependence_of_init(init) == Dependence::Type) {
            return Ok(Type::UNKNOWN);
        }
        if let Some(template) = self.class_placeholder(declared) {
            return Ok(self.deduce_class_arguments(template, init, span)?.with(declared.qualifiers()));
        }
        let operand = match init {
            Init::Copy(operand) => operand,
            Init::Direct(operands) | Init::DirectList(operands) if operands.len() == 1 => &operands[0],
            Init::Default => fail!(self, span, "'auto' needs an initialiser to tell the type"),
            Init::Direct(_) | Init::DirectList(_) => {
                fail!(self, span, "'auto' needs exactly one value to tell the type")
            }
        };
        if let (Type::DECLTYPE_AUTO, Operand::Value(value), Some(written)) = (declared, operand, written) {
            return Ok(self.declared_type(written, value));
        }
        let mut pattern = declared;
        if let Operand::List(..) = operand {
            let list = self.initializer_list_of(Type::AUTO, span)?;
            pattern = self.replace_auto(declared, list);
        }
        match self.deduce_auto(pattern, operand) {
            Some(deduced) => Ok(self.replace_auto(pattern, deduced)),
            None => {
                fail!(self, operand.span(), "cannot deduce '{}' from {}", self.show(declared), self.describe(operand))
            }
        }
    }

    /// One `auto` stands for the same type in all the variables that it declares.
    pub(in crate::sema) fn check_single_deduction(&mut self, declarators: &[tree::InitDeclarator<'a>]) -> Result<()> {
        let mut deductions = declarators.iter().filter_map(|written| self.deduced_in(&written.declarator));
        let Some((first, wanted)) = deductions.next() else { return Ok(()) };
        let Some((second, other)) = deductions.find(|&(_, other)| other != wanted) else { return Ok(()) };
        let [first_name, wanted, second_name, other] =
            [self.show(first.name), self.show(wanted), self.show(second.name), self.show(other)];
        fail_with_help!(
            self,
            second.span,
            format!("'auto' is '{}' for '{}', so it cannot be '{}' for '{}'", wanted, first_name, other, second_name),
            "declare them separately, or name the type"
        )
    }

    /// What `auto` came to in a declarator of pointers and references, but for qualifiers.
    fn deduced_in(&self, declarator: &tree::Declarator<'a>) -> Option<(tree::Identifier, Type)> {
        let (name, types) = (declarator.identifier()?, &self.program.types);
        let variable = &self.program[self.variable_in(self.target_scope(), name.name)?];
        let deduced = declarator.derivations.iter().rev().try_fold(variable.ty, |ty, derivation| match derivation {
            tree::Derivation::Pointer(_) => types.pointee(ty),
            tree::Derivation::LvalueReference | tree::Derivation::RvalueReference => types.referent(ty),
            _ => None,
        })?;
        (variable.span == name.span && !types.is_dependent(deduced)).then_some((name, deduced.unqualified()))
    }

    fn replace_auto(&mut self, ty: Type, deduced: Type) -> Type {
        let replaced = match self.kind(ty) {
            TypeKind::Dependent(Dependent::Specialization(..)) => {
                self.initializer_list_of(deduced, Span::default()).unwrap_or(deduced)
            }
            TypeKind::Dependent(_) => deduced,
            TypeKind::Pointer(inner) => {
                let inner = self.replace_auto(inner, deduced);
                self.program.types.pointer(inner)
            }
            TypeKind::LvalueReference(inner) => {
                let inner = self.replace_auto(inner, deduced);
                self.program.types.lvalue_reference(inner)
            }
            TypeKind::RvalueReference(inner) => {
                let inner = self.replace_auto(inner, deduced);
                self.program.types.rvalue_reference(inner)
            }
            TypeKind::MemberPointer { class, member } => {
                let member = self.replace_auto(member, deduced);
                self.program.types.intern(TypeKind::MemberPointer { class, member })
            }
            TypeKind::Array { element, bound } => {
                let element = self.replace_auto(element, deduced);
                self.program.types.intern(TypeKind::Array { element, bound })
            }
            TypeKind::Function(id) => {
                let result = self.replace_auto(self.program.types[id].result, deduced);
                self.with_signature(ty, |signature| signature.result = result)
            }
            _ => ty,
        };
        self.program.types.qualify(replaced, ty.qualifiers())
    }

    pub(in crate::sema) fn initializer_list_of(&mut self, element: Type, span: Span) -> Result<Type> {
        let Some(Entity::Template(template)) = self.std_entity(Name::INITIALIZER_LIST) else {
            fail!(
                self,
                span,
                "this braced list is a 'std::initializer_list', which needs \
                               '#include <initializer_list>'"
            );
        };
        let arguments = self.program.types.intern_arguments(&[TemplateArgument::Type(element)]);
        Ok(self.class_instance(Instance { template, arguments }))
    }

    /// The `E` of `std::initializer_list<E>`, be it dependent or not.
    pub(in crate::sema) fn initializer_list_element(&self, ty: Type) -> Option<Type> {
        let Instance { template, arguments } = self.instance_of(ty)?;
        let Template { name, owner, .. } = self.program[template];
        match *self.program.types[arguments] {
            [TemplateArgument::Type(element)]
                if name == FunctionName::Identifier(Name::INITIALIZER_LIST)
                    && owner == Owner::Namespace(NamespaceId::STD) =>
            {
                Some(element)
            }
            _ => None,
        }
    }

    pub(in crate::sema) fn instance_of(&self, ty: Type) -> Option<Instance> {
        match self.kind(ty) {
            TypeKind::Class(class) => self.program[class].instance,
            TypeKind::Dependent(Dependent::Specialization(template, arguments)) => {
                Some(Instance { template, arguments })
            }
            _ => None,
        }
    }
}
