//! Enumerations [dcl.enum].

use super::Counted;
use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn enum_specifier(&mut self, specifier: &tree::EnumSpecifier<'a>) -> Result<Type> {
        let is_reference = specifier.enumerators.is_none() && specifier.underlying.is_none();
        if let (Some(path), true, false) = (specifier.name, is_reference, specifier.is_scoped) {
            let ty = self.elaborated_type(path)?;
            if self.class_of(ty).is_some() {
                fail!(self, path.span, "'{}' is a class, not an enumeration", self.show(ty));
            }
            return Ok(ty);
        }
        let id = match specifier.name {
            Some(path) => {
                let scope = self.declarator_scope(path)?.unwrap_or(self.context.scope);
                if path.is_qualified() {
                    self.check_enclosed(scope, path.span)?;
                    self.without_access_checks(|sema| sema.named_type(path, Filter::Scopes))?;
                }
                self.in_scope(scope, |sema| sema.find_or_declare_enum(specifier, path.last_identifier()))?
            }
            None if specifier.enumerators.is_none() => {
                fail!(self, specifier.span, "an enumeration needs a name or enumerators")
            }
            None if specifier.is_scoped => fail!(self, specifier.span, "an 'enum class' needs a name"),
            None => self.find_or_declare_enum(specifier, None)?,
        };
        if let Some(enumerators) = specifier.enumerators {
            if !self.declarations.defined_enums.insert(id) {
                return Err(self.reject_redefinition(
                    specifier.name.map_or(specifier.span, |path| path.span),
                    self.program[id].span,
                ));
            }
            self.declarations.open_enums.insert(id, Vec::new());
            let defined = self.in_scope(self.scopes.enums[id], |sema| {
                enumerators.iter().try_for_each(|each| sema.enumerator(id, each))
            });
            self.declarations.open_enums.remove(&id);
            self.note_aliasing(self.program[id].ty, specifier.attributes);
            let attributes = self.attributes(&[specifier.attributes])?;
            self.choose_underlying_type(id, attributes.is_packed);
            self.program[id].underlying = self.with_mode(self.program[id].underlying, attributes.mode);
            if attributes.align > Some(self.program.align_of(self.program[id].underlying)) {
                fail!(self, specifier.span, "'aligned' and 'alignas' on an enumeration are not supported");
            }
            defined?;
        }
        Ok(self.program[id].ty)
    }

    pub(super) fn find_or_declare_enum(
        &mut self,
        specifier: &tree::EnumSpecifier<'a>,
        name: Option<tree::Identifier>,
    ) -> Result<EnumId> {
        let scope = self.target_scope();
        let underlying =
            specifier.underlying.map(|written| self.specified_type(written)).transpose()?.map(Type::unqualified);
        // In a pattern the values may be unknown, so any must fit.
        let underlying = underlying.map(|ty| {
            if self.is_open(ty) || (self.is_first_phase() && self.program.types.is_integral(ty)) {
                Type::INT128
            } else {
                ty
            }
        });
        if let Some(ty) = underlying.filter(|&ty| !self.program.types.is_integral(ty)) {
            fail!(self, specifier.span, "an enumeration needs an integral underlying type, not '{}'", self.show(ty));
        }
        if let Some(name) = name {
            self.ask_before_declaring(scope, FunctionName::Identifier(name.name), name.position);
        }
        if let Some(TypeKind::Enum(known)) = name.and_then(|name| self.tag_in(scope, name.name)).map(|ty| self.kind(ty))
        {
            let span = name.map_or(specifier.span, |name| name.span);
            return self.check_same_enum(known, specifier.is_scoped, underlying, span).map(|()| known);
        }
        let ty = self.program.types.declare(TypeKind::Enum(self.program.enums.next_key()), self.is_first_phase());
        let own_name = name.map_or(Name::EMPTY, |name| name.name);
        let entity = Enum {
            name: own_name,
            owner: self.owner(),
            ty,
            underlying: underlying.unwrap_or(Type::INT),
            promoted: self.promoted_type(underlying.unwrap_or(Type::INT)),
            is_scoped: specifier.is_scoped,
            has_fixed_type: specifier.is_scoped || underlying.is_some(),
            discriminator: self.count(Counted::Type(own_name)),
            enumerators: Vec::new(),
            span: name.map_or(specifier.span, |name| name.span),
        };
        let id = self.program.enums.push(entity);
        let inner = self.scopes.add(ScopeKind::Enum, scope);
        self.scopes.enums.push(inner);
        name.map_or(Ok(()), |name| self.declare_unique(name, Entity::Tag(ty)))?;
        Ok(id)
    }

    fn check_same_enum(&mut self, id: EnumId, is_scoped: bool, underlying: Option<Type>, span: Span) -> Result<()> {
        let known = &self.program[id];
        let fixed = underlying.or(is_scoped.then_some(Type::INT));
        if known.is_scoped == is_scoped && known.has_fixed_type.then_some(known.underlying) == fixed {
            return Ok(());
        }
        Err(self.reject(|sema| {
            Diagnostic::error(span, "the declarations of an enumeration must agree in 'class' and in their type")
                .note(sema.program[id].span, "the first one is here")
        }))
    }

    fn enumerator(&mut self, id: EnumId, enumerator: &tree::Enumerator<'a>) -> Result<()> {
        let Enum { underlying, has_fixed_type, is_scoped, .. } = self.program[id];
        let name = enumerator.name;
        let (value, ty) = match (enumerator.value, &self.program[id].enumerators[..]) {
            (Some(written), _) => {
                const WHAT: &str = "the value of an enumerator";
                let value = self.integer_operand(written, WHAT)?;
                (self.evaluate_integer(&value, WHAT)?, value.ty)
            }
            (None, [before @ .., (_, last)]) => (last.wrapping_add(1), self.enumerator_type(id, before.len() as u32)),
            (None, []) => (0, Type::INT),
        };
        let wide_enough =
            [ty, Type::INT, Type::UNSIGNED, Type::LONG].into_iter().find(|&ty| self.can_represent(ty, value));
        let ty = if has_fixed_type { underlying } else { wide_enough.unwrap_or(Type::UNSIGNED_LONG) };
        if has_fixed_type && !self.can_represent(underlying, value) {
            fail!(self, name.span, "{value} does not fit in '{}', the enumeration's type", self.show(underlying));
        }
        let entity = Entity::Enumerator(id, self.program[id].enumerators.len() as u32);
        self.program[id].enumerators.push((name.name, value));
        self.declarations.open_enums.entry(id).or_default().push(ty);
        self.declare_unique(name, entity)?;
        match self.scopes[self.context.scope].parent {
            Some(outer) if !is_scoped => self.in_scope(outer, |sema| sema.declare_unique(name, entity)),
            _ => Ok(()),
        }
    }

    /// Without a fixed type, g++ takes an unsigned one unless a value is negative.
    fn choose_underlying_type(&mut self, id: EnumId, is_packed: bool) {
        let entity = &self.program[id];
        if entity.has_fixed_type {
            return;
        }
        let fits = |ty: &Type| entity.enumerators.iter().all(|&(_, value)| self.can_represent(*ty, value));
        let is_signed = entity.enumerators.iter().any(|&(_, value)| value < 0);
        let sizes = if is_packed { &[1, 2, 4, 8][..] } else { &[4, 8] };
        let underlying = sizes.iter().map(|&size| self.integer_of_size(size, is_signed)).find(fits);
        let promoted = [Type::INT, Type::UNSIGNED, Type::LONG, Type::UNSIGNED_LONG].into_iter().find(fits);
        (self.program[id].underlying, self.program[id].promoted) =
            (underlying.unwrap_or(Type::INT128), promoted.unwrap_or(Type::INT128));
    }

    pub(in crate::sema) fn can_represent(&self, ty: Type, value: i128) -> bool {
        self.program.integer_kind(ty).is_some_and(|kind| kind.wrap(value) == value)
    }

    /// Without a fixed type, an enumeration has no size before its closing brace.
    pub(in crate::sema) fn is_open_enum(&self, id: EnumId) -> bool {
        !self.program[id].has_fixed_type && self.declarations.open_enums.contains_key(&id)
    }

    /// Before the closing brace, an enumerator has an integer type.
    pub(in crate::sema) fn enumerator_type(&self, id: EnumId, index: u32) -> Type {
        self.declarations.open_enums.get(&id).map_or(self.program[id].ty, |types| types[index as usize])
    }

    /// The class or enumeration that this very scope declares under a name.
    pub(in crate::sema) fn tag_in(&self, scope: ScopeId, name: Name) -> Option<Type> {
        self.scopes[scope].get(FunctionName::Identifier(name)).find_map(|declared| match declared.entity {
            Entity::Tag(ty) if !declared.is_using => Some(ty),
            _ => None,
        })
    }
}
