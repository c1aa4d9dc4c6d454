//! Written types, as types that are spelled the way g++ shows them.

use super::{Note, Writer, WrittenType};
use crate::sema::prelude::*;
use crate::syntax::tree::{Derivation, TypeSpecifier};

/// g++ looks for a typedef's name only where it spells a whole type. Before a `*`, a `&` or a function's name, it
/// spells out a typedef that is itself made with such a part.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    Whole,
    Prefix,
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn parameters(&mut self, suffix: &tree::FunctionSuffix<'a>) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        for tree::Parameter { specifiers, declarator, .. } in suffix.parameters {
            let written = WrittenType::new(specifiers, declarator.derivations);
            let actual = self.sema.specified_type(specifiers).ok().filter(|_| written.derivations.is_empty());
            let decays = actual.is_some_and(|ty| self.sema.program.types.decay(ty) != ty.unqualified());
            let shown = self.written(written, if decays { Position::Prefix } else { Position::Whole })?;
            let shown = self.sema.program.types.decay(shown);
            if declarator.is_pack {
                types.push(self.sema.dependent(Dependent::Expansion(shown)));
            } else if shown != Type::VOID {
                types.push(shown);
            }
        }
        Ok(types)
    }

    pub(super) fn prefix_type(&mut self, written: WrittenType<'a>) -> Result<Type> {
        self.written(written, Position::Prefix)
    }

    pub(super) fn type_id(&mut self, written: &tree::TypeId<'a>) -> Result<Type> {
        self.written(WrittenType::new(&written.specifiers, written.derivations), Position::Whole)
    }

    fn written(&mut self, written: WrittenType<'a>, position: Position) -> Result<Type> {
        let position = if written.derivations.is_empty() { position } else { Position::Prefix };
        let base = self.specifier(written.specifier.ok_or(Failed)?, position)?;
        let base = self.sema.program.types.qualify(base, written.qualifiers);
        written.derivations.iter().try_fold(base, |inner, &derivation| self.derived(inner, derivation))
    }

    fn derived(&mut self, inner: Type, derivation: Derivation<'a>) -> Result<Type> {
        let types = &mut self.sema.program.types;
        Ok(match derivation {
            Derivation::Pointer(qualifiers) => types.pointer(inner).with(qualifiers),
            Derivation::LvalueReference => types.lvalue_reference(inner),
            Derivation::RvalueReference => types.rvalue_reference(inner),
            Derivation::MemberPointer(path, qualifiers) => {
                let class = self.path(path, Position::Whole)?;
                self.sema.program.types.intern(TypeKind::MemberPointer { class, member: inner }).with(qualifiers)
            }
            Derivation::Array(length) => {
                let bound = length.map_or(Bound::Unknown, |length| {
                    let text = self.value(length);
                    Bound::Dependent(self.symbol(&text))
                });
                self.sema.program.types.intern(TypeKind::Array { element: inner, bound })
            }
            Derivation::Function(suffix) => {
                let result = suffix.trailing_return.map_or(Ok(inner), |trailing| self.type_id(trailing))?;
                let plain = Signature::new(result, &self.parameters(suffix)?);
                self.sema.program.types.function(Signature {
                    is_variadic: suffix.is_variadic,
                    is_noexcept: suffix.exceptions == tree::ExceptionSpecification::Noexcept,
                    qualifiers: suffix.qualifiers,
                    ref_qualifier: suffix.ref_qualifier,
                    ..plain
                })
            }
        })
    }

    fn specifier(&mut self, specifier: TypeSpecifier<'a>, position: Position) -> Result<Type> {
        match specifier {
            TypeSpecifier::Named(path)
            | TypeSpecifier::Class(&tree::ClassSpecifier { name: Some(path), .. })
            | TypeSpecifier::Enum(&tree::EnumSpecifier { name: Some(path), .. }) => self.path(path, position),
            TypeSpecifier::Builtin(ty) => Ok(ty),
            TypeSpecifier::Auto => Ok(Type::AUTO),
            TypeSpecifier::DecltypeAuto => Ok(Type::DECLTYPE_AUTO),
            TypeSpecifier::Decltype(operand) => match self.watching(|writer| writer.expression(operand)) {
                (text, true) => {
                    let actual = self.sema.decltype(operand);
                    Ok(self.noted(format!("decltype ({text})"), actual))
                }
                (_, false) => self.sema.decltype(operand),
            },
            TypeSpecifier::Typeof(operand) => self.sema.operand_type(operand),
            TypeSpecifier::Trait(..) | TypeSpecifier::Class(_) | TypeSpecifier::Enum(_) => Err(Failed),
        }
    }

    /// Also tells whether `write` met a parameter that is shown as such.
    pub(super) fn watching<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let outer = std::mem::take(&mut self.is_dependent);
        let (written, is_dependent) = (write(self), self.is_dependent);
        self.is_dependent |= outer;
        (written, is_dependent)
    }

    fn path(&mut self, path: &tree::Path<'a>, position: Position) -> Result<Type> {
        let tree::Id::Identifier(name) = path.last.id else { return self.sema.named_type(path, Filter::Any) };
        if let Some(scope) = self.dependent_scope(path) {
            let arguments = self.argument_text(path)?;
            let text = format!("typename {scope}::{}{arguments}", self.sema.program.names.text(name));
            let actual = self.sema.named_type(path, Filter::Any).and_then(|ty| self.for_users(path, name, ty));
            return Ok(self.noted(text, actual));
        }
        let declared = *self.sema.lookup_path(path, Filter::Scopes)?.members.first().ok_or(Failed)?;
        match (declared.entity, path.last.arguments) {
            (Entity::Argument(..), _) if self.is_open_parameter(name) => {
                let text = self.sema.show(name) + &self.argument_text(path)?;
                self.is_dependent = true;
                Ok(self.shown_as(&text))
            }
            (Entity::Alias(ty), _) => self.typedef(path, name, declared, ty, position),
            (Entity::Tag(ty), None) => match self.sema.class_of(ty).filter(|&class| self.is_open(class)) {
                Some(class) if !path.is_qualified() => {
                    let text = self.open_class(class);
                    self.is_dependent = true;
                    Ok(self.shown_as(&text))
                }
                _ => Ok(ty),
            },
            (Entity::Template(template), Some(_)) => self.specialization(template, path),
            (Entity::Tag(ty), Some(_)) if let Some(instance) = self.sema.instance_of(ty) => {
                self.specialization(instance.template, path)
            }
            _ => self.sema.named_type(path, Filter::Any),
        }
    }

    /// g++ keeps the library's typedef where the class behind it has a reserved name.
    fn for_users(&mut self, path: &tree::Path<'a>, name: Name, ty: Type) -> Result<Type> {
        let class = self.sema.class_of(ty).map(|class| &self.sema.program[class]);
        if !class.is_some_and(|class| class.span.is_system() && self.sema.show(class.name).starts_with('_')) {
            return Ok(ty);
        }
        let holder = self.sema.lookup_path(path, Filter::Any)?.members.first().and_then(|member| member.class);
        let text = self.literal().qualifier(Owner::Class(holder.ok_or(Failed)?)) + &self.sema.show(name);
        Ok(self.shown_as(&text))
    }

    pub(super) fn is_open_parameter(&self, name: Name) -> bool {
        self.only_open.as_ref().is_none_or(|open| open.contains(&name))
    }

    /// The text before a path's last `::`, if that depends on a parameter and is no class around the function.
    pub(super) fn dependent_scope(&mut self, path: &tree::Path<'a>) -> Option<String> {
        let (&last, qualifiers) = path.qualifiers.split_last()?;
        let (outer, noted) = (tree::Path { qualifiers, last, ..*path }, self.notes.len());
        let (scope, is_dependent) = self.watching(|writer| match last.id {
            tree::Id::Decltype(operand) => writer.specifier(TypeSpecifier::Decltype(operand), Position::Whole),
            _ => writer.path(&outer, Position::Whole),
        });
        self.notes.truncate(noted);
        let text = self.literal().argument(TemplateArgument::Type(scope.ok().filter(|_| is_dependent)?));
        let is_own = self.open_classes.clone().into_iter().any(|class| self.open_class(class) == text);
        (!is_own).then(|| text.trim_start_matches("typename ").to_owned())
    }

    fn specialization(&mut self, template: TemplateId, path: &tree::Path<'a>) -> Result<Type> {
        let Template { owner, name, kind, .. } = self.sema.program[template];
        let (arguments, is_dependent) = self.watching(|writer| writer.argument_text(path));
        let is_shown_alias = kind == TemplateKind::Alias && (is_dependent || !self.is_argument);
        if !is_dependent && !is_shown_alias {
            return self.sema.named_type(path, Filter::Any);
        }
        let text = format!("{}{}{}", self.qualifier(owner), self.literal().name(name, None), arguments?);
        let actual = if is_shown_alias { self.sema.named_type(path, Filter::Any) } else { Err(Failed) };
        Ok(self.noted(text, actual))
    }

    fn typedef(
        &mut self,
        path: &tree::Path<'a>,
        name: Name,
        declared: Declared,
        ty: Type,
        position: Position,
    ) -> Result<Type> {
        let Some(scope) = self.declaring_scope(path, name, declared) else { return Ok(ty) };
        let owner = self.sema.scopes[scope].owner;
        let is_member_of_open = matches!(owner, Owner::Class(class) if self.is_open(class));
        if self.only_open.is_some() && self.sema.scopes[scope].is_templated {
            return Ok(ty);
        }
        if !self.is_argument {
            self.notes.push((Note::Typedef(owner, name), ty));
        }
        let written = self.sema.declarations.written_types.get(&(scope, name)).copied();
        let is_named_type = matches!(
            self.sema.kind(ty),
            TypeKind::Void
                | TypeKind::Nullptr
                | TypeKind::Integer(_)
                | TypeKind::Float(_)
                | TypeKind::Class(_)
                | TypeKind::Enum(_)
        );
        let is_derived = match written.filter(|_| is_member_of_open) {
            Some(written) => !written.derivations.is_empty(),
            None => !is_named_type,
        };
        if !(self.is_argument || (is_derived && position == Position::Prefix)) {
            self.is_dependent |= is_member_of_open;
            let text = self.typedef_text(owner, name);
            return Ok(self.shown_as(&text));
        }
        let outer = std::mem::replace(&mut self.sema.context.scope, scope);
        let spelled_out = written.and_then(|written| self.written(written, position).ok());
        self.sema.context.scope = outer;
        Ok(spelled_out.unwrap_or(ty))
    }

    pub(super) fn typedef_text(&mut self, owner: Owner, name: Name) -> String {
        let scope = if let Owner::Function(_) = owner { String::new() } else { self.qualifier(owner) };
        scope + self.sema.program.names.text(name)
    }

    /// Where the typedef itself stands, past any `using`.
    fn declaring_scope(&mut self, path: &tree::Path<'a>, name: Name, declared: Declared) -> Option<ScopeId> {
        if let Some(class) = declared.class {
            return Some(self.sema.classes[class].scope);
        }
        let named = match self.sema.resolve_qualifier(path).ok()? {
            Some(Qualifier::Namespace(namespace)) => self.sema.scopes.of_namespace(namespace),
            _ => self.sema.context.scope,
        };
        let scopes = &self.sema.scopes;
        let namespaces = self.sema.program.namespaces.keys().map(|namespace| scopes.of_namespace(namespace));
        scopes.outwards(named).chain(namespaces).find(|&scope| {
            scopes[scope].get(FunctionName::Identifier(name)).any(|it| it.entity == declared.entity && !it.is_using)
        })
    }

    /// A type that is shown as `text`, and explained after the bindings.
    fn noted(&mut self, text: String, actual: Result<Type>) -> Type {
        let shown = self.shown_as(&text);
        self.notes.extend(actual.ok().filter(|_| !self.is_argument).map(|ty| (Note::Text(text), ty)));
        shown
    }

    pub(super) fn argument_text(&mut self, path: &tree::Path<'a>) -> Result<String> {
        let arguments = path.last.arguments.map(|written| self.arguments(written)).transpose()?;
        Ok(arguments.map_or(String::new(), |arguments| self.literal().arguments(&arguments)))
    }

    pub(super) fn arguments(&mut self, written: &[tree::TemplateArgument<'a>]) -> Result<Vec<TemplateArgument>> {
        let outer = std::mem::replace(&mut self.is_argument, true);
        let shown = written.iter().map(|&argument| self.argument(argument).map(TemplateArgument::Type)).collect();
        self.is_argument = outer;
        shown
    }

    /// A name on its own may have been parsed as either kind.
    pub(super) fn argument(&mut self, written: tree::TemplateArgument<'a>) -> Result<Type> {
        match written {
            tree::TemplateArgument::Type(ty) => self.type_id(ty),
            tree::TemplateArgument::Value(value) => {
                if let tree::ExprKind::Name(path) = value.kind
                    && self.sema.lookup_path(path, Filter::Any).is_ok_and(|found| self.sema.names_type(&found))
                {
                    return self.path(path, Position::Whole);
                }
                let text = self.value(value);
                Ok(self.shown_as(&text))
            }
            tree::TemplateArgument::Expansion(pattern) => {
                let pattern = self.argument(*pattern)?;
                Ok(self.sema.dependent(Dependent::Expansion(pattern)))
            }
        }
    }

    fn symbol(&mut self, text: &str) -> SymbolicId {
        self.names.push(self.sema.intern(text));
        self.sema.program.types.intern_symbolic(Symbolic::Parameter(self.names.len() as u32 - 1))
    }
}
