//! Template arguments as they are written, before their parameters are known [temp.arg].

use crate::sema::context::Context;
use crate::sema::prelude::*;

/// An argument before its parameter is known.
#[derive(Clone)]
pub(in crate::sema) enum Written {
    Resolved(TemplateArgument),
    /// An expression whose value depends on the type of the parameter, such as an address.
    Value(Operand),
    /// A constant with its value, as an lvalue to which a parameter may bind instead.
    Constant(TemplateArgument, Expr),
    /// The name of an instance inside it, which also stands for its template [temp.local].
    Injected(Type, TemplateId),
}

impl Written {
    pub fn resolved(&self) -> Option<TemplateArgument> {
        match *self {
            Written::Resolved(argument) | Written::Constant(argument, _) => Some(argument),
            Written::Injected(ty, _) => Some(TemplateArgument::Type(ty)),
            Written::Value(_) => None,
        }
    }
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn written_arguments(&mut self, list: &[tree::TemplateArgument<'a>]) -> Result<Vec<Written>> {
        let mut arguments = Vec::with_capacity(list.len());
        for &argument in list {
            let tree::TemplateArgument::Expansion(&pattern) = argument else {
                arguments.push(self.written_argument(argument)?);
                continue;
            };
            for element in self.expand_open(Self::argument_span(pattern), |sema| sema.written_argument(pattern))? {
                arguments.push(match element {
                    (Written::Resolved(pattern), true) => Written::Resolved(self.expansion_of(pattern)),
                    (element, _) => element,
                });
            }
        }
        Ok(arguments)
    }

    pub(super) fn argument_span(argument: tree::TemplateArgument<'a>) -> Span {
        match argument {
            tree::TemplateArgument::Type(ty) => ty.span,
            tree::TemplateArgument::Value(value) => value.span,
            tree::TemplateArgument::Expansion(pattern) => Self::argument_span(*pattern),
        }
    }

    pub(super) fn written_argument(&mut self, argument: tree::TemplateArgument<'a>) -> Result<Written> {
        match argument {
            // The parser cannot always tell what a lone name is.
            tree::TemplateArgument::Type(&tree::TypeId {
                specifiers: tree::Specifiers { ty: Some(tree::TypeSpecifier::Named(path)), qualifiers, .. },
                derivations: [],
                ..
            }) if qualifiers.is_empty() && !path.has_typename => self.named_argument(path),
            tree::TemplateArgument::Value(&tree::Expr { kind: tree::ExprKind::Name(path), .. }) => {
                self.named_argument(path)
            }
            tree::TemplateArgument::Type(ty) => Ok(Written::Resolved(TemplateArgument::Type(self.type_id(ty)?))),
            tree::TemplateArgument::Value(value) => match self.dependent_expression(value)? {
                Some(symbolic) => Ok(Written::Resolved(TemplateArgument::Symbolic(symbolic))),
                None => self.as_constant(|sema| {
                    let operand = match (value.kind, sema.operand(value)?) {
                        // `decltype(auto)` tells `(x)` from the variable's own name.
                        (
                            tree::ExprKind::Parenthesized(_),
                            Operand::Value(inner @ Expr { kind: ExprKind::Variable(_), ty, category, .. }),
                        ) => Operand::Value(Expr { category, ..Self::converted(Conversion::Qualify, inner, ty) }),
                        (_, operand) => operand,
                    };
                    Ok(sema.value_argument(operand))
                }),
            },
            tree::TemplateArgument::Expansion(_) => {
                fail!(self, Self::argument_span(argument), "a pack cannot be expanded here")
            }
        }
    }

    fn named_argument(&mut self, path: &'a tree::Path<'a>) -> Result<Written> {
        let qualifier = self.resolve_qualifier(path)?;
        let name = self.function_name(path.last.id, path.span)?;
        let found = self.lookup_in(qualifier, name, path.position, Filter::Any, path.last.span)?;
        if let Some(Qualifier::Dependent(_)) = qualifier {
            self.check_template_keyword(&path.last)?;
        }
        if let (Some(Entity::Argument(argument, _)), None) = (found.entity(), path.last.arguments) {
            return self.bound_argument(argument, path.span).map(Written::Resolved);
        }
        if self.names_type(&found) {
            let ty = self.found_type(&found, &path.last)?;
            if let (Some(Entity::Tag(_)), None) = (found.entity(), path.last.arguments)
                && let Some(template) = self.injected_template(&found, ty)
            {
                return Ok(Written::Injected(ty, template));
            }
            return Ok(Written::Resolved(match self.class_placeholder(ty) {
                Some(template) if self.is_member_of_pattern(template) => self.unresolved_name(path, qualifier)?,
                Some(template) => TemplateArgument::Template(self.renamed_template(template).unwrap_or(template)),
                None => TemplateArgument::Type(ty),
            }));
        }
        if self.context.is_pattern
            && let (symbolic, observed) = self.observe(|sema| sema.symbolic_name(path, qualifier, &found))
            && (observed.is_dependent || symbolic.is_err())
        {
            return symbolic.map(Written::Resolved);
        }
        self.as_constant(|sema| {
            sema.found_operand(path, qualifier, name, found).map(|operand| sema.value_argument(operand))
        })
    }

    fn as_constant<T>(&mut self, analyze: impl FnOnce(&mut Self) -> T) -> T {
        self.without_dependence(|sema| sema.unevaluated(analyze))
    }

    /// An alias that only passes its parameters on is the same template as the one that it names (CWG 1286).
    fn renamed_template(&mut self, alias: TemplateId) -> Option<TemplateId> {
        let syntax = *self.templates[alias].declarations.first()?;
        let tree::DeclarationKind::Alias { ty, .. } = syntax.declaration.kind else { return None };
        let Some(tree::TypeSpecifier::Named(path)) = ty.specifiers.ty else {
            return None;
        };
        let is_name = |argument: &tree::TemplateArgument| match *argument {
            tree::TemplateArgument::Value(value) => {
                matches!(value.kind, tree::ExprKind::Name(name) if name.as_identifier().is_some())
            }
            tree::TemplateArgument::Type(_) | tree::TemplateArgument::Expansion(_) => true,
        };
        let arguments = path.last.arguments.filter(|arguments| arguments.len() == syntax.parameters.len())?;
        if !arguments.iter().all(is_name) || syntax.parameters.iter().any(|parameter| parameter.default.is_some()) {
            return None;
        }
        let (own, named) = self.apart(syntax.scope, self.context.point, |sema| {
            let open = sema.bind_open(syntax).ok()?;
            let enter = |context: &mut Context| (context.scope, context.is_pattern) = (open.scope, true);
            Some((open.arguments.clone(), sema.with(enter, |sema| sema.silently(|sema| sema.type_id(ty))).ok()?))
        })?;
        let Instance { template, arguments } = self.instance_of(named).filter(|_| named.qualifiers().is_empty())?;
        (*self.program.types[arguments] == *own).then_some(template)
    }

    fn value_argument(&mut self, operand: Operand) -> Written {
        if let Operand::Value(value) = &operand
            && self.program.integer_kind(value.ty).is_some()
            && let Ok(read) = self.rvalue(value.clone())
            && let Ok(Value::Integer(constant)) = self.try_evaluate(&read)
            && self.extended(read.ty, constant as i64) == constant
        {
            let argument = TemplateArgument::Integer { ty: read.ty, value: constant as i64 };
            return if value.is_glvalue() {
                Written::Constant(argument, value.clone())
            } else {
                Written::Resolved(argument)
            };
        }
        Written::Value(operand)
    }

    /// The expression that a non-type parameter with this argument stands for.
    pub(in crate::sema) fn argument_value(&mut self, argument: TemplateArgument, span: Span) -> Result<Expr> {
        if let Some(object) = self.program.parameter_object(argument) {
            return self.constant_value(object, span).map_or_else(|| self.variable_expr(object, span), Ok);
        }
        let (ty, object) = match argument {
            TemplateArgument::Integer { ty, value } => {
                return Ok(Expr::prvalue(ExprKind::Integer(self.extended(ty, value)), ty, span));
            }
            TemplateArgument::Null(ty) => return Ok(Expr::prvalue(ExprKind::Zero, ty, span)),
            TemplateArgument::Address { ty, target: Addressed::Field(field) } => {
                return Ok(Expr::prvalue(ExprKind::FieldPointer(field), ty, span));
            }
            TemplateArgument::Address { ty, target: Addressed::Variable(variable) } => {
                (ty, self.variable_expr(variable, span)?)
            }
            TemplateArgument::Address { ty, target: Addressed::Function(function) } => {
                self.observe(|sema| sema.use_function(function, span)).0?;
                if self.program[function].this_class().is_some() {
                    return Ok(Expr::prvalue(ExprKind::MethodPointer(function), ty, span));
                }
                (ty, Expr::lvalue(ExprKind::Function(function), self.program[function].ty, span))
            }
            _ => fail!(self, span, "'{}' has no value here", self.show(span)),
        };
        let decays = self.program.types.element(object.ty).is_some()
            && self.program.types.pointee(ty).is_some_and(|pointee| self.program.types.element(pointee).is_none());
        let value = if self.program.types.is_reference(ty) || decays { object } else { self.address_of(object, span)? };
        self.result_of_initializing(ty, Init::Copy(Operand::Value(value)), span)
    }

    pub(super) fn extended(&self, ty: Type, value: i64) -> i128 {
        self.program.integer_kind(ty).map_or(value.into(), |kind| kind.wrap(value.into()))
    }
}
