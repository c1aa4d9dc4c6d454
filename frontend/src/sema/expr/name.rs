//! Names as expressions [expr.prim.id].

use super::operand::OverloadSet;
use crate::sema::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn name_operand(&mut self, path: &tree::Path<'a>) -> Result<Operand> {
        let qualifier = self.resolve_qualifier(path)?;
        let name = self.name_within(qualifier, path.last.id, path.span)?;
        let found = self.lookup_in(qualifier, name, path.position, Filter::Any, path.last.span)?;
        self.found_operand(path, qualifier, name, found)
    }

    pub(in crate::sema) fn found_operand(
        &mut self,
        path: &tree::Path<'a>,
        qualifier: Option<Qualifier>,
        name: FunctionName,
        found: Found,
    ) -> Result<Operand> {
        let span = path.span;
        let Some(&declared) = found.members.first() else {
            return match path.as_identifier().and_then(|name| self.function_name_literal(name, span)) {
                Some(text) => Ok(Operand::Value(text)),
                None => Err(self.reject_missing(qualifier, name, path.last.span)),
            };
        };
        if declared.entity.is_function() {
            return Ok(Operand::Overloads(Box::new(self.overload_set(name, found, path)?)));
        }
        match declared.entity {
            Entity::Field(field) => self.field_without_object(field, &found, span),
            _ => self.entity_value(&found, &path.last, span),
        }
        .map(Operand::Value)
    }

    pub(super) fn overload_set(
        &mut self,
        name: FunctionName,
        found: Found,
        path: &tree::Path<'a>,
    ) -> Result<OverloadSet> {
        let arguments = path.last.arguments.map(|arguments| self.written_arguments(arguments)).transpose()?;
        Ok(OverloadSet {
            arguments,
            is_qualified: path.is_qualified(),
            position: path.position,
            ..OverloadSet::new(name, found, path.span)
        })
    }

    /// What a name means that needs neither an object nor overload resolution.
    pub(super) fn entity_value(&mut self, found: &Found, segment: &tree::Segment<'a>, span: Span) -> Result<Expr> {
        let declared = found.members[0];
        self.check_access(declared, found.naming_class, None, segment.span)?;
        match (self.bound_entity(declared.entity, span)?, segment.arguments) {
            (Entity::Template(template), Some(arguments)) if self.program[template].kind == TemplateKind::Variable => {
                let arguments = self.written_arguments(arguments)?;
                if self.concept_constraint(template).is_some() {
                    return self.is_satisfied(template, &arguments, span).map(|holds| Self::boolean(holds, span));
                }
                let variable = self.specialize_variable(template, &arguments, span)?;
                self.variable_expr(variable, span)
            }
            (Entity::Variable(variable), None) => {
                let value = self.variable_expr(variable, span)?;
                Ok(match self.declarations.bound_bit_fields.get(&variable) {
                    Some(&field) => self.field_of(value, field, span),
                    None => value,
                })
            }
            (Entity::Parameter { ty, .. }, None) if !self.context.is_evaluated => Ok(self.lvalue_placeholder(ty, span)),
            (Entity::Parameter { .. }, _) => fail!(self, span, "a default argument cannot use another parameter"),
            (Entity::Enumerator(id, index), None) => {
                let (name, value) = self.program[id].enumerators[index as usize];
                Ok(Self::named(name, Expr::prvalue(ExprKind::Integer(value), self.enumerator_type(id, index), span)))
            }
            (Entity::Argument(argument, _), None)
                if !matches!(argument, TemplateArgument::Type(_) | TemplateArgument::Template(_)) =>
            {
                let value = self.argument_value(argument, span)?;
                Ok(match (segment.id, &value.kind) {
                    (tree::Id::Identifier(name), ExprKind::Integer(_)) => Self::named(name, value),
                    _ => value,
                })
            }
            (Entity::Poisoned, _) => Err(Failed),
            (Entity::Namespace(_), _) => fail!(self, span, "'{}' is a namespace, not a value", self.show(span)),
            (Entity::Template(_), None) => {
                fail!(self, span, "'{}' is a template, so it needs template arguments", self.show(span))
            }
            _ => {
                let name = self.show(span);
                fail_with_help!(
                    self,
                    span,
                    format!("'{}' is a type, but a value is needed here", name),
                    format!("use an object of it, or '{name}::' to reach a static member")
                )
            }
        }
    }

    pub(in crate::sema) fn variable_expr(&mut self, variable: VariableId, span: Span) -> Result<Expr> {
        // The definition of a template's static member tells its length [temp.inst].
        if self.program.types.is_unbounded_array(self.program[variable].ty)
            && !self.program[variable].is(VariableProperties::DEFINED)
        {
            self.define_member_variable_from_template(variable)?;
        }
        let Variable { ty, owner, name, .. } = self.program[variable];
        if self.has_placeholder(ty) && span.is_system() && self.reports.error_count > 0 {
            return Err(Failed);
        }
        if self.has_placeholder(ty) {
            fail!(self, span, "'{}' is used before its initialiser tells its type", self.show(name));
        }
        if self.context.is_evaluated {
            let is_unknown_local = self.program[variable].is_automatic() && self.program[variable].value.is_none();
            if is_unknown_local && self.context.default_argument.is_some() {
                fail!(self, span, "a default argument cannot use the local variable '{}'", self.show(name));
            }
            if self.program[variable].is_automatic() && owner != self.owner() {
                return self.outer_local(variable, span);
            }
            self.demand_variable(variable, span)?;
        }
        // Even unevaluated, a local has the type that a lambda's copy of it would have [expr.prim.id.unqual].
        let ty = self.program.types.without_reference(ty);
        let is_outer_local = self.program[variable].is_automatic() && owner != self.owner();
        let ty = if is_outer_local { self.type_seen_from(self.owner(), variable, ty) } else { ty };
        let object = Expr::lvalue(ExprKind::Variable(variable), ty, span);
        Ok(match self.declarations.enlarged_variables.contains(&variable) {
            true => Self::viewed_as(
                Conversion::Reinterpret,
                object,
                self.declared_variable_type(variable),
                Category::Lvalue,
            ),
            false => object,
        })
    }

    /// A data member named on its own belongs to `*this`, or to an anonymous union [class.mfct.non-static].
    fn field_without_object(&mut self, field: FieldId, found: &Found, span: Span) -> Result<Expr> {
        let chain = self.field_chain(field);
        if let Some(Entity::Variable(holder)) = self.classes[self.program[chain[0]].class].holder {
            let object = self.variable_expr(holder, span)?;
            return Ok(chain.into_iter().fold(object, |object, field| self.field_of(object, field, span)));
        }
        let class = found.naming_class.unwrap_or(self.program[chain[0]].class);
        let object = match self.implicit_object_type(class) {
            Some(_) => self.this_object(span)?,
            None if !self.context.is_evaluated => self.lvalue_placeholder(self.program[class].ty, span),
            None => return Err(self.reject_missing_object(span)),
        };
        self.field_access(object, field, found, span)
    }

    /// The type of `*this`, if a member of `class` can be reached through it.
    pub(in crate::sema) fn implicit_object_type(&self, class: ClassId) -> Option<Type> {
        self.context.this.filter(|&this| self.class_of(this).is_some_and(|own| self.is_same_or_base_of(class, own)))
    }

    pub(in crate::sema) fn reject_missing_object(&mut self, span: Span) -> Failed {
        self.reject(|sema| {
            let error =
                Diagnostic::error(span, format!("'{}' is a non-static member, so it needs an object", sema.show(span)));
            match sema.owner() {
                Owner::Function(function)
                    if sema.program[function].class().is_some() && sema.context.this.is_none() =>
                {
                    error.help("a static member function has no 'this'")
                }
                _ => error.help("use it on one, with '.' or '->', or declare it 'static'"),
            }
        })
    }

    pub(super) fn this_object(&mut self, span: Span) -> Result<Expr> {
        let pointer = self.this_pointer(span)?;
        self.dereference(pointer, span)
    }

    pub(in crate::sema) fn this_pointer(&mut self, span: Span) -> Result<Expr> {
        let Some(ty) = self.context.this else { fail!(self, span, "only a non-static member function has a 'this'") };
        self.observed.uses_this = true;
        match self.enclosing_closure() {
            Some(closure) if self.context.is_evaluated => self.captured_this(closure, span),
            _ => Ok(Expr::prvalue(ExprKind::This, self.program.types.pointer(ty), span)),
        }
    }

    /// `__func__` and its GNU relatives.
    fn function_name_literal(&mut self, name: Name, span: Span) -> Option<Expr> {
        let function = if let Owner::Function(function) = self.owner() { Some(function) } else { None };
        let text = match (self.program.names.text(name), function) {
            ("__PRETTY_FUNCTION__" | "__func__" | "__FUNCTION__", _) if self.is_first_phase() => {
                return Some(Self::unknown(span));
            }
            ("__PRETTY_FUNCTION__", Some(function)) => self.pretty_function(function),
            ("__func__" | "__FUNCTION__", Some(function)) => self.plain_name(function),
            ("__PRETTY_FUNCTION__", None) => "top level".to_owned(),
            ("__func__" | "__FUNCTION__", None) => String::new(),
            _ => return None,
        };
        Some(self.string_of(text.as_bytes(), Type::CHAR, span))
    }

    pub(super) fn plain_name(&self, function: FunctionId) -> String {
        match (self.program[function].name, self.program[function].class()) {
            (FunctionName::Constructor, Some(class)) => self.show(self.program[class].name),
            (FunctionName::Destructor, Some(class)) => format!("~{}", self.show(self.program[class].name)),
            (name, _) => self.show(name),
        }
    }

    /// `&operand`, which for a qualified member is a pointer to member [expr.unary.op].
    pub(super) fn address_operand(&mut self, written: &'a tree::Expr<'a>, span: Span) -> Result<Operand> {
        if let tree::ExprKind::Name(path) = written.kind
            && path.is_qualified()
            && let found = self.lookup_path(path, Filter::Any)?
            && let Some(Entity::Field(field)) = found.entity()
        {
            self.check_access(found.members[0], found.naming_class, found.naming_class, path.last.span)?;
            let Field { ty: member, bit_width, .. } = self.program[field];
            if bit_width.is_some() || self.program.types.is_reference(member) {
                fail!(self, span, "there is no pointer to a member that is a bit-field or a reference");
            }
            let class = self.program[self.program[self.field_chain(field)[0]].class].ty;
            let ty = self.program.types.intern(TypeKind::MemberPointer { class, member });
            return Ok(Operand::Value(Expr::prvalue(ExprKind::FieldPointer(field), ty, span)));
        }
        match self.designator(written)? {
            Operand::Overloads(set) if !set.is_address => {
                let is_qualified = set.is_qualified && !matches!(written.kind, tree::ExprKind::Parenthesized(_));
                Ok(Operand::Overloads(Box::new(OverloadSet { is_address: true, is_qualified, span, ..*set })))
            }
            operand => self.unary_operator(Operator::Ampersand, operand, Yields::Target, span).map(Operand::Value),
        }
    }
}
